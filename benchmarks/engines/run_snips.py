"""Snips NLU in its default configuration. A refusal is replaced by its best guess, within the timed call.

Its English resources come from `snips-nlu download en`, or from the folder in SNIPS_RESOURCES.
"""

import os
from collections import defaultdict

from harness import read_task, report, timed
from snips_nlu import SnipsNLUEngine, load_resources
from snips_nlu.default_configs import CONFIG_EN

task = read_task()
intents, entities = defaultdict(lambda: {"utterances": []}), {}
for example in task.examples:
    parts, rest = [], example["text"]
    for slot in sorted(example["slots"], key=lambda slot: -slot["start"]):
        name, value = slot["slot"], rest[slot["start"] : slot["end"]]
        parts[:0] = [{"text": value, "entity": name, "slot_name": name}, {"text": rest[slot["end"] :]}]
        rest = rest[: slot["start"]]
        entities.setdefault(name, task.lists.get(name, []))
    data = [part for part in ({"text": rest}, *parts) if part["text"]]
    intents[example["intent"]]["utterances"].append({"data": data})
open_list = {"use_synonyms": True, "automatically_extensible": True, "matching_strictness": 1.0}
entities = {
    name: {"data": [{"value": value, "synonyms": []} for value in values], **open_list}
    for name, values in entities.items()
}

engine = SnipsNLUEngine(CONFIG_EN, random_state=0)
engine.resources = load_resources(
    os.environ.get("SNIPS_RESOURCES", "en"), engine.config.get_required_resources()
)
_, train_seconds = timed(engine.fit, {"language": "en", "intents": dict(intents), "entities": entities})


def parse(text):
    if len(intents) == 1:
        [intent] = intents
        slots = engine.get_slots(text, intent)
    else:
        result = engine.parse(text)
        intent, slots = result["intent"]["intentName"], result["slots"]
    if intent is None:
        intent = next(filter(None, (guess["intentName"] for guess in engine.get_intents(text))))
        slots = engine.get_slots(text, intent)
    return {"intent": intent, "slots": [dict(slot["range"], slot=slot["slotName"]) for slot in slots]}


report(task, parse, train_seconds)
