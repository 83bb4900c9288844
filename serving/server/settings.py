"""The server's settings, named as TensorFlow Serving's flags are. Nothing here imports TensorFlow."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated as Flag

from zoo.core.errors import ZooError

REST_PORT = 8501
GATEWAY_SETTINGS = {
    "model_name",
    "host",
    "rest_api_port",
    "rest_api_timeout_in_ms",
    "monitoring_config_file",
    "max_request_bytes",
    "drain_seconds",
    "log_utterances",
    "log_utterances_max_bytes",
    "rasa_domain",
    "rasa_min_confidence",
}
"""Those that apply with --upstream."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each field is a keyword of `Server` and a flag of `zoo serve`."""

    model_name: Flag[str | None, "the name of a single model (default: PATH's name, or 'default')"] = None
    model_base_path: Flag[Path | None, "the folder that holds a single model's versions"] = None
    model_config_file: Flag[Path | None, "a models.config that lists the models"] = None
    host: Flag[str, "the address to listen on; 0.0.0.0 is all, with no authentication"] = "127.0.0.1"
    port: Flag[int, "the gRPC port; 0 picks a free one"] = 8500
    rest_api_port: Flag[int | None, "the REST port (default: 8501, but off if --port is given)"] = None
    rest_api_timeout_in_ms: Flag[int, "how long a REST request may take"] = 30_000
    file_system_poll_wait_seconds: Flag[float, "how often to look for versions; 0 is never"] = 1
    model_config_file_poll_wait_seconds: Flag[float, "how often to reread the config; 0 is never"] = 1
    max_num_load_retries: Flag[int, "how often to retry a version that fails and does not change"] = 5
    load_retry_interval_micros: Flag[int, "the pause between those retries"] = 60_000_000
    enable_model_warmup: Flag[bool, "replay a version's warm-up requests before it takes traffic"] = True
    enable_batching: Flag[bool | None, "merge concurrent requests (default: for zoo models only)"] = None
    batching_parameters_file: Flag[Path | None, "the batch and queue sizes"] = None
    monitoring_config_file: Flag[Path | None, "moves or switches off the Prometheus metrics"] = None
    ssl_config_file: Flag[Path | None, "the key and certificates for TLS on the gRPC port"] = None
    enable_grpc_healthcheck_service: Flag[bool, "answer gRPC health checks"] = True
    allow_version_labels_for_unavailable_models: Flag[
        bool, "let a reload request put a new label on a version that is not loaded"
    ] = False
    allow_reload_from: Flag[Path | None, "a folder from which reload requests may add models"] = None
    max_request_bytes: Flag[int, "the largest request"] = 16 << 20
    drain_seconds: Flag[float, "how long running requests may take after SIGTERM"] = 30
    log_utterances: Flag[Path | None, "add each utterance and its intent to this JSON Lines file"] = None
    log_utterances_max_bytes: Flag[int, "the most that this file and its predecessor, FILE.1, hold"] = (
        100 << 20
    )
    rasa_domain: Flag[Path | None, "a Rasa assistant's domain, so that /model/parse gives its roles"] = None
    rasa_min_confidence: Flag[float, "below this, /model/parse answers nlu_fallback"] = 0.0

    def __post_init__(self) -> None:
        if not 0 <= self.rasa_min_confidence <= 1:
            raise ZooError("--rasa_min_confidence is a probability. Give a number from 0 to 1.")
        if self.log_utterances_max_bytes < 1 << 14:
            raise ZooError("--log_utterances_max_bytes must be at least 16384, to hold the longest lines.")
        if not all(0 <= (port or 0) <= 65535 for port in (self.port, self.rest_api_port)):
            raise ZooError("A port must be between 0 and 65535.")
