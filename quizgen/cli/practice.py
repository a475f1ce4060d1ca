"""``quizgen quiz`` and ``quizgen progress``, and what other commands need from the history."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizgen.cli import console, options
from quizgen.wording import Language, QuizgenError

if TYPE_CHECKING:
    from quizgen.classroom.scripts import Script
    from quizgen.exchange.hand_ins.folder_grading import FolderGrading
    from quizgen.practice.history import History
    from quizgen.practice.schedule import Planner
    from quizgen.problems.topic import Level

_MOST_OWN_SHEETS = 30


@click.command()
@options.topics
@click.option("--count", type=click.IntRange(1, 300), metavar="N", help="How many problems.")
@options.seed
@options.level
@click.option(
    "--exam-date", metavar="YYYY-MM-DD", help="Get round every topic before this day. Remembered; none forgets it."
)
@click.option("--mock", is_flag=True, help="Sit a timed paper with no hints, marked at the end.")
@click.option("--minutes", type=click.IntRange(1, 1000), metavar="N", help="The time allowed for --mock.")
@options.exam
@options.questions
@options.common
def quiz(
    topics: tuple[str, ...],
    count: int | None,
    seed: int | None,
    level: Level | None,
    exam_date: str | None,
    mock: bool,
    minutes: int | None,
    exam_name: str | None,
    questions: Path | None,
    lang: str | None,
) -> None:
    """Practise in the terminal. With no topics, it picks what you most need.

    \b
    Examples:
      quizgen quiz
      quizgen quiz ridge k-means --level easy
      quizgen quiz --mock --exam final
    """
    from dataclasses import replace

    from quizgen.exchange.exams.exam_file import read_exam
    from quizgen.practice.dialogue import Dialogue
    from quizgen.practice.mock import Mock, minutes_for
    from quizgen.practice.quiz import Quiz
    from quizgen.problems.exam import draw_sheets, seed_or_random

    def carry_on(error: QuizgenError) -> None:
        console.warn(
            console.current_language().say("practice.not_saving", cause=error.text(console.current_language()))
        )

    history = _history(carry_on)
    if exam_date:
        history.remember("exam_date", _exam_date(exam_date))
    if lang:
        history.remember("lang", lang)
    usual = _language(history, lang)
    if not (topics or exam_name or questions or mock):
        dialogue = Dialogue(_reader(), console.show, console.width(), usual)
        Quiz(dialogue, history, _now, seed_or_random(seed)).planned(console.library(), _planner(history), count, level)
        return
    exam_name = exam_name or (None if topics or questions else "mock")
    exam = read_exam(
        options.exam_settings(topics, exam_name, questions, lang=lang, level=level, usual_lang=usual.code),
        console.library(),
    )
    if count:
        exam = replace(exam, requests=list(islice(cycle(exam.requests), count)), time_allowed="")
    dialogue = Dialogue(_reader(), console.show, console.width(), exam.lang)
    if mock:
        sheet = next(draw_sheets(exam, seed_or_random(seed), [None]))
        Mock(exam, sheet, dialogue, history, _now).sit(minutes or minutes_for(exam))
    else:
        Quiz(dialogue, history, _now, seed_or_random(seed), exam.decimals).named(
            exam.requests, is_repeatable=seed is not None
        )


@click.command()
@options.as_json
@options.common
def progress(as_json: bool, lang: str | None) -> None:
    """Show how well you know each topic, and what to do next.

    \b
    Example:
      quizgen progress
    """
    from quizgen.documents.formats.terminal import document_lines
    from quizgen.practice.progress import progress_document, progress_json

    history = _history(_stop)
    language, planner = _language(history, lang), _planner(history)
    if as_json:
        console.show_json(progress_json(console.library(), planner, _now(), language))
    else:
        console.show(document_lines(progress_document(console.library(), planner, _now(), language), console.width()))


def weak_problems(lang: str | None, level: str | None) -> tuple[list[dict[str, Any]], str]:
    """The problems of a sheet aimed at weak topics, and the student's language."""
    from quizgen.practice.progress import weakest

    history = _history(_stop)
    code = _language(history, lang).code
    chosen = weakest(_planner(history))
    return [
        {"topic": standing.topic, "count": count, "level": level or standing.level} for standing, count in chosen
    ], code


def recorder(grading: FolderGrading) -> Callable[[Script], None]:
    """Counts a marked sheet towards the history. Marking it again replaces the first record."""
    from quizgen.practice.history import Sitting

    entries = grading.intake.entries
    if len({entry.person for entry in entries if entry.person[0] != "place"}) > 1 or len(entries) > _MOST_OWN_SHEETS:
        raise QuizgenError("practice.record_one")
    history, key = _history(_stop), grading.key

    def record(script: Script) -> None:
        for item, request in zip(script.sheet.items, key.exam.requests, strict=True):
            marks = [line.mark for line in script.parts_of(item) if not line.mark.cause]
            if any(mark.typed for mark in marks):
                history.save(
                    Sitting(f"{key.seed}/{script.sheet.id}/{item.number}", item.problem, request.level, _now()), marks
                )

    return record


def _now() -> datetime:
    return datetime.now().astimezone()


def _history(on_trouble: Callable[[QuizgenError], None]) -> History:
    from quizgen.practice.history import History, history_path

    return History(history_path(), on_trouble)


def _stop(error: QuizgenError) -> None:
    raise error


def _language(history: History, lang: str | None) -> Language:
    return console.language(lang, os.environ.get("QUIZGEN_LANG"), history.setting("lang"))


def _planner(history: History) -> Planner:
    from quizgen.practice.schedule import Planner

    exam_date = None
    with suppress(ValueError):
        exam_date = date.fromisoformat(history.setting("exam_date") or "")
    return Planner(console.library().names(), history.attempts(), exam_date)


def _exam_date(typed: str) -> str:
    if typed.lower() == "none":
        return ""
    with options.usage():
        try:
            day = datetime.strptime(typed.replace("/", "-").replace(".", "-"), "%Y-%m-%d").date()
        except ValueError:
            raise QuizgenError("practice.bad_date", typed=typed[:30]) from None
        if day < _now().date():
            raise QuizgenError("practice.past_date", date=day)
    return day.isoformat()


def _reader() -> Callable[[str], str]:
    """Reads with line editing and history on a terminal; echoes piped lines, so that a log reads like a session."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401
        return input

    def read_piped(prompt: str) -> str:
        from quizgen.documents.formats.layouts import printable

        click.echo(prompt, nl=False)
        line = sys.stdin.readline()
        click.echo(printable(line.strip()[:500]))
        if not line:
            raise EOFError
        return line

    return read_piped
