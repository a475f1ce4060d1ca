"""Runs a practice session in the terminal: lines become moves, and blocks become lines."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

import click

from quizgen.answers.form import Form
from quizgen.cli import console
from quizgen.documents.blocks import Block, Paragraph
from quizgen.documents.formats.notation import printable
from quizgen.documents.formats.terminal import block_lines
from quizgen.practice.calculator import calculate
from quizgen.practice.history import History
from quizgen.practice.plans import Practice
from quizgen.practice.session import Action, Move, Prompt
from quizgen.reading import arithmetic
from quizgen.reading.answers import read_answer
from quizgen.reading.keyboards import plain_words, visible
from quizgen.wording import Language, QuizgenError

Clock = Callable[[], datetime]

_WORDS: dict[Action, tuple[str, ...]] = {
    "hint": ("hint", "提示"),
    "explain": ("explain", "learn", "lesson", "讲解"),
    "skip": ("skip", "跳过"),
    "solution": ("solution", "解答"),
    "back": ("back", "返回"),
    "quit": ("quit", "exit", "q", "退出", "交卷"),
    "help": ("help", "?", "帮助", ""),
}
_ACTIONS = {word: action for action, words in _WORDS.items() for word in words}


class Dialogue:
    def __init__(self, lang: Language, clock: Clock) -> None:
        self._lang, self._clock, self._read = lang, clock, _reader()
        self._rows: list[str] = []  # typed before a hint was asked for

    def run(self, practice: Practice, history: History) -> None:
        self._show(practice.transcript[-1])
        arithmetic.parser()  # built now, while the student reads, and not at their first answer
        while prompt := practice.prompt:
            try:
                move = self._move(prompt)
            except (EOFError, KeyboardInterrupt):
                move = Move("quit")
            response = practice.take(move, self._clock())
            history.save(response.tries)
            self._show(response.blocks)
            if practice.prompt is not prompt:
                self._rows = []

    def _show(self, blocks: Sequence[Block]) -> None:
        console.show(block_lines(blocks, console.width()))

    def _move(self, prompt: Prompt) -> Move:
        """The next answer or command. Sums are worked out here, and rows are gathered until the answer is whole."""
        form = prompt.form
        rows, self._rows = self._rows, []
        while True:
            line = visible(self._read(self._cue(prompt, len(rows))))
            word = plain_words(line[:20])
            if not line and form.widget == "essay":  # it was said aloud, or written on paper
                return Move("answer")
            if line[:1] in ("=", "＝") and not form.symbols:
                self._show([Paragraph(calculate(line, self._lang))])
            elif word in _ACTIONS and word not in map(plain_words, (*form.words, *form.symbols)):
                self._rows = rows if _ACTIONS[word] in ("hint", "explain") else []
                return Move(_ACTIONS[word])
            elif (row := _as_row(line, form)) is not None:
                rows.append(row)
                if len(rows) == form.shape[0]:
                    return Move("answer", "; ".join(rows))
            elif not rows or _reads_as(line, form.shape):
                return Move("answer", line)
            else:
                self._show([Paragraph(self._lang.say("practice.bad_row", entries=(*form.shape, 1)[1]))])

    def _cue(self, prompt: Prompt, rows: int) -> str:
        if rows:
            return self._lang.say("practice.next_row", number=rows + 1, is_matrix=len(prompt.form.shape) == 2) + " "
        if not prompt.deadline:
            return f"{prompt.label}> "
        minutes = max(math.ceil((prompt.deadline - self._clock()) / timedelta(minutes=1)), 0)
        return f"[{self._lang.say('practice.left', minutes=minutes)}] {prompt.label}> "


def _as_row(line: str, form: Form) -> str | None:
    """The line, if it is one row of a matrix or one entry of a list."""
    shape = form.shape
    if form.widget != "numbers" or not shape or shape[0] == 1 or _reads_as(line, shape):
        return None
    for row in (line.rstrip(",;，； "), line.strip("[],;，； ")):
        is_two_entries = not shape[1:] and re.search(r",|\d \d{3}", row)  # not 1.2, and not 10,200
        if _reads_as(row, shape[1:]) and not is_two_entries:
            return row
    return None


def _reads_as(text: str, shape: tuple[int, ...]) -> bool:
    try:
        read_answer(text, shape)
    except QuizgenError:
        return False
    return True


def _reader() -> Callable[[str], str]:
    """Reads with line editing and history on a terminal; echoes piped lines, so that a log reads like a session."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401
        return input

    def read_piped(cue: str) -> str:
        click.echo(cue, nl=False)
        line = sys.stdin.readline()
        click.echo(printable(line.strip()[:500]))
        if not line:
            raise EOFError
        return line

    return read_piped
