"""The answer sheet that is scanned. Its boxes come from each part's form, so they give away no more than that does."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from quizgen.answers.form import Form
from quizgen.documents import question
from quizgen.documents.blocks import Document
from quizgen.documents.pages import outline
from quizgen.documents.pages.papers import exam_title
from quizgen.problems.exam import Exam, Item, Sheet, Slot, Student, sheet_at
from quizgen.scanning.codes import PageCode
from quizgen.scanning.layout import Field, Page, Style, lay_out
from quizgen.wording import Language, Prose

_LINE = 0.92  # centimetres of a written answer's room
_LONGEST_SHORT_WORD = 4


@dataclass(frozen=True)
class AnswerSheet(Document):
    template: ClassVar[str] = "answer-sheet"

    instructions: str = ""
    pages: Sequence[tuple[PageCode, Page]] = ()


def answer_sheet(exam: Exam, exam_code: str, seat: str, student: Student | None, pages: Sequence[Page]) -> AnswerSheet:
    lang = exam.lang
    return AnswerSheet(
        exam_title(exam),
        lang,
        sections=(),
        subtitle=lang.say("scan.answer_sheet"),
        sheet_id=sheet_at(seat),
        student=student or Student(),
        instructions=lang.say("scan.instructions", decimals=exam.decimals),
        pages=[(PageCode(exam_code, seat, number), page) for number, page in enumerate(pages, start=1)],
    )


def pages_of(exam: Exam, sheet: Sheet) -> Sequence[Page]:
    return _laid_out(tuple(_field(item, slot, exam.lang) for item in sheet.items for slot in item.slots), exam.paper)


_laid_out = lru_cache(maxsize=64)(lay_out)  # most of a class's sheets have the same boxes


def _field(item: Item, slot: Slot, lang: Language) -> Field:
    form = item.problem.form(slot.part)
    prompt = "" if outline.is_question(item) else question.prompt(item.problem, slot.part, lang)
    if form.places not in (None, item.problem.decimals):
        prompt = Prose(f"{lang.say('scan.places', places=form.places)} {prompt}")
    rows = math.ceil(form.space / _LINE) if form.space else form.cells // form.columns
    return Field(slot.label, prompt, style_of(form), rows, form.columns)


def style_of(form: Form) -> Style:
    match form.widget:
        case "numbers":
            return Style.NUMBER
        case "options":
            return Style.LETTERS
        case "essay":
            return Style.WRITTEN
        case "words":
            return Style.SHORT_WORD if max(map(len, form.words)) <= _LONGEST_SHORT_WORD else Style.WORD
    if form.accepted:
        return Style.WORD
    return Style.LINE if form.advice == "set" or form.symbols else Style.LONG_LINE
