"""``quizgen solve``."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizgen.cli import console, options
from quizgen.topics.library import is_calculation
from quizgen.wording import Language, QuizgenError, about

if TYPE_CHECKING:
    from quizgen.problems.exam import Item
    from quizgen.problems.topic import Topic


@click.command()
@click.argument("topic_name", metavar="TOPIC", shell_complete=options.complete_topic)
@click.argument("assignments", nargs=-1, metavar="[NAME=VALUE]...")
@click.option("--given", "given_file", type=options.PATH, metavar="FILE.json", help="Inputs by name.")
@click.option(
    "--data",
    "data_file",
    type=options.PATH,
    metavar="FILE.csv",
    help="A table with the target last, or with columns named after the inputs.",
)
@click.option(
    "--features", multiple=True, metavar="COLUMN,...", help="The columns of --data to fit, by heading or number."
)
@click.option("--target", metavar="COLUMN", help="The column of --data to predict. Default: the last.")
@click.option("--exclude", multiple=True, metavar="COLUMN,...", help="Columns of --data to leave out.")
@click.option("--positive", metavar="WORD", help="In a column of two classes, the one that counts as 1.")
@click.option(
    "--check",
    "checks",
    multiple=True,
    metavar="NAME=ANSWER",
    help="Check your answer without seeing the solution. Repeatable.",
)
@click.option("--decimals", type=click.IntRange(1, 8), default=2, show_default=True, help="Places to round answers to.")
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Write a .pdf, .html, .md or .tex file.")
@options.paper
@options.as_json
@options.common
def solve(
    topic_name: str,
    assignments: tuple[str, ...],
    given_file: Path | None,
    data_file: Path | None,
    checks: tuple[str, ...],
    decimals: int,
    output: Path | None,
    paper: str | None,
    as_json: bool,
    lang: str | None,
    **columns: Any,
) -> None:
    """Work through a problem with your own numbers.

    \b
    Examples:
      quizgen solve least-squares x=1,2,3,4,5 y=2,4,5,4,5
      quizgen solve ridge X="1,2;2,3;3,1" y=3,5,4 lambda=1 -o ridge.pdf
      quizgen solve normal-equations --data cars.csv --features Volume,Weight --target CO2
      quizgen solve norms x=1,-2,3 --check l2=14
      quizgen solve f1 TP=40 FP=10 FN=20 --check P=0.8
    """
    from quizgen.problems.exam import Item
    from quizgen.problems.names import by_input
    from quizgen.problems.problem import MissingInputsError, Problem

    language = console.language(lang)
    with options.usage():
        topic, typed, answers = console.library().find(topic_name), _by_name(assignments), _by_name(checks)
        if any(columns.values()) and not data_file:
            raise QuizgenError("files.needs_data")
    raw: dict[str, Any] = {}
    if given_file:
        from quizgen.exchange.plain.data_file import read_given_file

        raw |= read_given_file(given_file, topic)
    if data_file:
        raw |= _from_table(data_file, topic, columns, language)
    try:
        item = Item.place(Problem.from_raw(topic, raw | by_input(topic, typed, language), decimals))
    except MissingInputsError as error:
        console.warn(error.text(language))
        _suggest_command(topic, language)
        click.get_current_context().exit(1)
    if answers:
        _check(item, answers, language, as_json=as_json)
        return
    if output or not as_json:
        from quizgen.cli.output import deliver
        from quizgen.documents.pages import papers

        deliver(papers.solved(item, language, paper or "a4"), output)
    if as_json:
        console.show_json(item.to_json(with_reported=True))


def _suggest_command(topic: Topic, lang: Language) -> None:
    from quizgen.problems.examples import example_command

    if is_calculation(topic.name):
        console.warn(lang.say("input.example", command=example_command(topic, lang)))


def _from_table(path: Path, topic: Topic, columns: dict[str, Any], lang: Language) -> dict[str, Any]:
    from quizgen.exchange.plain.data_columns import ColumnChoice
    from quizgen.exchange.plain.data_file import read_data
    from quizgen.exchange.plain.files import read_bytes

    with about(path):
        given, remarks = read_data(read_bytes(path), topic, ColumnChoice(**columns))
    for remark in remarks:
        console.warn(remark.at(path).text(lang))
    return given


def _by_name(assignments: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for assignment in assignments:
        name, equals, value = assignment.replace("＝", "=").partition("=")
        name = name.strip()
        if not (name and equals) or name in values:
            raise QuizgenError(
                "files.name_twice" if name in values else "files.not_an_assignment", text=assignment[:40]
            )
        values[name] = value
    return values


def _check(item: Item, answers: dict[str, str], lang: Language, *, as_json: bool) -> None:
    from dataclasses import asdict
    from functools import partial

    from quizgen.api import Problem
    from quizgen.documents.pages.script import mark_lines
    from quizgen.documents.question import prompt
    from quizgen.problems.names import by_part

    with options.usage():
        answers = by_part(item, answers, partial(prompt, item.problem), lang)
        result = Problem(item, lang, shows_solution=False).mark(answers)
    checked = [part for part in result if part.name in answers]
    if as_json:
        console.show_json({"parts": [asdict(part) for part in checked]})
        return
    for part in checked:
        console.show(mark_lines(f"{part.name} = {part.typed}", part.verdict, part.feedback, lang, console.width()))
