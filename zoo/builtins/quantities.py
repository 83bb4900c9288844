"""Read numbers and ordinals whose words are already digits."""

import re
from decimal import Decimal
from fractions import Fraction

from babel import Locale
from babel.numbers import NumberFormatError, parse_decimal

DIGITS = r"\d+(?:[.,]\d+)*"
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "million": 10**6, "billion": 10**9}
_NUMBER = re.compile(
    rf"(?P<minus>(?:-|minus|negative) ?)?(?:an? )?(?P<digits>{DIGITS})(?P<half> and (?:a )?half)?"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)}|(?<= )10{{3,}}))?\.?"
)
_ORDINAL = re.compile(
    r"(?:the )?(?:number |# ?)?(\d+) ?(?:st|nd|rd|th|\.?(?:[aeo]s?|er|[eè]?res?|[eè]mes?|de|ste)|\.)?"
)


def read_digits(digits: str, locale: Locale) -> Fraction:
    """The value of "1,200.5" or "1.200,5". One mark that cannot be grouping thousands is a decimal mark."""
    try:
        return Fraction(parse_decimal(digits, locale, strict=True))
    except NumberFormatError:
        if re.fullmatch(r"\d{1,3}(,\d{3})+", digits) and locale.number_symbols["latn"]["group"] == ",":
            return Fraction(digits.replace(",", ""))  # India also writes 100,000
        if not re.fullmatch(r"\d+([.,]\d+)?", digits):
            raise
        return Fraction(Decimal(digits.replace(",", ".")))


def read_number(text: str, locale: Locale) -> int | float:
    if re.fullmatch(r"[1-9]( \d)+", text):  # said digit by digit
        text = text.replace(" ", "")
    text = re.sub(r"^\d{1,3}( \d{3})+$", lambda groups: groups[0].replace(" ", ""), text)
    text = re.sub(r"^(an? )?dozen$", "12", re.sub(r"^(an? )?half( an?)?\b", "0 and half", text))
    if not (match := _NUMBER.fullmatch(text)):
        raise ValueError(text)
    value = read_digits(match["digits"], locale) + Fraction(bool(match["half"]), 2)
    if scale := match["scale"]:
        value *= _SCALES.get(scale) or int(scale)
    value *= -1 if match["minus"] else 1
    return int(value) if value.denominator == 1 else float(value)


def read_ordinal(text: str) -> int:
    if not (match := _ORDINAL.fullmatch(text)):
        raise ValueError(text)
    return int(match[1])
