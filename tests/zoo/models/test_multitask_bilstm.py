from dataclasses import replace

import huggingface_hub
import numpy as np
import pytest

import zoo
from zoo.core.errors import ModelError
from zoo.domain.types import SlotType
from zoo.pretrained.trunk import Trunk

LSTMS = ("shared", "slot_lstm", "intent_lstm")


@pytest.fixture(autouse=True)
def no_hub(monkeypatch):
    for name in ("try_to_load_from_cache", "snapshot_download"):
        monkeypatch.setattr(huggingface_hub, name, None)


def build(domain, **settings):
    return zoo.build("multitask_bilstm", domain, **settings)


def transferred(model):
    """The layers whose first kernel starts and ends as the trunk's does."""
    trunk = Trunk.load()
    ends = [0, 1, -2, -1]
    kernels = {name: model.get_layer(name).kernels[0].numpy() for name in LSTMS}
    return [name for name in LSTMS if np.array_equal(kernels[name][ends], trunk.weights(name)[0][ends])]


def test_with_gazetteers_only_the_shared_layer_is_transferred(domain):
    assert transferred(build(domain)) == ["shared"]
    assert transferred(build(domain, transfer="all")) == list(LSTMS)


def test_without_gazetteers_all_three_are(domain):
    assert transferred(build(replace(domain, types=dict.fromkeys(domain.types, SlotType())))) == list(LSTMS)


def test_from_scratch_is_the_same_network_on_the_same_vectors(domain):
    scratch, pretrained = build(domain, pretrained=False), build(domain)
    assert transferred(scratch) == []
    assert np.array_equal(scratch.featurizer.vectors.table, pretrained.featurizer.vectors.table)
    for name in LSTMS:
        assert scratch.get_layer(name).count_params() == pretrained.get_layer(name).count_params()


def test_the_domains_new_words_follow_the_trunks(domain):
    model, trunk = build(domain), Trunk.load()
    [table], [stored] = model.get_layer("embedding").get_weights(), trunk.weights("embedding")
    assert "noor" in model.featurizer.vocabulary[len(trunk.vocabulary) :]
    assert np.array_equal(table[: len(stored)], stored)


def test_another_language_starts_from_scratch_on_multilingual_vectors(domain, tiny_encoder):
    assert (
        build(replace(domain, language="de"), multilingual_vectors=tiny_encoder).featurizer.vectors.width
        == 32
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"units": 64}, "pretrained=false"),
        ({"vectors": "a.txt"}, "pretrained=false"),
        ({"transfer": "al"}, '"all"'),
    ],
)
def test_a_setting_that_cannot_be_honoured_is_refused(domain, settings, message):
    with pytest.raises(ModelError, match=message):
        build(domain, **settings)


def test_the_shipped_trunk_is_small():
    assert (Trunk.SHIPPED / Trunk.FILE).stat().st_size < 20_000_000
