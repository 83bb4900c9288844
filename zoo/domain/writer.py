"""Writes a `Domain` as our YAML."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from zoo.core.errors import DomainError
from zoo.domain import markup
from zoo.domain.names import safe_name
from zoo.domain.readers.native import FORMAT
from zoo.domain.readers.native_types import FREE_TEXT, standard_type
from zoo.domain.types import Domain, Intent, Phrase, SlotType, Value


class _Dumper(yaml.CSafeDumper):
    """Writes tuples on one line, and never an alias."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    tuple, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)


def to_yaml(domain: Domain) -> str:
    """One self-contained file, which `load_domain` reads back as an equal domain."""
    shared = _shared_slots(domain)
    used = {name for intent in domain.intents.values() for name in intent.slots.values()}
    sections = {
        "intents": {name: _intent(intent, shared) for name, intent in domain.intents.items()},
        "out_of_scope": _phrases(domain.out_of_scope),
        "slots": shared,
        "share_slots": domain.share_slots,
        "lists": {
            name: _list(type_) for name, type_ in domain.types.items() if not _is_implied(name, type_, used)
        },
    }
    header = {"format": FORMAT, "name": safe_name(domain.name), "language": domain.language}
    parts = [header, *({key: section} for key, section in sections.items() if section)]
    return "\n".join(
        yaml.dump(part, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=-1) for part in parts
    )


def save_domain(domain: Domain, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write the YAML whole or not at all."""
    if Path(path).exists():
        if not Path(path).is_file():  # the rename below would replace a device or a pipe
            raise DomainError(f"{path} is not a regular file. Give a file's name, or use standard output.")
        if not overwrite:
            raise DomainError(f"{path} exists. Choose another name, or replace it with --force.")
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text(to_yaml(domain), encoding="utf-8")
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise DomainError(f"cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _is_implied(name: str, type_: SlotType, used: set[str]) -> bool:
    standard = standard_type(name, None).finish()
    return name in used and standard != SlotType() and replace(type_, values=tuple(type_.values)) == standard


def _marked_slots(intent: Intent) -> set[str]:
    return {span.slot for phrase in (*intent.phrases, *intent.replies) for span in phrase.spans}


def _shared_slots(domain: Domain) -> dict[str, str]:
    """Each slot with the type that it has where it is first used. Other intents may override that."""
    shared: dict[str, str] = {}
    for intent in domain.intents.values():
        for slot in sorted(_marked_slots(intent)):
            shared.setdefault(slot, intent.slots[slot])
    return shared


def _intent(intent: Intent, shared: dict[str, str]) -> object:
    marked = _marked_slots(intent)
    own = {slot: name for slot, name in intent.slots.items() if slot not in marked or shared[slot] != name}
    fields = _filled({"slots": own, "phrases": _phrases(intent.phrases), "replies": _phrases(intent.replies)})
    return fields["phrases"] if list(fields) == ["phrases"] else fields


def _phrases(phrases: Iterable[Phrase]) -> list[str]:
    return [markup.render(phrase) for phrase in phrases]


def _list(type_: SlotType) -> object:
    settings = {"builtin": type_.builtin, FREE_TEXT: type_.free_text, "closed": type_.closed}
    options = {"prefer": type_.prefer, "min": type_.min, "max": type_.max}
    fields = {
        **_filled(settings),
        **{key: option for key, option in options.items() if option is not None},
        **_filled({"patterns": list(type_.patterns), "values": list(map(_value, type_.values))}),
    }
    return fields.get("values", []) if fields.keys() <= {"values"} else fields


def _value(value: Value) -> object:
    synonyms = tuple(value.synonyms)
    if value.id or (synonyms and value.text == "value"):
        return _filled({"value": value.text, "synonyms": synonyms, "id": value.id})
    return {value.text: synonyms} if synonyms else value.text


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
