"""The gradebook: a workbook with every mark, and a CSV file that the roster's platform imports."""

from __future__ import annotations

from collections.abc import Sequence

from quizgen.documents.papers import exam_title
from quizgen.exchange.key_file import Key
from quizgen.exchange.spreadsheets import Cell, csv_file, workbook
from quizgen.marking.scripts import Script, Status
from quizgen.maths.numbers import Rational
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Student
from quizgen.wording import say

_EMAIL = "Email address"


class Gradebook:
    def __init__(self, key: Key, lang: str) -> None:
        self._key, self._lang = key, lang
        self._rows: list[list[Cell]] = []
        self._totals: list[tuple[Student, bool, float, str]] = []
        self._out_of = 0.0

    def add(self, script: Script) -> None:
        student, self._out_of = script.entry.student, _number(script.out_of)
        status = say(self._lang, "class.provisional" if script.is_provisional else "class.final")
        name = student.name if student.name or student.id else script.entry.submission.origin
        problems = [_number(script.score_of(item)) for item in script.sheet.items]
        parts = [
            None if line.status in (Status.DROPPED, Status.BY_HAND) else _number(line.points) for line in script.lines
        ]
        self._rows.append(
            [student.id, name, script.sheet.id, _number(script.score), self._out_of, status, *problems, *parts]
        )
        is_enrolled = script.entry.person[0] == "roster" or not self._key.owners
        self._totals.append((Student(name, student.id, student.identity), is_enrolled, _number(script.score), status))

    def workbook(self, missing: Sequence[Student]) -> bytes:
        lang, problem_count = self._lang, len(next(iter(self._key.values.values())))
        header = [self._heading(column) for column in ("id", "name", "sheet", "total", "out_of", "status")]
        header += [say(lang, "class.problem", number=number + 1) for number in range(problem_count)]
        absent: list[list[Cell]] = [[who.id, who.name, "", None, None, say(lang, "class.absent")] for who in missing]
        return workbook(
            say(lang, "class.gradebook"),
            [*header, *self._key.points],
            [*self._rows, *absent],
            widths=(14, 22, 8, 8, 8, 14),
            frozen=2,
        )

    def csv(self) -> bytes:
        """Students with no grade are left out, since a blank cell would clear the one they have."""
        title = exam_title(self._key.exam)
        sample = next(iter(self._key.owners.values()), Student()).identity
        if "Section" in sample:
            return csv_file(self._for_canvas([column for column in sample if column != _EMAIL], title))
        has_email = any(_EMAIL in student.identity for student in self._key.owners.values())
        # In Moodle one unknown student cancels the whole import.
        rows: list[list[Cell]] = [
            [who.id, who.name, *([who.identity.get(_EMAIL, "")] if has_email else []), total, status]
            for who, is_enrolled, total, status in self._totals
            if is_enrolled or not has_email
        ]
        header = [
            self._heading("id"),
            self._heading("name"),
            *([_EMAIL] if has_email else []),
            title,
            self._heading("status"),
        ]
        return csv_file([header, *rows])

    def _for_canvas(self, columns: list[str], title: str) -> list[list[Cell]]:
        """Canvas takes every further column for an assignment, so there is only the one."""
        possible: list[Cell] = ["Points Possible", *[""] * (len(columns) - 1), self._out_of]
        grades: list[list[Cell]] = [
            [*(who.identity.get(column, "") for column in columns), total]
            for who, is_enrolled, total, _ in self._totals
            if is_enrolled
        ]
        return [[*columns, title], possible, *grades]

    def _heading(self, column: str) -> str:
        return say(self._lang, f"class.columns.{column}")


def _number(points: Rational) -> float:
    return int(points) if points.denominator == 1 else float(trimmed(points, 2))
