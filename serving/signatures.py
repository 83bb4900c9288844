"""Translate between Python values and an export's tensors, for the parser and the clients alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from zoo import builtins
from zoo.core.errors import ZooError
from zoo.core.parse import MAX_CHARACTERS, Options, Parse, RankedIntent, Slot

DEFAULT = "serving_default"
WITH_CONTEXT = "parse_with_context"
IN_DOMAIN = {DEFAULT: "parse_in_domain", WITH_CONTEXT: "parse_in_domain_with_context"}
"""A bundle's further signatures, which also take `domain`."""
CONTEXT_INPUTS = ("intents", "expected_slot", "values")

Outputs = Mapping[str, Sequence[Any]]
"""Each output as nested lists, batch first, with strings as `bytes` or `str`."""


def encode(texts: Sequence[str], options: Options) -> tuple[str, dict[str, list[bytes]]]:
    """The signature to call and its inputs, each a `[batch]` string tensor."""
    _check(texts, options)
    # One character past the limit is enough for the model to report it.
    inputs = {"text": [_utf8(text[: MAX_CHARACTERS + 1]) for text in texts]}
    signature, shared = DEFAULT, {}
    if any(options.get(name) for name in ("top", *CONTEXT_INPUTS)):
        signature, shared = WITH_CONTEXT, _context(options)
    if (domain := options.get("domain")) is not None:
        signature, shared = IN_DOMAIN[signature], shared | {"domain": domain}
    return signature, inputs | {name: [_utf8(text)] * len(texts) for name, text in shared.items()}


def decode(texts: Sequence[str], outputs: Outputs, options: Options) -> list[Parse]:
    """One `Parse` for each text."""
    for message in outputs.get("context_error", ()):
        if message:
            raise ZooError(_text(message))
    now = builtins.reference_time(options.get("now"), options.get("timezone"))
    parses = []
    for row, text in enumerate(texts):
        slots = []
        for n in range(outputs["slot_count"][row]):
            start, end = outputs["slot_starts"][row][n], outputs["slot_ends"][row][n]
            value: str | int | float = _text(outputs["slot_values"][row][n])
            if kind := _text(outputs["slot_builtins"][row][n]):
                value = builtins.resolve(kind, str(value), _text(outputs["language"][row]), now)
            confidence = _rounded(outputs["slot_confidences"][row][n])
            name, value_id = _text(outputs["slot_names"][row][n]), _text(outputs["slot_ids"][row][n])
            slots.append(Slot(name, start, end, text[start:end], value, confidence, value_id or None))
        parses.append(
            Parse(
                text,
                _text(outputs["intent"][row]) or None,
                _rounded(outputs["confidence"][row]),
                tuple(slots),
                _ranking(outputs, row, options.get("top") or 0),
                _text(outputs["error"][row]) or None,
                (_text(outputs["domain"][row]) or None) if "domain" in outputs else None,
            )
        )
    return parses


def _context(options: Options) -> dict[str, str]:
    values = options.get("values") or {}
    return {
        "intents": "\n".join(options.get("intents") or ()),
        "expected_slot": options.get("expected_slot") or "",
        "values": "\n".join(
            f"{name}\t{' '.join(value.split())}" for name in values for value in values[name]
        ),
    }


def _check(texts: Sequence[str], options: Options) -> None:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(
            f"Unknown option {min(unknown)!r}. The options are {sorted(Options.__optional_keys__)}."
        )
    if any(
        isinstance(given, str)
        for given in (texts, options.get("intents"), *(options.get("values") or {}).values())
    ):
        raise TypeError(
            "The texts, `intents` and each entry of `values` must be lists of strings, not one string."
        )
    if not isinstance(options.get("domain"), str | None):
        raise TypeError("`domain` must be one name, which holds for all the texts.")
    if (intents := options.get("intents")) is not None and not intents:
        raise ZooError("`intents` is empty. Name at least one intent, or leave it out to allow all.")
    if (options.get("top") or 0) < 0:
        raise ZooError("`top` is negative. Give the number of intents to rank.")


def _ranking(outputs: Outputs, row: int, top: int) -> tuple[RankedIntent, ...]:
    if not top:
        return ()
    ranked = zip(outputs["ranked_intents"][row][:top], outputs["ranked_confidences"][row], strict=False)
    return tuple(RankedIntent(_text(name), _rounded(score)) for name, score in ranked if name)


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")  # a lone surrogate stays one character, so offsets hold


def _text(value: bytes | str) -> str:
    return value.decode() if isinstance(value, bytes) else value


def _rounded(probability: float) -> float:
    return round(probability, 4)
