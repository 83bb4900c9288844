import numpy as np
import pytest

from zoo.layers.intents import IntentVote


@pytest.mark.parametrize("seed", range(5))
def test_the_head_chooses_among_intents_but_never_decides_a_refusal(seed):
    random = np.random.default_rng(seed)
    scores, logits = np.float32(random.uniform(0, 0.4, (200, 4))), np.float32(random.normal(0, 5, (200, 4)))
    chosen = np.argmax(IntentVote(14, 0.2, 0.3, 0.5, head_refuses=False)(scores, logits), 1)
    refused = scores[:, :3].max(1) < 0.2 + 0.3 * scores[:, 3]
    assert refused.any()
    assert np.array_equal(
        chosen, np.where(refused, 3, np.argmax(14 * scores[:, :3] + 0.5 * logits[:, :3], 1))
    )
