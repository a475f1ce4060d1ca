"""``quizgen worksheet``."""

from __future__ import annotations

import json
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizgen.cli import console, options
from quizgen.cli.chosen_exam import chosen_settings
from quizgen.cli.learner import past_errors, weak_problems
from quizgen.wording import QuizgenError

if TYPE_CHECKING:
    from collections.abc import Iterable

    from quizgen.exchange.exams.exam_folder import Job
    from quizgen.exchange.exams.key_file import Key
    from quizgen.problems.exam import Sheet, Student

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

    with options.usage():
        if sheets and roster:
            raise QuizgenError("files.either", first="--sheets", second="--roster")
        is_redefined = any(value not in (None, False, ()) for name, value in exam_options.items() if name != "lang")
        if add and (is_redefined or not output or not (sheets or roster or spare)):
            raise QuizgenError("files.how_to_add")
        if redraw and (is_redefined or not output or add or sheets or roster or spare):
            raise QuizgenError("files.how_to_redraw")
    students: list[Student] = []
    understood: list[QuizgenError] = []
    if roster:
        from quizgen.exchange.exams.roster import read_roster

        students = read_roster(roster, understood)
    with _alone_in(output) if (add or redraw) and output else nullcontext():
        earlier: Iterable[Sheet] = ()
        if add and output:
            job, earlier, students = _addition(output, students)
        elif redraw and output:
            job, earlier = _revision(output, redraw)
        else:
            job = _new_exam(output or _unused_folder(), **exam_options)
        job.is_class_set |= class_set or bool(roster or job.exam.versions)
        if job.exam.versions and (sheets or spare):
            with options.usage():
                raise QuizgenError("files.versions_are_shared")
        unnamed = (sheets or 0 if roster or add else sheets or 1) + (spare or 0)
        lang = job.exam.lang
        for remark in understood:
            console.warn(remark.text(lang))
        drawn, number = _sheets(job, [*students, *[None] * unnamed], earlier, redraw)
        has_news = number or students
        records = write_exam(job, console.with_progress(drawn, number, lang.say("files.printing"))) if has_news else []
    for notice in job.notices:
        console.warn(notice)
    if as_json:
        console.show_json({"folder": str(job.folder), "sheets": [json.loads(record) for record in records]})
    elif redraw:
        console.show(lang.say("files.redrew", number=redraw, folder=job.folder))
    elif job.exam.versions and has_news:
        facts: dict[str, object] = {"versions": job.exam.versions, "students": len(students), "added": add}
        console.show(lang.say("files.wrote_versions", folder=job.folder, **facts))
    else:
        facts = {"class_set": job.is_class_set, "several": len(records) + len(job.earlier) > 1, "named": bool(roster)}
        console.show(lang.say("files.wrote_exam", folder=job.folder, count=len(records), **facts))
    if job.exam.answer_sheet and has_news and not as_json:
        console.show(lang.say("scan.wrote", folder=job.folder, print_file=job.print_file))


def _sheets(
    job: Job, takers: list[Student | None], earlier: Iterable[Sheet], redraw: int | None
) -> tuple[Iterable[Sheet], int]:
    """The sheets to print, and how many they are. Those who share versions join the job's roster instead."""
    from quizgen.problems.sheet_draws import draw_sheets, redrawn

    if redraw:
        old = list(earlier)
        return redrawn(job.exam, job.seed, redraw, old), len(old)
    if not job.exam.versions:
        return draw_sheets(job.exam, job.seed, takers, earlier), len(takers)
    job.roster = [*job.roster, *filter(None, takers)]
    if job.earlier:  # the papers stay as they are, but a newcomer may need an answer sheet for one
        return earlier, 0
    names = job.exam.versions
    drawn = draw_sheets(job.exam, job.seed, [None] * len(names))
    return (replace(sheet, id=name) for sheet, name in zip(drawn, names, strict=True)), len(names)


def _new_exam(
    folder: Path,
    topics: tuple[str, ...],
    seed: int | None,
    format_name: str | None,
    weak: bool,
    missed: bool,
    **rest: Any,
) -> Job:
    from quizgen.exchange.exams.exam_folder import Job
    from quizgen.exchange.exams.exam_settings import read_exam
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


def _alone_in(folder: Path) -> AbstractContextManager[None]:
    """Two additions at once would each write the key without the other's sheets."""
    from quizgen.exchange.exams.key_file import key_path
    from quizgen.exchange.plain.files import locked

    return locked(key_path(folder)) if key_path(folder).exists() else nullcontext()


def _reopened(folder: Path) -> tuple[Job, Key]:
    from quizgen.exchange.exams.exam_folder import Job, has_class_set
    from quizgen.exchange.exams.key_file import Key

    key = Key(folder, console.library())
    console.language(key.exam.lang.code)
    if key.has_own_templates and not console.library().has_own_templates:
        raise QuizgenError("files.templates_again").at(folder)
    job = Job(folder, key.exam, key.settings, key.seed, key.format, bool(key.owners) or has_class_set(folder))
    if key.exam.versions:
        job.roster, job.seated = list(key.owners.values()), len(key.owners)
    return job, key


def _addition(folder: Path, students: list[Student]) -> tuple[Job, Iterable[Sheet], list[Student]]:
    from quizgen.exchange.exams.roster import newcomers

    job, key = _reopened(folder)
    job.earlier = [json.dumps(record, ensure_ascii=False) for record in key.records.values()]
    return job, key.sheets(), newcomers(students, list(key.owners.values()))


def _revision(folder: Path, number: int) -> tuple[Job, Iterable[Sheet]]:
    from quizgen.exchange.hand_ins.traces import first_answers

    job, key = _reopened(folder)
    if number > len(key.exam.requests):
        raise QuizgenError("input.outside", number=number, low=1, high=len(key.exam.requests), whole=True).at(
            "--redraw"
        )
    if path := first_answers(folder, key):
        raise QuizgenError("files.already_sat", number=number).at(path)
    job.is_redraw = True
    return job, key.sheets()


def _unused_folder() -> Path:
    names = (Path("worksheet" if number == 1 else f"worksheet-{number}") for number in count(1))
    return next(path for path in names if not path.exists())
