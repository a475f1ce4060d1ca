"""Whole documents: the worksheet, its key, one problem's solution, and the table of answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from quizgen.documents import question, solution
from quizgen.documents.blocks import AnswerBox, Block, Document, Paragraph, Section, Table
from quizgen.documents.pages import outline
from quizgen.documents.reasons import reasons
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Exam, Item, Sheet, Student
from quizgen.reading.choice_strings import as_string
from quizgen.wording import Language, Prose


def exam_title(exam: Exam) -> str:
    return exam.title or exam.lang.say("paper.title")


def heading(item: Item, lang: Language) -> Prose:
    return Prose(f"{item.number}. {question.title(item.problem.topic, lang)}")


def column_headings(lang: Language, *columns: str) -> list[str]:
    return [lang.say(f"class.columns.{column}") for column in columns]


def worksheet(exam: Exam, sheet: Sheet) -> Document:
    scores = [Section("", outline.score_tables(exam, sheet))] if exam.score_table else []
    problems = outline.under_headings(exam, sheet, partial(_as_set, exam))
    opening = Section("", rules(exam, is_scanned=exam.answer_sheet))
    paper = _paper(exam, sheet, [*scores, opening, *problems], student=sheet.student or Student())
    return replace(paper, fields=exam.fields, is_sealed=exam.sealing_line)


def front(exam: Exam, sheet: Sheet) -> Document:
    """The title and details alone, for a page that sets the problems out itself."""
    return _paper(exam, sheet, [], student=sheet.student)


def rules(exam: Exam, *, is_scanned: bool = False) -> list[Block]:
    precision = exam.lang.say("scan.precision" if is_scanned else "paper.precision", decimals=exam.decimals)
    return [*outline.lines_of(exam.instructions), Paragraph(precision, quiet=not is_scanned)]


def _as_set(exam: Exam, item: Item) -> Section:
    lang = exam.lang
    blocks, marks = question.on_paper(item, lang, compact=exam.compact), question.marks(item.points, lang)
    if not outline.is_question(item):
        return Section(heading(item, lang), blocks, marks, keep_together=True)
    blocks = [replace(block, marks="") if isinstance(block, AnswerBox) else block for block in blocks]
    return Section("", outline.numbered(item, blocks, lang), keep_together=True)


def key(exam: Exam, sheet: Sheet) -> Document:
    lang = exam.lang
    answers = Section(lang.say("paper.answers"), [_answers(sheet.items, lang)])
    problems = outline.under_headings(exam, sheet, partial(_as_solved, lang))
    return _paper(exam, sheet, [answers, *problems], subtitle=lang.say("paper.key"), student=sheet.student)


def _as_solved(lang: Language, item: Item) -> Section:
    asked, marks = question.statement(item.problem, lang, brief=True), question.marks(item.points, lang)
    if not outline.is_question(item):
        return Section(heading(item, lang), [*asked, *solution.worked(item, lang)], marks)
    asked = outline.numbered(item, asked, lang)
    return Section("", [*asked, *reasons(item, item.slots[0].part, lang)], keep_together=True)


def solved(item: Item, lang: Language, paper: str = "a4") -> Document:
    sections = [
        Section("", question.statement(item.problem, lang, brief=True)),
        Section(lang.say("paper.working"), solution.worked(item, lang)),
        Section(lang.say("paper.answers"), [_answers([item], lang, with_marks=False)]),
    ]
    return Document(question.title(item.problem.topic, lang), lang, sections, paper=paper)


def answer_line(sheet: Sheet, lang: Language) -> Section:
    """One sheet's entry in the table for marking paper by hand. A run of choices is one string, as it can be typed."""
    blocks: list[Block] = []
    for run in (runs := sheet.choice_runs):
        letters = ["".join(item.slots[0].part.var.value) for item in run]
        blocks.append(Paragraph(f"{run[0].number}-{run[-1].number}: {as_string(letters)}"))
    in_runs = {item.number for run in runs for item in run}
    others = [item for item in sheet.items if item.number not in in_runs]
    if rows := [[slot.label, solution.answer(item.problem, slot.part)] for item in others for slot in item.slots]:
        blocks.append(Table([[lang.say("paper.part"), lang.say("paper.answer")], *rows], wide=(1,), flows=True))
    return Section(sheet.id, blocks, str(sheet.student or ""))


def answer_table(exam: Exam, lines: Sequence[Section]) -> Document:
    return Document(exam_title(exam), exam.lang, lines, exam.lang.say("paper.answers"), paper=exam.paper)


def _answers(items: Sequence[Item], lang: Language, *, with_marks: bool = True) -> Table:
    """Beside the working, which has the exact entries of a list or matrix."""
    rows = [[lang.say(f"paper.{column}") for column in ("part", "asked", "answer", "points")]]
    for item in items:
        for slot in item.slots:
            answer = slot.part.kind.write_briefly(slot.part.var, item.problem.places(slot.part))
            rows.append([slot.label, question.prompt(item.problem, slot.part, lang), answer, trimmed(slot.points, 2)])
    return Table(rows if with_marks else [row[:-1] for row in rows], wide=(1, 2), flows=with_marks)


def _paper(
    exam: Exam, sheet: Sheet, sections: Sequence[Section], *, student: Student | None, subtitle: str = ""
) -> Document:
    time = exam.lang.say("paper.time", time=exam.time_allowed) if exam.time_allowed else ""
    total = exam.lang.say("paper.total", points=trimmed(sheet.points, 2))
    details = [detail for detail in (exam.course, exam.date, time, total) if detail]
    return Document(exam_title(exam), exam.lang, sections, subtitle, details, sheet.id, student, exam.paper, exam.logo)
