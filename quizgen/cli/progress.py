"""``quizgen progress``."""

from __future__ import annotations

import click

from quizgen.cli import console, options
from quizgen.cli.learner import learner_language, open_history, progress_in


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

    history = open_history()
    language, report = learner_language(history, lang), progress_in(history, course)
    if as_json:
        console.show_json(report.to_json(language))
    else:
        console.show(document_lines(report.document(language), console.width()))
