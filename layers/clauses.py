"""Find the several requests of one utterance: parse each possible clause, and then choose among them."""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow_text.python.ops.regex_split_ops import gen_regex_split_ops

from zoo.core.parse import MAX_REQUESTS, MAX_SPLIT_CHARACTERS
from zoo.layers import iob
from zoo.layers.base import NEVER, Layer, Tensor, Tensors, forbid, pad_rows, widest
from zoo.layers.words import valid_text

# Log-odds for a reading in several requests.
_CUT = 2.5
_OPENING = 0.6  # times the encoder's own odds that a request opens at the cut
_IN_SLOT = -1.0
_AT_NUMBER = -5.0  # "5 minutes and 30 seconds"
_EXPLAINED = -2.0  # one intent's phrases have all the text's wording
_DOUBT = 2.0  # times the log-probability of a clause's intent
_REMARK = -4.0
_CONTRAST = 3.0  # neighbours with two intents, each in that intent's own words
_SAME_INTENT = -5.0
_REFILLED = 3.5
_SERIES = -6.0
_AFTER_FREE_TEXT = -12.0  # "remind me to wash up and turn off the oven"

_CUTS = MAX_REQUESTS - 1
# A clause runs from one part of the text to another. The parts of cuts that a text lacks are empty.
_CLAUSES = list(combinations_with_replacement(range(MAX_REQUESTS), 2))
_WHOLE = _CLAUSES.index((0, _CUTS))


def _reading(cuts: Sequence[int]) -> list[int]:
    """The clauses between these cuts, padded with a number that no clause has."""
    bounds = zip((0, *(cut + 1 for cut in cuts)), (*cuts, _CUTS), strict=True)
    return [*map(_CLAUSES.index, bounds), *[len(_CLAUSES)] * (_CUTS - len(cuts))]


_READINGS = np.array(
    [_reading(cuts) for count in range(MAX_REQUESTS) for cuts in combinations(range(_CUTS), count)], np.int32
)


