"""Read typed words as what was meant, and keep their places in the text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf

from zoo.core.parse import MAX_WORDS
from zoo.layers.base import Layer, Tensor, Tensors, lengths_of
from zoo.layers.lexicon import LEVELS, Is, Lexicon, entries, has
from zoo.layers.lookup import Table, fingerprint, scoped
from zoo.layers.rewriting import rewritten, unchanged
from zoo.layers.slips import Cuts, Keyboard, slips
from zoo.layers.words import strings

MAX_CORRECTIONS = 8
"""How many of a text's unknown words are looked into."""
EDGE, VALUE = "", "*"
"""In a context: the text's start or end, and any word of a list."""

_CORRECTABLE = r"\pL[\pL\pM][\pL\pM]+"
_LONGEST = 64  # bytes
_CODE_BEFORE, _CODE_AFTER = r"(?s).*([\pN@#_/\\=]\S*|\S\.)", r"(?s)\S*([\pN@_/\\=]|\.\pL).*"
_ACRONYM = r"[A-Z]{2,5}"

# Scores, in the unit of `Lexicon`'s frequencies.
_TARGET = 28  # rarer words of the language are never what was meant
_KNOWN_NAME = 19  # a word this frequent is itself, however like a listed name
_COMPOUND, _RUN_TOGETHER = 36, 22
_SHORT, _SHORT_GAIN = 7, 3  # each letter fewer makes an unknown word likelier to be a name
_TIE = 2


class _Tables(NamedTuple):
    language: Tensor
    domain: Tensor
    alphabet: Tensor
    mistypings: Tensor

    def __call__(self, keys: Tensor) -> Tensor:
        return tf.bitwise.bitwise_or(entries(self.language, keys), entries(self.domain, keys))


