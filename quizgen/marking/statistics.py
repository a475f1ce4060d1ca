"""Running figures for a class, which keep nothing of a script but its numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from quizgen.marking.copying import Likeness
from quizgen.marking.scripts import Line, Script, Status
from quizgen.maths.numbers import Rational
from quizgen.problems.exam import Student

BANDS = 10


@dataclass
class PartFigures:
    example: Line
    earned: Rational = 0
    possible: Rational = 0


@dataclass
class Tally:
    scores: list[Rational] = field(default_factory=list)
    out_of: Rational = 0
    provisional: int = 0
    parts: dict[str, PartFigures] = field(default_factory=dict)
    likenesses: list[tuple[Student, str, Likeness]] = field(default_factory=list)
    _mistakes: Counter[Hashable] = field(default_factory=Counter)
    _examples: dict[Hashable, Line] = field(default_factory=dict)

    def add(self, script: Script) -> None:
        self.scores.append(script.score)
        self.out_of = script.out_of
        self.provisional += script.is_provisional
        if script.likeness:
            self.likenesses.append((script.entry.student, script.sheet.id, script.likeness))
        for line in script.lines:
            if line.status in (Status.DROPPED, Status.BY_HAND):
                continue
            figures = self.parts.get(line.slot.label) or self.parts.setdefault(line.slot.label, PartFigures(line))
            figures.earned += line.points
            figures.possible += line.out_of
            if line.mark.mistake:
                key = line.slot.label, _kind_of(line)
                self._mistakes[key] += 1
                self._examples.setdefault(key, line)

    def bands(self) -> list[int]:
        """How many scores fall in each tenth of the marks; full marks count in the top one."""
        counts = Counter(min(BANDS * score // (self.out_of or 1), BANDS - 1) for score in self.scores)
        return [counts[band] for band in range(BANDS)]

    def commonest_mistakes(self, count: int) -> list[tuple[Line, int]]:
        return [(self._examples[key], times) for key, times in self._mistakes.most_common(count)]


def _kind_of(line: Line) -> Hashable:
    """Letters are shuffled from sheet to sheet, so a wrong option goes by its text."""
    options = line.slot.part.options
    return tuple(options[line.mark.wrong_entries[0]].text.values()) if options else line.mark.mistake