class ClauseCandidates(Layer):
    """From `[batch]` strings to rows: each text, and each run of it between matches of the pattern `joiners`.

    Returns, each `[rows]` and in reading order: `text`; `owners`, the text that a row comes from; `clauses`,
    its number among that text's; `whole`; and where it starts, in `first_bytes` and `first_characters`.
    """

    def __init__(self, joiners: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.joiners = joiners
        self.built = True

    def call(self, text: Tensor) -> Tensors:
        text = valid_text(text)
        opens, closes = self._cuts(text)
        starts = tf.gather(tf.pad(closes, [[0, 0], [1, 0]]), [first for first, _ in _CLAUSES], axis=1)
        ends = tf.concat([opens, tf.strings.length(text)[:, None]], 1)
        ends = tf.gather(ends, [last for _, last in _CLAUSES], axis=1)
        places = tf.where(tf.minimum(starts, ends) >= 0)
        owners, clauses = tf.unstack(tf.cast(places, tf.int32), 2, axis=1)
        text, starts, ends = tf.gather(text, owners), tf.gather_nd(starts, places), tf.gather_nd(ends, places)
        before = tf.strings.substr(text, tf.zeros_like(starts), starts)
        return {
            "text": tf.strings.substr(text, starts, ends - starts),
            "owners": owners,
            "clauses": clauses,
            "whole": tf.equal(clauses, _WHOLE),
            "first_bytes": starts,
            "first_characters": tf.strings.length(before, unit="UTF8_CHAR"),
        }

    def _cuts(self, text: Tensor) -> tuple[Tensor, Tensor]:
        """Where each joiner opens and closes, `[batch, cuts]`, or -1. Of too many, lone marks go first."""
        short = tf.where(tf.strings.length(text, unit="UTF8_CHAR") > MAX_SPLIT_CHARACTERS, "", text)
        _, starts, ends, splits = gen_regex_split_ops.regex_split_with_offsets(short, f"({self.joiners})", "")
        splits.set_shape([None])
        width = tf.maximum(widest(splits[1:] - splits[:-1]), MAX_REQUESTS)
        opens = pad_rows(tf.cast(ends, tf.int32), splits, width, -1)[:, :-1]
        closes = pad_rows(tf.cast(starts, tf.int32), splits, width, -1)[:, 1:]
        opens = tf.where(closes < 0, -1, opens)
        kept = tf.math.top_k(tf.minimum(closes - opens, 3), _CUTS).indices
        kept = -tf.math.top_k(-kept, _CUTS).values
        return tf.gather(opens, kept, batch_dims=1), tf.gather(closes, kept, batch_dims=1)


class RequestSplitter(Layer):
    """Chooses the clauses of each text that are its requests, by log-odds against reading it as one.

    Takes `ClauseCandidates`' output, and the rows' parses: `intent`, the likeliest whether or not its mood
    refuses it; `probability`, that intent's; `asks`, whether the mood is one in which that intent is asked
    for; `familiar`, whether that intent's phrases have all its wording; and for each word `tags`, `listed`,
    `wording` (neither a slot nor a function word), `present`, `raw`, `starts` and `openings`, the log-odds
    that a request opens there. Returns `chosen`, `[rows]`, and `probability`, `[batch]`.

    Args:
        free_text: For each slot, whether it holds free text, in which a joiner is only text.
    """

    def __init__(self, free_text: Sequence[bool], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(free_text=free_text)
        self.built = True

    def call(self, rows: Tensors, parses: Tensors) -> Tensors:
        # Constants inside a branch would keep a bundle's domains from sharing one graph.
        parses = parses | {
            "free_text": tf.constant(iob.per_tag(self.free_text, False, bool)),
            "slot_count": tf.constant(max(len(self.free_text), 1)),
        }

        def undivided() -> Tensors:
            return {"chosen": rows["whole"], "probability": tf.ones_like(rows["whole"], tf.float32)}

        choice: Tensors = tf.cond(tf.reduce_all(rows["whole"]), undivided, lambda: self._choose(rows, parses))
        return choice

    def _choose(self, rows: Tensors, parses: Tensors) -> Tensors:
        wholes = tf.where(rows["whole"])[:, 0]
        shape = [tf.size(wholes), len(_CLAUSES) + 1]
        numbers = tf.range(1, tf.size(rows["owners"]) + 1)
        table = tf.scatter_nd(tf.stack([rows["owners"], rows["clauses"]], 1), numbers, shape)
        readings = tf.gather(table, _READINGS, axis=1)  # [batch, readings, requests], 0 for no row
        wholes = tf.gather(wholes, rows["owners"])
        parses = parses | {"distinct": _is_distinct(rows, parses, wholes)}
        odds = self._request_odds(parses) + self._opening_odds(rows, parses, wholes)
        odds = tf.concat([[NEVER], tf.where(rows["whole"], 0.0, odds)], 0)
        scores = tf.reduce_sum(tf.where(len(_CLAUSES) > _READINGS, tf.gather(odds, readings), 0.0), 2)
        scores += tf.reduce_sum(self._pair_odds(parses, readings), 2)
        best = tf.gather(readings, tf.argmax(scores, 1), batch_dims=1)
        return {
            "chosen": tf.reduce_any(tf.equal(tf.gather(best, rows["owners"]), numbers[:, None]), 1),
            "probability": tf.reduce_max(tf.nn.softmax(scores), 1),
        }

    def _request_odds(self, parses: Tensors) -> Tensor:
        """A request has a clear intent, and wording of its own: "the lamp" is only a further value."""
        odds = _DOUBT * tf.math.log(tf.maximum(parses["probability"], 0.05))
        odds += tf.where(parses["asks"] | parses["distinct"], 0.0, _REMARK)
        return odds + forbid(tf.reduce_any(parses["wording"], 1))

    def _opening_odds(self, rows: Tensors, parses: Tensors, wholes: Tensor) -> Tensor:
        """What the whole text's parse says of the word at which a clause opens."""
        before = tf.gather(parses["starts"], wholes) < rows["first_bytes"][:, None]
        before &= tf.gather(parses["present"], wholes)
        word = tf.minimum(tf.reduce_sum(tf.cast(before, tf.int64), 1), tf.shape(before, tf.int64)[1] - 1)
        tag, listed, opening, raw = (
            tf.gather_nd(parses[name], tf.stack([wholes, word], 1))
            for name in ("tags", "listed", "openings", "raw")
        )
        fixed = listed | tf.gather(parses["free_text"], tag)
        odds = _CUT + _OPENING * tf.clip_by_value(opening, -6.0, 4.0)
        odds += tf.where(iob.is_inside(tag), tf.where(fixed, NEVER, _IN_SLOT), 0.0)
        odds += tf.where(tf.strings.regex_full_match(raw, r"\pN+"), _AT_NUMBER, 0.0)
        odds += tf.where(tf.gather(parses["familiar"], wholes), _EXPLAINED, 0.0)
        return tf.where(rows["first_bytes"] > 0, odds, 0.0)

    def _pair_odds(self, parses: Tensors, readings: Tensor) -> Tensor:
        """Neighbours with one intent are mostly one request, and so are those that meet in one slot."""
        slots = iob.slot_of(parses["tags"])
        content = parses["wording"] | (slots >= 0)
        places = tf.where(content, tf.range(1, tf.shape(slots)[1] + 1), 0)
        first = tf.gather(slots, tf.argmax(tf.cast(content, tf.int32), 1), batch_dims=1)
        last_tag = tf.gather(parses["tags"], tf.argmax(places, 1), batch_dims=1)
        last, runs_on = iob.slot_of(last_tag), tf.gather(parses["free_text"], last_tag)
        filled = tf.reduce_max(tf.one_hot(slots, parses["slot_count"]), 1)
        rows = tf.maximum(readings - 1, 0)
        left, right = rows[..., :-1], rows[..., 1:]
        same_intent = tf.equal(tf.gather(parses["intent"], left), tf.gather(parses["intent"], right))
        refilled = tf.reduce_max(tf.gather(filled, left) * tf.gather(filled, right), -1)
        meeting = tf.gather(first, right)
        in_series = (meeting >= 0) & tf.equal(tf.gather(last, left), meeting)
        distinct = tf.gather(parses["distinct"], left) & tf.gather(parses["distinct"], right)
        odds = tf.where(same_intent, _SAME_INTENT + _REFILLED * refilled, tf.where(distinct, _CONTRAST, 0.0))
        odds += tf.where(in_series, _SERIES, 0.0) + tf.where(tf.gather(runs_on, left), _AFTER_FREE_TEXT, 0.0)
        return tf.where(readings[..., 1:] > 0, odds, 0.0)


def _is_distinct(rows: Tensors, parses: Tensors, wholes: Tensor) -> Tensor:
    """Whether a clause is in its intent's own words, while the whole text is not: "... and the lamp off".

    An opening remark counts only if it gave the text its intent, as in "the fan is off, turn it on".
    """
    misleads = tf.equal(parses["intent"], tf.gather(parses["intent"], wholes))
    counts = parses["asks"] | (rows["first_bytes"] > 0) | misleads
    return parses["familiar"] & ~tf.gather(parses["familiar"], wholes) & counts
