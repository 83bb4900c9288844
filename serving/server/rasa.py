"""Parses in the form that a Rasa assistant expects from its NLU endpoint."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from zoo.core.errors import ZooError
from zoo.core.parse import MAX_CHARACTERS, Parse, Slot
from zoo.domain.readers.roles import role_names

RANKING_LENGTH = 10
_FALLBACK = "nlu_fallback"
_PAYLOAD = re.compile(
    r"/(?P<intent>[^\s{@]+)(@(?P<confidence>[01](\.\d+)?))?\s*(?P<entities>\{.*\})?", re.DOTALL
)

Roles = Mapping[str, tuple[str, str]]
"""The entity and the role that a slot was imported from."""


def read_roles(domain: Path) -> Roles:
    """From the `entities` of an assistant's domain, which is a file or a folder."""
    domain = Path(domain)
    pairs = []
    for path in sorted(domain.rglob("*.y*ml")) if domain.is_dir() else [domain]:
        try:
            for entity in (yaml.safe_load(path.read_bytes()) or {}).get("entities") or ():
                for name, fields in entity.items() if isinstance(entity, dict) else [(entity, None)]:
                    pairs += [(str(name), str(role)) for role in ("", *((fields or {}).get("roles") or ()))]
        except (OSError, yaml.YAMLError, AttributeError, TypeError) as error:
            raise ZooError(f"{path} is not a Rasa domain: {error}. Correct --rasa_domain.") from None
    # The examples may use fewer roles than the domain declares, which shortens the slots' names.
    roles = {name: (entity, role) for entity, role in pairs if role for name in (role, f"{entity}_{role}")}
    return roles | {name: pair for pair, name in role_names(pairs).items()}


def read_payload(text: str) -> dict[str, Any] | None:
    """The message for a button's payload, such as `/inform{"city": "Oslo"}`, which names its own intent."""
    if not (found := _PAYLOAD.fullmatch(text.strip())) or len(text) > 100 * MAX_CHARACTERS:
        return None
    try:
        given = json.loads(found["entities"] or "{}")
    except (ValueError, RecursionError):
        given = {}
    start = max(text.find("{"), 0)
    entities = [
        {"entity": name, "value": value, "start": start, "end": len(text.rstrip())}
        for name, values in given.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    intent = (found["intent"], min(float(found["confidence"] or 1), 1.0))
    return _message(text, [intent], entities)


def to_message(parse: Parse, roles: Roles) -> dict[str, Any]:
    ranking = [(parse.intent or _FALLBACK, parse.confidence), *parse.ranking]
    return _message(parse.text, ranking, [_entity(slot, roles) for slot in parse.slots])


def _message(text: str, ranking: list[tuple[str, float]], entities: list[dict[str, Any]]) -> dict[str, Any]:
    """The first of the ranking is the answer. To Rasa, `faq/price` is the intent `faq` and a response."""
    best: dict[str, float] = {}
    for name, confidence in ranking:
        best.setdefault(name.partition("/")[0], confidence)
    intents = [{"name": name, "confidence": confidence} for name, confidence in best.items()]
    message = {"text": text, "intent": intents[0], "entities": entities, "intent_ranking": intents}
    name, confidence = ranking[0]
    if (group := name.partition("/")[0]) != name:
        response = {"intent_response_key": name, "utter_action": f"utter_{name}", "confidence": confidence}
        selection = {"response": response, "ranking": []}
        message["response_selector"] = {"all_retrieval_intents": [group], group: selection}
    return message


def _entity(slot: Slot, roles: Roles) -> dict[str, Any]:
    name, role = roles.get(slot.slot, (slot.slot, ""))
    fields = slot.to_dict()
    entity = {key: fields.pop(key) for key in ("start", "end", "text", "value")}
    del fields["slot"]
    entity |= {"entity": name, "confidence_entity": fields.pop("confidence"), "extractor": "nlu-zoo"}
    return entity | ({"role": role} if role else {}) | {"additional_info": fields}
