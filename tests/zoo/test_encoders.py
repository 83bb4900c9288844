import math
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from zoo.core.errors import ModelError
from zoo.layers.words import split_words, strings
from zoo.pretrained.encoders import SHIPPED, Checkpoint


def bert(weights, ids, depth=2, heads=2):
    """BERT as Devlin et al. define it, on one unpadded sequence."""

    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": ids, "position": range(len(ids)), "token_type": 0}
    x = norm(sum(weights[f"embeddings.{name}_embeddings.weight"][rows[name]] for name in rows), "embeddings")
    for block in (f"encoder.layer.{n}" for n in range(depth)):
        parts = (
            np.split(dense(x, f"{block}.attention.self.{name}"), heads, 1)
            for name in ("query", "key", "value")
        )
        mixed = np.hstack(
            [softmax(q @ k.T / math.sqrt(k.shape[1]), 1) @ v for q, k, v in zip(*parts, strict=True)]
        )
        x = norm(x + dense(mixed, f"{block}.attention.output.dense"), f"{block}.attention.output")
        inner = dense(x, f"{block}.intermediate.dense")
        x = norm(
            x + dense(inner * (1 + erf(inner / math.sqrt(2))) / 2, f"{block}.output.dense"), f"{block}.output"
        )
    return x


def test_a_checkpoint_computes_what_bert_does(tiny_encoder):
    checkpoint = Checkpoint(str(tiny_encoder))
    tokenizer = checkpoint.tokenizer()
    pieces = tokenizer(split_words(strings(["Fly to Xi", "a longer text than the first one"])))
    ids = pieces["ids"].numpy()[0][pieces["present"][0]]
    assert [tokenizer.vocabulary[n] for n in ids] == ["[CLS]", "fly", "to", "x", "##i", "[SEP]"]
    [states] = checkpoint.transformer()(pieces)
    np.testing.assert_allclose(
        states[0, : len(ids)], bert(load_file(tiny_encoder / "model.safetensors"), ids), atol=1e-4
    )


def test_a_damaged_or_incomplete_folder_is_named(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    (folder / "model.safetensors").write_bytes(b"half")
    with pytest.raises(ModelError, match="is damaged"):
        Checkpoint(str(folder)).transformer()
    (folder / "vocab.txt").unlink()
    with pytest.raises(ModelError, match=r"It needs .* vocab\.txt"):
        Checkpoint(str(folder))


def test_an_encoder_that_cannot_be_downloaded_says_what_to_do(tmp_path, request):
    command = [sys.executable, "-m", "zoo", "train", request.config.rootpath / "tests/domain.yaml"]
    command += ["--set", "encoder=sentence-transformers/all-MiniLM-L6-v2"]
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "cache")}
    result = subprocess.run(
        [*command, "--out", tmp_path / "out"], env=offline, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "--set encoder=FOLDER" in result.stderr
    assert "Traceback" not in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("text", "expected", "firsts"),
    [
        ("mp3 21st 7pm", "mp3 21st 7 ##pm", [1, 1, 2, 2, 3, 4]),
        ("Straße", "st ##raße", [1]),
        ("ひらがな", "ひ ##ら ##か ##な", [1, 2, 3, 4]),
        ("안녕", "ᄋ ##ᅡ ##ᆫ ##ᄂ ##ᅧ ##ᆼ", [1, 4]),
        ("สวัสดี ok", "[UNK] ok", [1, 1, 1, 1, 2]),
        ("x-ray 中文", "x - ray 中 文", [1, 2, 3, 4, 5]),
    ],
)
def test_text_is_cut_into_the_pieces_that_hugging_faces_tokenizer_gives(text, expected, firsts):
    tokenizer = Checkpoint(SHIPPED).tokenizer()
    pieces = tokenizer(split_words(strings([text])))
    ids = pieces["ids"].numpy()[0][pieces["present"][0]]
    assert [tokenizer.vocabulary[n] for n in ids[1:-1]] == expected.split()
    assert pieces["firsts"].numpy()[0].tolist() == firsts
