"""RE2 expressions for values written in digits, which no list of samples can cover."""

_NUMBER = r"\pN+(?:[.,]\pN+)*"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_UNIT = r"(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|years?)"
_LENGTH = rf"{_NUMBER}[ -]?{_UNIT}"

_DATES = (
    r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}",
    r"\d{1,2}[-/.]\d{1,2}[-/.](?:\d{2}|\d{4})",
    r"\d{1,2}/\d{1,2}",
    rf"(?:{_MONTH} (?:the )?{_DAY}|{_DAY} (?:of )?{_MONTH})(?:,? \d{{4}})?",
    r"(?:\d{4} ?年 ?)?\d{1,2} ?月 ?\d{1,2} ?[日号號]",
)
_TIMES = (
    r"\d{1,2}:\d{2}(?::\d{2})?",
    r"\d{1,2}(?:[:. ]\d{2})? ?(?:[ap]\.? ?m\.?|o['’ ]?clock|uhr|बजे)",
    r"\d{1,2} ?h ?\d{2}",
    r"\d{1,2} ?[点點時](?: ?半| ?\d{1,2} ?分)?",
)
_PATTERNS = {
    "number": (rf"-?{_NUMBER}",),
    "ordinal": (r"\d+(?:st|nd|rd|th|er|re|e|ème|\.?[ºª])", r"第 ?\d+", r"\d+ ?(?:番目|つ目)"),
    "date": _DATES,
    "time": _TIMES,
    "datetime": (*_DATES, *_TIMES, rf"in {_LENGTH}"),
    "duration": (
        rf"{_LENGTH}(?:(?: and)? ?{_LENGTH})*",
        rf"{_NUMBER} ?(?:秒|分钟|分間|小时|時間|天|日間|周|週間)",
    ),
}


def patterns(kind: str) -> tuple[str, ...]:
    """Expressions that each match a whole value, in any letter case. A match is a hint, not a decision."""
    return _PATTERNS.get(kind, ())
