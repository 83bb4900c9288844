"""A model of the domain as it stood, with what is needed to explain its answers."""

from random import Random

import numpy as np

from zoo.domain.grammar import Grammar
from zoo.domain.types import Domain, Phrase
from zoo.review.vectors import Matrix, Reader
from zoo.serving.parser import Parser

_SAMPLED_PHRASES = 1000
_SAMPLED_WORDS = 8000


class Candidate:
    """The parser is fresh from training, since a loaded one has no Keras model to look into."""

    def __init__(self, domain: Domain, parser: Parser) -> None:
        assert parser.model
        self.domain, self.parser, self.reader = domain, parser, Reader(parser.model)
        self.phrases = list(dict.fromkeys((*domain.phrases(), *domain.out_of_scope)))
        grammar = Grammar(domain)
        self._texts = [grammar.fill(phrase).text for phrase in self.phrases]
        self.vectors = self.reader.sentences(self._texts)

    def nearest(self, text: str, count: int) -> list[tuple[Phrase, float]]:
        """The training phrases that are most like the text, each with its cosine."""
        likeness = self.vectors @ self.reader.sentences([text])[0]
        return [(self.phrases[row], float(likeness[row])) for row in np.argsort(-likeness)[:count]]

    def word_vectors(self) -> Matrix:
        """Those of the training phrases, or of a sample if they are many."""
        texts = Random(0).sample(self._texts, min(len(self._texts), _SAMPLED_PHRASES))
        words = np.concatenate([reading.words for _, reading in self.reader.read(texts)])
        return words[:: 1 + len(words) // _SAMPLED_WORDS]
