# zoo export SOURCE --to repo --served-at /models
# REPO="$PWD/repo" docker compose -f deploy/compose.yaml up
services:
  serving:
    image: tensorflow/serving:2.20.0
    # The image's own entry point is a script that does not pass signals on.
    entrypoint: tensorflow_model_server
    init: true
    command:
      - --port=8500
      - --rest_api_port=8501
      - --model_config_file=/models/models.config
      - --model_config_file_poll_wait_seconds=5
      - --allow_version_labels_for_unavailable_models=true
      - --enable_batching=true
      - --batching_parameters_file=/config/batching.config
      - --monitoring_config_file=/config/monitoring.config
      - --enable_grpc_healthcheck_service=true
    ports: # on loopback, because the server has no authentication
      - 127.0.0.1:8500:8500
      - 127.0.0.1:8501:8501
    volumes:
      - ${REPO:?Set REPO to the absolute path of the repository}:/models:ro
      - .:/config:ro
    restart: unless-stopped
