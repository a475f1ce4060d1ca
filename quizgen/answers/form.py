"""How an answer is entered. Terminal prompts, web fields, paper boxes and exports all go by this."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal


@dataclass(frozen=True)
class Option:
    """One option of a choice. Its text, and why it is right or wrong, are by language."""

    text: Mapping[str, str]
    why: Mapping[str, str]
    right: bool = False
    aliases: Sequence[str] = ()


@dataclass(frozen=True)
class Form:
    widget: Literal["numbers", "words", "options", "line"]
    """A cell for each number, a cell for each word, lettered options, or one free line."""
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

    @property
    def cells(self) -> int:
        return math.prod(self.shape)

    @property
    def lettered(self) -> dict[str, Option]:
        """The options by the letters that a sheet prints."""
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def joined(self, cells: Sequence[str]) -> str:
        """What was entered cell by cell, row by row, as one typed answer."""
        if len(cells) == 1 or not any(cells):
            return cells[0]
        if len(self.shape) < 2:
            return "; ".join(cells)
        columns = self.shape[1]
        return "; ".join(f"[{'; '.join(cells[at : at + columns])}]" for at in range(0, len(cells), columns))
