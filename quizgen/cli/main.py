"""The ``quizgen`` command."""

from __future__ import annotations

import atexit
import gc
import io
import signal
import sys
import threading
from typing import Any

import click

from quizgen import __version__
from quizgen.cli import console, course, export, grade, practice, solve, worksheet
from quizgen.wording import QuizgenError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            # A redirected stream on Windows has a code page with no √ or 质心.
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="replace")
            elif isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        # Expression trees have no cycles, and looking for some took a sixth of a run, much of it on exit.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidies up as Ctrl-C does
        try:
            return super().invoke(context)
        except QuizgenError as error:
            console.warn(error.text(console.current_language()))
            context.exit(1)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="quizgen")
def main() -> None:
    """Machine-learning exam practice, worked exactly and marked fairly.

    \b
    Examples:
      quizgen quiz
      quizgen worksheet -o week1
      quizgen grade week1
    """


for command in (
    practice.quiz,
    practice.progress,
    worksheet.worksheet,
    grade.grade,
    solve.solve,
    course.topics,
    course.formulas,
    export.export,
    course.check_topic,
):
    main.add_command(command)
