"""What every practice session is: a move and the time go in, and blocks come out. It reads and writes nothing."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from quizgen.answers.form import Form
from quizgen.documents import question
from quizgen.documents.blocks import Block, Heading
from quizgen.practice.history import Try
from quizgen.problems.exam import Item, Slot
from quizgen.wording import Language, Prose

Action = Literal["answer", "hint", "explain", "skip", "solution", "back", "quit", "help"]


class Move(NamedTuple):
    action: Action
    text: str = ""


@dataclass(frozen=True)
class Prompt:
    """What a session is waiting for."""

    label: str
    text: Prose
    form: Form
    actions: tuple[Action, ...]
    """The moves that are worth offering, besides an answer."""
    earlier: str = ""
    """What was answered before, where the student may come back."""
    deadline: datetime | None = None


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

    def start(self, now: datetime) -> Response:
        raise NotImplementedError

    def take(self, move: Move, now: datetime) -> Response:
        raise NotImplementedError


def set_problem(item: Item, heading: str, lang: Language) -> list[Block]:
    problem = item.problem
    figures = question.figures(problem, lang, on_sheet=True)
    return [Heading(Prose(heading), is_major=True), *question.statement(problem, lang), *figures]


def prompt_for(item: Item, slot: Slot, lang: Language, actions: tuple[Action, ...]) -> Prompt:
    problem, part = item.problem, slot.part
    text = Prose(f"{question.prompt(problem, part, lang)} {question.answer_form(problem, part, lang)}")
    if rubric := problem.form(part).rubric:
        text = Prose(lang.say("practice.from_memory", count=len(rubric)))
    return Prompt(slot.label, text, problem.form(part), actions)


def set_part(prompt: Prompt) -> Heading:
    return Heading(prompt.text, lead=f"({prompt.label}) ")
