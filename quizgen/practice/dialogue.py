"""Putting a problem to a student and reading what comes back: commands, sums and answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction

from click import style

from quizgen.documents import question
from quizgen.documents.blocks import Block
from quizgen.documents.formats.terminal import block_lines, text_of, wrapped
from quizgen.maths import tex
from quizgen.problems.exam import Item, Slot
from quizgen.problems.working import Part
from quizgen.reading.answers import read_answer, value_of
from quizgen.reading.keyboards import plain_words, visible
from quizgen.wording import Language, Prose, QuizgenError

Clock = Callable[[], datetime]

_COMMANDS = {
    **dict.fromkeys(("hint", "提示"), "hint"),
    **dict.fromkeys(("skip", "跳过"), "skip"),
    **dict.fromkeys(("solution", "解答"), "solution"),
    **dict.fromkeys(("back", "返回"), "back"),
    **dict.fromkeys(("quit", "exit", "q", "退出"), "quit"),
    **dict.fromkeys(("help", "?", "帮助", ""), "help"),
}


class QuitError(Exception):
    """The student has had enough, or the input has ended."""


@dataclass(frozen=True)
class Command:
    name: str


@dataclass
class Dialogue:
    read: Callable[[str], str]
    """Shows a prompt and returns a line; raises ``EOFError`` at the end of input."""
    write: Callable[[Iterable[str]], None]
    width: int
    lang: Language
    _rows: list[str] = field(default_factory=list)  # typed before a hint was asked for

    def tell(self, key: str, *, bold: bool = False, **fields: object) -> None:
        self.text(self.lang.say(f"practice.{key}", **fields), bold=bold)

    def text(self, text: str, *, lead: str = "", bold: bool = False) -> None:
        self.write(style(line, bold=True) if bold else line for line in wrapped(text_of(text), self.width, lead))

    def blocks(self, blocks: Sequence[Block]) -> None:
        self.write(block_lines(blocks, self.width))

    def set_problem(self, item: Item, heading: str) -> None:
        self.write(["", "=" * self.width])
        self.text(heading, bold=True)
        self.blocks(
            [*question.statement(item.problem, self.lang), *question.figures(item.problem, self.lang, on_sheet=True)]
        )

    def set_part(self, item: Item, slot: Slot) -> None:
        self._rows = []
        asked, form = (
            question.prompt(item.problem, slot.part, self.lang),
            question.answer_form(item.problem, slot.part, self.lang),
        )
        self.write([""])
        self.text(Prose(f"{asked} {form}"), lead=f"({slot.label}) ", bold=True)

    def reply(self, part: Part, prompt: Callable[[], str]) -> str | Command:
        """The next answer or command. Sums are worked out here, and rows are gathered until the answer is whole."""
        rows, self._rows = self._rows, []
        while True:
            more = self.lang.say("practice.next_row", number=len(rows) + 1, is_matrix=len(part.var.shape) == 2)
            try:
                line = visible(self.read(f"{more} " if rows else prompt()))
            except EOFError:
                raise QuitError from None
            if line[:1] in ("=", "＝"):
                self._calculate(line)
            elif command := _COMMANDS.get(plain_words(line[:20])):
                if command == "quit":
                    raise QuitError
                self._rows = rows if command == "hint" else []
                return Command(command)
            elif (row := _as_row(line, part.var.shape)) is None:
                if not rows or _reads_as(line, part.var.shape):
                    return line
                self.tell("bad_row", entries=(*part.var.shape, 1)[1])
            elif len(rows := [*rows, row]) == part.var.shape[0]:
                return "; ".join(rows)

    def _calculate(self, line: str) -> None:
        try:
            value = value_of(line)
        except QuizgenError as error:
            self.text(error.text(self.lang), lead="  ")
            return
        decimal = tex.decimal(value, 6)
        is_fraction = isinstance(value, Fraction) and decimal.rounded
        exact = tex.closed_form(value) or (tex.in_full(value) if is_fraction else decimal)
        sign = r"\approx" if exact.rounded else "="
        self.text(Prose(f"${sign} {tex.chain([exact, decimal])}$"), lead="  ")


def _as_row(line: str, shape: tuple[int, ...]) -> str | None:
    """The line, if it is one row of a matrix or one entry of a list."""
    if not shape or shape[0] == 1 or _reads_as(line, shape):
        return None
    for row in (line.rstrip(",;，； "), line.strip("[],;，； ")):
        if _reads_as(row, shape[1:]) and (shape[1:] or "," not in row):  # 1,2 is two entries, not 1.2
            return row
    return None


def _reads_as(text: str, shape: tuple[int, ...]) -> bool:
    try:
        read_answer(text, shape)
    except QuizgenError:
        return False
    return True
