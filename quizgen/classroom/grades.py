"""A marked script reduced to words and numbers: light enough to keep for a whole class."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from quizgen.classroom.copying import Likeness
from quizgen.classroom.register import Entry
from quizgen.classroom.scripts import Status
from quizgen.problems.exam import student_json


class PartGrade(NamedTuple):
    label: str
    name: str
    typed: str
    verdict: str
    points: float
    max: float
    mistake: str | None
    feedback: str
    status: str
    asked: str
    """In words, with any maths as TeX between dollar signs."""
    question: str | None
    """The id, for a question from a bank."""

    @property
    def counts(self) -> bool:
        """False if it was dropped, or marked on paper with its whole problem."""
        return self.status not in (Status.DROPPED, Status.BY_HAND)


@dataclass(frozen=True)
class Grade:
    entry: Entry
    score: float
    max: float
    is_provisional: bool
    problem_scores: list[float]
    parts: list[PartGrade]
    likeness: Likeness | None
    adjustment: float
    """What the teacher added to the marks earned; a penalty is negative."""

    def scaled_to(self, most: float) -> float:
        """A dropped question leaves only the sheets that had it with a lower maximum."""
        return self.score if self.max in (most, 0) else self.score * most / self.max

    def to_json(self) -> dict[str, Any]:
        student = self.entry.student
        return {
            "id": self.entry.sheet,
            "student": student_json(student) if student.name or student.id else None,
            "source": self.entry.submission.place,
            "score": self.score,
            "max": self.max,
            "adjustment": self.adjustment,
            "provisional": self.is_provisional,
            "fits_sheet": self.likeness.sheet if self.likeness else None,
            "problem_scores": self.problem_scores,
            "parts": [part._asdict() for part in self.parts],
        }
