"""``quizgen quiz``."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli import console, options
from quizgen.cli.chosen_exam import chosen_settings
from quizgen.cli.learner import learner_language, now, open_history
from quizgen.wording import QuizgenError

if TYPE_CHECKING:
    from quizgen.problems.topic import Level, Steps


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
    from quizgen.cli.dialogue import Dialogue
    from quizgen.practice.missed import missed_problems
    from quizgen.practice.plans import Practice, new_plan

    history = open_history(_carry_on)
    if exam_date:
        history.remember("exam_date", _exam_date(exam_date))
    if lang:
        history.remember("lang", lang)
    usual = learner_language(history, lang)
    exam_sources: dict[str, object] = {"--exam": exam_name, "--questions": questions}
    settings, subjects = None, None
    if cards:
        options.refuse_with("--cards", {"--missed": missed, "--mock": mock} | exam_sources)
        library = options.use_course(course)
        with options.usage():
            subjects = library.find_subjects(topics)
    elif missed:
        options.refuse_with("--missed", exam_sources)
        library = options.use_course(course)
        with options.usage():
            problems = missed_problems(history.attempts(), library, topics, count)
        if not problems:
            console.show(usual.say("practice.nothing_missed"))
            return
        settings, count = {"problem": problems}, None
    elif topics or exam_name or questions or mock:
        settings = chosen_settings(topics, exam_name, questions, usual.code, course, mock, lang=lang, level=level)
    else:
        options.use_course(course)
    library, language = console.library(), console.current_language()
    plan = new_plan(language, library, history, seed)
    if course:
        history.remember("course", "" if course.lower() == options.NO_COURSE else plan.course)
    plan = replace(
        plan, settings=settings, count=count, level=level, steps=steps, cards=subjects, is_mock=mock, minutes=minutes
    )
    Dialogue(language, now).run(Practice(plan, library, history.attempts(), now()), history)


def _carry_on(trouble: QuizgenError) -> None:
    lang = console.current_language()
    console.warn(lang.say("practice.not_saving", cause=trouble.text(lang)))


def _exam_date(typed: str) -> str:
    from quizgen.practice.schedule import read_exam_date

    with options.usage():
        return "" if typed.lower() == "none" else read_exam_date(typed, now().date()).isoformat()
