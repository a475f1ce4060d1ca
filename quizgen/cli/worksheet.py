"""``quizgen worksheet``."""

from __future__ import annotations

import json
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizgen.cli import console, options
from quizgen.cli.chosen_exam import chosen_settings
from quizgen.cli.learner import past_errors, weak_problems
from quizgen.wording import QuizgenError

if TYPE_CHECKING:
    from collections.abc import Iterator

    from quizgen.exchange.exams.jobs import Job
    from quizgen.problems.exam import Student

_MOST_SHEETS = click.IntRange(1, 20_000)


@click.command()
@options.topics
@options.exam
@options.course
@click.option("-o", "--output", type=options.PATH, metavar="DIR", help="Default: a new folder, worksheet.")
@options.seed
@options.level
@options.steps
@click.option("--format", "format_name", type=click.Choice(options.FORMATS), help="Default: pdf.")
@options.paper
@click.option("--compact", is_flag=True, default=None, help="Leave out the working space, to save paper.")
@click.option("--answer-sheet", is_flag=True, default=None, help="Also a page of boxes for each paper, to be scanned.")
@click.option("--title", help="The heading of each sheet.")
@click.option("--sheets", type=_MOST_SHEETS, metavar="N", help="So many sheets, each with its own data.")
@click.option("--roster", type=options.PATH, metavar="FILE", help="A sheet for each student in a class list.")
@click.option("--versions", metavar="A,B", help="A few papers that the class shares, instead of a sheet each.")
@click.option("--spare", type=_MOST_SHEETS, metavar="N", help="Extra sheets with no name on them.")
@click.option(
    "--class-set", is_flag=True, help="Also one PDF to print, an answer table and a class workbook, as with a roster."
)
@click.option("--add", is_flag=True, help="Add late students or spare sheets to the exam in DIR.")
@click.option(
    "--redraw",
    type=click.IntRange(min=1),
    metavar="NUMBER",
    help="Replace one problem of the exam in DIR, until it is sat.",
)
@click.option("--weak", is_flag=True, help="Aim the sheet at your weak topics.")
@click.option("--missed", is_flag=True, help="Print your past errors. The key has their solutions.")
@options.questions
@options.as_json
@options.common
def worksheet(
    output: Path | None,
    sheets: int | None,
    roster: Path | None,
    spare: int | None,
    class_set: bool,
    add: bool,
    redraw: int | None,
    as_json: bool,
    **exam_options: Any,
) -> None:
    """Print worksheets, their keys and blank answer files.

    \b
    Examples:
      quizgen worksheet
      quizgen worksheet least-squares:2 k-means --level easy -o week3
      quizgen worksheet --exam final --roster class.csv --spare 3 -o final
    """
    from quizgen.exchange.exams.exam_folder import write_exam
    from quizgen.exchange.exams.jobs import sheets_to_print

    with options.usage():
        if sheets and roster:
            raise QuizgenError("files.either", first="--sheets", second="--roster")
        has_takers, is_redefined = bool(sheets or roster or spare), _describes_an_exam(exam_options)
        if add and (is_redefined or not output or not has_takers):
            raise QuizgenError("files.how_to_add")
        if redraw and (is_redefined or not output or add or has_takers):
            raise QuizgenError("files.how_to_redraw")
    students, remarks = _students_in(roster) if roster else ([], [])
    unnamed = sheets or (0 if roster or add else 1)
    with ExitStack() as stack:
        if output and (add or redraw):
            job, students = stack.enter_context(_reopened(output, students, redraw))
        else:
            job = _new_exam(output or _unused_folder(), **exam_options)
        job.is_class_set |= class_set or bool(roster or job.exam.versions)
        if job.exam.versions and (sheets or spare):
            raise options.WrongUsage(QuizgenError("files.versions_are_shared"))
        lang = job.exam.lang
        for remark in remarks:
            console.warn(remark.text(lang))
        drawn, number = sheets_to_print(job, [*students, *[None] * (unnamed + (spare or 0))])
        has_news = number or students
        records = write_exam(job, console.with_progress(drawn, number, lang.say("files.printing"))) if has_news else []
    for notice in job.notices:
        console.warn(notice)
    if as_json:
        console.show_json({"folder": str(job.folder), "sheets": [json.loads(record) for record in records]})
        return
    console.show(_summary(job, len(records), len(students), has_roster=bool(roster)))
    if job.exam.answer_sheet and has_news:
        console.show(lang.say("scan.wrote", folder=job.folder, print_file=job.print_file))


