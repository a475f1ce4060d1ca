"""``quizgen check-topic``."""

from __future__ import annotations

from pathlib import Path

import click

from quizgen.cli import console, options
from quizgen.topics import own
from quizgen.wording import QuizgenError


@click.command("check-topic")
@click.argument("target", metavar="TOPIC|FILE.py|DIR", shell_complete=options.complete_topic)
@click.option("--sheets", type=click.IntRange(1, 1000), default=20, show_default=True, help="Draws at each level.")
@options.seed
@options.common
def check_topic(target: str, sheets: int, seed: int | None, lang: str | None) -> None:
    """Check that a topic has the properties that built-in topics have.

    \b
    Example:
      quizgen check-topic examples/topics
    """
    from quizgen import checks

    language, path = console.language(lang), Path(target)
    if path.is_dir() and target not in console.library().names():
        chosen = own.load_folder(path)
    elif path.suffix == ".py":
        if not (topic := own.load_file(path)):
            raise QuizgenError("files.no_topics").at(path)
        chosen = [topic]
    else:
        with options.usage():
            chosen = [console.library().find(target)]
    has_failed = False
    for topic in chosen:
        first_of_each = {
            failure.check: failure for failure in reversed(list(checks.check_topic(topic, language, sheets, seed or 0)))
        }
        has_failed |= bool(first_of_each)
        console.show(language.say("checks.failed" if first_of_each else "checks.passed", topic=topic.name))
        for failure in first_of_each.values():
            console.show([f"- {language.say(f'checks.{failure.check}')}", f"  {failure.detail} ({failure.where})"])
    click.get_current_context().exit(int(has_failed))
