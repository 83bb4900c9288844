"""Judge parses against labelled phrases. Nothing here knows of models."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

from zoo.core.parse import Parse, Slot
from zoo.domain.types import Phrase, Span
from zoo.evaluation.values import has_value, written_value

TITLES = {
    "intent_acc": "Intent accuracy",
    "intent_f1": "Intent F1",
    "slot_f1": "Slot F1",
    "ser": "Sentence error rate",
    "sentence_acc": "Sentence accuracy",
    "oos_recall": "Out-of-scope recall",
    "ece": "Calibration error",
}
LABEL_TITLES = {"precision": "Precision", "recall": "Recall", "f1": "F1", "ser": "SER"}
BINS = 10
THRESHOLDS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
_OUTER = " ?!.,"  # authors differ on whether these belong to a slot

Figures = dict[str, float | None]
"""Percentages. None where there is nothing to count."""


@dataclass(frozen=True)
class Outcome:
    """One test phrase and what the model made of it."""

    phrase: Phrase
    parse: Parse
    trained_on: bool | None = None
    """Whether the model was trained on the phrase. None if that is not known."""

    @cached_property
    def expected(self) -> frozenset[Span]:
        return frozenset(map(self.trimmed, self.phrase.spans))

    @cached_property
    def predicted(self) -> frozenset[Span]:
        return frozenset(map(self.trimmed, self.parse.slots))

    @property
    def right_intent(self) -> bool:
        return self.phrase.intent == self.parse.intent

    @property
    def right(self) -> bool:
        return self.right_intent and (self.phrase.intent is None or self.expected == self.predicted)

    def as_phrase(self) -> Phrase:
        """The parse as a test would have it, with a value wherever this test states one."""
        spans = tuple(Span(s.slot, s.start, s.end, value=self.trimmed(s).value) for s in self.parse.slots)
        return Phrase(self.phrase.text, self.parse.intent, spans)

    def trimmed(self, span: Span | Slot) -> Span:
        """A span as it is compared. It has a value only where the test states one."""
        bare = self._bare(span)
        stated = next((one.value for one in self.phrase.spans if self._bare(one) == bare), None)
        if isinstance(span, Slot) and stated is not None and not has_value(span, stated):
            return bare._replace(value=written_value(span))
        return bare._replace(value=stated)

    def _bare(self, span: Span | Slot) -> Span:
        text = self.phrase.text[span.start : span.end]
        start = span.end - len(text.lstrip(_OUTER))
        return Span(span.slot, start, start + len(text.strip(_OUTER)))

    def to_dict(self) -> dict[str, Any]:
        text, place = self.phrase.text, self.phrase.place
        slots = [
            {"slot": span.slot, "start": span.start, "end": span.end, "text": text[span.start : span.end]}
            | ({} if span.value is None else {"value": span.value})
            for span in self.phrase.spans
        ]
        expected = {"intent": self.phrase.intent, "slots": slots}
        return {"place": place and str(place), "expected": expected, "parse": self.parse.to_dict()}


class Tally(NamedTuple):
    """How often a label was rightly given, called for, and given."""

    hits: int
    expected: int
    predicted: int

    @property
    def f1(self) -> float | None:
        return _percent(2 * self.hits, self.expected + self.predicted)

    def figures(self) -> Figures:
        precision, recall = _percent(self.hits, self.predicted), _percent(self.hits, self.expected)
        return {"count": self.expected, "precision": precision, "recall": recall, "f1": self.f1}


class Bin(NamedTuple):
    """The answers within one tenth of the confidence scale."""

    right: int
    wrong: int
    confidence: float
    """Their mean confidence."""


class Threshold(NamedTuple):
    """What is left to act on when `min_confidence` refuses the less sure answers."""

    min_confidence: float
    kept: int
    wrong: int
    """Of those kept. An intent for an out-of-scope phrase is wrong."""

    @property
    def wrong_share(self) -> float | None:
        return _percent(self.wrong, self.kept)


@dataclass(frozen=True)
class Evaluation:
    """The scores of some outcomes. Out-of-scope phrases count only in `oos_recall` and `ece`."""

    outcomes: Sequence[Outcome]
    warnings: Sequence[str] = ()
    folds: Sequence["Evaluation"] = ()
    """The parts of a cross-validation, whose outcomes this pools."""

    @cached_property
    def overall(self) -> Figures:
        inside = self._in_scope
        outside = [outcome for outcome in self.outcomes if outcome.phrase.intent is None]
        right = sum(outcome.right for outcome in inside)
        intent_f1 = [tally.f1 or 0 for tally in self._intents.values() if tally.expected]
        slots = Tally(*map(sum, zip((0, 0, 0), *self._slots.values(), strict=True)))
        gap = sum(abs(right - confidence * (right + wrong)) for right, wrong, confidence in self.calibration)
        return {
            "intent_acc": _percent(sum(outcome.right_intent for outcome in inside), len(inside)),
            "intent_f1": fmean(intent_f1) if intent_f1 else None,
            "slot_f1": slots.f1 if slots.expected else None,
            "ser": _percent(len(inside) - right, len(inside)),
            "sentence_acc": _percent(right, len(inside)),
            "oos_recall": _percent(sum(outcome.right for outcome in outside), len(outside)),
            "ece": _percent(gap, len(self.outcomes)),
        }

    @cached_property
    def intents(self) -> dict[str, Figures]:
        wrong = Counter(outcome.phrase.intent for outcome in self._in_scope if not outcome.right)
        return {
            name: tally.figures() | {"ser": _percent(wrong[name], tally.expected)}
            for name, tally in self._intents.items()
        }

    @cached_property
    def slots(self) -> dict[str, Figures]:
        return {name: tally.figures() for name, tally in self._slots.items()}

    @cached_property
    def confusion(self) -> Counter[tuple[str | None, str | None]]:
        """How often each pair of expected and predicted intent occurs."""
        return Counter((outcome.phrase.intent, outcome.parse.intent) for outcome in self.outcomes)

    @cached_property
    def calibration(self) -> list[Bin]:
        bins: list[list[Outcome]] = [[] for _ in range(BINS)]
        for outcome in self.outcomes:
            bins[min(int(outcome.parse.confidence * BINS), BINS - 1)].append(outcome)
        return [_bin(outcomes) for outcomes in bins]

    @cached_property
    def thresholds(self) -> list[Threshold]:
        answered = [outcome for outcome in self.outcomes if outcome.parse.intent is not None]
        rows = []
        for threshold in THRESHOLDS:
            kept = [outcome.right for outcome in answered if outcome.parse.confidence >= threshold]
            rows.append(Threshold(threshold, len(kept), kept.count(False)))
        return rows

    @cached_property
    def overlap(self) -> int | None:
        """How many of the phrases the model was trained on, if that is known."""
        flags = [outcome.trained_on for outcome in self.outcomes]
        return None if None in flags else flags.count(True)

    @cached_property
    def unseen(self) -> "Evaluation":
        """The same without the phrases that the model was trained on."""
        return Evaluation([outcome for outcome in self.outcomes if not outcome.trained_on])

    @cached_property
    def errors(self) -> list[Outcome]:
        """The most confident first, since those point to wrong labels or missing phrases."""
        wrong = (outcome for outcome in self.outcomes if not outcome.right)
        return sorted(wrong, key=lambda outcome: -outcome.parse.confidence)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            **rounded(self.overall),
            "count": len(self.outcomes),
            "overlap": self.overlap,
            **({"unseen": rounded(self.unseen.overall)} if self.overlap else {}),
            "thresholds": [threshold._asdict() for threshold in self.thresholds],
            "intents": {name: rounded(figures) for name, figures in self.intents.items()},
            "slots": {name: rounded(figures) for name, figures in self.slots.items()},
            **({"folds": [rounded(fold.overall) for fold in self.folds]} if self.folds else {}),
            "warnings": list(self.warnings),
            "errors": [outcome.to_dict() for outcome in self.errors],
        }

    @cached_property
    def _in_scope(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.phrase.intent is not None]

    @cached_property
    def _intents(self) -> dict[str, Tally]:
        return _tallies(
            (outcome.phrase.intent for outcome in self._in_scope if outcome.right_intent),
            (outcome.phrase.intent for outcome in self._in_scope),
            (outcome.parse.intent for outcome in self._in_scope),
        )

    @cached_property
    def _slots(self) -> dict[str, Tally]:
        return _tallies(
            (span.slot for outcome in self._in_scope for span in outcome.expected & outcome.predicted),
            (span.slot for outcome in self._in_scope for span in outcome.expected),
            (span.slot for outcome in self._in_scope for span in outcome.predicted),
        )


def score(phrases: Iterable[Phrase], parses: Iterable[Parse], warnings: Iterable[str] = ()) -> Evaluation:
    """Score each parse against the phrase in the same position."""
    return Evaluation([Outcome(*pair) for pair in zip(phrases, parses, strict=True)], tuple(warnings))


def rounded(figures: Figures) -> Figures:
    return {name: value and round(value, 2) for name, value in figures.items()}


def _tallies(*labels: Iterable[str | None]) -> dict[str, Tally]:
    hits, expected, predicted = (Counter(filter(None, names)) for names in labels)
    return {name: Tally(hits[name], expected[name], predicted[name]) for name in sorted(expected + predicted)}


def _bin(outcomes: Sequence[Outcome]) -> Bin:
    right = sum(outcome.right for outcome in outcomes)
    return Bin(right, len(outcomes) - right, fmean([outcome.parse.confidence for outcome in outcomes] or [0]))


def _percent(part: float, whole: int) -> float | None:
    return 100 * part / whole if whole else None
