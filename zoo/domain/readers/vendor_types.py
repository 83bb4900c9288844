"""Other engines' built-in types, as ours."""

from zoo.domain.draft import Draft
from zoo.domain.sources import excerpt
from zoo.domain.types import Builtin, Place

AZURE = "builtin."
"""Our prefix for the prebuilt entities of LUIS and CLU."""
DUCKLING = "duckling/"

_PREFIXES = ("AMAZON.", "snips/", "@sys.", AZURE, DUCKLING)
# Each of our types, with its names under each prefix in turn.
_NAMES: dict[Builtin, tuple[str, str, str, str, str]] = {
    "number": ("Number", "number", "number number-integer cardinal", "number Quantity.Number", "number"),
    "ordinal": ("Ordinal", "ordinal", "ordinal", "ordinal ordinalV2 Quantity.Ordinal", "ordinal"),
    "date": ("Date", "date datePeriod", "date date-period", "", ""),
    "time": ("Time", "time timePeriod", "time time-period", "", ""),
    "datetime": ("", "datetime", "date-time", "datetime datetimeV2", "time"),
    "duration": ("Duration", "duration", "duration", "", "duration"),
    "money": ("Currency", "amountOfMoney", "unit-currency", "money Quantity.Currency", "amount-of-money"),
    "percentage": ("Percentage", "percentage", "percentage", "percentage Quantity.Percentage", ""),
    "temperature": ("", "temperature", "temperature", "temperature Quantity.Temperature", "temperature"),
    "quantity": (
        "",
        "",
        "unit-area unit-information unit-length unit-speed unit-volume unit-weight",
        "dimension Quantity.Dimension",
        "distance quantity volume",
    ),
    "digits": ("FOUR_DIGIT_NUMBER", "", "number-sequence", "", "credit-card-number"),
    "email": ("EmailAddress", "", "email", "email", "email"),
    "phone": ("PhoneNumber", "", "phone-number", "phonenumber Phone.Number", "phone-number"),
    "url": ("", "", "url", "url", "url"),
}
_BUILTINS = {
    (prefix + name).lower(): kind
    for kind, columns in _NAMES.items()
    for prefix, names in zip(_PREFIXES, columns, strict=True)
    for name in names.split()
}
_FREE_TEXT = ("amazon.searchquery", "amazon.literal", "amazon.freeforminput", "@sys.any")
_PATTERNS = {
    "amazon.alphanumeric": r"[A-Z]{0,4}\d[A-Z0-9]{1,8}",
    "@sys.flight-number": r"[A-Z]{2,3} ?\d{1,4}",
}


def is_vendor_type(name: str) -> bool:
    return name.lower().startswith(tuple(prefix.lower() for prefix in _PREFIXES))


def builtin(name: str) -> Builtin | None:
    return _BUILTINS.get(name.lower().replace(" ", "."))


def define(name: str, place: Place, draft: Draft) -> None:
    """Set up a vendor's type, keeping any values that the file adds to it."""
    type_, key = draft.type(name, place), name.lower()
    type_.builtin = builtin(name)
    type_.free_text = key in _FREE_TEXT
    if key in _PATTERNS:
        type_.patterns.append(_PATTERNS[key])
    elif not (type_.builtin or type_.free_text):
        message = f"the vendor's catalogue for {excerpt(name)} is not carried over. List values to find more."
        draft.report_once(type_.place or place, message)
