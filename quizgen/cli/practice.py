"""``quizgen quiz``, ``quizgen learn`` and ``quizgen progress``, and what other commands need from the history."""

from __future__ import annotations

import os
from collections.abc import Callable
from datetime import datetime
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
    from quizgen.problems.topic import Level, Steps

_MOST_OWN_SHEETS = 30


@click.command()
@options.topics
@click.option("--count", type=click.IntRange(1, 300), metavar="N", help="How many problems.")
@options.seed
@options.level
@click.option(
    "--exam-date", metavar="YYYY-MM-DD", help="Get round every topic before this day. Remembered; none forgets it."
)
@click.option(
    "--steps", type=click.Choice(["all", "final"]), help="Ask every step, or only results. Default: all, until known."
)
@click.option("--mock", is_flag=True, help="Sit a timed paper with no hints, marked at the end.")
@click.option("--minutes", type=click.IntRange(1, 1000), metavar="N", help="The time allowed for --mock.")
@options.exam
@options.course
@options.questions
@options.common
def quiz(
    topics: tuple[str, ...],
    count: int | None,
    seed: int | None,
    level: Level | None,
    exam_date: str | None,
    steps: Steps | None,
    mock: bool,
    minutes: int | None,
    exam_name: str | None,
    course: str | None,
    questions: Path | None,
    lang: str | None,
) -> None:
    """Practise in the terminal. With no topics, it picks what you most need.

    \b
    Examples:
      quizgen quiz
      quizgen quiz ridge k-means --level easy
      quizgen quiz --course machine-learning
      quizgen quiz --mock --exam final
    """
    import secrets

    from quizgen.cli.dialogue import Dialogue
    from quizgen.practice.plans import Plan, Practice
    from quizgen.problems.exam import seed_or_random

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
    settings = None
    if topics or exam_name or questions or mock:
        settings = options.exam_settings(topics, exam_name, questions, usual.code, course, mock, lang=lang, level=level)
    else:
        options.use_course(course)
    chosen = console.library().chosen_course
    if course:
        history.remember("course", chosen.name if chosen and course.lower() != options.NO_COURSE else "")
    language = console.current_language()
    plan = Plan(
        secrets.token_hex(8),
        seed_or_random(seed),
        language.code,
        settings,
        count,
        level,
        str(history.exam_date() or ""),
        is_repeatable=seed is not None,
        is_mock=mock,
        minutes=minutes,
        course=chosen.name if chosen else "",
        steps=steps,
    )
    Dialogue(language, _now).run(Practice(plan, console.library(), history.attempts(), _now()), history)


@click.command()
@click.argument("name", metavar="TOPIC_OR_SUBJECT", shell_complete=options.complete_topic)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Write a .pdf, .html, .md or .tex file.")
@options.common
def learn(name: str, output: Path | None, lang: str | None) -> None:
    """Read a short lesson, with a worked example and the usual traps.

    \b
    Examples:
      quizgen learn ridge
      quizgen learn k-means -o k-means.pdf
    """
    from quizgen.cli.output import deliver
    from quizgen.documents.pages.lessons import topic_lesson

    language = remembered_language(lang)
    with options.usage():
        topic = console.library().find(name)
    deliver(topic_lesson(topic, language), output)


@click.command()
@options.course
@options.as_json
@options.common
def progress(course: str | None, as_json: bool, lang: str | None) -> None:
    """Show how well you know each topic, and what to do next.

    \b
    Example:
      quizgen progress
    """
    from quizgen.documents.formats.terminal import document_lines
    from quizgen.practice.progress import progress_document, progress_json

    history = _history(_stop)
    language, planner = _language(history, lang), _planner(history, course)
    if as_json:
        console.show_json(progress_json(console.library(), planner, _now(), language))
    else:
        console.show(document_lines(progress_document(console.library(), planner, _now(), language), console.width()))
        practised = {attempt.topic for attempt in history.attempts()}
        if outside := [name for name in console.library().names() if name in practised - set(planner.standings)]:
            console.show(["", language.say("courses.outside", names=outside)])


def remembered_language(lang: str | None) -> Language:
    """For a command that can do without the history."""
    return _language(_history(lambda error: None), lang)


def weak_problems(lang: str | None, level: str | None, course: str | None) -> tuple[list[dict[str, Any]], str]:
    """The problems of a sheet aimed at weak topics, and the student's language."""
    from quizgen.practice.progress import weakest

    history = _history(_stop)
    code = _language(history, lang).code
    chosen = weakest(_planner(history, course))
    return [
        {"topic": standing.topic, "count": count, "level": level or standing.level} for standing, count in chosen
    ], code


def recorder(grading: FolderGrading) -> Callable[[Script], None]:
    """Counts a marked sheet towards the history. Marking it again replaces the first record."""
    from quizgen.practice.history import Sitting, Try

    entries = grading.intake.entries
    if len({entry.person for entry in entries if entry.person[0] != "place"}) > 1 or len(entries) > _MOST_OWN_SHEETS:
        raise QuizgenError("practice.record_one")
    history, key = _history(_stop), grading.key

    def record(script: Script) -> None:
        for item, request in zip(script.sheet.items, key.exam.requests, strict=True):
            marks = [line.mark for line in script.parts_of(item) if not line.mark.cause]
            if any(mark.typed for mark in marks):
                sitting = Sitting(f"{key.seed}/{script.sheet.id}/{item.number}", item.problem, request.level, _now())
                history.save([Try(sitting, mark) for mark in marks])

    return record


def _now() -> datetime:
    return datetime.now().astimezone()


def _history(on_trouble: Callable[[QuizgenError], None]) -> History:
    from quizgen.practice.history import History
    from quizgen.practice.home import history_path

    return History(history_path(), on_trouble)


def _stop(error: QuizgenError) -> None:
    raise error


def _language(history: History, lang: str | None) -> Language:
    return console.language(lang, os.environ.get("QUIZGEN_LANG"), history.setting("lang"))


def _planner(history: History, course: str | None) -> Planner:
    from quizgen.practice.schedule import Planner

    return Planner(options.use_course(course).course.topics, history.attempts(), history.exam_date())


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
