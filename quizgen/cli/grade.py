"""``quizgen grade``."""

from __future__ import annotations

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli import console, options
from quizgen.cli.learner import recorder
from quizgen.wording import Language, about

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from quizgen.classroom.grades import Grade
    from quizgen.classroom.scripts import Script
    from quizgen.exchange.hand_ins.folder_grading import FolderGrading
    from quizgen.exchange.reports.report_folder import Report
    from quizgen.problems.exam import Exam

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
    "--marks",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="Your own table of marks given by hand. Repeatable.",
)
@click.option(
    "--repeats",
    type=click.Choice(["last", "first", "best"]),
    help="Which of a student's submissions counts. Default: last, or as in the report so far.",
)
@click.option(
    "--drop",
    "drops",
    multiple=True,
    metavar="LABEL|ID",
    help="Drop a part, a problem or a concept question, now and in later regrades.",
)
@click.option(
    "--follow-through",
    metavar="SHARE",
    help="The share of the marks that follow-through earns, from 0 to 1, now and in later regrades.",
)
@click.option("--details", is_flag=True, help="Print every script in full, however many there are.")
@click.option("--record", is_flag=True, help="Count your own sheet towards your practice history.")
@options.as_json
@options.common
def grade(
    folder: Path,
    sources: tuple[Path, ...],
    output: Path | None,
    marks: tuple[Path, ...],
    repeats: str | None,
    drops: tuple[str, ...],
    follow_through: str | None,
    details: bool,
    record: bool,
    as_json: bool,
    lang: str | None,
) -> None:
    """Mark answers against the key in DIR.

    Takes text and Word files, tables, form downloads, folders and zip files.
    With none named, it marks what is in DIR/answers. Late work marked into
    the same report joins what is already there.

    \b
    Examples:
      quizgen grade week3
      quizgen grade final responses.xlsx late/ -o report
    """
    from quizgen.classroom.late_work import MarkedWork
    from quizgen.exchange.exams.key_file import Key
    from quizgen.exchange.hand_ins.folder_grading import FolderGrading
    from quizgen.exchange.plain.files import draft_folder, locked
    from quizgen.exchange.reports.report_folder import Report, earlier_work

    key = Key(folder, console.library())
    language = console.language(lang, key.exam.lang.code)
    with ExitStack() as stack:
        if output:  # or two late files marked at once would each leave the other out
            stack.enter_context(locked(key.path.with_name("report")))
        grading = FolderGrading(key, folder, language)
        with options.usage():
            grading.review.drop(drops, key.points, key.questions)
            if follow_through is not None:
                grading.review.set_follow_through(follow_through)
        grading.collect(sources, repeats, earlier_work(output, key) if output else MarkedWork(), marks)
        count = len(grading.intake.entries)
        in_full = details or (not output and count <= _MOST_SHOWN_IN_FULL)
        record_script = recorder(grading) if record else None
        report = None
        if output and count:
            stack.enter_context(about(output))
            report = Report(output, stack.enter_context(draft_folder(output)), grading)

        show = partial(_shown, exam=key.exam, lang=language, width=console.width(), in_full=in_full)
        grades, texts = _mark_all(grading, report, None if as_json else show, record_script)
    has_review = bool(output or drops) or follow_through is not None
    if has_review:
        grading.review.save()
    _conclude(grading, has_review=has_review)
    if as_json:
        console.show_json(_json_of(grading, grades))
    elif texts:
        console.show(texts)
    for remark in (*grading.errors, *grading.notices):
        console.warn(remark)
    if report:
        console.warn(language.say("class.wrote_report", path=output))
    click.get_current_context().exit(1 if grading.errors else 0)


def _mark_all(
    grading: FolderGrading,
    report: Report | None,
    show: Callable[[Script], str] | None,
    record: Callable[[Script], None] | None,
) -> tuple[list[Grade], list[str]]:
    """Each student's grade and its text for the terminal. Any report is complete afterwards."""

    def present(script: Script) -> tuple[str, bytes]:
        if record:
            record(script)
        return show(script) if show else "", report.page(script) if report else b""

    grades, texts = [], []
    count, label = len(grading.intake.entries), grading.lang.say("class.marking")
    for grade, (text, page) in console.with_progress(grading.results(present), count, label):
        grades.append(grade)
        texts.append(text)
        if report:
            report.add_page(grade.entry, page)
    if report:
        report.finish(grades)
    return grades, texts


def _json_of(grading: FolderGrading, grades: Sequence[Grade]) -> dict[str, object]:
    from quizgen.problems.exam import student_json

    return {
        "sheets": [grade.to_json() for grade in grades],
        "errors": grading.errors,
        "notices": grading.notices,
        "missing": list(map(student_json, grading.intake.missing)),
    }


def _shown(script: Script, exam: Exam, lang: Language, width: int, *, in_full: bool) -> str:
    from quizgen.documents.formats.terminal import text_of
    from quizgen.documents.pages.script import script_lines, total

    if in_full:
        return "\n".join([*script_lines(script, exam, lang, width), ""])
    return f"{script.sheet.id}  {total(script, lang)}  {text_of(script.entry.who)}"


def _conclude(grading: FolderGrading, *, has_review: bool) -> None:
    if names := list(map(str, grading.intake.missing)):
        grading.notices.append(grading.lang.say("class.missing", names=names[:20], count=len(names)))
    if count := grading.papers_to_read:
        grading.notices.append(grading.lang.say("scan.open_readings", count=count, folder=grading.folder))
    if grading.open_reviews:
        path = grading.review.path if has_review else None
        grading.notices.append(grading.lang.say("class.open_reviews", count=grading.open_reviews, path=path))
