from itertools import groupby, product

import numpy as np
import pytest
import tensorflow as tf
from scipy.special import softmax

from zoo.layers.crf import CRF
from zoo.layers.search import SlotSearch
from zoo.layers.words import split_words, strings

COSTS, BONUS, SPAN_COST, TEMPERATURE = [3.0, 0.5], 2.5, 1.0, 2.0


def spans_of(path):
    """Each span's slot and words."""
    numbers = np.cumsum([tag % 2 or not tag for tag in path])
    runs = (list(words) for _, words in groupby(range(len(path)), numbers.__getitem__))
    return [((path[words[0]] - 1) // 2, words) for words in runs if path[words[0]]]


def total(path, scores, transitions, lists):
    """The score of a reading, span by span. `lists` has each slot's own tags: 0, 1 for B or 2 for I."""
    score = scores[range(len(path)), path].sum() + transitions[path[:-1], path[1:]].sum()
    earlier = set()
    for slot, words in spans_of(path):
        listed = [*lists[:, slot], 0]
        exact = [listed[word] for word in words] == [1] + [2] * len(words[1:]) and listed[words[-1] + 1] != 2
        score += BONUS * exact - SPAN_COST - COSTS[slot] * (slot in earlier)
        earlier.add(slot)
    return score


@pytest.mark.parametrize("seed", range(12))
def test_a_wide_search_agrees_with_scoring_every_reading(seed):
    random, length = np.random.default_rng(seed), 1 + seed % 4
    crf = CRF(2)
    crf.set_weights([random.normal(0, 1, (5, 5))])
    scores, transitions = crf.potentials(np.float32(random.normal(0, 1.5, (1, 5, 5))))
    lists = random.integers(3, size=(5, 2)) * (np.arange(5) < length)[:, None]
    matching = np.pad(lists.repeat(2, 1) == [1, 2, 1, 2], [(0, 0), (1, 0)])
    paths = np.array(list(product(range(5), repeat=length)))
    totals = np.array([total(path, scores[0].numpy(), transitions.numpy(), lists) for path in paths])

    present = tf.sequence_mask([length], 5)
    search = SlotSearch(COSTS, BONUS, SPAN_COST, TEMPERATURE, readings=200)
    found = search(scores, transitions, matching[None], {"present": present, "raw": tf.fill((1, 5), "w")})

    best = paths[totals.argmax()]
    assert found["tags"][0].numpy().tolist() == [*best, *[0] * (5 - length)]
    np.testing.assert_allclose(
        found["confidences"][0, :length], softmax(totals / TEMPERATURE) @ (paths == best), atol=1e-4
    )


@pytest.mark.parametrize(
    ("text", "lead", "last_tag"),
    [("Oslo to Rome", 2, 3), ("Oslo to Rome", 12, 1), ("Oslo And Rome", 2, 1), ("Oslo, Rome", 2, 1)],
)
def test_a_repeat_takes_another_slot_unless_it_is_sure_or_an_item_of_a_series(text, lead, last_tag):
    scores = np.full((1, 3, 5), -20, "float32")
    scores[0, [0, 1, 2, 2], [1, 0, 1, 3]] = 0, 0, 0, -lead
    unlisted = np.zeros(scores.shape, bool)
    found = SlotSearch([6.0, 6.0])(*CRF(2).potentials(scores), unlisted, split_words(strings([text])))
    assert found["tags"][0].numpy().tolist() == [1, 0, last_tag]
