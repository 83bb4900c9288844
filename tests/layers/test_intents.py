import numpy as np
import pytest

from zoo.layers.intents import IntentVote


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("refuser", ["kernel", "head"])
def test_both_choose_among_intents_and_one_decides_a_refusal(seed, refuser):
    random = np.random.default_rng(seed)
    scores, logits = np.float32(random.uniform(0, 0.4, (200, 4))), np.float32(random.normal(0, 5, (200, 4)))
    chosen = np.argmax(IntentVote(14, 0.2, 0.3, 0.5, refuser)(scores, logits), 1)
    far = scores[:, :3].max(1) < 0.2 + 0.3 * scores[:, 3]
    refused = far if refuser == "kernel" else logits.argmax(1) == 3
    assert refused.any()
    assert np.array_equal(
        chosen, np.where(refused, 3, np.argmax(14 * scores[:, :3] + 0.5 * logits[:, :3], 1))
    )
