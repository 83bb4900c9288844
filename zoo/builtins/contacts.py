"""Read codes, phone numbers and addresses, written or spoken."""

import re
from collections.abc import Callable
from itertools import groupby

from zoo.builtins.language import Language
from zoo.builtins.numerals import fold

_HOST = r"(?:[^\W_](?:[\w-]*[^\W_])?\.)+[^\W\d_]{2,}"
_EMAIL = re.compile(rf"(?P<name>[\w%+'-]+(?:\.[\w%+'-]+)*)@(?P<host>{_HOST})")
_URL = re.compile(
    rf"(?P<scheme>https?://)?(?P<host>{_HOST}|(?<=//)[\w.-]+)(?P<rest>(?::\d{{1,5}})?(?:[/?#]\S*)?)",
    re.IGNORECASE,
)
_REPEATS = {"double": 2, "triple": 3}


def read_digits(text: str, language: Language) -> str:
    digits = _spoken_digits(text, language, "digits")
    if not digits.isdecimal() or re.fullmatch(r"\d+[.,]\d\d?", text):
        raise ValueError(text)
    return digits


def read_phone(text: str, language: Language) -> str:
    """E.164 if the number has a country code or is valid in the domain's country, and else its digits."""
    import phonenumbers

    digits = _spoken_digits(re.sub(r"^(\+\d+ ?)\(0\)", r"\1", text), language, "phone")
    if not re.fullmatch(r"\+?\d{3,17}", digits):
        raise ValueError(text)
    try:
        number = phonenumbers.parse(digits, language.country or None)
    except phonenumbers.NumberParseException:
        number = None
    is_whole = phonenumbers.is_possible_number if digits.startswith("+") else phonenumbers.is_valid_number
    if number and is_whole(number):
        return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    if digits.startswith("+"):
        raise ValueError(text)
    return digits


def read_email(text: str, language: Language) -> str:
    address = _address(_EMAIL, text, language)
    return f"{address['name']}@{address['host'].lower()}"


def read_url(text: str, language: Language) -> str:
    address = _address(_URL, text, language)
    return f"{address['scheme'] or 'https://'}{address['host']}".lower() + address["rest"]


def _spoken_digits(text: str, language: Language, kind: str) -> str:
    said = language.numerals.to_digits(language.spell(text, kind))
    said = re.sub(r"(double|triple) (\d)", lambda repeat: repeat[2] * _REPEATS[repeat[1]], said)
    return "".join(str(int(sign)) if sign.isdecimal() else sign for sign in re.sub(r"[\s().,/-]", "", said))


def _address(pattern: re.Pattern[str], text: str, language: Language) -> re.Match[str]:
    """When it is spoken, spaces close up around marks, digits and single letters, but not between words."""
    written = text.strip().rstrip(".,!?")
    if address := pattern.fullmatch(written):
        return address
    said = language.spell(written, "address")
    if said != fold(written) or "@" in said:
        digits = language.numerals.to_digits
        runs = groupby(said.split(), lambda word: digits(word).isdigit())  # "first dot last" has no number
        said = " ".join((digits if is_number else str)(" ".join(run)) for is_number, run in runs)
        said = re.sub(r" ?([-@._+/:]|\d+) ?", r"\1", said)
        said = re.sub(r"(?<![^\W\d_]{2}) (?![^\W\d_]{2})", "", said)
        if address := pattern.fullmatch(said):
            return address
    raise ValueError(text)


READERS: dict[str, Callable[[str, Language], str]] = {
    "digits": read_digits,
    "phone": read_phone,
    "email": read_email,
    "url": read_url,
}
