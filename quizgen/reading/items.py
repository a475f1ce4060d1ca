"""Reads the ways in which people name numbered items, such as the rows of the data."""

import re
import unicodedata

from quizgen.reading.keyboards import visible
from quizgen.reading.words import LONGEST
from quizgen.wording import QuizgenError

_NAMED = re.compile(
    r"(?:(?<![a-z])(?:rows?|points?|samples?|no\.|[xp])|[#点第]|样本)[_ ]?(?:\{(\d{1,9})\}|(\d{1,9}))", re.IGNORECASE
)
_COUNTER = re.compile(r"(?<=\d) ?[行号个]点?")
_THEN = re.compile(r"(?<=\d),? ?(?:-{0,2}>|[<→⇒]|and|then|[和与]) ?(?=\d)|(?<=\d)-(?=\d)")
_PAIR = re.compile(r"(?<!\d)(\d{1,9}) ?(?:[-–+&和与]|and) ?(\d{1,9})")


def as_bare_numbers(text: str) -> str:
    """``x₁``, ``row 1``, ``#1`` and ``第1行`` all become ``1``."""
    if len(text) > LONGEST:
        raise QuizgenError("reading.too_long")
    text = re.sub("[₀-₉０-９＃]", lambda sign: unicodedata.normalize("NFKC", sign[0]), visible(text))
    return _COUNTER.sub("", _NAMED.sub(lambda name: name[1] or name[2], text))


def as_list(text: str) -> str:
    """``3 → 1 → 2`` and ``3, 1 and 2`` become ``3, 1, 2``."""
    return _THEN.sub(", ", as_bare_numbers(text))


def as_pairs(text: str) -> str:
    """``1+2, 3&4`` becomes ``(1, 2), (3, 4)``."""
    return _PAIR.sub(r"(\1, \2)", as_bare_numbers(text))
