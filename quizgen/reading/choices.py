"""Reads a choice: letters, or the options' own text."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from quizgen.reading.keyboards import plain_words
from quizgen.wording import QuizgenError

_LONGEST = 4000
_FILLER = r"[\s,;、┋┦&+.。()\[\]:'\"$和]"


def read_choice(text: str, spellings: Sequence[Sequence[str]]) -> frozenset[int]:
    """The chosen positions. ``spellings`` has, for each option, the texts that stand for it."""
    if len(text) > _LONGEST:
        raise QuizgenError("reading.too_long")
    letters = ascii_lowercase[: len(spellings)]
    known = {_bare(spelling): at for at, texts in enumerate(spellings) for spelling in texts if _bare(spelling)}
    known |= {letter: at for at, letter in enumerate(letters)}  # even where an option's text is a letter
    if (whole := _bare(text)) in known:
        return frozenset({known[whole]})
    rest, by_text = _bare(re.sub(r"(?i)(?<=\b\w)\s+and\s+(?=\w\b)", " ", text)), set()
    for spelling in sorted(known, key=len, reverse=True):
        if len(spelling) > 1 and spelling in rest:
            rest = rest.replace(spelling, "")
            by_text.add(known[spelling])
    by_letter = {letters.find(letter) for letter in rest}
    is_word = len(set(rest)) < len(rest)
    if -1 in by_letter or is_word or not (by_letter or by_text) or (by_letter and by_text and by_letter != by_text):
        raise QuizgenError("reading.not_a_choice", last=letters[-1].upper())
    return frozenset(by_letter | by_text)


def _bare(text: str) -> str:
    # A full stop inside a number is part of it: 0.5 is not 05.
    return re.sub(rf"(?!(?<=\d)\.\d){_FILLER}", "", plain_words(text))
