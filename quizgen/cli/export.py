"""``quizgen export``."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from quizgen.cli import console, options
from quizgen.cli.chosen_exam import chosen_settings
from quizgen.wording import QuizgenError


@click.command()
@click.argument("platform", type=click.Choice(["moodle", "canvas"], case_sensitive=False))
@options.topics
@options.exam
@options.course
@click.option("--variants", type=click.IntRange(1, 1000), default=10, show_default=True, help="Of each problem.")
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="FILE",
    required=True,
    help="An .xml file for Moodle, a .zip file for Canvas.",
)
@options.seed
@options.level
@options.steps
@click.option("--title", help="The name of the category or quiz.")
@options.questions
@options.common
def export(platform: str, variants: int, output: Path, seed: int | None, **exam_options: Any) -> None:
    """Write a question bank for Moodle or a quiz for Canvas.

    \b
    Examples:
      quizgen export moodle ridge f1 --variants 30 -o bank.xml
      quizgen export canvas --exam final -o final.zip
    """
    from quizgen.cli.output import check_replaceable
    from quizgen.exchange.exams.exam_settings import read_exam
    from quizgen.exchange.plain.files import write_whole
    from quizgen.exchange.platforms.canvas import canvas_quiz
    from quizgen.exchange.platforms.common import asked_slots, departures
    from quizgen.exchange.platforms.moodle import moodle_bank
    from quizgen.problems.sheet_draws import draw_sheets, seed_or_random

    exam = read_exam(chosen_settings(**exam_options), console.library())
    check_replaceable(output)
    drawn = draw_sheets(exam, seed_or_random(seed), [None] * variants)
    sheets = list(console.with_progress(drawn, variants, exam.lang.say("files.printing")))
    items = [item for sheet in sheets for item in sheet.items]
    if not any(map(asked_slots, items)):
        raise QuizgenError("export.nothing")
    writer = moodle_bank if platform == "moodle" else canvas_quiz
    write_whole(output, writer(exam, sheets))
    notices = {(notice.key, notice.fields["label"]): notice for item in items for notice in departures(item)}
    for notice in notices.values():
        console.warn(notice.text(exam.lang))
    console.warn(exam.lang.say("files.wrote", path=output))
