# zoo export SOURCE --to repo --served-at /models
# REPO="$PWD/repo" docker compose -f deploy/compose.yaml up
# Add `--profile gateway` before `up` for :parse and /model/parse on port 8502.
services:
  serving:
    image: tensorflow/serving:2.21.0
    # The image's own entry point is a script that does not pass signals on.
    entrypoint: tensorflow_model_server
    init: true # as PID 1, the server would ignore SIGTERM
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
  gateway:
    profiles: [gateway]
    build: { context: .., dockerfile: deploy/gateway.Dockerfile }
    image: zoo-gateway
    command: ["--upstream=serving:8500", --host=0.0.0.0, --rest_api_port=8502]
    depends_on: [serving]
    ports:
      - 127.0.0.1:8502:8502
    stop_grace_period: 35s
    restart: unless-stopped
