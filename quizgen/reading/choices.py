"""Reads a choice: letters, or the options' own text."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from string import ascii_lowercase

from quizgen.reading.keyboards import plain_words, visible
from quizgen.wording import QuizgenError

_LONGEST = 4000
# A full stop inside a number is part of it: 0.5 is not 05.
_FILLER = re.compile(r"(?:(?!(?<=\d)\.\d)[\s,;、┋┦&+.。()\[\]:'’\"$和]|(?<![a-z])and(?![a-z])|(?<=[a-z])\^)+")
_INSIDE_NUMBER = re.compile(r"(?<=[\d.])[\d.]|(?<=-)\d")


def read_choice(text: str, spellings: Sequence[Sequence[str]]) -> frozenset[int]:
    """The chosen positions. ``spellings`` has, for each option, the texts that stand for it."""
    if len(text) > _LONGEST:
        raise QuizgenError("reading.too_long")
    letters = ascii_lowercase[: len(spellings)]
    exact = _options_by(plain_words, spellings)
    exact |= {letter: at for at, letter in enumerate(letters)}  # even where an option's text is a letter
    if (whole := plain_words(text)) in exact:
        return frozenset({exact[whole]})
    bare = _bare(text)
    if bare and set(bare) <= set(letters) and len(set(bare)) == len(bare):  # with a letter twice, it is a word
        return frozenset(map(letters.index, bare))
    # Texts may come with their letters, as long as the two agree.
    by_text = {spelling: at for spelling, at in _options_by(_bare, spellings).items() if spelling not in list(letters)}
    pieces = _cut(bare, [*by_text, *letters, " "])
    chosen = {by_text[piece] for piece in pieces if piece in by_text}
    lettered = [letters.index(piece) for piece in pieces if piece in list(letters)]
    if not chosen or (lettered and sorted(lettered) != sorted(chosen)):
        raise QuizgenError("reading.not_a_choice", last=letters[-1].upper())
    return frozenset(chosen)


def _options_by(simplify: Callable[[str], str], spellings: Sequence[Sequence[str]]) -> dict[str, int]:
    """A spelling that two options have in common stands for neither."""
    owners: dict[str, set[int]] = {}
    for at, texts in enumerate(spellings):
        for spelling in filter(None, map(simplify, texts)):
            owners.setdefault(spelling, set()).add(at)
    return {spelling: min(options) for spelling, options in owners.items() if len(options) == 1}


def _cut(text: str, pieces: Sequence[str]) -> list[str]:
    """The text as a run of these pieces, each as long as the rest allows. Empty if it is no such run."""
    longest_first = sorted(pieces, key=len, reverse=True)
    runs: dict[int, list[str]] = {len(text): []}
    for start in reversed(range(len(text))):
        fitting = (piece for piece in longest_first if start + len(piece) in runs and text.startswith(piece, start))
        if not _INSIDE_NUMBER.match(text, start) and (piece := next(fitting, None)):
            runs[start] = [piece, *runs[start + len(piece)]]
    return runs.get(0, [])


def _bare(text: str) -> str:
    """Without punctuation and spacing, but for a space that keeps two numbers apart."""
    folded = unicodedata.normalize("NFKC", visible(text)).casefold().replace("−", "-")
    return re.sub(r"(?<!\d) | (?!\d)", "", _FILLER.sub(" ", folded))