class Speller(Layer):
    """From `WordSplitter`'s output to the same, with `folded` and `keys` corrected.

    A word that is neither real nor the domain's becomes the word, one slip away, whose frequency less the
    slip's cost most exceeds its own. Or it is split into two of the domain's words, each with its own
    place. `text`, `raw` and the offsets stay as typed. It adds `typed_keys`, and what `as_spelled` needs.

    Args:
        language: The language's `Lexicon`. Without one, nothing is corrected.
        domain: The domain's `Lexicon`.
        alphabet: The language's letters, folded.
        keyboard: Its rows of keys.
        contexts: Real words that are slips between certain others: (before, typed, after, meant).
        unknown: The frequency of a word that is in no lexicon.
        compounds: Whether the language joins nouns freely.
        capitals_mark_names: False where every noun has one.
    """

    def __init__(
        self,
        language: str = "",
        domain: str = "",
        alphabet: str = "",
        keyboard: Sequence[str] = (),
        contexts: Sequence[Sequence[str]] = (),
        unknown: int = 0,
        compounds: bool = False,
        capitals_mark_names: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._keep(language=language, domain=domain, alphabet=alphabet, keyboard=keyboard)
        self._keep(
            contexts=contexts, unknown=unknown, compounds=compounds, capitals_mark_names=capitals_mark_names
        )
        self._language, self._domain = Lexicon(language), Lexicon(domain)
        self._keyboard = Keyboard(alphabet, keyboard)
        rows = np.array(contexts, object).reshape(-1, 4).T
        self._contexts = Table(
            _context_keys(*map(fingerprint, map(strings, rows[:3]))), np.arange(len(contexts)) + 1
        )
        self._meant = np.array(["", *rows[3]], object)
        self.built = True

    def call(self, words: Tensors) -> Tensors:
        if not self.language:
            return {**words, **unchanged(words)}
        tables = _Tables(self._language.constant(), self._domain.constant(), *self._keyboard.constants())
        known, meant = tables(words["keys"]), tf.constant(self._meant, tf.string)
        whole = tf.equal(tf.bitwise.bitwise_and(known, int(Is.WHOLE | Is.GLUED)), int(Is.WHOLE))
        suspect = ~whole & tf.strings.regex_full_match(words["folded"], _CORRECTABLE)
        suspect &= tf.strings.length(words["folded"]) <= _LONGEST
        context = self._context_numbers(words, known)

        def corrected() -> Tensors:
            # A word may become two, and a text must stay within the length limit.
            room = tf.minimum(MAX_WORDS - lengths_of(words["present"]), MAX_CORRECTIONS)[:, None]
            places = tf.where(suspect & (tf.cumsum(tf.cast(suspect, tf.int32), 1) <= room))
            places = tf.gather_nd(places, tf.where(~_is_code(words, places)))
            typed = tf.gather_nd(words["folded"], places)
            own = tf.gather_nd(known, places)
            if self.capitals_mark_names:
                raw = tf.gather_nd(words["raw"], places)
                capital = tf.strings.regex_full_match(raw, r"\p{Lu}\p{Ll}.*") & (places[:, 1] > 0)
                own = tf.where(capital, tf.bitwise.bitwise_or(own, int(Is.NAME)), own)
            heads, tails = self._correct(typed, own, tables)
            folded = tf.where(context > 0, tf.gather(meant, context), words["folded"])
            return rewritten(words, folded, places, heads, tails)

        changed = tf.cond(tf.reduce_any(suspect | (context > 0)), corrected, lambda: unchanged(words))
        for name, tensor in changed.items():
            tensor.set_shape([None] if name == "spelled_text" else [None, None])
        return {**words, **changed}

    def _context_numbers(self, words: Tensors, known: Tensor) -> Tensor:
        around = tf.where(
            tf.equal(tf.bitwise.bitwise_and(known, int(Is.CARRIER | Is.LISTED)), int(Is.LISTED)),
            VALUE,
            words["folded"],
        )
        around = tf.where(tf.strings.regex_full_match(around, "[.!?]"), EDGE, around)
        keys = fingerprint(tf.pad(around, [[0, 0], [1, 1]], constant_values=EDGE))
        return self._contexts(_context_keys(keys[:, :-2], words["keys"], keys[:, 2:]))

    def _correct(self, typed: Tensor, known: Tensor, tables: _Tables) -> tuple[Tensor, Tensor]:
        """Each word as one word and "", or as two."""
        cuts = Cuts.of(typed)
        unknown = self.unknown + _SHORT_GAIN * tf.maximum(_SHORT - cuts.after[:, 0], 0)
        own = tf.maximum(known % LEVELS, tf.cast(unknown, tf.int64))
        meant, score = _nearest(cuts, known, tables)
        head, tail, split_score = self._best_split(cuts, known, tables)
        split = split_score > tf.maximum(score, own)
        return tf.where(split, head, tf.where(score > own, meant, typed)), tf.where(split, tail, "")

    def _best_split(self, cuts: Cuts, known: Tensor, tables: _Tables) -> tuple[Tensor, Tensor, Tensor]:
        head, tail = tf.unstack(tables(fingerprint(tf.stack([cuts.heads, cuts.tails]))), 2)
        known, shorter = known[:, None], tf.minimum(cuts.before, cuts.after)
        both = has(head, Is.CARRIER | Is.LISTED) & has(tail, Is.CARRIER | Is.LISTED)
        carriers = has(head, Is.CARRIER) & has(tail, Is.CARRIER) & (shorter > 1)
        compound = has(head, Is.LISTED) & has(tail, Is.ENDING) & (cuts.before > 2) & (cuts.after > 1)
        compound |= carriers & has(known, Is.GLUED)
        if self.compounds:
            compound |= both & (has(head, Is.LISTED) | has(tail, Is.LISTED)) & (shorter > 2)
        plain = has(head, Is.CARRIER | Is.COMMON) & has(tail, Is.CARRIER | Is.COMMON)
        together = both & plain & (has(head, Is.CARRIER) | has(tail, Is.CARRIER)) & (shorter > 2)
        together |= carriers & (cuts.before + cuts.after > 4)
        scores = tf.where(compound, _COMPOUND, tf.where(together & ~has(known, Is.REAL), _RUN_TOGETHER, 0))
        best = tf.argmax(scores * LEVELS + cuts.before, 1)  # of equals, the longest head
        heads, tails, scores = (
            tf.gather(part, best, batch_dims=1) for part in (cuts.heads, cuts.tails, scores)
        )
        return heads, tails, tf.cast(scores, tf.int64)


def _context_keys(before: Tensor, word: Tensor, after: Tensor) -> Tensor:
    return scoped(scoped(scoped(before, 0), word), after)


def _is_code(words: Tensors, places: Tensor) -> Tensor:
    """Whether each word is part of a code or an address, or is an acronym among small letters."""
    text = tf.gather(words["text"], places[:, 0])
    raw, starts, ends = (tf.gather_nd(words[name], places) for name in ("raw", "starts", "ends"))
    matches = tf.strings.regex_full_match
    return (
        matches(tf.strings.substr(text, 0 * starts, starts), _CODE_BEFORE)
        | matches(tf.strings.substr(text, ends, 0 * ends - 1), _CODE_AFTER)
        | matches(raw, _ACRONYM) & matches(text, r"(?s).*\p{Ll}.*")
    )


def _nearest(cuts: Cuts, known: Tensor, tables: _Tables) -> tuple[Tensor, Tensor]:
    """The likeliest word that each is a slip for, and its score, which is 0 if there is none."""
    meant, costs, bold = slips(cuts, tables.alphabet, tables.mistypings)
    keys = fingerprint(meant)
    found, length, known = tables(keys), cuts.after[:, :1], known[:, None]
    general = found % LEVELS
    level = tf.maximum(found // LEVELS % LEVELS, tf.where(general >= _TARGET, general, np.int64(0)))
    carrier = has(found, Is.CARRIER)
    name = (
        has(found, Is.LISTED)
        & ~carrier
        & (~has(found, Is.COMMON) | has(found, Is.NAME) | has(known, Is.NAME))
    )
    allowed = ~has(known, Is.REAL) & (carrier | (length > 3)) & has(found, Is.REAL)
    allowed &= ~(name & (bold | (length < 5) | (known % LEVELS >= _KNOWN_NAME)))
    scores = tf.where(allowed, level - costs, np.int64(0))
    best = tf.argmax(scores, 1)
    score, key = (tf.gather(part, best, batch_dims=1)[:, None] for part in (scores, keys))
    # A slip that is as near to two of the domain's own words is left alone.
    close = (scores >= score - _TIE) & has(found, Is.CARRIER | Is.LISTED) & ~has(found, Is.VARIANT)
    tied = tf.reduce_any(close & tf.not_equal(keys, key), 1) & tf.gather(close, best, batch_dims=1)
    return tf.gather(meant, best, batch_dims=1), tf.where(tied, np.int64(0), score[:, 0])
