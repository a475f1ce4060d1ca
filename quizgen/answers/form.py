"""How an answer is entered. Terminal prompts, web fields, paper boxes and exports all go by this."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from quizgen.maths.numbers import Rational
from quizgen.reading.gaps import GAP


@dataclass(frozen=True)
class Option:
    """One option of a choice. Its text, and why it is right or wrong, are by language."""

    text: Mapping[str, str]
    why: Mapping[str, str]
    right: bool = False
    aliases: Sequence[str] = ()


@dataclass(frozen=True)
class Criterion:
    """One line of a rubric. Its text is by language."""

    text: Mapping[str, str]
    points: Rational = 1


@dataclass(frozen=True)
class Form:
    widget: Literal["numbers", "words", "options", "line", "essay"]
    """A cell for each number, a cell for each word, lettered options, one free line, or text that a person marks."""
    shape: tuple[int, ...] = ()
    """Of the cells. A free line has none, so that it gives no size away."""
    labels: Sequence[Sequence[str]] = ()
    """For each axis of the cells, its labels if it has any."""
    places: int | None = None
    words: Sequence[str] = ()
    options: Sequence[Option] = ()
    several: bool = False
    """More than one option may be chosen."""
    is_either_or: bool = False
    """Each entry has only two values, so saying that one is wrong gives it away."""
    advice: str = ""
    """A key of the messages ``answers``, on how to write it."""
    symbols: Sequence[str] = ()
    """For a formula, the names that it may use."""
    tolerance: Rational | None = None
    """How far a number may be from the key, where that does not go by ``places``."""
    accepted: Sequence[str] = ()
    """The phrases that fill a blank. Like the rubric and the reason, they are for the key alone."""
    rubric: Sequence[Criterion] = ()
    space: float = 0
    """Centimetres of paper for an essay."""
    why: Mapping[str, str] | None = None
    """The teacher's reason for a stated answer, by language. It may be empty."""

    @property
    def is_stated(self) -> bool:
        """Whether the answer has reasons in words, and no formula."""
        return bool(self.options) or self.why is not None

    @property
    def rubric_points(self) -> Rational:
        return sum(criterion.points for criterion in self.rubric)

    @property
    def cells(self) -> int:
        return math.prod(self.shape)

    @property
    def columns(self) -> int:
        return self.shape[-1] if self.shape else 1

    @property
    def lettered(self) -> dict[str, Option]:
        """The options by the letters that a sheet prints."""
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def joined(self, cells: Sequence[str]) -> str:
        """What was entered cell by cell, row by row, as one typed answer. An empty cell keeps its place."""
        if len(cells) == 1 or not any(cells):
            return cells[0]
        cells = [cell.strip() or GAP for cell in cells]
        if len(self.shape) < 2:
            return "; ".join(cells)
        columns = self.shape[1]
        return "; ".join(f"[{'; '.join(cells[at : at + columns])}]" for at in range(0, len(cells), columns))
