"""What every practice session is: a move and the time go in, and blocks come out. It reads and writes nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from quizgen.answers.form import Form
from quizgen.documents import question
from quizgen.documents.blocks import Block, Heading
from quizgen.documents.pages import outline
from quizgen.practice.attempts import Try
from quizgen.problems.exam import Item, Slot
from quizgen.wording import Language, Prose

Action = Literal["answer", "hint", "explain", "skip", "solution", "back", "go", "next", "quit", "help"]


class Move(NamedTuple):
    action: Action
    text: str = ""
    """An answer, or the label of the part to go to."""
    cells: Sequence[str] = ()
    """What a page's field held, so that it can be filled in again."""


@dataclass(frozen=True)
class Medium:
    """A dialogue scrolls by and is typed into. A page has buttons, and keeps the problem and its prompt in view."""

    lang: Language
    is_page: bool = False

    def say(self, key: str, /, **fields: object) -> str:
        return self.lang.say(key, is_page=self.is_page, **fields)

    def in_dialogue(self, *blocks: Block) -> list[Block]:
        """For what a page takes from the prompt or the summary instead."""
        return [] if self.is_page else list(blocks)


@dataclass(frozen=True, eq=False)
class Posed:
    """A problem under its heading."""

    item: Item
    heading: str


@dataclass(frozen=True)
class Prompt:
    """What a session is waiting for."""

    posed: Posed
    slot: Slot
    text: Prose
    form: Form
    actions: tuple[Action, ...]
    """The moves that are worth offering, besides an answer."""
    earlier: str = ""
    """What was answered before, where the student may come back."""
    deadline: datetime | None = None
    places: Sequence[tuple[str, bool]] = ()
    """The label of each part that the student may go to, and whether it has an answer."""

    @property
    def label(self) -> str:
        return self.slot.label

    @property
    def is_pause(self) -> bool:
        """The problem is over, and its solution is being read."""
        return "next" in self.actions


@dataclass
class Response:
    blocks: list[Block] = field(default_factory=list)
    tries: list[Try] = field(default_factory=list)
    """For the history."""

    def add(self, other: Response) -> None:
        self.blocks += other.blocks
        self.tries += other.tries


class Session:
    """The same moves at the same times always lead to the same place, which is how a session is resumed."""

    prompt: Prompt | None = None
    """None once it is over."""
    summary: Sequence[Block] = ()
    """How it went, once it is over."""

    def start(self, now: datetime) -> Response:
        raise NotImplementedError

    def take(self, move: Move, now: datetime) -> Response:
        raise NotImplementedError


def set_problem(posed: Posed, lang: Language) -> list[Block]:
    problem = posed.item.problem
    figures = question.figures(problem, lang, on_sheet=True)
    return [Heading(Prose(posed.heading), is_major=True), *question.statement(problem, lang), *figures]


def prompt_for(posed: Posed, slot: Slot, medium: Medium, actions: tuple[Action, ...]) -> Prompt:
    problem, part, lang = posed.item.problem, slot.part, medium.lang
    text = Prose(f"{question.prompt(problem, part, lang)} {question.answer_form(problem, part, lang)}")
    if medium.is_page and problem.form(part).options:  # no letter is typed
        advice = lang.say("practice.tick", several=problem.form(part).several)
        text = Prose(
            advice if outline.is_question(posed.item) else f"{question.prompt(problem, part, lang)} · {advice}"
        )
    if rubric := problem.form(part).rubric:
        text = Prose(lang.say("practice.from_memory", count=len(rubric)))
    return Prompt(posed, slot, text, problem.form(part), actions)


def set_part(prompt: Prompt) -> Heading:
    return Heading(prompt.text, lead=f"({prompt.label}) ")
