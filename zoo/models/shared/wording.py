"""Learn from a domain's phrases in which moods each intent is asked for, and which values it excludes."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
import numpy.typing as npt

from zoo.core.cues import Cues, cues_of
from zoo.core.threads import ENCODING_THREADS, map_in_threads
from zoo.domain.grammar import annotated_values
from zoo.domain.roles import holds_sentences
from zoo.domain.types import Phrase
from zoo.layers.base import Layer, Tensors
from zoo.layers.clauses import RequestSplitter
from zoo.layers.exclusions import DROPPED, Exclusions
from zoo.layers.lookup import scoped
from zoo.layers.moods import Mood, MoodGuard, MoodReader, WordUse
from zoo.layers.rewriting import as_spelled
from zoo.layers.spelling import Speller
from zoo.layers.words import in_batches, strings
from zoo.models.shared.labels import types_of
from zoo.models.shared.recipe import Network, Recipe

_MOST_PHRASES = 2500
_LEAST_FOR_AN_INTENT = 30
_ASKING = (Mood.COMMAND, Mood.LOOKUP, Mood.QUESTION)
_NEGATIVE = (Mood.PROHIBITION, Mood.DENIAL)


def wording_layers(recipe: Recipe, network: Network, speller: Speller) -> dict[str, Layer]:
    """The parts of `NluModel` that the setting `read_wording` adds."""
    cues = cues_of(recipe.labels.language)
    phrases = _filled_phrases(recipe)
    types, annotated = types_of(recipe.domain), annotated_values(recipe.domain)
    slot_types = [recipe.labels.types[kind] for kind in recipe.labels.slot_types]
    quoting = [holds_sentences(types[name], annotated[name], recipe.labels.language) for name in slot_types]
    reader = mood_reader(cues, quoting, network.clause_head)
    return {
        "moods": reader,
        "guard": _mood_guard(recipe, phrases, reader, speller, network.featurizer, cues.verb_last),
        "exclusions": _exclusions(recipe, phrases, cues),
        "requests": RequestSplitter([types[name].free_text for name in slot_types]),
    }


def _filled_phrases(recipe: Recipe) -> list[Phrase]:
    random, phrases = Random(recipe.seed), []
    most = max(_MOST_PHRASES // len(recipe.domain.intents), _LEAST_FOR_AN_INTENT)
    for intent in recipe.domain.intents.values():
        phrases += random.sample(list(intent.phrases), min(len(intent.phrases), most))
    return [recipe.grammar.fill(phrase) for phrase in phrases]


def mood_reader(cues: Cues, quoting: list[bool], head: Sequence[npt.NDArray[Any]] | None) -> MoodReader:
    patterns = {
        name: cues.whole_words(getattr(cues, name))
        for name in ("prohibition", "harmless", "negation", "question", "lookup", "state")
    }
    # An excluded value is no negation of the request.
    exclusion = (
        f"_{cues.after_value(cues.exclusion)}" if cues.verb_last else f"{cues.before_value(cues.exclusion)}_"
    )
    patterns["harmless"] += f"|{exclusion}"
    reader = MoodReader(patterns, cues.function_words.split(), quoting, len(head[0]) if head else 0)
    reader.set_weights(head or [])
    return reader


def _mood_guard(
    recipe: Recipe,
    phrases: Sequence[Phrase],
    reader: MoodReader,
    speller: Speller,
    encoder: Layer,
    verb_last: bool,
) -> MoodGuard:
    labels = recipe.labels
    counts = np.zeros((len(labels.intents), len(Mood)), int)
    uses: dict[int, int] = {}
    verbs: set[int] = set()

    def read_batch(numbered: tuple[Any, Tensors]) -> tuple[list[Phrase], Tensors, Tensors]:
        batch, words = [phrases[row] for row in numbered[0]], speller(numbered[1])
        spelled, tags = as_spelled(words), labels.tag(batch, words)
        states = encoder(spelled)["states"] if reader.features else None
        read = reader(spelled, tags, tags > 0, states)
        return batch, words, {name: tensor.numpy() for name, tensor in read.items()}

    batches = list(in_batches([phrase.text for phrase in phrases], 128))
    for batch, words, read in map_in_threads(read_batch, batches, ENCODING_THREADS):
        intents = np.array([labels.intent_number(phrase.intent) for phrase in batch])
        keys, scoped_keys = words["keys"].numpy(), scoped(words["keys"], intents[:, None]).numpy()
        for row, mood in enumerate(read["moods"].argmax(1)):
            if read["negated"][row] and mood not in (*_ASKING, *_NEGATIVE):
                mood = Mood.DENIAL  # such as "no thanks"
            counts[intents[row], mood] += 1
            wording = np.flatnonzero(read["wording"][row])
            use = WordUse.NEGATED if mood in _NEGATIVE else WordUse.AFFIRMED
            uses |= {
                key: min(use.value, uses.get(key, use.value)) for key in scoped_keys[row, wording].tolist()
            }
            if mood == Mood.COMMAND:
                verbs.update(keys[row, wording[-1:] if verb_last else wording[:1]].tolist())
    return MoodGuard(counts.tolist(), list(uses), list(uses.values()), sorted(verbs))


def _exclusions(recipe: Recipe, phrases: Sequence[Phrase], cues: Cues) -> Exclusions:
    labels = recipe.labels
    space = " " * cues.spaced
    further = rf"(?:{cues.exclusion})(?:(?:{space}\S+){{1,3}}{space}(?:{cues.alternative}))?"
    cue = cues.after_value(cues.exclusion) if cues.verb_last else cues.before_value(further)
    spans = [(phrase.text, span) for phrase in phrases for span in phrase.spans]
    before = strings([text[: span.start] for text, span in spans])
    after = strings([text[span.end :] for text, span in spans])
    excluded = Exclusions(cue, cues.verb_last, []).excludes(before, after).numpy()
    shown = {span.slot for (_, span), is_excluded in zip(spans, excluded, strict=True) if is_excluded}
    by_type = {labels.slot_types[slot]: slot for slot, name in enumerate(labels.slots) if name in shown}
    slots = [
        slot if name in shown else by_type.get(labels.slot_types[slot], DROPPED)
        for slot, name in enumerate(labels.slots)
    ]
    return Exclusions(cue, cues.verb_last, slots)
