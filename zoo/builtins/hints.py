"""RE2 expressions for values written in digits and marks, which no list of samples can cover."""

import re
from collections.abc import Collection

from zoo.builtins.kinds import Builtin

_NUMBER = r"\pN+(?:[.,]\pN+)*"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_UNIT = r"(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|years?)"
_LENGTH = rf"{_NUMBER}[ -]?{_UNIT}"

_SCALED = rf"[-+−]?(?:{_NUMBER}|\.\pN+)(?:k| ?(?:million|billion|bn)|/\d+)?"
_SYMBOL = r"(?:\p{Sc}|usd|eur|gbp|inr|chf|cad|aud|jpy|cny|rs\.?)"
_MEASURE = r"(?:[kmc]?[gml]|oz|lbs?|ft|mi|mph|km/h|[kmgt]b|k?wh?|tb?sp)"
_HOST = r"(?:[\pL\pN-]+\.)+\pL{2,}"
_DATES = (
    r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}",
    r"\d{1,2}[-/.]\d{1,2}[-/.](?:\d{2}|\d{4})",
    r"\d{1,2}/\d{1,2}",
    rf"(?:{_MONTH} (?:the )?{_DAY}|{_DAY} (?:of )?{_MONTH})(?:,? \d{{4}})?",
    rf"\d{{1,2}}[-/]{_MONTH}[-/](?:\d{{2}}|\d{{4}})",
    rf"the \d{{1,2}}(?:st|nd|rd|th)(?: of (?:{_MONTH}|(?:this|next|last) month))?",
    r"(?:\d{4} ?年 ?)?\d{1,2} ?月 ?\d{1,2} ?[日号號]",
)
_TIMES = (
    r"\d{1,2}:\d{2}(?::\d{2})?",
    r"\d{1,2}(?:[:. ]\d{2})? ?(?:[ap]\.? ?m\.?|o['’ ]?clock|uhr|बजे)",
    r"\d{1,2} ?h ?\d{2}",
    r"\d{1,2} ?[点點時](?: ?半| ?\d{1,2} ?分)?",
)
_PATTERNS = {
    "number": (_SCALED,),
    "ordinal": (r"\d+(?:st|nd|rd|th|er|re|e|ème|\.?[ºª])", r"第 ?\d+", r"\d+ ?(?:番目|つ目)"),
    "date": _DATES,
    "time": _TIMES,
    "datetime": (*_DATES, *_TIMES, rf"in {_LENGTH}"),
    "duration": (
        rf"{_LENGTH}(?:(?: and)? ?{_LENGTH})*",
        rf"{_NUMBER} ?(?:秒|分钟|分間|小时|時間|天|日間|周|週間)",
    ),
    "money": (
        rf"{_SYMBOL} ?{_SCALED}",
        rf"{_SCALED} ?(?:{_SYMBOL}|dollars?|euros?|pounds?|rupees?|[元块円])",
    ),
    "percentage": (rf"{_SCALED} ?(?:[%％]|per ?cent|prozent)",),
    "temperature": (rf"{_SCALED} ?(?:[°º] ?[cf]?|[cf℃℉度]|(?:degrees?|grad)(?: celsius| fahrenheit)?)",),
    "quantity": (rf"{_SCALED} ?{_MEASURE}",),
    "digits": (r"\pN+(?:[ -]\pN+)*",),
    "phone": (r"(?:\+\d{1,3}[ .-]?)?(?:\(\d{1,5}\)[ -]?\d|\d{2})(?:[ ./-]?\d){4,13}",),
    "email": (rf"[\pL\pN_%+'-]+(?:\.[\pL\pN_%+'-]+)*@{_HOST}",),
    "url": (rf"(?:https?://)?{_HOST}(?::\d+)?(?:[/?#](?:\S*[\pL\pN/])?)?",),
}
_SHAPES: dict[Builtin, str] = {
    "email": r"[^\s@]+@[^\s@]+\.\w+",
    "url": r"(?:https?://|www\.)\S+",
    "phone": r"(?!\d{4}-\d\d-\d\d$|\d\d?[.-]\d\d?[.-]\d+$)"  # no date
    r"(?=(?:\D*\d){7,15}$)\+?[\d()]+(?:[ .-][\d()]+)+|\+\d{8,15}",
}


def patterns(kind: str) -> tuple[str, ...]:
    """Expressions that each match a whole value, in any letter case. A match is a hint, not a decision."""
    return _PATTERNS[kind]


def lookalike(values: Collection[str]) -> Builtin | None:
    """The type that all of a list's values look like, whose samples and patterns would help to find more."""
    shapes = _SHAPES.items() if values else ()
    return next((kind for kind, shape in shapes if all(re.fullmatch(shape, value) for value in values)), None)
