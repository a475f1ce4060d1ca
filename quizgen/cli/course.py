"""Commands about what there is to study: topics, questions, lessons and formulas."""

from __future__ import annotations

from pathlib import Path

import click

from quizgen.cli import console, options
from quizgen.cli.learner import remembered_language
from quizgen.topics.concepts.selection import Selection
from quizgen.topics.library import by_unit
from quizgen.wording import check_known


@click.command()
@options.course
@options.as_json
@options.common
def topics(course: str | None, as_json: bool, lang: str | None) -> None:
    """List the topics by unit, and the courses.

    \b
    Examples:
      quizgen topics --lang zh
      quizgen topics --course data-mining
    """
    language, library = console.language(lang), options.use_course(course)
    chosen = library.chosen_course
    units = by_unit(chosen.topics if chosen else library.names())
    rows = [
        {"topic": name, "title": library.title(name, language), "unit": unit}
        for unit, names in units.items()
        for name in names
    ]
    if as_json:
        console.show_json(rows)
        return
    if chosen:
        console.show([console.harmless(f"{chosen.title(language)} ({chosen.name})"), ""])
    width = max(len(row["topic"]) for row in rows)
    for unit in units:
        lines = [f"  {row['topic']:<{width}}  {row['title']}" for row in rows if row["unit"] == unit]
        console.show([click.style(language.say(f"courses.units.{unit}"), bold=True), *lines, ""])
    console.show(language.say("courses.others") + " ".join(["", *library.course_files()]))
    if chosen:
        console.show(language.say("courses.all_topics"))


@click.command()
@click.argument("subjects", nargs=-1, metavar="[SUBJECT]...")
@click.option("--kind", metavar="KIND", help="Such as single, multiple, true-false or written. Default: the choices.")
@options.course
@options.as_json
@options.common
def questions(subjects: tuple[str, ...], kind: str | None, course: str | None, as_json: bool, lang: str | None) -> None:
    """List the concept questions, with their ids and answers.

    \b
    Examples:
      quizgen questions overfitting
      quizgen questions --course data-mining --kind true-false
    """
    from quizgen.documents.formats.terminal import document_lines
    from quizgen.documents.pages.question_list import question_list, questions_json
    from quizgen.topics.concepts.pools import whole_bank
    from quizgen.topics.concepts.questions import KINDS

    language, library = console.language(lang), options.use_course(course)
    with options.usage():
        check_known("value", [kind] if kind else [], KINDS)
        wanted = library.find_subjects(subjects)
    wanted = wanted or (library.chosen_course.subjects if library.chosen_course else tuple(library.subjects()))
    found = [
        question
        for subject in wanted
        for question in filter(
            Selection((subject,), kind or "").allows, whole_bank(language, with_cards=kind == "written")
        )
    ]
    if as_json:
        console.show_json(questions_json(found, language))
    elif found:
        console.show(document_lines(question_list(found, library, language), console.width()))
    else:
        console.warn(language.say("courses.none_listed"))


@click.command()
@click.argument("names", nargs=-1, metavar="[TOPIC]...", shell_complete=options.complete_topic)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Write a .pdf, .html, .md or .tex file.")
@options.paper
@options.course
@options.common
def formulas(
    names: tuple[str, ...], output: Path | None, paper: str | None, course: str | None, lang: str | None
) -> None:
    """Print a revision sheet of formulas, conventions and derivations.

    \b
    Example:
      quizgen formulas ridge lasso -o formulas.pdf
    """
    from quizgen.cli.output import deliver
    from quizgen.documents.pages.formulas import formula_sheet

    library = options.use_course(course)
    with options.usage():
        chosen = [library.find(name) for name in names or library.course.topics]
    deliver(formula_sheet(chosen, console.language(lang), paper or "a4"), output)


@click.command()
@click.argument("name", metavar="TOPIC_OR_SUBJECT", shell_complete=options.complete_topic)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Write a .pdf, .html, .md or .tex file.")
@options.common
def learn(name: str, output: Path | None, lang: str | None) -> None:
    """Read a short lesson, with a worked example and the usual traps.

    \b
    Examples:
      quizgen learn ridge
      quizgen learn overfitting
      quizgen learn k-means -o k-means.pdf
    """
    from quizgen.cli.output import deliver
    from quizgen.documents.pages.lessons import lesson_named

    language = remembered_language(lang)
    library = options.use_course(None)
    with options.usage():
        lesson = lesson_named(name, library, language)
    deliver(lesson, output)
