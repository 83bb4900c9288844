"""The JSON bodies of the parse endpoints. They take whatever `Options` declares."""

from datetime import datetime
from typing import Annotated, Any, cast, get_type_hints

import msgspec

from zoo.builtins import reference_time
from zoo.core.errors import ZooError
from zoo.core.parse import Options
from zoo.serving.protocol import ServingError
from zoo.serving.server.limits import MAX_ROWS

_HINTS = get_type_hints(Options)
# Read as `zoo parse --now` reads it: JSON's own date-time format would demand seconds.
_IsoTime = Annotated[str, msgspec.Meta(description="ISO 8601, such as 2024-02-28T23:30-08:00")]
_OPTIONS = [(name, (_IsoTime if kind is datetime else kind) | None, None) for name, kind in _HINTS.items()]
_Texts = Annotated[list[str], msgspec.Meta(max_length=MAX_ROWS)]

ParseRequest: Any = msgspec.defstruct(
    "ParseRequest",
    [("text", str | None, None), ("texts", _Texts | None, None), *_OPTIONS],
    forbid_unknown_fields=True,
)
RasaRequest: Any = msgspec.defstruct("RasaRequest", [("text", str), *_OPTIONS])


def read_request(body: bytes, kind: Any) -> tuple[Any, Options]:
    """The request and its options. A mistake raises an error that names the field."""
    try:
        request = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"), type=kind)
    except msgspec.ValidationError as error:
        fields = f" The fields are {', '.join(kind.__struct_fields__)}." if "unknown" in str(error) else ""
        raise ServingError(f"{error}.{fields}") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ServingError(f'{error}. Send JSON in UTF-8, such as {{"text": "hello"}}.') from None
    given = {name: value for name in _HINTS if (value := getattr(request, name)) is not None}
    given |= {name: _time(name, given[name]) for name in given if _HINTS[name] is datetime}
    options = cast(Options, given)
    if "now" in options or "timezone" in options:
        _check_clock(options)
    return request, options


def _time(name: str, text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise ServingError(f"`{name}` must be in ISO 8601, such as 2024-02-28T23:30-08:00.") from None


def _check_clock(options: Options) -> None:
    try:
        reference_time(options.get("now"), options.get("timezone"))
    except ZooError as error:
        raise ServingError(f"`timezone`: {error}") from None
    except (OverflowError, ValueError):
        raise ServingError("`now` is out of range.") from None