def _describes_an_exam(exam_options: dict[str, Any]) -> bool:
    """Whether any was given. A seed of 0 counts, though it equals False."""
    values = [value for name, value in exam_options.items() if name != "lang"]
    return any(value is not False and value not in (None, ()) for value in values)


def _students_in(roster: Path) -> tuple[list[Student], list[QuizgenError]]:
    """With remarks on how the roster was understood."""
    from quizgen.exchange.exams.roster import read_roster

    remarks: list[QuizgenError] = []
    return read_roster(roster, remarks), remarks


@contextmanager
def _reopened(folder: Path, students: list[Student], redraw: int | None) -> Iterator[tuple[Job, list[Student]]]:
    """The job, and the students who are not in the exam yet. No other command changes the exam meanwhile."""
    from quizgen.exchange import reopening
    from quizgen.exchange.exams.key_file import Key
    from quizgen.exchange.exams.roster import newcomers

    library = console.library()
    with reopening.alone_in(folder):
        key = Key(folder, library)
        console.language(key.exam.lang.code)
        if redraw:
            yield reopening.redrawing(folder, key, library, redraw), []
        else:
            yield reopening.addition(folder, key, library), newcomers(students, list(key.owners.values()))


def _summary(job: Job, sheets: int, students: int, *, has_roster: bool) -> str:
    """What the job did, given how many sheets and students are new."""
    say = partial(job.exam.lang.say, folder=job.folder)
    if job.redraw:
        return say("files.redrew", number=job.redraw)
    if job.exam.versions and (sheets or students):
        return say("files.wrote_versions", versions=job.exam.versions, students=students, added=bool(job.earlier))
    several = sheets + len(job.earlier) > 1
    return say("files.wrote_exam", count=sheets, class_set=job.is_class_set, several=several, named=has_roster)


def _new_exam(
    folder: Path,
    topics: tuple[str, ...],
    seed: int | None,
    format_name: str | None,
    weak: bool,
    missed: bool,
    **rest: Any,
) -> Job:
    from quizgen.exchange.exams.exam_settings import read_exam
    from quizgen.exchange.exams.jobs import Job
    from quizgen.exchange.exams.key_file import key_path
    from quizgen.problems.sheet_draws import seed_or_random

    if missed:
        options.refuse_with("--missed", {"--weak": weak, "--exam": rest["exam_name"], "--questions": rest["questions"]})
        problems, lang = past_errors(topics, rest["lang"])
        rest |= {"lang": lang.code, "title": rest["title"] or lang.say("practice.missed_title")}
        settings = chosen_settings([problems[0]["topic"]], **rest) | {"problem": problems}
    elif weak:
        options.refuse_with("--weak", {"TOPIC, --exam": topics or rest["exam_name"]})
        problems, rest["lang"] = weak_problems(rest["lang"], rest["level"], rest["course"])
        settings = chosen_settings([problem["topic"] for problem in problems], **rest) | {"problem": problems}
    else:
        settings = chosen_settings(topics, **rest)
    if seed is None and key_path(folder).exists():
        raise QuizgenError("files.holds_exam").at(folder)
    return Job(folder, read_exam(settings, console.library()), settings, seed_or_random(seed), format_name or "pdf")


def _unused_folder() -> Path:
    names = (Path("worksheet" if number == 1 else f"worksheet-{number}") for number in count(1))
    return next(path for path in names if not path.exists())
