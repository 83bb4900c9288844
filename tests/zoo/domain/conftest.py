import json
from textwrap import dedent

import pytest

from zoo.core.errors import DomainError
from zoo.domain import load_domain, markup


@pytest.fixture
def write(tmp_path):
    """Writes a file in a folder named `shop`. Text is dedented, and a dict or list becomes JSON."""

    def write(name, content):
        path = tmp_path / "shop" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict | list):
            content = json.dumps(content, indent=1)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def load(write):
    return lambda name, content: load_domain(write(name, content))


@pytest.fixture
def refusal(load):
    """The message with which a file is refused."""

    def refusal(name, content):
        with pytest.raises(DomainError) as caught:
            load(name, content)
        return str(caught.value)

    return refusal


@pytest.fixture
def marked():
    """A domain's phrases in our markup, by intent."""
    return lambda domain: {name: list(map(markup.render, i.phrases)) for name, i in domain.intents.items()}


@pytest.fixture
def lines_of():
    """The lines of the problems that mention something."""
    return lambda problems, words: [problem.place.line for problem in problems if words in problem.message]
