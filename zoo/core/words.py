"""What counts as a word, in RE2's syntax."""

# Slots start and end inside the runs of these scripts, so each of their characters is a word.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\x{30FC}"
SPACE = r"\p{Z}\p{Cc}\p{Cf}"
_LETTER = rf"[^\P{{L}}{UNSPACED}]"
_MARK = r"[\p{M}\x{AD}\x{200C}\x{200D}]"
WORD = rf"{_LETTER}(?:{_LETTER}|{_MARK})*|\p{{N}}+|[^{SPACE}]{_MARK}*"
