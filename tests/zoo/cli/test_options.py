import argparse
from pathlib import Path

import pytest

from zoo.cli.options import add_training_arguments, training_options
from zoo.core.errors import ZooError


def options(*arguments):
    parser = argparse.ArgumentParser()
    add_training_arguments(parser)
    return training_options(parser.parse_args(arguments))


def test_defaults():
    assert options() == {"model": None, "config": None, "seed": 0}


def test_values_are_yaml():
    settings = ["pretrained=false", "rate=0.003", "layers=[3, 6]", "encoder=a/b=c"]
    assert options("--config", "c.yaml", "--seed", "7", *(f"--set={text}" for text in settings)) == {
        "model": None,
        "config": Path("c.yaml"),
        "seed": 7,
        "pretrained": False,
        "rate": 0.003,
        "layers": [3, 6],
        "encoder": "a/b=c",
    }


@pytest.mark.parametrize(
    ("setting", "message"),
    [("steps", "Write KEY=VALUE"), ("layers=[3", "not valid YAML"), ("out=x", "not a model's setting")],
)
def test_a_bad_setting_gets_a_remedy(setting, message):
    with pytest.raises(ZooError, match=message):
        options("--set", setting)
