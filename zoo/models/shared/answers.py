"""The serving graph: from texts and their context to requests, each with an intent and slots.

It works on the rows of `ClauseCandidates`: every text, and every clause that it may have.
"""

from typing import TYPE_CHECKING

import numpy as np
import tensorflow as tf

from zoo.layers import iob
from zoo.layers.base import Tensor, Tensors, forbid
from zoo.layers.exclusions import DROPPED
from zoo.layers.memory import content_words
from zoo.layers.rewriting import as_spelled
from zoo.models.shared import constraints
from zoo.models.shared.outputs import laid_out, ranking

if TYPE_CHECKING:
    from zoo.models.shared.model import NluModel

_CERTAIN = 100.0  # the log-score of a remembered label
_ROW_CONTEXT = ("allowed", "expected", "sets")


def answer(
    model: "NluModel", rows: Tensors, words: Tensors, features: Tensors, request: Tensors | None = None
) -> Tensors:
    """The outputs of a signature. `request` has the inputs of `RequestContext`."""
    rows = rows | {"owners": tf.unique(rows["owners"]).idx}  # a bundle gives a domain only its own texts
    context = None if request is None else model.context(request)
    if context is not None:
        context |= {name: tf.gather(context[name], rows["owners"]) for name in _ROW_CONTEXT}
    lists = features["lists"] if context is None else model.matcher(words, extra=context)
    parses = _parse_rows(model, words, features, lists, context)
    spans, refused = _slot_spans(model, words, parses, lists, context)
    outside = len(model.labels.intents)
    parses["final_intent"] = tf.where(refused, outside, parses["final_intent"])
    choice = _choose_requests(model, rows, words, parses)
    outputs, firsts = laid_out(
        model.labels, rows, words, parses, choice, spans, _unmatched(model, words, parses)
    )
    if context is not None:
        allowed = context["allowed"] & words["present"][:, :1]
        outputs |= ranking(
            model.labels, tf.gather(parses["probabilities"], firsts), tf.gather(allowed, firsts)
        )
        outputs["context_error"] = context["error"]
    return outputs


def _parse_rows(
    model: "NluModel", words: Tensors, features: Tensors, lists: Tensor, context: Tensors | None
) -> Tensors:
    """Each row's intent and tags, as if it were a text of its own."""
    labels, present = model.labels, words["present"]
    scores, remembered = model({**features, "lists": lists}), model.memory(words)
    matching = constraints.matching_tags(labels, lists)
    intent_scores = scores["intent"] + _CERTAIN * tf.one_hot(remembered["intent"], len(labels.intents) + 1)
    tag_scores = scores["tags"] + constraints.stray_punctuation(labels, words, matching)
    recalled, settled = remembered["tags"], remembered["intent"] >= 0
    if context is not None:
        tag_scores += constraints.given_values(labels, lists, features["lists"])
        intent_scores, tag_scores = constraints.in_context(labels, intent_scores, tag_scores, context)
        is_reply = tf.reduce_any(context["expected"], 1)
        recalled, settled = tf.where(is_reply[:, None], -1, recalled), settled | is_reply
    is_out_of_scope = np.arange(len(labels.intents) + 1) == len(labels.intents)
    probabilities = tf.nn.softmax(tf.where(present[:, :1], intent_scores, forbid(is_out_of_scope)))

    parses = {"intent": tf.argmax(probabilities, 1, tf.int32), "content": content_words(words)}
    if model.moods and model.guard:
        likely = tf.argmax(tag_scores, 2, tf.int32)
        read = model.moods(
            as_spelled(words), likely, tf.gather(matching, likely, batch_dims=2), features.get("states")
        )
        guarded = model.guard(probabilities, read, words["keys"])
        probabilities = tf.where(settled[:, None], probabilities, guarded.pop("probabilities"))
        parses |= guarded | {name: read[name] for name in ("content", "openings")}
        if model.requests:
            tag_scores += constraints.free_text(model.requests.free_text, guarded["uses"])
    intent = tf.argmax(probabilities, 1, tf.int32)
    # A refused row keeps the slots of the intent that it meant, which tell whether it is a clause.
    meant = tf.where((intent < len(labels.intents)) | settled, intent, parses["intent"])
    allowed = tf.gather(labels.allowed_tags(), meant)

    recalled = tf.where(tf.equal(intent, remembered["intent"])[:, None], recalled, -1)
    tag_scores += _CERTAIN * tf.one_hot(recalled, labels.tag_count) + constraints.intent_slots(labels, meant)
    tags, confidences = model.decode(tag_scores + constraints.closed_lists(labels, matching), matching, words)
    listed = tf.gather(matching, tags, batch_dims=2)
    if context is not None:
        expected = allowed[:, iob.BEGIN_TAGS] & context["expected"]
        tags, confidences = constraints.fill_expected(tags, confidences, words, expected, matching)
    return parses | {
        "probabilities": probabilities,
        "final_intent": intent,
        "settled": settled,
        "allowed": allowed,
        "tag_scores": tag_scores,
        "tags": constraints.split_series(labels, tags, lists, words),
        "listed": listed,
        "confidences": confidences,
        "slots_confidence": tf.reduce_min(tf.where(present, confidences, 1.0), 1),
    }


