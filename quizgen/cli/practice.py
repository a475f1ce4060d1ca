"""``quizgen quiz``, ``quizgen learn`` and ``quizgen progress``, and what other commands need from the history."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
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
    from quizgen.practice.progress import Progress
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
    "--steps", type=options.Choice(["all", "final"]), help="Ask every step, or only results. Default: all, until known."
)
@click.option("--cards", is_flag=True, help="Set only short-answer cards, on the subjects named or on any.")
@click.option("--missed", is_flag=True, help="Go through past errors again, until they are put right.")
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
    cards: bool,
    missed: bool,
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
      quizgen quiz --cards overfitting
      quizgen quiz --course machine-learning
      quizgen quiz --mock --exam final
    """
    import secrets

    from quizgen.cli.dialogue import Dialogue
    from quizgen.practice.missed import missed_problems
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
    settings, subjects = None, None
    if cards:
        options.refuse_with(
            "--cards", {"--missed": missed, "--mock": mock, "--exam": exam_name, "--questions": questions}
        )
        library = options.use_course(course)
        with options.usage():
            subjects = library.find_subjects(topics)
    elif missed:
        options.refuse_with("--missed", {"--exam": exam_name, "--questions": questions})
        library = options.use_course(course)
        with options.usage():
            problems = missed_problems(history.attempts(), library, topics, count)
        if not problems:
            console.show(usual.say("practice.nothing_missed"))
            return
        settings, count = {"problem": problems}, None
    elif topics or exam_name or questions or mock:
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
        cards=subjects,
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
      quizgen learn overfitting
      quizgen learn k-means -o k-means.pdf
    """
    from quizgen.cli.output import deliver
    from quizgen.documents.pages.lessons import lesson_named

    language = remembered_language(lang)
    library = options.use_course(None)
    with options.usage():
        lesson = lesson_named(name, library, language)
    deliver(lesson, output)


@click.command()
@options.course
@options.as_json
@options.common
def progress(course: str | None, as_json: bool, lang: str | None) -> None:
    """Show how well you know each topic and subject, and what to do next.

    \b
    Example:
      quizgen progress
    """
    from quizgen.documents.formats.terminal import document_lines

    history = _history(_stop)
    language, report = _language(history, lang), _progress(history, course)
    if as_json:
        console.show_json(report.to_json(language))
    else:
        console.show(document_lines(report.document(language), console.width()))


def remembered_language(lang: str | None) -> Language:
    """For a command that can do without the history."""
    return _language(_history(lambda error: None), lang)


def weak_problems(lang: str | None, level: str | None, course: str | None) -> tuple[list[dict[str, Any]], str]:
    """The problems of a sheet aimed at weak topics, and the student's language."""
    history = _history(_stop)
    code = _language(history, lang).code
    problems = _progress(history, course).weak_problems()
    return [problem | {"level": level or problem["level"]} for problem in problems], code


def past_errors(names: Sequence[str], lang: str | None) -> tuple[list[dict[str, Any]], Language]:
    """The problems that are still to be put right, and the student's language."""
    from quizgen.practice.missed import missed_problems

    history = _history(_stop)
    language = _language(history, lang)
    with options.usage():
        problems = missed_problems(history.attempts(), console.library(), names)
    if not problems:
        raise QuizgenError("practice.nothing_missed")
    return problems, language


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


def _progress(history: History, course: str | None) -> Progress:
    from quizgen.practice.progress import Progress

    return Progress(options.use_course(course), history.attempts(), history.exam_date(), _now())


def _exam_date(typed: str) -> str:
    from quizgen.practice.schedule import read_exam_date

    with options.usage():
        return "" if typed.lower() == "none" else read_exam_date(typed, _now().date()).isoformat()
