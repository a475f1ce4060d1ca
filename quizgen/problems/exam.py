"""An exam, its sheets and its students, and where each problem and part stands on a sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import cycle, groupby
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from quizgen.answers.numbers import AsNumbers
from quizgen.maths.numbers import Rational
from quizgen.maths.rounding import ends_within
from quizgen.problems.draws import Request
from quizgen.problems.problem import DECIMALS, Problem
from quizgen.problems.working import Part
from quizgen.wording import ENGLISH, Language, QuizgenError

MOST_PROBLEMS = 300


@dataclass(frozen=True)
class ExamSection:
    """Problems under one heading. Their numbers run on from the section before."""

    numbers: range
    title: str = ""
    instructions: str = ""


@dataclass(frozen=True)
class Exam:
    """The settings that all sheets share."""

    title: str = ""
    lang: Language = ENGLISH
    decimals: int = DECIMALS
    follow_through: Rational = 1
    paper: str = "a4"
    course: str = ""
    date: str = ""
    time_allowed: int | str = ""  # minutes, or the teacher's own words
    instructions: str = ""
    logo: Path | None = None
    fields: Sequence[str] = ()  # blanks in the header besides the name and id
    sealing_line: bool = False
    score_table: bool = False
    total: Rational | None = None  # what the marks must add up to
    versions: Sequence[str] = ()  # sheets that the class shares, in place of one each
    sections: Sequence[ExamSection] = ()
    requests: Sequence[Request] = ()
    compact: bool = False  # no working space
    answer_sheet: bool = False  # answers go on a page of their own, which is scanned


@dataclass(frozen=True)
class Student:
    name: str = ""
    id: str = ""
    identity: dict[str, str] = field(default_factory=dict, compare=False)
    """The roster's columns that a gradebook import needs back."""

    def __str__(self) -> str:
        return f"{self.name} {self.id}".strip()


@dataclass(frozen=True)
class Slot:
    """A part's place on a sheet."""

    label: str
    part: Part
    points: Rational


@dataclass(frozen=True)
class Item:
    """A problem's place on a sheet."""

    number: int
    problem: Problem
    slots: Sequence[Slot]

    @classmethod
    def place(cls, problem: Problem, number: int = 1, points: Rational | None = None) -> Item:
        parts = problem.asked
        usual = [problem.form(part).rubric_points or 1 for part in parts]
        shares = usual if points is None else share_out(points, len(parts))
        slots = [Slot(f"{number}{_letters(at)}", part, shares[at]) for at, part in enumerate(parts)]
        return cls(number, problem, slots)

    @property
    def points(self) -> Rational:
        return sum(slot.points for slot in self.slots)

    def to_json(self, *, with_reported: bool = False) -> dict[str, Any]:
        parts = [
            {
                "label": slot.label,
                "name": slot.part.name,
                **slot.part.kind.to_json(slot.part.var),
                "points": points_json(slot.points),
                "places": self.problem.places(slot.part),
            }
            for slot in self.slots
        ]
        if with_reported:
            for name, value in self.problem.working.reported.items():
                parts.append({"label": None, "name": name, **AsNumbers().to_json(value), "points": 0, "places": None})
        return {"topic": self.problem.topic.name, "given": self.problem.given_json(), "parts": parts}


@dataclass(frozen=True)
class Sheet:
    id: str
    items: Sequence[Item]
    student: Student | None = None

    @property
    def points(self) -> Rational:
        return sum(item.points for item in self.items)

    @property
    def choice_runs(self) -> list[list[Item]]:
        """Each stretch of two or more problems that are one choice each."""
        runs = (list(run) for is_choice, run in groupby(self.items, _is_one_choice) if is_choice)
        return [run for run in runs if len(run) > 1]

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "student": student_json(self.student),
            "problems": [item.to_json() for item in self.items],
        }


def _is_one_choice(item: Item) -> bool:
    return len(item.slots) == 1 and bool(item.problem.form(item.slots[0].part).options)


def problem_of(label: str) -> str:
    """The number in a part's label: 12 for 12c."""
    return label.rstrip(ascii_lowercase)


def student_json(student: Student | None) -> dict[str, str] | None:
    return {"name": student.name, "id": student.id} if student else None


def points_json(points: Rational) -> int | float:
    return int(points) if points.denominator == 1 else round(float(points), 4)


def seats(versions: Sequence[str]) -> Iterator[str]:
    """Places for the students on a roster, who take the versions in turn."""
    return (f"{version}#{number}" for number, version in enumerate(cycle(versions), start=1))


def sheet_at(seat: str) -> str:
    """A student's seat is the id of their own sheet, or their version's and a number."""
    return seat.partition("#")[0]


def share_out(points: Rational, count: int) -> list[Rational]:
    """Equal shares if they print in two decimals; else the roundest near-equal ones, larger last."""
    if ends_within(equal := Fraction(points) / count, 2):
        return [equal] * count
    units = [Fraction(1, per_point) for per_point in (2, 4, 10, 100, 10_000)]
    unit = next((unit for unit in units if points % unit == 0 and equal >= 2 * unit), units[-1])
    each, extra = divmod(points // unit, count)
    return [unit * (each + (at >= count - extra)) for at in range(count)]


def _letters(position: int) -> str:
    """a to z, then aa, ab and so on."""
    higher, last = divmod(position, 26)
    return (_letters(higher - 1) if higher else "") + ascii_lowercase[last]


@contextmanager
def in_problem(number: int) -> Iterator[None]:
    """Errors raised inside say which problem they are about."""
    try:
        yield
    except QuizgenError as error:
        raise QuizgenError("input.in_problem", number=number, cause=error) from None
