"""Tell a command from a question, a prohibition or a report."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.layers import iob
from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.lookup import Table, scoped
from zoo.layers.words import follows_space, split_words, strings

# How many times likelier an utterance's mood makes the intents that have phrases in it.
_NEGATIVE_FAVOUR = 20.0
_QUESTION_FAVOUR = 3.0
# The probabilities of a mood at which it refuses. A missed prohibition costs more than a false refusal.
_PROHIBITION_THRESHOLD, _THRESHOLD = 0.4, 0.67
_STEEPNESS = 12.0


class Mood(IntEnum):
    """What a clause does."""

    COMMAND = 0
    """As in "lock the door", "could you lock it?", "don't forget to lock up"."""
    LOOKUP = 1
    """A command that asks for information: "show my balance"."""
    QUESTION = 2
    PROHIBITION = 3
    """As in "don't lock the door", "no need to lock it", "I don't want pizza"."""
    DENIAL = 4
    """A negative statement: "my card doesn't work"."""
    REPORT = 5
    """An action that is told of, and not asked for: "I locked the door", "the door is locked"."""
    OTHER = 6


class MoodReader(Layer):
    """From `WordSplitter`'s output, likely `tags`, which are `listed`, and an encoder's `states` to moods.

    What is in a slot is only text, and does not count. Returns `moods`, `[batch, moods]`, which sum to 1;
    `negated`, `[batch]`; and for each word `content`, whether it is no function word; `wording`, whether
    it is in no slot either; and `openings`, the log-odds that a further request opens there.

    Args:
        cues: RE2 patterns that find a `prohibition`, `negation`, `question`, `lookup` or `state`, once all
            that is `harmless` is taken out.
        quoting: For each slot, whether an unlisted value may have a cue in it, as a title may.
        features: The width of `states`, for a head that an encoder was trained with. It then decides all
            but a `prohibition` and a `state`. With 0, the cues decide alone.
    """

    def __init__(
        self,
        cues: Mapping[str, str],
        function_words: Sequence[str],
        quoting: Sequence[bool],
        features: int = 0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._keep(cues=cues, function_words=function_words, quoting=quoting, features=features)
        folded = split_words(strings([*function_words, "_"]))["keys"].numpy().ravel()
        self._function_words = Table(folded, np.ones_like(folded))
        if features:
            self.kernel = self.add_weight((features, len(Mood) + 1), "zeros", trainable=False)
            self.bias = self.add_weight((len(Mood) + 1,), "zeros", trainable=False)
        self.built = True

    def call(self, words: Tensors, tags: Tensor, listed: Tensor, states: Tensor = None) -> Tensors:
        tagged = (tags > iob.OUTSIDE_TAG) & words["present"]
        # A tagger may take a strange word for a name, which must not hide a negation.
        in_slot = tagged & (listed | (tf.cumsum(tf.cast(~tagged, tf.int32), 1) > 0))
        quoted = in_slot & (listed | tf.gather(iob.per_tag(self.quoting, False, bool), tags))
        spelled = tf.strings.join(
            [tf.where(follows_space(words), " ", ""), tf.where(quoted, "_", words["raw"])]
        )
        text = tf.strings.regex_replace(tf.strings.reduce_join(spelled, 1), self.cues["harmless"], " ")
        is_word = ~tf.strings.regex_full_match(words["raw"], r"[[:punct:]¿¡…“”，。；：！？、।]?")
        content = is_word & (self._function_words(words["keys"]) < 1)
        wording = content & ~in_slot

        def has(cue: str) -> Tensor:
            return tf.strings.regex_full_match(text, f"(?s).*{self.cues[cue]}.*")

        negated = has("negation")
        if self.features:
            logits = tf.einsum("bwf,fm->bwm", states, self.kernel.value) + self.bias.value
            weights = tf.where(wording, 1.0, tf.where(words["present"], 1e-2, 1e-9))[..., None]
            moods = tf.reduce_sum(tf.nn.softmax(logits[..., :-1]) * weights, 1) / tf.reduce_sum(weights, 1)
            openings = logits[..., -1]
        else:
            asking = tf.where(
                has("question"), Mood.QUESTION.value, tf.where(has("lookup"), Mood.LOOKUP.value, 0)
            )
            moods = tf.one_hot(tf.where(negated & (asking < 1), Mood.DENIAL.value, asking), len(Mood))
            openings = tf.zeros_like(in_slot, tf.float32)
        for cue, mood in (("state", Mood.REPORT), ("prohibition", Mood.PROHIBITION)):
            moods = tf.where(has(cue)[:, None], np.float32(_is(mood)), moods)
        return {
            "moods": moods,
            "negated": negated,
            "content": content,
            "wording": wording,
            "openings": openings,
        }


class WordUse(IntEnum):
    """How an intent's phrases use a word."""

    UNSEEN = 0
    NEGATED = 1
    """A negative phrase has it."""
    AFFIRMED = 2
    """Only affirmative phrases have it."""


