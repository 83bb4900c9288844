"""Train each domain with default settings, and count its unambiguous phrases that parse back.

Usage: python benchmarks/parse_back.py DOMAIN...

Blanks are filled by another seed than training's. A wording is ambiguous if it has two sets of labels,
where slots whose types have no values count as looking alike.
"""

import sys
from collections import defaultdict

import zoo
from zoo.core.reuse import reusing
from zoo.domain.grammar import Grammar, annotated_values
from zoo.domain.types import Domain, Phrase


def unambiguous(domain: Domain) -> list[Phrase]:
    annotated = annotated_values(domain)

    def looks(phrase: Phrase) -> str:
        text = phrase.text
        for span in reversed([span for span in phrase.spans if span.blank]):
            name = domain.intents[phrase.intent].slots[span.slot]
            kind = domain.types[name]
            known = kind.values or kind.builtin or kind.patterns or annotated[name]
            text = f"{text[: span.start]}{{{name if known else ''}}}{text[span.end :]}"
        return text.casefold()

    labels = defaultdict(set)
    for phrase in (*domain.phrases(), *domain.out_of_scope):
        labels[looks(phrase)].add((phrase.intent, *(span.slot for span in phrase.spans)))
    return [phrase for phrase in domain.phrases() if len(labels[looks(phrase)]) == 1]


if __name__ == "__main__":
    with reusing():
        for path in sys.argv[1:]:
            domain = zoo.load_domain(path)
            phrases = list(map(Grammar(domain, seed=1).fill, unambiguous(domain)))
            errors = [
                one for one in zoo.evaluation.evaluate(zoo.train(domain), phrases).outcomes if not one.right
            ]
            print(f"{path} ({domain.language}): {len(phrases) - len(errors)} of {len(phrases)}", flush=True)
            for error in errors:
                print("   ", error.to_dict())
