"""Options and arguments that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from quizgen.cli import console
from quizgen.topics import own
from quizgen.topics.library import Library
from quizgen.wording import LANGUAGES, Language, QuizgenError

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)
FORMATS = ("pdf", "html", "md", "tex")


class WrongUsage(click.ClickException):
    exit_code = 2


@contextmanager
def usage() -> Iterator[None]:
    """An error inside is the command line's fault, not a file's."""
    try:
        yield
    except QuizgenError as error:
        raise WrongUsage(error.text(console.current_language())) from None


def complete_topic(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in Library().names() if name.startswith(typed)]


def _use_language(context: click.Context, parameter: click.Parameter, lang: str | None) -> str | None:
    console.language(lang)
    return lang


def _load_topics(context: click.Context, parameter: click.Parameter, folders: Sequence[Path]) -> None:
    for folder in () if context.resilient_parsing else folders:
        console.use_library(console.library().with_topics(own.load_folder(folder)))
        _named_folders().add(("topics", folder.resolve()))


def _use_templates(context: click.Context, parameter: click.Parameter, folder: Path | None) -> None:
    if folder and not context.resilient_parsing:
        console.use_library(console.library().with_templates(folder))
        _named_folders().add(("templates", folder.resolve()))


def _named_folders() -> set[tuple[str, Path]]:
    named: set[tuple[str, Path]] = click.get_current_context().meta.setdefault("quizgen.named_folders", set())
    return named


def _agrees(key: str, path: Path) -> bool:
    """Whether an exam file may use a path: the user named it too, or says so now."""
    if (key, path) in _named_folders():
        return True
    if key != "topics" and any(("templates", folder) in _named_folders() for folder in path.parents):
        return True  # such as the logo of a ready exam
    lang = Language(console.current_language().code)  # built in, so that no template can reword the question
    return console.confirms(
        lang.say("files.run_topics" if key == "topics" else "files.read_outside", name=key, path=path)
    )


def common(command: F) -> F:
    """--lang, --topics and --templates."""
    for option in (
        click.option(
            "--templates",
            type=PATH,
            metavar="DIR",
            envvar="QUIZGEN_TEMPLATES",
            callback=_use_templates,
            expose_value=False,
            help="A folder of templates that override the built-in ones.",
        ),
        click.option(
            "--topics",
            "topic_folders",
            type=PATH,
            metavar="DIR",
            multiple=True,
            envvar="QUIZGEN_TOPICS",
            callback=_load_topics,
            expose_value=False,
            help="A folder of your own topics. Its Python files are run.",
        ),
        click.option("--lang", type=click.Choice(LANGUAGES), callback=_use_language, is_eager=True, help="Language."),
    ):
        command = option(command)
    return command


topics = click.argument("topics", nargs=-1, metavar="[TOPIC[:COUNT]]...", shell_complete=complete_topic)
exam = click.option("--exam", "exam_name", metavar="FILE|NAME", help="An exam file, or a ready exam such as final.")
questions = click.option(
    "--questions", type=PATH, metavar="FILE", help="Your own concept questions, instead of the built-in ones."
)
seed = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="Makes the draw repeatable. Default: unguessable."
)
level = click.option("--level", type=click.Choice(["easy", "normal", "hard"]), help="Default: normal.")
steps = click.option(
    "--steps", type=click.Choice(["all", "final"]), help="Ask for every step, or only for results. Default: all."
)
paper = click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="Default: a4.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def exam_settings(
    topics: Sequence[str],
    exam_name: str | None,
    questions: Path | None = None,
    usual_lang: str | None = None,
    **overrides: Any,
) -> dict[str, Any]:
    """An exam from a file, from topics, from both, or from neither; options override the file."""
    from quizgen.exchange.exams import exam_file

    if not topics and not exam_name:
        topics, exam_name = (["concepts"], None) if questions else ((), "mixed")
    settings: dict[str, Any] = {"problem": []}
    if exam_name:
        settings, library = exam_file.load_exam_file(exam_name, console.library(), _agrees)
        console.use_library(library)
    settings |= {name: value for name, value in overrides.items() if value is not None}
    settings["lang"] = console.language(settings.get("lang"), usual_lang).code
    with usage():
        settings["problem"] = settings.get("problem", []) + exam_file.problems_named(topics, console.library())
    own_questions = exam_file.load_questions(questions) if questions else None
    for problem in (problem for problem in exam_file.problem_tables(settings) if "text" not in problem):
        problem["topic"] = console.library().find(problem["topic"]).name
        if own_questions and problem["topic"] == "concepts":
            problem.setdefault("questions", own_questions)
    return settings


def format_of(path: Path) -> str:
    name = {"htm": "html", "markdown": "md"}.get(suffix := path.suffix.lower()[1:], suffix)
    if name not in FORMATS:
        with usage():
            raise QuizgenError("files.suffix", suffixes=FORMATS).at(path)
    return name
