"""Commands about topics: list them, print their formulas, check one."""

from __future__ import annotations

from pathlib import Path

import click

from quizgen.cli import console, options
from quizgen.topics import own
from quizgen.wording import QuizgenError


@click.command()
@options.as_json
@options.common
def topics(as_json: bool, lang: str | None) -> None:
    """List the topics, in course order.

    \b
    Example:
      quizgen topics --lang zh
    """
    language = console.language(lang)
    titles = {name: console.library().title(name, language) for name in console.library().names()}
    if as_json:
        console.show_json([{"topic": name, "title": title} for name, title in titles.items()])
    else:
        console.show(f"{name:<{max(map(len, titles))}}  {title}" for name, title in titles.items())


@click.command()
@click.argument("names", nargs=-1, metavar="[TOPIC]...", shell_complete=options.complete_topic)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Write a .pdf, .html, .md or .tex file.")
@options.paper
@options.common
def formulas(names: tuple[str, ...], output: Path | None, paper: str | None, lang: str | None) -> None:
    """Print a revision sheet of formulas, conventions and derivations.

    \b
    Example:
      quizgen formulas ridge lasso -o formulas.pdf
    """
    from quizgen.cli.output import deliver
    from quizgen.documents.pages.formulas import formula_sheet

    with options.usage():
        chosen = [console.library().find(name) for name in names or console.library().names()]
    deliver(formula_sheet(chosen, console.language(lang), paper or "a4"), output)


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
