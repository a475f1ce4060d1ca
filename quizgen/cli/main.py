"""The ``quizgen`` command."""

from __future__ import annotations

import atexit
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Sequence
from typing import Any

import click

from quizgen import __version__
from quizgen.cli import (
    check_topic,
    console,
    course,
    export,
    grade,
    options,
    progress,
    quiz,
    scan,
    serve,
    solve,
    translation,
    worksheet,
)
from quizgen.wording import LANGUAGES, QuizgenError


def _set_up_process() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A redirected stream on Windows has a code page with no √ or 质心.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # the classic console would print escape codes as text
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidies up as Ctrl-C does
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are tiny, and idle threads spin
    # Expression trees have no cycles, and looking for some took a sixth of a run, much of it on exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


class _Commands(click.Group):
    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> Any:
        _set_up_process()
        words = translation.words_for(sys.argv[1:] if args is None else args)
        with translation.click_speaking(words):
            return click.Group.main(translation.translated(self, words), args, *more, **settings)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except QuizgenError as error:
            console.warn(error.text(console.current_language()))
            context.exit(1)
        except OSError as error:
            if not error.filename:  # a closed pipe, which click deals with
                raise
            console.warn(
                QuizgenError("files.system", cause=error.strerror).at(error.filename).text(console.current_language())
            )
            context.exit(1)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="quizgen")
@click.option("--lang", type=options.Choice(LANGUAGES), help="Language.")
@click.pass_context
def main(context: click.Context, lang: str | None) -> None:
    """Machine-learning exam practice, worked exactly and marked fairly.

    \b
    Examples:
      quizgen quiz
      quizgen worksheet -o week1
      quizgen grade week1
    """
    if lang:
        context.default_map = {context.invoked_subcommand or "": {"lang": lang}}


for command in (
    quiz.quiz,
    course.learn,
    progress.progress,
    serve.serve,
    worksheet.worksheet,
    scan.scan,
    grade.grade,
    solve.solve,
    course.topics,
    course.questions,
    course.formulas,
    export.export,
    check_topic.check_topic,
):
    main.add_command(command)
