"""Find the intent by comparing an utterance with examples."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import keras
import numpy as np
import numpy.typing as npt
import re2

from zoo.core.cues import cues_of
from zoo.core.reuse import reusable
from zoo.core.threads import ENCODING_THREADS, map_in_threads
from zoo.domain.fillers import Fillers
from zoo.domain.grammar import spoken_name
from zoo.domain.out_of_scope import background_sentences
from zoo.domain.rewording import prefixed
from zoo.domain.types import Domain, Phrase
from zoo.layers import iob
from zoo.layers.base import Tensor, Tensors
from zoo.layers.intents import BagOfWords, IntentVote, KernelClassifier, SentenceViews
from zoo.layers.words import in_batches
from zoo.models.shared.labels import Labels
from zoo.models.shared.recipe import Recipe

Encoder = Callable[[Tensors], Tensors]
"""From words to `states` and `sentence`, as a `FrozenEncoder` is."""

_SCALE = 14.0
_RIDGE = 0.1
# Scores of the comparison, which is near 1 on an example.
_LOWEST_FLOOR, _SMALL_FLOOR, _HIGHEST_FLOOR = -0.275, -0.07, 0.35
_SURE, _SURE_ABOVE_FLOOR = 0.35, 0.27
_SUSPICION = 0.3
_WORD_SHARE, _BAG_WIDTH = 0.4, 512
_ENOUGH_PHRASES = 6
_FILLINGS = 4
_GIBBERISH = 24
_BATCH_SIZE = 64
_RELATED = 0.45  # a background sentence with this cosine to one of the domain's may be in scope


class _Batch(NamedTuple):
    """Some of the examples."""

    words: Tensors
    wording: npt.NDArray[np.bool_]
    """Which words are in no slot."""
    classes: list[int]


def voted_intent(
    recipe: Recipe, encoder: Encoder, encoded: Tensors, tags: Tensor, logits: Tensor, refusal: float | None
) -> Tensor:
    """The comparison's intent scores, joined with a trained head's `logits`.

    `refusal` scales how near to an example a text must be. With None, the head decides what is out of scope.
    If `encoded` has the words' `keys`, the examples' own words take a share of the comparison's vote.
    """
    outside = keras.ops.exp(tags[..., 0] - keras.ops.logsumexp(tags, -1))
    own = _batches(list(_own_examples(recipe)), recipe.labels)
    kernel, left_out = _fitted_kernel(own, recipe.labels, encoder)
    scores = kernel(SentenceViews()(encoded["sentence"], encoded["states"], outside))
    phrases = sum(1 for _ in recipe.domain.phrases())
    # The head has seen every phrase, so it counts for more where the comparison has only some of them.
    weight = recipe.settings["head_weight"] * max(phrases / recipe.settings["intent_examples"], 1)
    if refusal is None:
        return IntentVote(_SCALE, 0.0, 0.0, weight, "head")(scores, logits)
    floor = _LOWEST_FLOOR + refusal * (_floor(phrases, left_out) - _LOWEST_FLOOR)
    sure, allowances = max(_SURE, floor + _SURE_ABOVE_FLOOR), _allowances(recipe.domain, floor)
    votes = None
    if "keys" in encoded:
        votes = _SCALE * _WORD_SHARE * (_word_scores(own, recipe.labels, encoded["keys"], outside) - scores)
    return IntentVote(_SCALE, floor, _SUSPICION, weight, "kernel", sure, allowances)(scores, logits, votes)


def _word_scores(own: list[_Batch], labels: Labels, keys: Tensor, outside: Tensor) -> Tensor:
    """A general encoder hardly tells "an" from "aus". The words that the examples have outside slots do."""
    classes = np.concatenate([batch.classes for batch in own])
    counts = Counter(
        key
        for batch in own
        for row, kept in zip(batch.words["keys"].numpy(), batch.wording, strict=True)
        for key in np.unique(row[kept]).tolist()
    )
    common = counts.most_common()
    rarities = [math.log((len(classes) + 1) / (count + 0.5)) for _, count in common]
    bag = BagOfWords([key for key, _ in common], rarities, _BAG_WIDTH)
    vectors = np.concatenate([bag(batch.words["keys"], np.float32(batch.wording)).numpy() for batch in own])
    kernel = KernelClassifier([len(classes)], 1, _BAG_WIDTH, len(labels.intents) + 1)
    kernel.adapt(vectors, classes, _RIDGE)
    return kernel(bag(keys, outside))


def _allowances(domain: Domain, floor: float) -> list[float]:
    """An intent with few phrases, or much text in slots, is judged as if its domain were smaller."""
    allowances = []
    for intent in domain.intents.values():
        in_slots = sum(span.end - span.start for phrase in intent.phrases for span in phrase.spans)
        slot_share = in_slots / max(sum(len(phrase.text) for phrase in intent.phrases), 1)
        lack = max(1 - (len(intent.phrases) - 1) / _ENOUGH_PHRASES, slot_share, domain.has_free_text(intent))
        allowances.append(lack * max(floor - _SMALL_FLOOR, 0))
    return allowances


def _floor(phrases: int, left_out: npt.NDArray[np.float32]) -> float:
    """The score below which text is out of scope, from those of the phrases when each is left out."""
    # The more phrases a domain has, the nearer to one of them a valid command can be expected to be.
    expected = np.clip(0.15 * np.log(phrases / 70), _SMALL_FLOOR, _HIGHEST_FLOOR)
    # Yet few of its own phrases may be refused, and fewer still in a broad domain, which little lies outside.
    intents = left_out.shape[1] - 1
    bearable = np.quantile(left_out[:, :-1].max(1) - _SUSPICION * left_out[:, -1], 0.1 * min(25 / intents, 1))
    return float(min(expected, max(bearable, 0)))


def _fitted_kernel(
    own: list[_Batch], labels: Labels, encoder: Encoder
) -> tuple[KernelClassifier, npt.NDArray[np.float32]]:
    """The examples are the domain's phrases, its intents' names, and background text that is unlike both.

    Also returns the scores of the intents' examples, each as if it were left out.
    """
    groups = [_views(encoder, own), _background_views(encoder, labels.language)]
    classes = np.concatenate([batch.classes for batch in own])
    in_scope = groups[0][classes < len(labels.intents)]
    related = (groups[1][:, -2] @ in_scope[:, -2].T).max(1) > _RELATED
    classes = np.append(classes, np.where(related, -1, len(labels.intents)))
    _, views, width = groups[0].shape
    kernel = KernelClassifier(list(map(len, groups)), views, width, len(labels.intents) + 1)
    left_out = kernel.adapt(np.concatenate(groups), classes, _RIDGE)
    return kernel, left_out[(classes >= 0) & (classes < len(labels.intents))]


def _own_examples(recipe: Recipe) -> Iterator[Phrase]:
    """Annotated values are never swapped here, since a value can be what tells two intents apart."""
    domain, random = recipe.domain, Random(recipe.seed)
    most = max(recipe.settings["intent_examples"] // len(domain.intents), 1)
    reminder = _reminder(domain)
    for name, intent in domain.intents.items():
        phrases = list(dict.fromkeys(intent.phrases))
        phrases = random.sample(phrases, min(len(phrases), most))
        filled = [recipe.grammar.fill(phrase) for _ in range(_FILLINGS) for phrase in phrases]
        yield from list(dict.fromkeys(filled))[:most]
        yield Phrase(spoken_name(name), name)
        if reminder:
            yield prefixed(filled[0], reminder)
    yield from domain.out_of_scope[: recipe.settings["intent_examples"]]


def _reminder(domain: Domain) -> str:
    """A negative phrase would draw any "don't forget to" to its intent, unless all intents have one."""
    cues = cues_of(domain.language)
    if not cues.reminder:
        return ""
    negation = re2.compile(cues.whole_words(cues.negation).encode())
    is_negative = any(negation.search(phrase.text.encode(errors="replace")) for phrase in domain.phrases())
    return cues.reminder + " " * cues.spaced if is_negative else ""


@reusable(most=8)
def _background_views(encoder: Encoder, language: str) -> npt.NDArray[np.float32]:
    fillers = Fillers(Random(0), "en", ())
    texts = [*background_sentences(language), *(fillers.gibberish() for _ in range(_GIBBERISH))]
    batches = in_batches(texts, _BATCH_SIZE)
    return _views(encoder, [_Batch(words, words["present"].numpy(), []) for _, words in batches])


def _batches(phrases: list[Phrase], labels: Labels) -> list[_Batch]:
    batches = []
    for numbers, words in in_batches([phrase.text for phrase in phrases], _BATCH_SIZE):
        chosen = [phrases[number] for number in numbers]
        wording = (labels.tag(chosen, words) == iob.OUTSIDE_TAG) & words["present"].numpy()
        batches.append(_Batch(words, wording, [labels.intent_number(phrase.intent) for phrase in chosen]))
    return batches


def _views(encoder: Encoder, batches: list[_Batch]) -> npt.NDArray[np.float32]:
    def view(batch: _Batch) -> Tensor:
        encoded = encoder(batch.words)
        return SentenceViews()(encoded["sentence"], encoded["states"], np.float32(batch.wording)).numpy()

    return np.concatenate(map_in_threads(view, batches, ENCODING_THREADS))