class MoodGuard(Layer):
    """Refuses an intent whose own phrases are never in the utterance's mood.

    Takes the intents' `probabilities`, `[batch, intents + 1]`, `MoodReader`'s output and the words' `keys`.
    Returns `probabilities`, with what is refused moved to out of scope; and for `RequestSplitter`, the
    `intent` that was meant, its `probability`, `asks`, `familiar` and each word's `uses`.

    Args:
        counts: For each intent, the number of its phrases in each `Mood`.
        keys: Words, each scoped by an intent's number.
        uses: The `WordUse` of each.
        verbs: The keys of the words that open any intent's commands.
    """

    def __init__(
        self,
        counts: Sequence[Sequence[int]],
        keys: Sequence[int],
        uses: Sequence[int],
        verbs: Sequence[int],
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._keep(counts=counts, keys=keys, uses=uses, verbs=verbs)
        self._uses, self._verbs = Table(keys, uses), Table(verbs, np.ones(len(verbs)))
        shown = np.array(counts).T
        negative = shown[[Mood.PROHIBITION, Mood.DENIAL]].any(0)
        informs = shown[[Mood.QUESTION, Mood.LOOKUP]].any(0)
        acts = 2 * shown[Mood.COMMAND] >= shown.sum(0)
        refuses, favour = np.zeros(shown.shape, bool), np.ones(shown.shape, np.float32)
        refuses[Mood.PROHIBITION] = ~negative
        refuses[Mood.DENIAL] = ~informs
        refuses[Mood.QUESTION] = acts & ~informs
        refuses[Mood.REPORT] = acts & (shown[Mood.REPORT] == 0)
        favour[[Mood.PROHIBITION, Mood.DENIAL]] = np.where(negative, _NEGATIVE_FAVOUR, 1)
        favour[Mood.QUESTION] = np.where(refuses[Mood.QUESTION], 1, _QUESTION_FAVOUR)
        asks = np.ones(shown.shape, np.float32)
        asks[[Mood.DENIAL, Mood.REPORT]] = 0
        asks[Mood.OTHER] = 2 * shown[Mood.OTHER] >= shown.sum(0)
        self._refuses, self._favour, self._asks = refuses.T, favour, asks.T
        self.built = True

    def call(self, probabilities: Tensor, read: Tensors, keys: Tensor) -> Tensors:
        inside, outside = probabilities[:, :-1], probabilities[:, -1:]
        favoured = inside * tf.matmul(read["moods"], self._favour)
        inside = tf.math.divide_no_nan(favoured, tf.reduce_sum(favoured, 1, keepdims=True)) * (1 - outside)
        intent = tf.argmax(inside, 1, tf.int32)

        uses = tf.where(read["wording"], self._uses(scoped(keys, intent[:, None])), -1)
        # "Don't remove it" is no way of saying "we don't need it", whatever else the intent negates.
        verbs = read["wording"] & (self._verbs(keys) > 0) & tf.not_equal(uses, WordUse.NEGATED.value)
        has_verb = tf.reduce_any(verbs, 1, keepdims=True)
        # "I'm not happy" denies a phrase, but "I can't find my card" may well mean "I lost my card".
        least = tf.reduce_min(tf.where(uses < 0, len(WordUse), uses), 1, keepdims=True)
        only_affirmed = (least >= WordUse.AFFIRMED.value) & (least < len(WordUse))
        refuses = tf.gather(self._refuses, intent) | (has_verb & _is(Mood.PROHIBITION))
        refuses &= only_affirmed | ~_is(Mood.DENIAL)
        thresholds = np.where(_is(Mood.PROHIBITION), _PROHIBITION_THRESHOLD, _THRESHOLD).astype("float32")
        doubt = tf.reduce_sum(tf.where(refuses, read["moods"] / thresholds, 0.0), 1, keepdims=True)
        kept = inside * tf.sigmoid(_STEEPNESS * (1 - doubt))
        return {
            "probabilities": tf.concat([kept, 1 - tf.reduce_sum(kept, 1, keepdims=True)], 1),
            "intent": intent,
            "probability": tf.reduce_max(inside, 1),
            "asks": tf.reduce_sum(read["moods"] * tf.gather(self._asks, intent), 1) > 0.5,
            "uses": uses,
            "familiar": least[:, 0] > WordUse.UNSEEN.value,
        }


def _is(mood: Mood) -> npt.NDArray[np.bool_]:
    return np.array([each is mood for each in Mood])
