"""How a paper's problems stand under headings, and the table for their scores."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from quizgen.classroom.questions import question_in
from quizgen.documents import question
from quizgen.documents.blocks import Block, Paragraph, Section, Table
from quizgen.maths.prose import literal
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Exam, Item, Sheet
from quizgen.wording import Language, Prose

T = TypeVar("T")

_MOST_SCORES = 10  # in one table
_BLANK_CELL = "\N{NO-BREAK SPACE}" * 12
_OWN_NUMBER = re.compile(
    r"([一二三四五六七八九十]+[、.．]|第.{1,3}部分|([IVX]+|[A-Z]|\d+)[.)、](?!\d)|(Section|Part) \w+\b)"
)
_CHOICES = {"single", "multiple", "true-false"}


def under_headings(exam: Exam, sheet: Sheet, set_out: Callable[[Item], T]) -> Iterator[Section | T]:
    """Without sections, only a run of questions has a heading, since they have no titles of their own."""
    lang = exam.lang
    for count, section in enumerate(exam.sections, start=1):
        items = [sheet.items[number - 1] for number in section.numbers]
        title = section.title or _usual_title(items, lang)
        if not _OWN_NUMBER.match(title):
            title = lang.say("paper.section", numeral=_numeral(count, lang), title=title)
        yield Section(title, lines_of(section.instructions), _worth(items, lang), is_major=True)
        yield from map(set_out, items)
    for is_run, run in groupby(() if exam.sections else sheet.items, is_question):
        items = list(run)
        if is_run:
            yield Section(_usual_title(items, lang), [])
        yield from map(set_out, items)


def is_question(item: Item) -> bool:
    """One question with one answer, as against a titled problem in parts."""
    problem = item.problem
    return bool(question_in(problem.given)) and len(problem.parts) == 1 and problem.form(item.slots[0].part).is_stated


def title_of(exam: Exam, item: Item, lang: Language) -> Prose:
    """For a problem that is listed without the paper's headings. A question has only its section's title, if any."""
    if not is_question(item):
        return question.title(item.problem.topic, lang)
    title = next((section.title for section in exam.sections if item.number in section.numbers), "")
    return literal(title[found.end() :].lstrip(" :：、.") if (found := _OWN_NUMBER.match(title)) else title)


def heading(exam: Exam, item: Item, lang: Language) -> Prose:
    return Prose(f"{item.number}. {title_of(exam, item, lang)}".strip())


def numbered(item: Item, blocks: Sequence[Block], lang: Language) -> list[Block]:
    """A question's blocks, with its number and marks ahead of its first words."""
    lead = lang.say("paper.question_lead", number=item.number, marks=question.marks(item.points, lang))
    first, *rest = blocks
    if isinstance(first, Paragraph):
        return [Paragraph(Prose(f"{lead} {first.text}")), *rest]
    return [Paragraph(lead), *blocks]


def lines_of(text: str) -> list[Block]:
    return [Paragraph(line) for line in text.splitlines() if line.strip()]


def score_tables(exam: Exam, sheet: Sheet) -> list[Block]:
    """A column for each section, or else for each problem, and one for the total."""
    lang = exam.lang
    columns = [
        (_numeral(count, lang), sum(sheet.items[number - 1].points for number in section.numbers))
        for count, section in enumerate(exam.sections, start=1)
    ] or [(str(item.number), item.points) for item in sheet.items]
    columns.append((lang.say("paper.scores.total"), sheet.points))
    tables: list[Block] = []
    for at in range(0, len(columns), _MOST_SCORES):
        names, points = zip(*columns[at : at + _MOST_SCORES], strict=True)
        rows = [
            [lang.say("paper.scores.section" if exam.sections else "paper.scores.problem"), *names],
            [lang.say("paper.scores.out_of"), *(trimmed(each, 2) for each in points)],
            [lang.say("paper.scores.score"), *[_BLANK_CELL] * len(names)],
        ]
        tables.append(Table(rows))
    return tables


def _usual_title(items: Sequence[Item], lang: Language) -> str:
    kinds = {item.problem.given["question"].get("kind") if is_question(item) else "calculation" for item in items}
    name = kinds.pop() if len(kinds) == 1 else "choice" if kinds <= _CHOICES else "mixed"
    has_title = f"sections.{name}" in lang.catalogue("messages/paper")
    return lang.say(f"paper.sections.{name if has_title else 'mixed'}")


def _worth(items: Sequence[Item], lang: Language) -> str:
    total = question.marks(sum(item.points for item in items), lang)
    return lang.say("paper.section_marks", count=len(items), total=total)


def _numeral(count: int, lang: Language) -> str:
    numerals = lang.say("paper.numerals").split()
    return numerals[count - 1] if count <= len(numerals) else str(count)
