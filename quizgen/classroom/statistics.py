"""Figures about a class."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from quizgen.answers.kind import ROUNDING, UNFINISHED
from quizgen.classroom.grades import Grade, PartGrade

BANDS = 10


@dataclass(frozen=True)
class Asked:
    """A part, or a question from a bank wherever it stood on the sheet, with everyone's answers to it."""

    answers: list[PartGrade]

    @property
    def first(self) -> PartGrade:
        return self.answers[0]

    @property
    def name(self) -> str:
        """What ``--drop`` calls it."""
        return self.first.question or self.first.label

    @property
    def counted(self) -> list[PartGrade]:
        return [answer for answer in self.answers if answer.counts]

    @property
    def success(self) -> float | None:
        """The share of its marks that the class earned."""
        possible = sum(answer.max for answer in self.counted)
        return sum(answer.points for answer in self.counted) / possible if possible else None


def bands(results: Sequence[Grade]) -> list[int]:
    """How many scores fall in each tenth of the marks; full marks count in the top one."""
    counts = Counter(min(int(round(result.scaled_to(BANDS), 6)), BANDS - 1) for result in results)
    return [counts[band] for band in range(BANDS)]


def everything_asked(results: Iterable[Grade]) -> list[Asked]:
    groups: dict[Hashable, list[PartGrade]] = {}
    for result in results:
        for part in result.parts:
            groups.setdefault((part.question,) if part.question else part.label, []).append(part)
    return list(map(Asked, groups.values()))


def commonest_mistakes(asked: Sequence[Asked], count: int) -> list[tuple[Asked, PartGrade, int]]:
    """Mistakes of method: where each was made, an example, and how many students made it."""
    found = []
    for part in asked:
        made = [answer for answer in part.counted if answer.mistake not in (None, ROUNDING, UNFINISHED)]
        examples = {_kind(answer): answer for answer in reversed(made)}
        found += [(part, examples[kind], times) for kind, times in Counter(map(_kind, made)).items()]
    return sorted(found, key=lambda mistake: -mistake[2])[:count]


def students_with(results: Iterable[Grade], mistake: str) -> int:
    return sum(any(part.mistake == mistake and part.counts for part in result.parts) for result in results)


def _kind(part: PartGrade) -> str | None:
    """Letters are shuffled from sheet to sheet, so a wrong option goes by its explanation."""
    return part.feedback if str(part.mistake).startswith("option-") else part.mistake
