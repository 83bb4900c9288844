"""A session as the JSON that the page draws."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from zoo.domain.types import Phrase
from zoo.evaluation.scores import TITLES, Outcome
from zoo.review.logs import one_line
from zoo.review.ordering import Group, Utterance, as_phrase, times
from zoo.review.session import Session
from zoo.review.vectors import word_spans
from zoo.training.sameness import identities

Json = dict[str, Any]

SHOWN = 100
"""The most items in any one list. The queue moves up as they are labelled."""
_RANKED = 5
_NEAREST = 5
_ALIKE = 12


def progress(session: Session) -> Json:
    jobs = session.jobs
    return {"doing": jobs.doing, "share": jobs.share, "error": jobs.error, "revision": session.revision}


def state(session: Session) -> Json:
    moment = progress(session)  # read first, so that the rest is at least as new
    workspace, candidate, queue = session.workspace, session.candidate, session.queue
    domain, test = workspace.contents.domain, workspace.contents.test
    groups = list(session.waiting(queue.groups))
    waiting = {group[0].identity for group in groups}
    topics = ([group for group in topic if group[0].identity in waiting] for topic in queue.topics)
    return {
        "progress": moment,
        "revision": workspace.revision,
        "name": domain.name,
        "language": domain.language,
        "intents": {name: list(intent.slots) for name, intent in domain.intents.items()},
        "phrases": len(workspace.contents.phrases("domain")),
        "tests": len(test),
        "test_path": str(workspace.test_path),
        "problems": [str(problem) for problem in (*session.log.problems, *domain.problems)][:SHOWN],
        "ready": candidate is not None,
        "stale": candidate is not None and candidate.domain != domain,
        "published": session.published and str(session.published),
        "lines": session.log.counts.total(),
        "waiting": len(groups),
        "deferred": queue.deferred,
        "groups": list(map(_group, groups[:SHOWN])),
        "topics": list(islice((_topic(topic) for topic in topics if topic[1:]), SHOWN)),
    }


def explanation(session: Session, text: str) -> Json:
    candidate, text = session.ready(), one_line(text)
    parse = candidate.parser.parse(text, top=_RANKED)
    if parse.error:
        return {"parse": parse.to_dict(), "words": [], "nearest": [], "labelled": None}
    labelled = session.workspace.contents.labelled.get(identities([text])[0])
    return {
        "parse": parse.to_dict(),
        "words": word_spans(text),
        "nearest": [_phrase(one) | {"likeness": cosine} for one, cosine in candidate.nearest(text, _NEAREST)],
        "labelled": labelled and _phrase(labelled),
    }


def test_results(session: Session) -> Json:
    if not (results := session.test_results()):
        return {"scores": []}
    evaluation, against = results
    baseline = session.baseline and session.baseline.path
    broken = {id(change.after) for change in against.broken} if against else ()
    lists: dict[str, list[tuple[Outcome, Outcome | None]]] = {
        "broken": [(after, before) for before, after in against.broken] if against else [],
        "fixed": [(after, before) for before, after in against.fixed] if against else [],
        "wrong": [(outcome, None) for outcome in evaluation.errors if id(outcome) not in broken],
    }
    return {
        "scores": [
            {"title": TITLES[key], "now": value, "before": against and against.before.overall[key]}
            for key in ("ser", "intent_acc", "slot_f1", "oos_recall")
            if (value := evaluation.overall[key]) is not None
        ],
        "baseline": against and (str(baseline) if baseline else "the first model of this review"),
        "warnings": list(evaluation.warnings),
        **{
            name: {"count": len(rows), "shown": [_outcome(*row) for row in rows[:SHOWN]]}
            for name, rows in lists.items()
        },
    }


def _outcome(now: Outcome, before: Outcome | None) -> Json:
    return {"expected": _phrase(now.phrase), "now": _answer(now), "before": before and _answer(before)}


def _answer(outcome: Outcome) -> Json:
    return _phrase(outcome.as_phrase()) | {"right": outcome.right}


def _phrase(phrase: Phrase) -> Json:
    slots = [span._asdict() for span in phrase.spans]
    place = phrase.place and str(phrase.place)
    return {"text": phrase.text, "intent": phrase.intent, "slots": slots, "place": place}


def _utterance(utterance: Utterance) -> Json:
    parse = utterance.parse
    return _phrase(as_phrase(parse)) | {"confidence": parse.confidence, "times": utterance.times}


def _group(group: Group) -> Json:
    alike = list(map(_utterance, group[1 : _ALIKE + 1]))
    return _utterance(group[0]) | {"times": times(group), "alike": alike, "alike_count": len(group) - 1}


def _topic(groups: Sequence[Group]) -> Json:
    shown = [_utterance(group[0]) | {"times": times(group)} for group in groups[:SHOWN]]
    return {"times": sum(map(times, groups)), "count": len(groups), "utterances": shown}
