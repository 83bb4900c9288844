"""What the server records of requests and answers: Prometheus metrics, and the log of utterances.

The request metrics have TensorFlow Serving's names, so that one dashboard fits both servers.
"""

import asyncio
import time
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from grpc import StatusCode
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from zoo.core.parse import Parse
from zoo.serving.protocol import ServingError
from zoo.serving.server import config_files
from zoo.serving.server.http_server import Page
from zoo.serving.server.settings import Settings
from zoo.serving.server.utterance_log import UtteranceLog

_PATH = "/monitoring/prometheus/metrics"
_CONFIDENCE_BUCKETS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


class Monitor:
    pages: dict[str, Page]
    """The metrics under their path, unless they are switched off."""

    def __init__(self, known_models: Container[str], settings: Settings) -> None:
        self._known_models = known_models
        registry = CollectorRegistry()
        path = _metrics_path(settings)
        self.pages = {path: lambda: (generate_latest(registry), "text/plain")} if path else {}
        ProcessCollector(registry=registry)
        self._count = Gauge(  # a Counter would add "_total" to the name
            ":tensorflow:serving:request_count",
            "Requests so far.",
            ["model_name", "status"],
            registry=registry,
        )
        self._latency = Histogram(
            ":tensorflow:serving:request_latency",
            "Microseconds taken by successful requests.",
            ["model_name", "API", "entrypoint"],
            buckets=[10 * 1.8**power for power in range(33)],
            registry=registry,
        )
        self._intents = Counter(
            "zoo_intents", "Utterances by intent.", ["model_name", "domain", "intent"], registry=registry
        )
        self._refusals = Counter(
            "zoo_refusals", "Utterances that got no intent.", ["model_name", "reason"], registry=registry
        )
        self._confidence = Histogram(
            "zoo_confidence",
            "The confidence of utterances that got an intent.",
            ["model_name"],
            buckets=_CONFIDENCE_BUCKETS,
            registry=registry,
        )
        file = settings.log_utterances
        self._log = UtteranceLog(file, settings.log_utterances_max_bytes) if file else None

    @contextmanager
    def measure(self, name: str, api: str, entrypoint: str) -> Iterator[None]:
        """Record the request that the block answers."""
        start, code = time.perf_counter(), StatusCode.INTERNAL
        try:
            yield
            code = StatusCode.OK
        except ServingError as error:
            code = error.code
            raise
        except asyncio.CancelledError:  # by the server's deadline or the caller's
            code = StatusCode.DEADLINE_EXCEEDED
            raise
        finally:
            name = name if name in self._known_models else "unknown"  # callers must not be able to add series
            self._count.labels(name, code.name).inc()
            if code == StatusCode.OK:
                self._latency.labels(name, api, entrypoint).observe((time.perf_counter() - start) * 1e6)

    def record(self, name: str, parses: Iterable[Parse]) -> None:
        for parse in parses:
            if parse.intent:
                self._intents.labels(name, parse.domain or "", parse.intent).inc()
                self._confidence.labels(name).observe(parse.confidence)
            else:
                self._refusals.labels(name, "too_long" if parse.error else "no_intent").inc()
            if self._log and not parse.error:
                self._log.write(name, parse)

    def record_tensors(self, name: str, inputs: Mapping[str, Any], outputs: Mapping[str, Any]) -> None:
        """`record`, for a zoo model's answer to Predict."""

        def text(column: str, row: int) -> str | None:
            return (outputs[column][row].decode(errors="replace") or None) if column in outputs else None

        self.record(
            name,
            (
                Parse(
                    utterance.decode(errors="replace"),
                    text("intent", row),
                    round(float(outputs["confidence"][row]), 4),
                    error=text("error", row),
                    domain=text("domain", row),
                )
                for row, utterance in enumerate(inputs["text"])
                if not text("context_error", row)
            ),
        )

    def close(self) -> None:
        if self._log:
            self._log.close()


def _metrics_path(settings: Settings) -> str | None:
    if settings.monitoring_config_file is None:
        return _PATH
    prometheus = config_files.read("MonitoringConfig", settings.monitoring_config_file).prometheus_config
    return (prometheus.path or _PATH) if prometheus.enable else None
