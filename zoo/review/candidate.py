"""A model of the domain as it stood, with what is needed to explain its answers."""

import numpy as np

from zoo.domain.grammar import Grammar
from zoo.domain.types import Domain, Phrase
from zoo.models.shared.model import NluModel
from zoo.review.vectors import embedder
from zoo.serving.parser import Parser


class Candidate:
    """A loaded parser has no Keras model for vectors. They are frozen, so an untrained one will do."""

    def __init__(self, domain: Domain, parser: Parser, model: NluModel | None = None) -> None:
        self.domain, self.parser, self.embed = domain, parser, embedder(model or parser.model)
        self.phrases = list(dict.fromkeys((*domain.phrases(), *domain.out_of_scope)))
        grammar = Grammar(domain)
        self.vectors = self.embed([grammar.fill(phrase).text for phrase in self.phrases])

    def nearest(self, text: str, count: int) -> list[tuple[Phrase, float]]:
        """The training phrases that are most like the text, each with its cosine."""
        likeness = self.vectors @ self.embed([text])[0]
        return [(self.phrases[row], float(likeness[row])) for row in np.argsort(-likeness)[:count]]
