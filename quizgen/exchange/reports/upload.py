"""gradebook.csv: the totals, laid out for the roster's platform to import."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from quizgen.classroom.grades import Grade
from quizgen.classroom.register import EMAIL
from quizgen.documents.pages.papers import column_headings, exam_title
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.plain.spreadsheets import Cell, csv_file
from quizgen.exchange.reports.gradebook import name_of, shown, status_of
from quizgen.problems.exam import Student
from quizgen.wording import Language

# Canvas passes over a column whose title holds one of these, in just these capitals.
_CANVAS_OWN_TOTALS = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade)")
_CANVAS_ASSIGNMENT_NUMBER = re.compile(r"\s*\((\d+)\)\s*$")


class Upload(NamedTuple):
    content: bytes
    notices: list[str]


def upload(key: Key, results: Sequence[Grade], missing: Sequence[Student], out_of: float, lang: Language) -> Upload:
    columns = list(dict.fromkeys(column for student in key.owners.values() for column in student.identity))
    if columns:  # a platform's roster: in Moodle, one unknown student cancels the whole import
        results = [result for result in results if result.entry.person.is_on_roster]
    title, notices = exam_title(key.exam), []
    if count := sum(result.is_provisional for result in results):
        notices.append(lang.say("class.upload.provisional", count=count))
    if count := sum(result.max != out_of for result in results):
        notices.append(lang.say("class.upload.scaled", count=count, out_of=shown(out_of)))
    if "Section" in columns:
        return Upload(_for_canvas(title, [column for column in columns if column != EMAIL], results, out_of), notices)
    rows: list[list[Cell]] = [
        [*column_headings(lang, "id", "name"), *columns, title, *column_headings(lang, "status", "out_of", "percent")]
    ]
    for result in results:
        who = [result.entry.student.id, name_of(result), *_identity(result.entry.student, columns)]
        rows.append([*who, _settled(result, out_of), status_of(result, lang), shown(out_of), _settled(result, 100)])
    for student in missing:
        who = [student.id, student.name, *_identity(student, columns)]
        rows.append([*who, None, lang.say("class.absent"), shown(out_of), None])
    if columns:
        notices.append(_moodle_advice([*(result.entry.student for result in results), *missing], out_of, lang))
    return Upload(csv_file(rows), notices)


def _for_canvas(title: str, columns: Sequence[str], results: Sequence[Grade], out_of: float) -> bytes:
    """Canvas takes every further column for an assignment, and would clear an absentee's grade."""
    title = _CANVAS_OWN_TOTALS.sub(lambda found: found[0].capitalize(), title)
    title = _CANVAS_ASSIGNMENT_NUMBER.sub(r" \1", title).strip()
    rows: list[list[Cell]] = [[*columns, title], ["Points Possible", *[""] * len(columns[1:]), shown(out_of)]]
    rows += [[*_identity(result.entry.student, columns), _settled(result, out_of)] for result in results]
    # Canvas compares a first heading of LastName exactly, and on older Ruby the mark becomes part of it.
    return csv_file(rows, encoding="utf-8" if columns[0] == "LastName" else "utf-8-sig")


def _moodle_advice(students: Sequence[Student], out_of: float, lang: Language) -> str:
    """One blank in the column that students are matched by cancels Moodle's whole import."""
    no_email = [str(student) for student in students if not student.identity.get(EMAIL)]
    has_ids = all(student.id for student in students)
    return lang.say("class.upload.moodle", out_of=shown(out_of), no_email=no_email[:20], has_ids=has_ids)


def _identity(student: Student, columns: Sequence[str]) -> list[str]:
    return [student.identity.get(column, "") for column in columns]


def _settled(result: Grade, out_of: float) -> float | None:
    return None if result.is_provisional else shown(result.scaled_to(out_of))
