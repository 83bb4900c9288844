import json
import os
import re
import string
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock
from hypothesis import settings
from safetensors.numpy import save_file

import zoo
from zoo.core.backend import import_tensorflow

os.environ.setdefault("TF_NUM_INTRAOP_THREADS", "1")  # the tests run in two processes
# Ray starts its nodes by fork and exec. Once a test has used gRPC, its fork handlers can abort the child.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
import_tensorflow()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

DOMAIN = Path(__file__).with_name("domain.yaml")


@pytest.fixture(autouse=True)
def seeded():
    """`zoo.build` without a seed draws one from Keras."""
    import keras

    keras.utils.set_random_seed(0)


@pytest.fixture(scope="session")
def domain():
    return zoo.load_domain(DOMAIN)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A BERT checkpoint with random weights."""
    folder = tmp_path_factory.mktemp("encoder")
    letters = string.ascii_lowercase + string.digits
    words = sorted(set(re.findall(r"[a-z]{2,}", DOMAIN.read_text("utf-8").lower())))
    vocabulary = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        *letters,
        *(f"##{letter}" for letter in letters),
        *words,
    ]
    width, inner, depth = 32, 64, 2
    config = {"model_type": "bert", "hidden_act": "gelu", "vocab_size": len(vocabulary), "hidden_size": width}
    config |= {"num_hidden_layers": depth, "num_attention_heads": 2, "intermediate_size": inner}
    config |= {"max_position_embeddings": 64, "layer_norm_eps": 1e-12}
    tables = {"word": len(vocabulary), "position": 64, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings": (rows, width) for name, rows in tables.items()}
    shapes["embeddings.LayerNorm"] = (width,)
    block = {f"attention.self.{name}": (width, width) for name in ("query", "key", "value")}
    block |= {"attention.output.dense": (width, width), "attention.output.LayerNorm": (width,)}
    block |= {
        "intermediate.dense": (inner, width),
        "output.dense": (width, inner),
        "output.LayerNorm": (width,),
    }
    shapes |= {f"encoder.layer.{n}.{name}": shape for n in range(depth) for name, shape in block.items()}
    random, tensors = np.random.default_rng(0), {}
    for name, shape in shapes.items():
        tensors[f"{name}.weight"] = np.float32(random.normal(name.endswith("Norm"), 0.1, shape))
        tensors[f"{name}.bias"] = np.float32(random.normal(0, 0.02, shape[0]))
    save_file(tensors, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    return folder


@pytest.fixture(scope="session")
def quick_settings(tiny_encoder):
    """For each model, settings that learn the test domain in a few seconds. The default model has none."""
    decoder = {"units": 32, "decoder_units": 32, "plist_dim": 16, "learning_rate": 0.01}
    return {
        "bert_plist": {"encoder": tiny_encoder, "steps": 400, "samples": 600, "learning_rate": 0.003},
        "crf_maxent": {"steps": 100, "samples": 600},
        "encoder_custom_decoder": {"steps": 150, "samples": 600, **decoder},
        "multitask_bilstm": {"steps": 100, "samples": 600},
    }


@pytest.fixture(scope="session")
def trained(domain, quick_settings, tmp_path_factory):
    """`trained(name)` is a folder that holds version 1. Beside it lies the same model as NAME.keras."""

    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def train(name="transformer_crf"):
        folder = shared / "trained" / name
        with FileLock(shared / f"{name}.lock"):
            if not folder.exists():
                parser = zoo.train(domain, name, out=folder, **quick_settings.get(name, {}))
                parser.model.save(folder.with_suffix(".keras"))
        return folder

    return train
