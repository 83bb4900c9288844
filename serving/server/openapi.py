"""The OpenAPI description of the parse endpoints, drawn from the types that they read and write."""

from typing import Any, get_args, get_type_hints

import msgspec

from zoo.core.parse import Parse
from zoo.serving.server.http_server import RASA_PATH
from zoo.serving.server.parse_requests import ParseRequest, RasaRequest

_REFERENCE = "#/components/schemas/{name}"
_MODELS = {
    "Newest": "/v1/models/{name}",
    "Version": "/v1/models/{name}/versions/{version}",
    "Label": "/v1/models/{name}/labels/{label}",
}
_PARAMETERS = {"name": "string", "version": "integer", "label": "string"}
_ERRORS = {
    "400": "The request is wrong. The message names the field.",
    "404": "There is no such model or version.",
    "413": "The request is too large.",
    "503": "The server is overloaded, or cannot reach its upstream. Retry later.",
    "504": "The request took too long.",
}


class Error(msgspec.Struct):
    error: str


class RasaIntent(msgspec.Struct):
    name: str
    confidence: float


class RasaEntity(msgspec.Struct):
    entity: str
    start: int
    end: int
    value: Any
    role: str = ""


class RasaMessage(msgspec.Struct):
    text: str
    intent: RasaIntent
    entities: list[RasaEntity]
    intent_ranking: list[RasaIntent]


def describe() -> dict[str, Any]:
    kinds = (ParseRequest, Parse | list[Parse], RasaRequest, RasaMessage, Error)
    schemas, components = msgspec.json.schema_components(kinds, ref_template=_REFERENCE)
    request, reply, rasa_request, rasa_reply, error = schemas
    _name_tuple_fields(Parse, components)
    components["ParseRequest"]["oneOf"] = [{"required": ["text"]}, {"required": ["texts"]}]

    def operation(path: str, name: str, summary: str, body: Any, answer: Any) -> dict[str, Any]:
        parameters = [
            {"name": parameter, "in": "path", "required": True, "schema": {"type": kind}}
            for parameter, kind in _PARAMETERS.items()
            if f"{{{parameter}}}" in path
        ]
        failures = {status: {"description": text, **_content(error)} for status, text in _ERRORS.items()}
        post = {
            "operationId": name,
            "summary": summary,
            "parameters": parameters,
            "requestBody": {"required": True, **_content(body)},
            "responses": {"200": {"description": "The meaning.", **_content(answer)}, **failures},
        }
        return {path: {"post": post}}

    for_rasa = ("Parse one message for a Rasa assistant.", rasa_request, rasa_reply)
    paths = operation(RASA_PATH, "rasaParse", *for_rasa)
    for choice, model in _MODELS.items():
        summary = "Parse `text` into one object, or `texts` into a list of them."
        paths |= operation(f"{model}:parse", f"parse{choice}", summary, request, reply)
        paths |= operation(model + RASA_PATH, f"rasaParse{choice}", *for_rasa)
    return {
        "openapi": "3.1.0",
        "info": {"title": "nlu-zoo", "version": "1"},
        "paths": paths,
        "components": {"schemas": components},
    }


def _content(schema: Any) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def _name_tuple_fields(kind: Any, components: dict[str, Any]) -> None:
    """`to_dict` writes a named tuple as an object, where msgspec would write an array."""
    for argument in get_args(kind):
        _name_tuple_fields(argument, components)
    if not (schema := components.get(getattr(kind, "__name__", ""))):
        return
    if "prefixItems" in schema:
        properties = dict(zip(kind._fields, schema["prefixItems"], strict=True))
        components[kind.__name__] = {"type": "object", "properties": properties, "required": [*properties]}
    for hint in get_type_hints(kind).values():
        _name_tuple_fields(hint, components)
