import gzip
from pathlib import Path

import numpy as np
import pytest
from gensim import downloader
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from gensim.test.utils import datapath

import zoo
from zoo.core.errors import ModelError
from zoo.core.settings import resolve
from zoo.layers.words import split_words, strings
from zoo.pretrained.vectors import load_vectors

GLOVE = Path(datapath("test_glove.txt"))


def load(name, language="en", **settings):
    return load_vectors(resolve("encoder_custom_decoder", None, {"vectors": name, **settings})[1], language)


def look_up(layer, text):
    return layer(split_words(strings([text])))["vectors"].numpy()[0]


def assert_proportional(found, expected):
    np.testing.assert_allclose(found / np.linalg.norm(found), expected / np.linalg.norm(expected), atol=1e-3)


@pytest.mark.parametrize(
    ("file", "read"),
    [
        ("test_glove.txt", lambda path: KeyedVectors.load_word2vec_format(path, no_header=True)),
        ("lee_fasttext.vec", KeyedVectors.load_word2vec_format),
        ("euclidean_vectors.bin", lambda path: KeyedVectors.load_word2vec_format(path, binary=True)),
        ("lee_fasttext.bin", load_facebook_vectors),
        ("lee_fasttext_new.bin", load_facebook_vectors),
    ],
)
def test_each_format_gives_gensims_vectors(file, read):
    assert_proportional(look_up(load(datapath(file)), "the and"), read(datapath(file))["the", "and"])


def test_fasttext_spells_a_word_that_it_lacks():
    path = datapath("lee_fasttext_new.bin")
    keyed, layer = load_facebook_vectors(path), load(path)
    assert "governments" not in keyed.key_to_index
    [found], expected = look_up(layer, "governments"), keyed["governments"]
    assert found @ expected / np.linalg.norm(found) / np.linalg.norm(expected) > 0.99


def test_a_file_from_windows_gives_the_same_vectors(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbf2 2\r\nthe 1 2\r\nand 3 4\r\n")
    (tmp_path / "b.txt").write_bytes(b"\xef\xbb\xbfthe 1 2\r\nand 3 4\r\n")
    for name in ("a.txt", "b.txt"):
        assert_proportional(look_up(load(tmp_path / name), "the and"), np.array([[1, 2], [3, 4]]))


def test_the_limit_keeps_the_first_words():
    assert look_up(load(GLOVE, vector_limit=1), "the and").any(1).tolist() == [True, False]


def test_a_gensim_data_name_is_read_from_its_cache(tmp_path, monkeypatch):
    def offline(*_, **__):
        raise OSError("no connection")

    monkeypatch.setattr(downloader, "BASE_DIR", tmp_path)
    monkeypatch.setattr(downloader, "load", offline)
    with pytest.raises(ModelError, match="not cached and could not be downloaded"):
        load("glove-tiny-50")
    (tmp_path / "glove-tiny-50").mkdir()
    (tmp_path / "glove-tiny-50/glove-tiny-50.gz").write_bytes(gzip.compress(GLOVE.read_bytes()))
    assert (look_up(load("glove-tiny-50"), "the") == look_up(load(GLOVE), "the")).all()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"hello world\n",
        b"words\nonly\n",
        b"3 2\nthe 1 2\n",
        b"the 1 2\nand 1 2 3\n",
        b"\x80\x04K\x01.",
        b"\0" * 40,
    ],
)
def test_a_bad_file_is_named(tmp_path, content):
    (tmp_path / "bad.bin").write_bytes(content)
    with pytest.raises(ModelError, match=r"bad\.bin.*GloVe text"):
        load(tmp_path / "bad.bin")


@pytest.mark.parametrize("name", ["glove.6B.300d.txt", "data/glove.6B.300d.txt", "data/words.vec"])
def test_a_missing_file_is_not_taken_for_a_name(name):
    with pytest.raises(ModelError, match="no word vectors at"):
        load(name)


def test_another_language_does_not_get_the_english_vectors(tiny_encoder):
    assert load("auto", "de", multilingual_vectors=tiny_encoder, vector_width=8).width == 8
    assert load("auto", "en-GB", multilingual_vectors=tiny_encoder).width == 192


def test_subwords_are_saved_and_exported(domain, tmp_path):
    model = zoo.build("encoder_custom_decoder", domain, vectors=datapath("lee_fasttext_new.bin"), units=8)
    model.save(tmp_path / "model.keras")
    loaded = zoo.load_keras(tmp_path / "model.keras")
    assert (look_up(loaded.featurizer, "governments") == look_up(model.featurizer, "governments")).all()
    parser = zoo.Parser.from_model(loaded)
    assert len({parser.parse(text).confidence for text in ("governments", "australians")}) == 2


def test_keyed_vectors_in_memory_train_and_are_recorded_by_a_digest(domain, tmp_path):
    keyed = KeyedVectors.load_word2vec_format(GLOVE, no_header=True)
    assert_proportional(look_up(load(keyed), "the")[0], keyed["the"])
    small = {"units": 4, "decoder_units": 4, "steps": 1, "samples": 1}
    parser = zoo.train(domain, "encoder_custom_decoder", vectors=keyed, out=tmp_path, **small)
    parser.model.save(tmp_path / "model.keras")
    assert zoo.load_keras(tmp_path / "model.keras").featurizer.words == keyed.index_to_key
    with pytest.raises(ModelError, match="Pass it again"):
        load(zoo.load(tmp_path).manifest["settings"]["vectors"])
