"""Rasa with its default NLU pipeline, less the fallback, so that it always gives its best guess."""

import asyncio
import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import read_task, report, timed

PIPELINE = [
    {"name": "WhitespaceTokenizer"},
    {"name": "RegexFeaturizer", "case_sensitive": False},
    {"name": "LexicalSyntacticFeaturizer"},
    {"name": "CountVectorsFeaturizer"},
    {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
    {"name": "DIETClassifier", "epochs": 100, "constrain_similarities": True, "random_seed": 1},
    {"name": "EntitySynonymMapper"},
]

task = read_task()
intents = sorted({example["intent"] for example in task.examples})  # sent by number, as Rasa reserves "/"
PIPELINE[-2]["intent_classification"] = len(intents) > 1
examples = [
    {
        "text": (text := example["text"]),
        "intent": f"intent_{intents.index(example['intent'])}",
        "entities": [
            {"entity": name, "start": start, "end": end, "value": text[start:end]}
            for name, start, end in ((slot["slot"], slot["start"], slot["end"]) for slot in example["slots"])
        ],
    }
    for example in task.examples
]
# Longest first, because a table becomes a regular expression.
tables = [{"name": name, "elements": sorted(values, key=len)[::-1]} for name, values in task.lists.items()]

with TemporaryDirectory() as scratch:
    os.environ.update(RASA_TELEMETRY_ENABLED="false", RASA_MAX_CACHE_SIZE="0", RASA_CACHE_DIRECTORY=scratch)
    from rasa.core.agent import Agent
    from rasa.model_training import train_nlu
    from rasa.utils.log_utils import configure_structlog

    configure_structlog()
    config, data = Path(scratch, "config.yml"), Path(scratch, "nlu.json")
    config.write_text(json.dumps({"recipe": "default.v1", "language": "en", "pipeline": PIPELINE}))
    data.write_text(json.dumps({"rasa_nlu_data": {"common_examples": examples, "lookup_tables": tables}}))
    archive, train_seconds = timed(train_nlu, str(config), str(data), scratch)
    agent, loop = Agent.load(archive), asyncio.new_event_loop()


def parse(text):
    result = loop.run_until_complete(agent.parse_message(text))
    number = int(result["intent"]["name"].rpartition("_")[2]) if len(intents) > 1 else 0
    slots = [
        {"slot": found["entity"], "start": found["start"], "end": found["end"]}
        for found in result["entities"]
    ]
    return {"intent": intents[number], "slots": slots}


report(task, parse, train_seconds)
