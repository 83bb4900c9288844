import re
from random import Random

import pytest

from zoo.domain import alternatives, load_domain, to_yaml
from zoo.domain.types import Place


def domain_of(line, header=""):
    return f"{header}\nintents:\n  go: |\n    {line}\n"


@pytest.mark.parametrize(
    ("line", "phrases"),
    [
        (
            "(turn|switch) on (the|) {x}",
            ["turn on the {x}", "turn on {x}", "switch on the {x}", "switch on {x}"],
        ),
        ("go (to ({city}|[home](place))|away)", ["go to {city}", "go to [home](place)", "go away"]),
        ("to [(Oslo|Rome)](city)", ["to [Oslo](city)", "to [Rome](city)"]),
        ("light(s|) (now)", ["lights (now)", "light (now)"]),
        ("(a (b) c|[d|e](f)|g\\|h)", ["a (b) c", "[d|e](f)", "g|h"]),
        ("(hello|)", ["hello"]),
        ("call (415) 555 | now :(", [r"call \(415\) 555 | now :\("]),
        (r"say \(a|b\)", [r"say \(a|b\)"]),
    ],
)
def test_a_small_line_gives_all_its_phrases(load, marked, write, line, phrases):
    domain = load("d.yaml", domain_of(line))
    assert marked(domain) == {"go": phrases}
    assert load_domain(write("again.yaml", to_yaml(domain))) == domain


def test_format_1_keeps_its_literal_bars_and_names(load, write, lines_of):
    domain = load("d.yaml", domain_of("say (a|b) [c](d=e)", "format: 1"))
    [phrase] = domain.phrases()
    assert (phrase.text, phrase.spans[0].slot) == ("say (a|b) c", "d=e")
    assert lines_of(domain.problems, "write format: 2") == [4]
    assert load_domain(write("again.yaml", to_yaml(domain))) == domain


def test_a_huge_line_is_sampled_the_same_each_time(load):
    text = domain_of(" ".join(f"(a{n}|b{n})" for n in range(40)))
    domain = load("d.yaml", text)
    assert len(set(domain.phrases())) == alternatives.SAMPLE_SIZE
    assert domain == load("d.yaml", text)


@pytest.mark.parametrize("seed", range(20))
def test_a_sample_has_every_alternative_and_only_phrases_of_the_line(seed):
    random, words = Random(seed), []

    def run(depth):
        words.append(word := f"w{len(words)}-")
        groups = [
            [run(depth - 1) for _ in range(random.randint(2, 4))] for _ in range(random.randint(0, depth))
        ]
        return word + "".join(f"({'|'.join(group)})" for group in groups)

    line = run(3)
    texts = alternatives.expand(line, Place("d.yaml"))
    assert all(re.fullmatch(line, text) for text in texts)
    assert set(re.findall(r"w\d+-", "".join(texts))) == set(words)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("(turn|switch on", "not closed"),
        ("[please](turn|switch) on", "optional words"),
        ("(a|" * 30 + ")" * 30, "nested more than"),
        ("(a|b)" * 3000, "the limit is 10,000"),
    ],
    ids=range(4),
)
def test_a_broken_line_is_refused(refusal, line, words):
    assert re.search(f"line 3: .*{words}", refusal("d.yaml", domain_of(line) + "    hello"))
