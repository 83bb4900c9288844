"""Label English utterances with their mood, and write new ones from a corpus's commands."""

import re
from importlib.resources import files
from random import Random
from typing import NamedTuple

import yaml

from zoo.domain.types import Phrase
from zoo.layers.moods import Mood

_WORDINGS = yaml.safe_load((files(__package__) / "wordings.yaml").read_bytes())


def _alternatives(text: str) -> list[str]:
    return [part.strip() for part in text.split("|")]


_TEMPLATES = {Mood[name]: _alternatives(text) for name, text in _WORDINGS["templates"].items()}
_TEMPLATE_SHARES = {Mood.COMMAND: 4, Mood.PROHIBITION: 4, Mood.QUESTION: 2, Mood.REPORT: 1, Mood.DENIAL: 0.6}
_ACTIONS, _LOOKUPS = (
    {verb.partition("/")[0]: verb.split("/")[1:] for verb in _WORDINGS[kind].split()}
    for kind in ("actions", "lookups")
)
_PAIRS = [pair.split("/") for pair in _WORDINGS["opposites"].split()]
_OPPOSITES: dict[str, str] = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}

_OPENING = re.compile(rf"(?:(?:{_WORDINGS['openers']}|please|sure|great)\b[ ,.!]*)*")
_POLITE = re.compile(
    r"(?:(?:can|could|would|will) (?:you|i) "
    r"|i (?:want|need|would like|'d like) (?:you )?to |i wanna |let's )?(?:please )?"
)
_SEVERAL_SENTENCES = re.compile(r"[.?!;] +\w")
_NEGATION = re.compile(r"n ?'t\b|\b(?:not|never|cannot|dont|cant|didnt|doesnt|unable)\b")
_UNWANTED = re.compile(r"(?:(?:i|we) )?(?:do ?n ?'?t|do not|no longer) (?:want|need)\b")
_SUBJECT = re.compile(r"(?:i|we|you|he|she|they|it|my|the|this|that|there|a|an|his|her)\b")
_QUESTION = re.compile(
    r"(?!(?:how|what) about|why (?:not|do ?n)|is it possible|is there an?y? ?way"
    r"|do you (?:mind|think)|are you able)"
    r"(?:what|whats|who|whose|which|when|where|why|how|is|are|am|was|were|does|did|has|should"
    r"|do (?:i|you|we|they)|have (?:i|you)|will (?:it|i|there|the|my))\b"
)
# Elsewhere these words have another sense: "on Monday", "I'd like", "pick up".
_OPPOSITE_ONLY_IN = {
    "on": r"\b(?:turn|switch|power|put)\w* on\b|\bon\W*$",
    "up": r"\b(?:turn|volume|heat|temp|bright|scroll|roll|move|speed|fan|blind|window|crank|bump)",
    "like": r"\b(?:i|really) like\b",
}


class Clause(NamedTuple):
    text: str
    mood: Mood | None
    """None if it is not known."""


def mood_of(phrase: Phrase) -> Mood | None:
    """The mood, where the first words leave little doubt. What is in a slot does not count."""
    text = phrase.text
    for span in reversed(phrase.spans):
        text = f"{text[: span.start]}_{text[span.end :]}"
    text = _body(text)
    if _SEVERAL_SENTENCES.search(text):
        return None
    if _QUESTION.match(text):
        return Mood.QUESTION
    if _UNWANTED.match(text):
        return Mood.PROHIBITION
    if _NEGATION.search(text):
        return Mood.DENIAL if _SUBJECT.match(text) and not re.search("want|need|,", text) else None
    if command := command_in(phrase.text):
        return Mood.COMMAND if command.split()[0] in _ACTIONS else Mood.LOOKUP
    asks = re.search(
        r"\?|\b(?:want|wanna|need|like|please|going|will|can|could|would|looking|know|i \w+ed)\b", text
    )
    return Mood.OTHER if not asks and (_SUBJECT.match(text) or len(text.split()) < 4) else None


def command_in(text: str) -> str | None:
    """The bare command of one sentence, verb first, if it is one: "Can you lock it?" gives "lock it"."""
    text = _POLITE.sub("", _body(text), 1).rstrip(" .?!")
    verb, _, rest = text.partition(" ")
    known = verb in _ACTIONS or verb in _LOOKUPS
    return text if known and rest and not _SEVERAL_SENTENCES.search(text) else None


def reworded(command: str, random: Random) -> Clause:
    """The command asked for, forbidden, asked about, told of or denied."""
    verb, _, rest = command.partition(" ")
    if verb in _ACTIONS and random.random() < 0.25:
        verb = random.choice(_WORDINGS["others"].split())
    moods = [Mood.COMMAND, Mood.PROHIBITION] if verb in _LOOKUPS else list(_TEMPLATE_SHARES)
    [mood] = random.choices(moods, [_TEMPLATE_SHARES[mood] for mood in moods])
    forms = {name: f"{form} {rest}" for name, form in _forms(verb).items()}
    text = random.choice(_TEMPLATES[mood]).format(
        **forms, end=" ".join(rest.split()[-random.randint(1, 3) :])
    )
    if random.random() < 0.15:
        text = f"{random.choice(_alternatives(_WORDINGS['openers']))}{random.choice((' ', ', '))}{text}"
    if random.random() < 0.15:
        text = f"{text} {random.choice(_alternatives(_WORDINGS['closers']))}"
    return Clause(text, Mood.LOOKUP if mood is Mood.COMMAND and verb in _LOOKUPS else mood)


def as_request(phrase: Phrase) -> Clause | None:
    """The phrase as one of several requests, if it is one whole sentence that asks for something."""
    mood = mood_of(phrase)
    if mood in (Mood.COMMAND, Mood.LOOKUP, Mood.QUESTION) or _wish(phrase.text):
        return Clause(_body(phrase.text).rstrip(" .?!"), mood)
    return None


def joiner(random: Random) -> str:
    """What stands between two requests, with its spaces."""
    text = random.choice(_alternatives(_WORDINGS["joiners"]))
    return f"{text} " if text[0] in ",.;" else f" {text} "


def opposite(text: str) -> str | None:
    """The text with its first word that has an opposite swapped for it: "lights on" gives "lights off"."""
    text = text.lower()
    for word in re.finditer(r"\w+", text):
        if word[0] in _OPPOSITES and re.search(_OPPOSITE_ONLY_IN.get(word[0], ""), text):
            return text[: word.start()] + _OPPOSITES[word[0]] + text[word.end() :]
    return None


def _body(text: str) -> str:
    return _OPENING.sub("", text.lower().replace("’", "'").strip(), 1)


def _wish(text: str) -> bool:
    text = _body(text)
    wishes = re.match(r"i ?(?:want|need|would like|'d like|am looking|'m looking) \w+ \w", text)
    return bool(wishes) and not _SEVERAL_SENTENCES.search(text)


def _forms(verb: str) -> dict[str, str]:
    stem = verb + verb[-1] if verb in _WORDINGS["doubled"].split() else verb.removesuffix("e")
    regular = re.sub(r"(?<=[^aeiou])y$", "i", stem) + "ed"
    did, done = (_ACTIONS | _LOOKUPS).get(verb) or (regular, regular)
    does = re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if verb.endswith(("sh", "ch", "ss", "x")) else "s")
    return {
        "do": verb,
        "does": does,
        "doing": f"{verb if verb == 'see' else stem}ing",
        "did": did,
        "done": done,
    }
