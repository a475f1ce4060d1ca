"""The Python API: draw or solve a problem, mark answers to it, and show it in a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Paragraph
from quizgen.documents.feedback import feedback
from quizgen.documents.formats.layouts import render, render_blocks
from quizgen.documents.pages import papers
from quizgen.marking.marker import mark_problem
from quizgen.marking.marks import Verdict
from quizgen.maths.expressions import Var, symbol_for
from quizgen.maths.prose import plain_text
from quizgen.problems import problem as problems
from quizgen.problems import working
from quizgen.problems.draws import Request
from quizgen.problems.exam import Exam, Item, Slot, points_json
from quizgen.problems.inputs import OneOf, read_value
from quizgen.problems.names import by_part, read_inputs
from quizgen.problems.sheet_draws import draw_sheets, seed_or_random
from quizgen.problems.topic import LEVELS, Level, Topic
from quizgen.reading.answers import as_typed
from quizgen.topics.library import Library
from quizgen.wording import LANGUAGES, Language, Prose, check_known
from quizgen.wording import QuizgenError as QuizgenError


@dataclass(frozen=True)
class Part:
    label: str
    name: str
    exact: Any
    """Text that ``mark`` accepts back, in the shape of the answer."""
    value: Any
    """A number, a list, a list of rows, words, sorted sets, or the letters of a choice."""
    points: float
    places: int | None


@dataclass(frozen=True)
class MarkedPart:
    label: str
    name: str
    typed: str
    verdict: str
    points: float
    mistake: str | None
    feedback: str
    status: str = "marked"
    """``held`` where the marks rest on answers that may be invented, and ``unread`` for a written answer."""


@dataclass(frozen=True)
class Result:
    parts: list[MarkedPart]
    score: float
    max: float

    def __getitem__(self, name: str) -> MarkedPart:
        """A part by its name or label."""
        return {key: part for part in self.parts for key in (part.name, part.label)}[name]

    def __iter__(self) -> Iterator[MarkedPart]:
        return iter(self.parts)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class Problem:
    """A solved problem. ``generate`` and ``solve`` make one."""

    def __init__(self, item: Item, lang: Language, *, shows_solution: bool) -> None:
        self._item, self._shows_solution = item, shows_solution
        self._lang = lang
        self.lang = lang.code
        self.topic = item.problem.topic.name

    @property
    def given(self) -> dict[str, Any]:
        return self._item.problem.given_json()

    @property
    def parts(self) -> list[Part]:
        return [Part(**part) for part in self._item.to_json()["parts"]]

    def __getitem__(self, name: str) -> Part:
        """A part by its name, label, symbol or words."""
        try:
            (own_name,) = self._by_name({name: None})
        except QuizgenError as error:
            raise KeyError(error.text(self._lang)) from None
        return {part.name: part for part in self.parts}[own_name]

    def mark(self, answers: Mapping[str, object]) -> Result:
        """Mark answers by any name of a part: text as a student types it, or numbers and lists."""
        answers = self._by_name(answers)
        problem, slots = self._item.problem, list(self._item.slots)
        # What only JSON reports can be checked too, for no marks.
        reported = [
            working.Part(name, Var(symbol_for(value.axes), value, name))
            for name, value in problem.working.reported.items()
            if name in answers and name not in problem.parts
        ]
        slots += [Slot("", part, 0) for part in reported]
        by_name = mark_problem(problem, {name: as_typed(answer) for name, answer in answers.items()}, more=reported)
        marks = [(slot, by_name[slot.part.name]) for slot in slots]
        parts = [
            MarkedPart(
                slot.label,
                slot.part.name,
                mark.typed,
                mark.verdict.value,
                points_json(mark.share * slot.points),
                mark.mistake,
                plain_text(feedback(problem, mark, self._lang)),
                "held" if mark.held else "unread" if mark.verdict == Verdict.UNMARKED else "marked",
            )
            for slot, mark in marks
        ]
        score = sum(mark.share * slot.points for slot, mark in marks)
        return Result(parts, points_json(score), points_json(self._item.points))

    def solution(self) -> Problem:
        """The same problem, showing its worked solution."""
        return Problem(self._item, self._lang, shows_solution=True)

    def markdown(self) -> str:
        return render_blocks(self._blocks(), "md", self._lang).strip() + "\n"

    def html(self) -> str:
        """The worked solution as a page of its own."""
        return render(papers.solved(self._item, self._lang), "html")

    def to_json(self) -> dict[str, Any]:
        return self._item.to_json(with_reported=True)

    def _by_name(self, answers: Mapping[str, object]) -> dict[str, object]:
        return by_part(self._item, answers, partial(question.prompt, self._item.problem), self._lang)

    def _blocks(self) -> list[Block]:
        problem = self._item.problem
        if self._shows_solution:
            return [*question.statement(problem, self._lang, brief=True), *solution.worked(self._item, self._lang)]
        prompts = [
            Prose(
                f"({slot.label}) {question.prompt(problem, slot.part, self._lang)}"
                f" {question.answer_form(problem, slot.part, self._lang)}"
            )
            for slot in self._item.slots
        ]
        return [*question.statement(problem, self._lang), *map(Paragraph, prompts)]

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def _repr_html_(self) -> str:
        return render_blocks(self._blocks(), "html", self._lang)

    def __str__(self) -> str:
        from click import unstyle

        from quizgen.documents.formats.terminal import block_lines

        return unstyle("\n".join(block_lines(self._blocks(), 80)))

    def __repr__(self) -> str:
        return f"<quizgen.Problem {self.topic} {self.given}>"


def generate(
    topic: str | Topic,
    seed: int | None = None,
    level: Level = "normal",
    *,
    lang: str = "en",
    decimals: int = 2,
    **given: Any,
) -> Problem:
    """Draw a problem: the first on a worksheet with this seed. Keywords fix options or data."""
    level = read_value(OneOf(*LEVELS), str(level), "level")
    found = _found(topic)
    exam = Exam(lang=_language(lang), decimals=decimals, requests=[Request(found, level, read_inputs(found, given))])
    sheet = next(draw_sheets(exam, seed_or_random(seed), [None]))
    return Problem(sheet.items[0], exam.lang, shows_solution=False)


def solve(topic: str | Topic, /, *, lang: str = "en", decimals: int = 2, **given: Any) -> Problem:
    """Solve your own data, as lists or NumPy arrays. ``lambda`` is spelt ``lambda_``."""
    return Problem(
        Item.place(problems.Problem.from_raw(_found(topic), given, decimals)), _language(lang), shows_solution=True
    )


def topic_names() -> list[str]:
    """The names of all topics, in course order."""
    return Library().names()


def _language(code: str) -> Language:
    check_known("value", [code], LANGUAGES)
    return Language(code)


def _found(topic: str | Topic) -> Topic:
    return topic if isinstance(topic, Topic) else Library().find(topic)
