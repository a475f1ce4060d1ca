"""Blank answer files: text for one student, and a workbook for the class."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from quizgen.documents import question
from quizgen.documents.formats.notation import printable
from quizgen.documents.pages import outline, papers
from quizgen.exchange.plain.files import read_bytes
from quizgen.exchange.plain.headings import Columns, meaning
from quizgen.exchange.plain.spreadsheets import EditedTab, Tab, workbook
from quizgen.exchange.plain.tables import find_tables
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Exam, Sheet, Student
from quizgen.wording import QuizgenError

# Part of the format, which is read back, so not wording that a template may change.
_HEADINGS = {"en": ("sheet", "name", "id"), "zh": ("卷号", "姓名", "学号")}
_BLANK_LINE = re.compile(rf"(#|({'|'.join(chain(*_HEADINGS.values()))}):).*|(\d+[a-z]+: )?".encode())


def answer_file(exam: Exam, sheet: Sheet) -> bytes:
    lang, student = exam.lang, sheet.student or Student()
    who = (sheet.id, student.name, student.id)
    lines = [
        f"# {papers.exam_title(exam)}",
        f"# {lang.say('paper.precision', decimals=exam.decimals)}",
        f"# {lang.say('files.how_to_answer')}",
        *(f"{heading}: {value}" for heading, value in zip(_HEADINGS[lang.code], who, strict=True)),
    ]
    for item in sheet.items:
        lines += ["", f"## {plain_text(outline.heading(exam, item, lang))}"]
        for slot in item.slots:
            asked = plain_text(question.prompt(item.problem, slot.part, lang))
            form = question.answer_form(item.problem, slot.part, lang)
            # Above the line, not after it, where an answer typed at the end would be lost in the comment.
            lines += [f"# {asked} {form}".rstrip(), f"{slot.label}: "]
    return "".join(f"{printable(line)}\n" for line in lines).encode()


def is_untouched(path: Path) -> bool:
    """A quick test for a blank answer file just as it was written."""
    with suppress(OSError, QuizgenError):
        return all(map(_BLANK_LINE.fullmatch, read_bytes(path).splitlines()))
    return False


def class_workbook(exam: Exam, model: Sheet, papers_out: Sequence[tuple[str, Student | None]]) -> bytes:
    """A row a sheet: a column for each run of choices and each answer, then each problem's mark by hand."""
    lang = exam.lang
    labels = [lang.say("class.choices", first=run[0].number, last=run[-1].number) for run in model.choice_runs]
    hand: list[str] = []
    for item in model.items:
        labels += [slot.label for slot in item.slots]
        # A written answer always needs its mark, so that column comes in turn.
        is_written = any(item.problem.form(slot.part).rubric for slot in item.slots)
        (labels if is_written else hand).append(
            lang.say("class.hand_mark", number=item.number, points=trimmed(item.points, 2))
        )
    header = [*papers.column_headings(lang, "id", "name", "sheet"), *labels, *hand]
    rows = [[(who or Student()).id, (who or Student()).name, sheet_id] for sheet_id, who in papers_out]
    padded = [row + [""] * (len(header) - 3) for row in rows]
    return workbook(Tab(lang.say("paper.answers"), header, padded, widths=(14, 22, 8), frozen=3))


def extended_workbook(content: bytes, papers_out: Sequence[tuple[str, Student | None]]) -> bytes:
    """The class workbook as the teacher has filled it in, with a row for each new sheet."""
    if not (tables := find_tables(content, lambda cells: Columns(cells).sureness("sheet"))):
        raise QuizgenError("class.no_sheet_column")
    tab = EditedTab(content, tables[0].tab, tables[0].header_row)
    roles = {heading: found[0] for heading in tab.headings if (found := meaning(heading))}
    tab.keep_results(roles)
    for sheet_id, who in papers_out:
        cells = {"sheet": sheet_id, "id": who.id if who else "", "name": who.name if who else ""}
        tab.append({heading: cells[role] for heading, role in roles.items() if role in cells})
    return tab.content()
