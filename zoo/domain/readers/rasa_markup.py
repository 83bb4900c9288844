"""Rasa's annotations: `[text](entity)`, `[text](entity:value)`, `[text]{...}` and `[text][{...}]`."""

import json
import re
from typing import NamedTuple

from zoo.domain.documents import encodable
from zoo.domain.draft import Draft
from zoo.domain.sources import excerpt
from zoo.domain.types import Place, Span

_ANNOTATION = re.compile(
    r"\[(?P<text>[^\[\]]*)\](?P<gap>\s*)"
    r"(?:\((?P<short>[^()\[\]]*)\)|(?P<json>\{[^{}]*\}|\[\s*\{[^\[\]]*\}\s*\]))"
)
_BROKEN = re.compile(r"""\]\s*[({（]|\[[^\[\]]*[({]|\)\[|["']entity["']""")
_QUOTES = "\"'“”‘’"


class Mention(NamedTuple):
    """An annotated entity. Its span's `slot` is the entity's name."""

    span: Span
    role: str = ""
    value: str = ""


class Example(NamedTuple):
    text: str
    intent: str
    mentions: list[Mention]
    place: Place


def parse(marked: str, intent: str, place: Place, draft: Draft) -> Example | None:
    """The example, or None if an annotation is beyond mending."""
    text, position = "", 0
    mentions: list[Mention] = []
    previous = ""
    for match in _ANNOTATION.finditer(marked):
        if (
            match[0] == previous
            and match.start() == position
            and re.fullmatch(r"[A-Za-z ]{2,}", match["text"])
        ):
            draft.report(place, f"read the doubled annotation {excerpt(match[0])} as one. Remove the second.")
            position = match.end()
            continue
        fields = _fields(match, place, draft)
        if not fields.get("entity"):
            _report_broken(match[0], place, draft)
            return None
        if match["gap"]:
            draft.report(place, f"read {excerpt(match[0])} as an annotation. Remove the space after its ].")
        text += marked[position : match.start()]
        span = Span(fields["entity"].strip(), len(text), len(text) + len(match["text"]))
        mentions.append(mention(span, fields, place, draft))
        text, position = text + match["text"], match.end()
        previous = match[0]
    outside = _ANNOTATION.sub(" ", marked)
    if _BROKEN.search(outside):
        _report_broken(marked, place, draft)
        return None
    if re.search(r"[\[\]]", outside):
        draft.report(place, "kept brackets that name no entity as plain text. Write [text](entity).")
    return Example(text + marked[position:], intent, mentions, place)


def mention(span: Span, fields: dict[str, str], place: Place, draft: Draft) -> Mention:
    for key in sorted(fields.keys() - {"entity", "role", "value", "start", "end"}):
        detail = " Slots come back in the order of the text." if key == "group" else ""
        draft.report_once(place, f"{excerpt(key)} in annotations is not carried over.{detail}")
    for name in (fields["entity"], fields.get("role", "")):
        if name != name.strip():
            draft.report(place, f"read {excerpt(name)} as {excerpt(name.strip())}. Remove the space.")
    return Mention(span, fields.get("role", "").strip(), fields.get("value", "").strip())


def _fields(match: re.Match[str], place: Place, draft: Draft) -> dict[str, str]:
    if match["json"]:
        return _json_fields(match["json"], place, draft)
    short = match["short"]
    if re.match(rf"\s*[{_QUOTES}]entity[{_QUOTES}]\s*:", short):
        draft.report(place, f"read {excerpt(match[0])} as an annotation. Put its fields in braces.")
        return _json_fields(f"{{{short}}}", place, draft)
    entity, _, value = short.partition(":")
    if (bare := entity.strip(_QUOTES)) != entity:
        draft.report(place, f"read the entity {entity} as {excerpt(bare)}. Remove its quotes.")
    return {} if match["gap"] and " " in bare.strip() else {"entity": bare.strip() and bare, "value": value}


def _json_fields(text: str, place: Place, draft: Draft) -> dict[str, str]:
    for candidate in (text, re.sub(f"[{_QUOTES}]", '"', text)):
        try:
            loaded = json.loads(candidate, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            continue
        if candidate != text:
            draft.report(place, f"read {excerpt(text)} as JSON. Use straight double quotes.")
        first, *others = loaded if isinstance(loaded, list) else [loaded]
        if others:
            draft.report(place, "kept only the first of several entities on the same words.")
        fields = {key: value if isinstance(value, str) else json.dumps(value) for key, value in first.items()}
        return {
            key: encodable(value) for key, value in fields.items() if value.strip() and first[key] is not None
        }
    return {}


def _report_broken(text: str, place: Place, draft: Draft) -> None:
    remedy = 'Write [text](entity) or [text]{"entity": "name"}.'
    draft.report(place, f"left out a phrase with a broken annotation: {excerpt(text)}. {remedy}")
