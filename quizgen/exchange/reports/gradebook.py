"""The gradebook: a workbook with every mark, and what each part asked."""

from collections.abc import Sequence

from quizgen.classroom.grades import Grade
from quizgen.classroom.statistics import everything_asked
from quizgen.documents.pages.class_page import in_words, topic_title
from quizgen.documents.pages.papers import column_headings
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.plain.spreadsheets import Cell, Tab, workbook
from quizgen.maths.prose import plain_text
from quizgen.problems.exam import Student, sheet_at
from quizgen.wording import Language


def gradebook_workbook(
    key: Key, results: Sequence[Grade], missing: Sequence[Student], out_of: float, lang: Language
) -> bytes:
    return workbook(_marks(key, results, missing, out_of, lang), _parts(key, results, lang))


def _marks(key: Key, results: Sequence[Grade], missing: Sequence[Student], out_of: float, lang: Language) -> Tab:
    header = column_headings(lang, "id", "name", "sheet", "total", "out_of", "status", "percent", "adjustment")
    header += [lang.say("class.problem", number=number + 1) for number in range(len(key.exam.requests))]
    rows: list[list[Cell]] = []
    for result in results:
        who = [result.entry.student.id, name_of(result), result.entry.sheet]
        totals: list[Cell] = [
            shown(result.score),
            shown(result.max),
            status_of(result, lang),
            shown(result.scaled_to(100)),
        ]
        parts = [shown(part.points) if part.counts else None for part in result.parts]
        marks = [shown(result.adjustment) or None, *map(shown, result.problem_scores), *parts]
        rows.append([*who, *totals, *marks])
    sheets = {id(student): sheet_at(seat) for seat, student in key.owners.items()}
    for student in missing:
        rows.append([student.id, student.name, sheets[id(student)], None, shown(out_of), lang.say("class.absent")])
    widths = [14, 22, 8, 8, 8, 16, 9, 12, *[11] * len(key.exam.requests), *[6] * len(key.points)]
    return Tab(lang.say("class.gradebook"), [*header, *key.points], rows, widths, frozen=2)


def _parts(key: Key, results: Sequence[Grade], lang: Language) -> Tab:
    rows: list[list[Cell]] = []
    for asked in sorted(everything_asked(results), key=lambda asked: asked.first.question or ""):
        words = [plain_text(topic_title(asked, key.exam, lang)), plain_text(in_words(asked))]
        success = None if asked.success is None else round(100 * asked.success)
        most = shown(max(answer.max for answer in asked.answers))
        rows.append([asked.name, *words, most, len(asked.counted), success])
    header = column_headings(lang, "part", "topic", "asked", "out_of", "students", "earned")
    return Tab(lang.say("class.parts"), header, rows, (40, 28, 90, 8, 10, 19), frozen=1)


def name_of(result: Grade) -> str:
    student = result.entry.student
    return student.name if student.name or student.id else result.entry.submission.origin


def status_of(result: Grade, lang: Language) -> str:
    return lang.say("class.provisional" if result.is_provisional else "class.final")


def shown(points: float) -> float:
    """To two places, with a half going up as it does on the feedback page."""
    return int(points) if points == int(points) else round(points + 1e-9, 2)