def _slot_spans(
    model: "NluModel", words: Tensors, parses: Tensors, lists: Tensor, context: Tensors | None
) -> tuple[Tensors, Tensor]:
    """The slots with their values, and the rows that exclude a value and give none in its place."""
    labels = model.labels
    spans = model.spans(words, parses["tags"], parses["confidences"])
    refused, valid = tf.zeros_like(parses["settled"]), spans["slot"] >= 0
    if model.exclusions and labels.slots:
        slots = model.exclusions(spans, parses["allowed"][:, iob.BEGIN_TAGS])
        valid = slots > DROPPED
        votes = tf.one_hot(spans["slot"], len(labels.slots)) * tf.where(valid, 100.0, -1.0)[:, None]
        only_excluded = tf.math.unsorted_segment_sum(votes, spans["row"], tf.size(refused)) < 0
        refused = tf.reduce_any(only_excluded, 1) & ~parses["settled"]
        spans["slot"] = tf.where(valid, slots, spans["slot"])
    kind = tf.gather(np.array([*labels.slot_types, 0]), spans["slot"])
    spans |= model.lookup({**spans, "type": kind}, extra=context)
    if any(labels.closed):
        valid &= ~tf.gather(labels.closed, kind) | spans["listed"] | constraints.is_match(spans, kind, lists)
    return spans | {"type": kind, "valid": valid}, refused


def _unmatched(model: "NluModel", words: Tensors, parses: Tensors) -> Tensors | None:
    """The spans that a closed list turned down."""
    if not any(model.labels.closed):
        return None
    free_tags = tf.argmax(parses["tag_scores"], 2, tf.int32)
    tags = constraints.turned_down(model.labels, free_tags, parses["tags"], parses["content"])
    spans: Tensors = model.spans(words, tags, parses["confidences"])
    return spans


def _choose_requests(model: "NluModel", rows: Tensors, words: Tensors, parses: Tensors) -> Tensors:
    if not model.requests:
        return {
            "chosen": rows["whole"],
            "probability": tf.ones_like(tf.where(rows["whole"])[:, 0], tf.float32),
        }
    # A training phrase and a reply to a question are each one request.
    undivided = tf.gather(tf.boolean_mask(parses["settled"], rows["whole"]), rows["owners"])
    wording = parses["content"] & tf.equal(parses["tags"], iob.OUTSIDE_TAG) & ~undivided[:, None]
    own = {name: words[name] for name in ("raw", "starts", "present")}
    choice: Tensors = model.requests(rows, parses | own | {"wording": wording})
    return choice
