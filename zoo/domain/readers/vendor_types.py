"""Alexa's and Snips's built-in types, as ours."""

from zoo.domain.draft import Draft
from zoo.domain.sources import excerpt
from zoo.domain.types import Builtin, Place

_BUILTINS: dict[str, Builtin] = {
    "AMAZON.NUMBER": "number",
    "AMAZON.FOUR_DIGIT_NUMBER": "number",
    "AMAZON.ORDINAL": "ordinal",
    "AMAZON.DATE": "date",
    "AMAZON.TIME": "time",
    "AMAZON.DURATION": "duration",
    "SNIPS/NUMBER": "number",
    "SNIPS/ORDINAL": "ordinal",
    "SNIPS/DATE": "date",
    "SNIPS/TIME": "time",
    "SNIPS/DATETIME": "datetime",
    "SNIPS/DATEPERIOD": "date",
    "SNIPS/TIMEPERIOD": "time",
    "SNIPS/DURATION": "duration",
}
_FREE_TEXT = ("AMAZON.SEARCHQUERY", "AMAZON.LITERAL")
_NUMBER = r"\d+(?:[.,]\d+)*"
_PATTERNS = {
    "AMAZON.PHONENUMBER": r"\+?\d(?:[ .-]?\d){2,14}",
    "SNIPS/PERCENTAGE": rf"{_NUMBER} ?(?:%|percent)",
    "SNIPS/TEMPERATURE": rf"-?{_NUMBER} ?(?:°[CFcf]?|degrees)",
    "SNIPS/AMOUNTOFMONEY": rf"[$€£¥₹] ?{_NUMBER}|{_NUMBER} ?(?:[$€£¥₹]|dollars?|euros?|pounds?)",
}


def is_vendor_type(name: str) -> bool:
    return name.upper().startswith(("AMAZON.", "SNIPS/"))


def define(name: str, place: Place, draft: Draft) -> None:
    """Set up a vendor's type, keeping any values that the file adds to it."""
    type_, key = draft.type(name, place), name.upper()
    type_.builtin = _BUILTINS.get(key)
    type_.free_text = key in _FREE_TEXT
    if key in _PATTERNS:
        type_.patterns.append(_PATTERNS[key])
        message = f"values of {excerpt(name)} are returned as text, and not resolved."
    elif key.endswith("PERIOD"):
        message = f"{excerpt(name)} resolves to one {type_.builtin}, and not to a range."
    elif not (type_.builtin or type_.free_text):
        message = f"the vendor's catalogue for {excerpt(name)} is not carried over. List values to find more."
    else:
        return
    draft.report_once(type_.place or place, message)
