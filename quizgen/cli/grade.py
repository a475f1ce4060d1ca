"""``quizgen grade``."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizgen.cli import console, options
from quizgen.wording import QuizgenError, say

if TYPE_CHECKING:
    from quizgen.exchange.grading import Grading
    from quizgen.marking.scripts import Script

_MOST_SHOWN_IN_FULL = 40


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.argument("sources", type=options.PATH, nargs=-1, metavar="[FILE_OR_FOLDER]...")
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="REPORT_DIR",
    help="Write the gradebook and feedback pages, and DIR/review.xlsx.",
)
@click.option(
    "--repeats",
    type=click.Choice(["last", "first", "best"]),
    default="last",
    show_default=True,
    help="Which of a student's submissions counts.",
)
@click.option(
    "--drop", "drops", multiple=True, metavar="LABEL", help="Drop a part for everyone, now and in later regrades."
)
@click.option("--details", is_flag=True, help="Print every script in full, however many there are.")
@click.option("--record", is_flag=True, help="Count your own sheet towards your practice history.")
@options.as_json
@options.common
def grade(
    folder: Path,
    sources: tuple[Path, ...],
    output: Path | None,
    repeats: str,
    drops: tuple[str, ...],
    details: bool,
    record: bool,
    as_json: bool,
    lang: str | None,
) -> None:
    """Mark answers against the key in DIR.

    Takes text files, tables, workbooks, form downloads, folders and zip files.
    With none named, it marks what is in DIR/answers.

    \b
    Examples:
      quizgen grade week3
      quizgen grade final responses.xlsx late/ -o report
    """
    from quizgen.exchange.files import about, draft_folder
    from quizgen.exchange.grading import Grading, script_json
    from quizgen.exchange.key_file import Key

    key = Key(folder)
    lang = console.language(lang, key.exam.lang)
    grading = Grading(key, folder, lang)
    with options.usage():
        grading.review.drop(drops, key.points)
    grading.collect(sources, repeats)
    count = len(grading.intake.entries)
    marked: list[dict[str, Any]] = []
    takers: list[Callable[[Script], object]] = [lambda script: marked.append(script_json(script, lang))]
    if not as_json:
        takers = [_printer(lang, in_full=details or (not output and count <= _MOST_SHOWN_IN_FULL))]
    if record:
        from quizgen.cli.practice import recorder

        takers.append(recorder(grading))
    with ExitStack() as stack:
        report = None
        if output and count:
            from quizgen.exchange.report_folder import Report

            stack.enter_context(about(output))
            report = Report(output, stack.enter_context(draft_folder(output)), grading)
            takers.append(report.add)
        for script in console.with_progress(
            grading.scripts(), count if as_json or output else 0, say(lang, "class.marking")
        ):
            for take in takers:
                take(script)
        if report:
            report.finish()
    if output or drops:
        grading.review.save()
    _conclude(grading, marked if as_json else None, output if report else None, has_review=bool(output or drops))


def _printer(lang: str, *, in_full: bool) -> Callable[[Script], None]:
    from quizgen.documents import script as layout
    from quizgen.documents.terminal import text_of

    def show(script: Script) -> None:
        if in_full:
            console.show([*layout.script_lines(script, lang, console.width()), ""])
        else:
            console.show(f"{script.sheet.id}  {layout.total(script, lang)}  {text_of(layout.who(script))}")

    return show


def _conclude(grading: Grading, marked: list[dict[str, Any]] | None, report: Path | None, *, has_review: bool) -> None:
    from quizgen.problems.exam import student_json

    lang, missing = grading.lang, grading.intake.missing
    if missing:
        names = [f"{student.name} {student.id}".strip() for student in missing]
        grading.notices.append(QuizgenError("class.missing", names=names[:20], count=len(names)))
    if grading.open_reviews:
        path = grading.review.path if has_review else None
        grading.notices.append(QuizgenError("class.open_reviews", count=grading.open_reviews, path=path))
    errors, notices = ([remark.text(lang) for remark in remarks] for remarks in (grading.errors, grading.notices))
    if marked is not None:
        console.show_json(
            {"sheets": marked, "errors": errors, "notices": notices, "missing": list(map(student_json, missing))}
        )
    for text in (*errors, *notices, *([say(lang, "files.wrote", path=report)] if report else [])):
        console.warn(text)
    click.get_current_context().exit(1 if errors else 0)
