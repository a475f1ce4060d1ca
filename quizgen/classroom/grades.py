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

    def to_json(self) -> dict[str, Any]:
        student = self.entry.student
        return {
            "id": self.entry.sheet,
            "student": student_json(student) if student.name or student.id else None,
            "source": self.entry.submission.place,
            "score": self.score,
            "max": self.max,
            "provisional": self.is_provisional,
            "fits_sheet": self.likeness.sheet if self.likeness else None,
            "problem_scores": self.problem_scores,
            "parts": [part._asdict() for part in self.parts],
        }
