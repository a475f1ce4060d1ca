"""The gradebook: a workbook with every mark, and a CSV file that the roster's platform imports."""

from collections.abc import Sequence

from quizgen.classroom.grades import Grade
from quizgen.classroom.register import EMAIL
from quizgen.documents.pages.papers import column_headings, exam_title
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.plain.spreadsheets import Cell, csv_file, workbook
from quizgen.problems.exam import Student
from quizgen.wording import Language


def gradebook_workbook(key: Key, results: Sequence[Grade], missing: Sequence[Student], lang: Language) -> bytes:
    header = column_headings(lang, "id", "name", "sheet", "total", "out_of", "status")
    header += [lang.say("class.problem", number=number + 1) for number in range(len(key.exam.requests))]
    rows: list[list[Cell]] = []
    for result in results:
        who = [result.entry.student.id, _name(result), result.entry.sheet]
        parts = [_shown(part.points) if part.counts else None for part in result.parts]
        marks = [*map(_shown, result.problem_scores), *parts]
        rows.append([*who, _shown(result.score), _shown(result.max), _status(result, lang), *marks])
    rows += [[student.id, student.name, "", None, None, lang.say("class.absent")] for student in missing]
    return workbook(lang.say("class.gradebook"), [*header, *key.points], rows, widths=(14, 22, 8, 8, 8, 14), frozen=2)


def gradebook_csv(key: Key, results: Sequence[Grade], lang: Language) -> bytes:
    """Students with no grade are left out, since a blank cell would clear the one they have."""
    title = exam_title(key.exam)
    columns = list(dict.fromkeys(column for student in key.owners.values() for column in student.identity))
    if columns:  # a platform's roster: in Moodle, one unknown student cancels the whole import
        results = [result for result in results if result.entry.person[0] == "roster"]
    rows: list[list[Cell]]
    if "Section" in columns:  # Canvas takes every further column for an assignment, so there is only the one
        columns = [column for column in columns if column != EMAIL]
        rows = [
            [*columns, title],
            ["Points Possible", *[""] * len(columns[1:]), _shown(results[0].max) if results else ""],
        ]
        return csv_file(rows + [[*_identity(result, columns), _shown(result.score)] for result in results])
    rows = [[*column_headings(lang, "id", "name"), *columns, title, *column_headings(lang, "status")]]
    for result in results:
        who = [result.entry.student.id, _name(result), *_identity(result, columns)]
        rows.append([*who, _shown(result.score), _status(result, lang)])
    return csv_file(rows)


def _identity(result: Grade, columns: Sequence[str]) -> list[str]:
    return [result.entry.student.identity.get(column, "") for column in columns]


def _name(result: Grade) -> str:
    student = result.entry.student
    return student.name if student.name or student.id else result.entry.submission.origin


def _status(result: Grade, lang: Language) -> str:
    return lang.say("class.provisional" if result.is_provisional else "class.final")


def _shown(points: float) -> float:
    """To two places, with a half going up as it does on the feedback page."""
    return points if isinstance(points, int) else round(points + 1e-9, 2)
