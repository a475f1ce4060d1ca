"""Exams and their sheets: the same parts and marks for everyone, on different data."""

from __future__ import annotations

import secrets
import zlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import cycle, groupby
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from quizgen.answers.numbers import AsNumbers
from quizgen.maths.numbers import Rational
from quizgen.maths.rounding import ends_within
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.problems.problem import DECIMALS, Problem
from quizgen.problems.working import Part
from quizgen.wording import ENGLISH, Language, QuizgenError

MOST_SHEETS = 20_000
MOST_PROBLEMS = 300

# No 0/O, 1/I/L, 2/Z, 5/S or 8/B; and letter-digit-letter-letter is neither a number nor a date.
_LETTERS, _DIGITS = "ACDEFGHJKMNPQRTUVWXY", "34679"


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


def seed_or_random(seed: int | None) -> int:
    """The seed, or without one an unguessable one."""
    if seed is not None and seed < 0:
        raise QuizgenError("input.outside", number=seed, low=0, high=None, whole=True).at("seed")
    return secrets.randbits(63) if seed is None else seed


def draw_sheets(
    exam: Exam, seed: int, students: Sequence[Student | None], earlier: Iterable[Sheet] = ()
) -> Iterator[Sheet]:
    """A sheet for each student, unlike one another and unlike the ``earlier`` sheets of the exam."""
    already_set: list[set[Hashable]] = [set() for _ in exam.requests]
    taken: set[str] = set()
    first: Sequence[Item] = ()
    for sheet in earlier:
        first = first or sheet.items
        taken.add(sheet.id)
        for identities, item in zip(already_set, sheet.items, strict=True):
            identities.add(item.problem.identity)
    if len(taken) + len(students) > MOST_SHEETS:
        raise QuizgenError("input.too_many_sheets", most=MOST_SHEETS)
    ids = _sheet_ids(exam, seed, taken)
    for number, student in enumerate(students, start=len(taken) + 1):
        items: list[Item] = []
        on_this_sheet: dict[str, set[Hashable]] = {}
        for position, request in enumerate(exam.requests):
            siblings = on_this_sheet.setdefault(request.topic.name, set())
            dice = Dice(seed, number, position, lang=exam.lang), Dice(seed, 0, position, lang=exam.lang)
            like = first[position].problem if first else None
            try:
                problem = draw(
                    request, *dice, decimals=exam.decimals, never=siblings, rather_not=already_set[position], like=like
                )
            except QuizgenError as error:
                raise QuizgenError("input.in_problem", number=position + 1, cause=error) from None
            siblings.add(problem.identity)
            already_set[position].add(problem.identity)
            # Rubrics differ in length, but a place is worth the same on every sheet.
            items.append(Item.place(problem, position + 1, first[position].points if first else request.points))
        if not first:
            _check_total(exam, items)
        first = first or items
        yield Sheet(next(ids), items, student)


def redrawn(exam: Exam, seed: int, number: int, sheets: Sequence[Sheet]) -> Iterator[Sheet]:
    """The sheets with another problem in one place. It has the same parts and marks as the old one."""
    position = number - 1
    already_set = {sheet.items[position].problem.identity for sheet in sheets}
    for count, sheet in enumerate(sheets, start=1):
        old = sheet.items[position]
        on_this_sheet = {
            item.problem.identity for item in sheet.items if item.problem.topic.name == old.problem.topic.name
        }
        # Mixed with the old data, so that redrawing again gives something new again.
        dice = Dice(seed, count, position, zlib.crc32(repr(old.problem.given_json()).encode()), lang=exam.lang)
        try:
            problem = draw(
                exam.requests[position],
                dice,
                Dice(seed, 0, position, lang=exam.lang),
                decimals=exam.decimals,
                never=on_this_sheet,
                rather_not=already_set,
                like=old.problem,
            )
        except QuizgenError:
            problem = old.problem
        if problem.identity == old.problem.identity:
            raise QuizgenError("files.cannot_redraw", number=number)
        already_set.add(problem.identity)
        new = Item.place(problem, number, old.points)
        yield replace(sheet, items=[new if item is old else item for item in sheet.items])


def seats(versions: Sequence[str]) -> Iterator[str]:
    """Places for the students on a roster, who take the versions in turn."""
    return (f"{version}#{number}" for number, version in enumerate(cycle(versions), start=1))


def sheet_at(seat: str) -> str:
    """A student's seat is the id of their own sheet, or their version's and a number."""
    return seat.partition("#")[0]


def _check_total(exam: Exam, items: Sequence[Item]) -> None:
    if exam.total not in (None, found := sum(item.points for item in items)):
        sums = [sum(items[number - 1].points for number in section.numbers) for section in exam.sections]
        total, sections = points_json(exam.total or 0), list(map(points_json, sums))
        raise QuizgenError("files.wrong_total", total=total, found=points_json(found), sections=sections)


def share_out(points: Rational, count: int) -> list[Rational]:
    """Equal shares if they print in two decimals; else the roundest near-equal ones, larger last."""
    if ends_within(equal := Fraction(points) / count, 2):
        return [equal] * count
    units = [Fraction(1, per_point) for per_point in (2, 4, 10, 100, 10_000)]
    unit = next((unit for unit in units if points % unit == 0 and equal >= 2 * unit), units[-1])
    each, extra = divmod(points // unit, count)
    return [unit * (each + (at >= count - extra)) for at in range(count)]


def _sheet_ids(exam: Exam, seed: int, taken: set[str]) -> Iterator[str]:
    # Mixed with the topics, so that one seed used for two exams gives them different ids.
    outline = " ".join(f"{request.topic.name}:{request.level}" for request in exam.requests)
    dice, used = Dice(seed, 0, 0, zlib.crc32(outline.encode())), set(taken)
    while True:
        candidate = "".join(dice.choice(signs) for signs in (_LETTERS, _DIGITS, _LETTERS, _LETTERS))
        if candidate not in used:
            used.add(candidate)
            yield candidate


def _letters(position: int) -> str:
    """a to z, then aa, ab and so on."""
    higher, last = divmod(position, 26)
    return (_letters(higher - 1) if higher else "") + ascii_lowercase[last]
