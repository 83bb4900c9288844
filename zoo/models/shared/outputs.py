"""Lay the chosen requests out as a signature's padded tensors."""

import tensorflow as tf

from zoo.core.parse import MAX_CHARACTERS, MAX_WORDS
from zoo.layers.base import Tensor, Tensors, pad_rows, widest
from zoo.models.shared.labels import Labels

TOO_LONG = f"The text is longer than {MAX_CHARACTERS} characters or {MAX_WORDS} words, and was not parsed."


def laid_out(
    labels: Labels,
    rows: Tensors,
    words: Tensors,
    parses: Tensors,
    choice: Tensors,
    spans: Tensors,
    unmatched: Tensors | None,
) -> tuple[Tensors, Tensor]:
    """The outputs, and for each text the row of its first request."""
    owners, batch = rows["owners"], tf.size(choice["probability"])
    intents = tf.gather([*labels.intents, ""], parses["final_intent"])
    certainty = tf.gather(choice["probability"], owners)
    answered = parses["final_intent"] < len(labels.intents)
    confidences = tf.reduce_max(parses["probabilities"], 1) * certainty
    confidences *= tf.where(answered, parses["slots_confidence"], 1.0)

    # A refused clause is left out. Where all are, the first stands for the text.
    kept = choice["chosen"] & answered
    places, count = tf.range(tf.size(owners)), tf.size(owners)
    preference = places + tf.where(kept, 0, tf.where(choice["chosen"], count, 2 * count))
    firsts = tf.math.unsorted_segment_min(preference, owners, batch) % count
    earlier = tf.cumsum(tf.cast(kept, tf.int32))
    numbers = tf.where(kept, earlier - tf.gather(earlier, tf.gather(firsts, owners)), -1)

    too_long, starts = tf.gather(words["too_long"], firsts), rows["first_characters"]
    others = {
        "intents": intents,
        "confidences": confidences,
        "starts": starts,
        "ends": starts + tf.strings.length(words["text"], unit="UTF8_CHAR"),
    }
    slots = _slot_fields(labels, spans, starts)
    slot_owners, requests = tf.gather(owners, spans["row"]), tf.gather(numbers, spans["row"])
    requests = tf.where(spans["valid"], requests, -1)
    outputs = {
        "intent": tf.gather(intents, firsts),
        "confidence": tf.where(too_long, 0.0, tf.gather(confidences, firsts)),
        "error": tf.where(too_long, TOO_LONG, ""),
        "language": tf.fill([batch], labels.language),
        **_padded("slot_", slots, slot_owners, tf.equal(requests, 0), batch),
        **_padded("other_", others, owners, numbers > 0, batch),
        **_padded("other_slot_", slots | {"requests": requests - 1}, slot_owners, requests > 0, batch),
    }
    if unmatched is None:
        names, zeros = tf.fill([batch, 1], ""), tf.zeros([batch, 1], tf.int32)
        blanks = {"count": zeros[:, 0], "names": names, "starts": zeros, "ends": zeros}
        return outputs | {f"unmatched_{name}": blank for name, blank in blanks.items()}, firsts
    fields, own = _places(labels, unmatched, starts), tf.gather(kept, unmatched["row"])
    return outputs | _padded("unmatched_", fields, tf.gather(owners, unmatched["row"]), own, batch), firsts


def _places(labels: Labels, spans: Tensors, row_starts: Tensor) -> Tensors:
    offsets = tf.gather(row_starts, spans["row"])
    return {
        "names": tf.gather([*labels.slots, ""], spans["slot"]),
        "starts": spans["start"] + offsets,
        "ends": spans["end"] + offsets,
    }


def _slot_fields(labels: Labels, spans: Tensors, row_starts: Tensor) -> Tensors:
    return _places(labels, spans, row_starts) | {
        "texts": spans["text"],
        "values": spans["value"],
        "ids": spans["id"],
        "listed": tf.cast(spans["listed"], tf.int32),
        "builtins": tf.gather(labels.builtins, spans["type"]),
        "confidences": spans["confidence"],
    }


def _padded(prefix: str, fields: Tensors, owners: Tensor, kept: Tensor, batch: Tensor) -> Tensors:
    """The kept elements of each field as `[batch, n]`, and their `count`."""
    counts = tf.math.unsorted_segment_sum(tf.cast(kept, tf.int64), owners, batch)
    places = tf.reshape(tf.where(kept), [-1])
    splits, width = tf.pad(tf.cumsum(counts), [[1, 0]]), widest(counts)
    padded = {
        prefix + name: pad_rows(
            tf.gather(field, places), splits, width, "" if field.dtype == tf.string else 0
        )
        for name, field in fields.items()
    }
    return {f"{prefix}count": tf.cast(counts, tf.int32), **padded}


def ranking(labels: Labels, probabilities: Tensor, allowed: Tensor) -> Tensors:
    best = tf.math.top_k(tf.where(allowed, probabilities[:, :-1], -1.0), len(labels.intents))
    return {
        "ranked_intents": tf.where(best.values < 0, "", tf.gather(labels.intents, best.indices)),
        "ranked_confidences": tf.maximum(best.values, 0.0),
    }
