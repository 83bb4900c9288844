"""Formats that are recognised, so that a refusal can name them, but not read."""

import re
from collections.abc import Sequence

from zoo.domain.documents import Node
from zoo.domain.sources import Source, suffix

_REWRITE = "Its sentences carry over to our YAML, which has (a|b) alternatives and {slot} blanks."
_CHATITO = re.compile(r"^%\[[^\]\n]+\].*\n[ \t]+\S", re.MULTILINE)
_LU = re.compile(r"^#+ *[^\n]+\n+[ \t]*[-*+] ", re.MULTILINE)
_CX_KEYS = ("defaultLanguageCode", "startFlow", "trainingPhrases", "transitionRoutes")


def in_text(source: Source) -> str | None:
    """What to tell the author of a file that is neither JSON nor YAML, if it is in such a format."""
    if _CHATITO.search(source.text):
        return (
            "this is a Chatito file, which is not read. Generate Rasa or Snips data from it, and give that."
        )
    if suffix(source.path) == ".lu" and _LU.search(source.text):
        return "this is a LUIS .lu file, which is not read. Export the app as JSON."
    if source.path.name == "sentences.ini":
        return f"this is a Rhasspy file, which is not read. {_REWRITE}"
    return None


def in_documents(documents: Sequence[Node]) -> str | None:
    for document in documents:
        if _is_hassil(document):
            return f"this is a hassil (Home Assistant) file, which is not read. {_REWRITE}"
        if document.has_any(_CX_KEYS):
            return "this is part of a Dialogflow CX agent, which is not read. Only Dialogflow ES is."
        if "dialog_nodes" in document:
            return "this is a Watson Assistant skill, which is not read. Give its examples as a CSV file."
    return None


def _is_hassil(document: Node) -> bool:
    if document.has_any(("expansion_rules", "skip_words")):
        return True
    intents = document["intents"].value if "intents" in document else None
    holders = [document, *(intents.values() if isinstance(intents, dict) else ())]
    return any("sentences" in one for node in holders if "data" in node for one in node["data"].one_or_more())
