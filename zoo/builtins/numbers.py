"""Read numbers and ordinals whose words are already digits."""

import re
from decimal import Decimal
from fractions import Fraction

from babel import Locale
from babel.numbers import NumberFormatError, parse_decimal

DIGITS = r"\d+(?:[.,]\d+)*"
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "lakh": 10**5, "crore": 10**7}
_SCALES |= {"million": 10**6, "m": 10**6, "billion": 10**9, "bn": 10**9, "b": 10**9, "g": 10**9}
_SCALES |= {"trillion": 10**12}
FRACTION = r"half|(?:\d )?quarters?|\d+/\d+"
MIXED = (
    rf"(?:(?:an? |1 (?=half|quarter))?(?P<alone>{FRACTION})"
    rf"|(?P<digits>{DIGITS})(?:(?: and(?: an?| 1)? | (?=\d+/))(?P<fraction>{FRACTION}))?)"
    r"(?:(?<=\D\D|/\d)(?: of)?(?: an?)?)?"
)
"""A number, a fraction or both, as in "half a", "2 and a half" and "2 1/2"."""
_NUMBER = re.compile(
    rf"(?:(?P<minus>-|minus|negative)|\+|plus)? ?(?:an? )?{MIXED}"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)}|(?<= )10{{3,}})s?)?\.?"
)
_ORDINAL = re.compile(
    r"(?:the )?(?:number |no\.? ?|# ?)?(\d+) ?(?:st|nd|rd|th|\.?(?:[aeo]s?|er|[eè]?res?|[eè]mes?|de|ste)|\.)?"
)


def read_digits(digits: str, locale: Locale) -> Fraction:
    """The value of "1,200.5" or "1.200,5". One mark that cannot be grouping thousands is a decimal mark."""
    try:
        return Fraction(parse_decimal(digits, locale, strict=True))
    except NumberFormatError:
        if (
            re.fullmatch(r"\d{1,3}(,\d{3})+|\d\d?(,\d\d)+,\d{3}", digits)
            and locale.number_symbols["latn"]["group"] == ","
        ):
            return Fraction(digits.replace(",", ""))  # India writes both 1,00,000 and 100,000
        if not re.fullmatch(r"\d+([.,]\d+)?", digits):
            raise
        return Fraction(Decimal(digits.replace(",", ".")))


def read_fraction(text: str) -> Fraction:
    """The value of "half", "3 quarters" or "1/2"."""
    if "/" in text:
        return Fraction(text)
    return Fraction(1, 2) if text == "half" else Fraction(int(text[0]) if text[0].isdigit() else 1, 4)


def read_mixed(match: re.Match[str], locale: Locale) -> Fraction:
    whole = read_digits(match["digits"], locale) if match["digits"] else Fraction()
    return whole + sum(map(read_fraction, filter(None, match.group("alone", "fraction"))))


def read_number(text: str, locale: Locale) -> Fraction:
    text = re.sub(r"^(?:about|around|exactly) |^[x×#] ?(?=\d)|(?<=\d) ?[x×]$", "", text)
    text = re.sub(r"^([-+]?)(?=[.,]\d+\D*$)", r"\g<1>0", text)
    if re.fullmatch(r"[1-9]( \d)+", text):  # said digit by digit
        text = text.replace(" ", "")
    text = re.sub(r"^\d{1,3}( \d{3})+(?=$|[.,])", lambda groups: groups[0].replace(" ", ""), text)
    if not (match := _NUMBER.fullmatch(re.sub(r"^(an? )?(?=dozen$)", "1 ", text))):
        raise ValueError(text)
    value = read_mixed(match, locale)
    if scale := match["scale"]:
        value *= _SCALES.get(scale) or int(scale)
    return -value if match["minus"] else value


def plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def read_ordinal(text: str) -> int:
    if not (match := _ORDINAL.fullmatch(text)):
        raise ValueError(text)
    return int(match[1])
