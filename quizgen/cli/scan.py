"""``quizgen scan``."""

from __future__ import annotations

from pathlib import Path

import click

from quizgen.cli import console, options
from quizgen.wording import QuizgenError


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.argument("sources", type=options.PATH, nargs=-1, required=True, metavar="FILE_OR_FOLDER...")
@options.as_json
@options.common
def scan(folder: Path, sources: tuple[Path, ...], as_json: bool, lang: str | None) -> None:
    """Read scanned answer sheets into the exam in DIR.

    Takes PDF, JPEG, PNG and TIFF files, with the pages in any order and any
    way up. Run it again to add more pages. It needs the extra quizgen[scan].

    \b
    Examples:
      quizgen scan final copier.pdf
      quizgen scan final photos/
    """
    from quizgen.exchange.exams.key_file import Key
    from quizgen.exchange.scans.pile import Pile
    from quizgen.exchange.scans.summary import Summary
    from quizgen.scanning import missing_library

    if library := missing_library():
        raise QuizgenError("scan.not_installed", library=library)
    from quizgen.exchange.scans.reading_in import ReadingIn

    key = Key(folder, console.library())
    language = console.language(lang, key.exam.lang.code)
    if not key.exam.answer_sheet:
        raise QuizgenError("scan.no_answer_sheets").at(folder)
    reading = ReadingIn(key, folder, sources)
    total, label = sum(reading.counts.values()), language.say("scan.reading")
    arrivals = list(console.with_progress(reading.arrivals(), total, label, long_run=2))
    summary = Summary(Pile(key, folder), arrivals, reading.errors, language)
    if as_json:
        console.show_json(summary.to_json())
    for remark in (*summary.errors, *summary.notices):
        console.warn(remark)
    if not as_json:
        console.show(summary.conclusion(folder))
    click.get_current_context().exit(1 if summary.errors else 0)
