"""Translate between Python values and an export's tensors, for the parser and the clients alike."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from zoo import builtins
from zoo.core.errors import ZooError
from zoo.core.formats import CONTEXT_INPUTS, DEFAULT, IN_DOMAIN, WITH_CONTEXT
from zoo.core.parse import MAX_CHARACTERS, Options, Parse, RankedIntent, Request, Slot, Unmatched

_SLOT_OUTPUTS = ("names", "starts", "ends", "values", "ids", "builtins", "confidences")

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
    return [_parse(text, outputs, row, options, now) for row, text in enumerate(texts)]


def _parse(text: str, outputs: Outputs, row: int, options: Options, now: datetime) -> Parse:
    intent, confidence = _text(outputs["intent"][row]) or None, _rounded(outputs["confidence"][row])
    other_count = outputs["other_count"][row] if "other_count" in outputs else 0
    end = outputs["other_starts"][row][0] if other_count else len(text)
    slots = _slots(text, slice(0, end), outputs, row, "slot_", range(outputs["slot_count"][row]), now)
    others = tuple(_other(text, outputs, row, n, now) for n in range(other_count))
    unmatched = _unmatched(text, outputs, row)
    if least := options.get("min_confidence"):
        others = tuple(request for request in others if request.confidence >= least)
        if confidence < least:
            intent, slots, unmatched = None, (), ()
    return Parse(
        text,
        intent,
        confidence,
        slots,
        _ranking(outputs, row, options.get("top") or 0),
        _text(outputs["error"][row]) or None,
        (_text(outputs["domain"][row]) or None) if "domain" in outputs else None,
        others,
        unmatched,
    )


def _other(text: str, outputs: Outputs, row: int, number: int, now: datetime) -> Request:
    requests = outputs["other_slot_requests"][row]
    columns = [n for n in range(outputs["other_slot_count"][row]) if requests[n] == number]
    extent = slice(outputs["other_starts"][row][number], outputs["other_ends"][row][number])
    return Request(
        _text(outputs["other_intents"][row][number]),
        _rounded(outputs["other_confidences"][row][number]),
        _slots(text, extent, outputs, row, "other_slot_", columns, now),
    )


def _slots(
    text: str, extent: slice, outputs: Outputs, row: int, prefix: str, columns: Sequence[int], now: datetime
) -> tuple[Slot, ...]:
    """The slots of the request at `extent`, whose built-in values are resolved together."""
    if not columns:
        return ()
    names, starts, ends, values, ids, resolvers, confidences = (
        outputs[prefix + name][row] for name in _SLOT_OUTPUTS
    )
    mentions = {
        n: builtins.Mention(
            _text(resolvers[n]), _text(values[n]), starts[n] - extent.start, ends[n] - extent.start
        )
        for n in columns
        if resolvers[n]
    }
    meanings = {}
    if mentions:
        language = _text(outputs["language"][row])
        found = builtins.resolve_together(text[extent], list(mentions.values()), language, now)
        meanings = dict(zip(mentions, found, strict=True))
    listed = outputs.get(prefix + "listed")
    slots = []
    for n in columns:
        start, end, value_id = starts[n], ends[n], _text(ids[n]) or None
        meaning = meanings.get(n)
        value, unit, alternatives = meaning or (_text(values[n]), None, ())
        # Earlier releases' exports do not say what is listed, but only a list changes the text or has an id.
        is_listed = listed[row][n] if listed else value_id or value != text[start:end]
        found_at = (_text(names[n]), start, end, text[start:end])
        resolved = bool(meaning or is_listed)
        slots.append(Slot(*found_at, value, _rounded(confidences[n]), value_id, resolved, unit, alternatives))
    return tuple(slots)


def _unmatched(text: str, outputs: Outputs, row: int) -> tuple[Unmatched, ...]:
    if "unmatched_count" not in outputs or not (count := outputs["unmatched_count"][row]):
        return ()
    spans = zip(*(outputs[f"unmatched_{name}"][row][:count] for name in _SLOT_OUTPUTS[:3]), strict=True)
    return tuple(Unmatched(_text(name), start, end, text[start:end]) for name, start, end in spans)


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
    if not 0 <= (options.get("min_confidence") or 0) <= 1:
        raise ZooError("`min_confidence` is a probability. Give a number from 0 to 1, such as 0.7.")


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
