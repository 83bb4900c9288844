"""Prometheus metrics under TensorFlow Serving's names, so that one dashboard fits both servers."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from grpc import StatusCode
from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, generate_latest

from zoo.serving.protocol import ServingError
from zoo.serving.server.models import Models

PATH = "/monitoring/prometheus/metrics"


class Metrics:
    def __init__(self, models: Models) -> None:
        self._models = models
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._count = Gauge(  # a Counter would add "_total" to the name
            ":tensorflow:serving:request_count",
            "Predict requests so far.",
            ["model_name", "status"],
            registry=self._registry,
        )
        self._latency = Histogram(
            ":tensorflow:serving:request_latency",
            "Microseconds taken by successful requests.",
            ["model_name", "API", "entrypoint"],
            buckets=[10 * 1.8**power for power in range(33)],
            registry=self._registry,
        )

    @contextmanager
    def measure(self, name: str, entrypoint: str) -> Iterator[None]:
        """Record the Predict request that the block answers."""
        name = name if name in self._models else "unknown"  # callers must not be able to add series
        start, code = time.perf_counter(), StatusCode.INTERNAL
        try:
            yield
            code = StatusCode.OK
            self._latency.labels(name, "Predict", entrypoint).observe((time.perf_counter() - start) * 1e6)
        except ServingError as error:
            code = error.code
            raise
        finally:
            self._count.labels(name, code.name).inc()

    def text(self) -> bytes:
        return generate_latest(self._registry)
