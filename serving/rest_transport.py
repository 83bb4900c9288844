"""The clients' calls over REST. Nothing here imports TensorFlow."""

import json
import ssl
from array import array
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import urllib3
from grpc import StatusCode
from urllib3.exceptions import ConnectTimeoutError, HTTPError

from zoo.serving.protocol import HTTP_STATUS, TLS, ModelRef, ServingError, VersionStatus
from zoo.serving.signatures import Outputs

_HEADERS = {"Content-Type": "application/json"}
_CODES = {status: code for code, status in reversed(HTTP_STATUS.items())} | {
    413: StatusCode.RESOURCE_EXHAUSTED,
    502: StatusCode.UNAVAILABLE,  # a proxy whose server is down
}


class _Endpoint:
    def __init__(self, address: str, tls: TLS | None) -> None:
        self._address, self._ssl = address.rstrip("/"), _ssl_context(tls) if tls else None

    def _status_url(self, model: ModelRef) -> str:
        url = f"{self._address}/v1/models/{quote(model.name, safe='')}"
        return url if model.version is None else f"{url}/versions/{model.version}"

    def _predict_url(self, model: ModelRef) -> str:
        label = f"/labels/{quote(model.label, safe='')}" if model.label else ""
        return f"{self._status_url(model)}{label}:predict"


class Transport(_Endpoint):
    def __init__(self, address: str, tls: TLS | None) -> None:
        super().__init__(address, tls)
        self._pool = urllib3.PoolManager(maxsize=32, headers=_HEADERS, retries=False, ssl_context=self._ssl)

    def predict(
        self, model: ModelRef, signature: str, inputs: Mapping[str, list[bytes]], timeout: float
    ) -> Outputs:
        return _outputs(self._call("POST", self._predict_url(model), _body(signature, inputs), timeout))

    def status(self, model: ModelRef, timeout: float) -> list[VersionStatus]:
        return _statuses(self._call("GET", self._status_url(model), None, timeout))

    def close(self) -> None:
        self._pool.clear()

    def _call(self, method: str, url: str, body: bytes | None, timeout: float) -> dict[str, Any]:
        try:
            response = self._pool.request(method, url, body, timeout=urllib3.Timeout(total=timeout))
        except HTTPError as error:
            # A refused connection is a subclass of ConnectTimeoutError, so the match must be exact.
            late = type(error) in (ConnectTimeoutError, urllib3.exceptions.ReadTimeoutError)
            raise _unanswered(error, late) from None
        return _reply(response.status, response.data)


class AsyncTransport(_Endpoint):
    def __init__(self, address: str, tls: TLS | None) -> None:
        import aiohttp  # slow to import, and the blocking client does without it

        super().__init__(address, tls)
        self._aiohttp = aiohttp
        connector = aiohttp.TCPConnector(ssl=self._ssl or True)
        self._session = aiohttp.ClientSession(connector=connector, headers=_HEADERS)

    async def predict(
        self, model: ModelRef, signature: str, inputs: Mapping[str, list[bytes]], timeout: float
    ) -> Outputs:
        return _outputs(await self._call("POST", self._predict_url(model), _body(signature, inputs), timeout))

    async def status(self, model: ModelRef, timeout: float) -> list[VersionStatus]:
        return _statuses(await self._call("GET", self._status_url(model), None, timeout))

    async def close(self) -> None:
        await self._session.close()

    async def _call(self, method: str, url: str, body: bytes | None, timeout: float) -> dict[str, Any]:
        limit = self._aiohttp.ClientTimeout(timeout)
        try:
            async with self._session.request(method, url, data=body, timeout=limit) as response:
                return _reply(response.status, await response.read())
        except (self._aiohttp.ClientError, TimeoutError) as error:
            raise _unanswered(error, isinstance(error, TimeoutError)) from None


def _ssl_context(tls: TLS) -> ssl.SSLContext:
    context = ssl.create_default_context(cafile=tls.ca)
    if tls.cert:
        context.load_cert_chain(tls.cert, tls.key)
    return context


def _body(signature: str, inputs: Mapping[str, list[bytes]]) -> bytes:
    columns = {name: [value.decode() for value in values] for name, values in inputs.items()}
    return json.dumps({"signature_name": signature, "inputs": columns}, ensure_ascii=False).encode()


def _unanswered(error: Exception, late: bool) -> ServingError:
    if late:
        return ServingError("Deadline Exceeded", StatusCode.DEADLINE_EXCEEDED)
    return ServingError(str(error), StatusCode.UNAVAILABLE)


def _reply(status: int, body: bytes) -> dict[str, Any]:
    try:
        # JSON shortens floats. Back in float32 they round exactly as they do in process.
        reply = dict(json.loads(body, parse_float=lambda digits: array("f", [float(digits)])[0]))
    except (ValueError, TypeError):
        reply = {"error": f"HTTP {status}, and not TensorFlow Serving's JSON: {body[:100]!r}"}
    if status != 200 or "error" in reply:
        raise ServingError(str(reply.get("error", reply)), _CODES.get(status, StatusCode.UNKNOWN))
    return reply


def _outputs(reply: dict[str, Any]) -> Outputs:
    outputs = reply.get("outputs")
    return outputs if isinstance(outputs, dict) else {}


def _statuses(reply: dict[str, Any]) -> list[VersionStatus]:
    return [
        VersionStatus(int(entry["version"]), entry["state"], entry["status"]["error_message"])
        for entry in reply.get("model_version_status", ())
    ]
