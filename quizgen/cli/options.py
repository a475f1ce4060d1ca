"""Options and arguments that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any, TypeVar

import click

from quizgen.cli import console
from quizgen.practice.home import remembered_course
from quizgen.topics import own
from quizgen.topics.courses import is_course_file
from quizgen.topics.library import Library
from quizgen.wording import LANGUAGES, QuizgenError, meant

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)
NO_COURSE = "none"
FORMATS = ("pdf", "html", "md", "tex")


class WrongUsage(click.ClickException):
    exit_code = 2

    def __init__(self, error: QuizgenError) -> None:
        super().__init__(QuizgenError("input.wrong_usage", cause=error).text(console.current_language()))

    def show(self, file: IO[Any] | None = None) -> None:
        console.warn(self.message)


class Choice(click.Choice[str]):
    """Also takes a choice's name in the other language."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(meant(value, self.choices), param, ctx)


@contextmanager
def usage() -> Iterator[None]:
    """An error inside is the command line's fault, not a file's."""
    try:
        yield
    except QuizgenError as error:
        raise WrongUsage(error) from None


def refuse_with(option: str, others: dict[str, object]) -> None:
    """``others`` has the values of the options that cannot go with this one."""
    if clash := next((name for name, value in others.items() if value), None):
        raise WrongUsage(QuizgenError("files.either", first=option, second=clash))


def complete_topic(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in Library().names() if name.startswith(typed)]


def _complete_course(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in Library().course_files() if name.startswith(typed)]


def _use_language(context: click.Context, parameter: click.Parameter, lang: str | None) -> str | None:
    console.language(lang)
    return lang


def _load_topics(context: click.Context, parameter: click.Parameter, folders: Sequence[Path]) -> None:
    for folder in () if context.resilient_parsing else folders:
        console.use_library(console.library().with_topics(own.load_folder(folder)))
        named_folders().add(("topics", folder.resolve()))


def _use_templates(context: click.Context, parameter: click.Parameter, folder: Path | None) -> None:
    if folder and not context.resilient_parsing:
        console.use_library(console.library().with_templates(folder))
        named_folders().add(("templates", folder.resolve()))


def named_folders() -> set[tuple[str, Path]]:
    named: set[tuple[str, Path]] = click.get_current_context().meta.setdefault("quizgen.named_folders", set())
    return named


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
        click.option("--lang", type=Choice(LANGUAGES), callback=_use_language, is_eager=True, help="Language."),
    ):
        command = option(command)
    return command


topics = click.argument("topics", nargs=-1, metavar="[TOPIC[:COUNT]]...", shell_complete=complete_topic)
exam = click.option("--exam", "exam_name", metavar="FILE|NAME", help="An exam file, or a ready exam such as final.")
questions = click.option(
    "--questions", type=PATH, metavar="FILE", help="Your own concept questions, instead of the built-in ones."
)
course = click.option(
    "--course",
    metavar="NAME|FILE",
    shell_complete=_complete_course,
    help="Keep to a course, such as machine-learning. The quiz remembers it, and none sets it aside.",
)
seed = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="Makes the draw repeatable. Default: unguessable."
)
level = click.option("--level", type=Choice(["easy", "normal", "hard"]), help="Default: normal.")
steps = click.option(
    "--steps", type=Choice(["all", "final"]), help="Ask for every step, or only for results. Default: all."
)
paper = click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="Default: a4.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def use_course(name: str | None) -> Library:
    """The library with the course that was named, or else with the remembered one."""
    library = console.library()
    if name is None:
        try:
            library = library.with_course(remembered_course())
        except QuizgenError as error:  # its file has moved, which must not stop every command
            lang = console.current_language()
            console.warn(lang.say("courses.gone", cause=error.text(lang)))
    elif name.lower() != NO_COURSE:
        with nullcontext() if is_course_file(name) else usage():
            library = library.with_course(name)
    console.use_library(library)
    return library


def format_of(path: Path) -> str:
    name = {"htm": "html", "markdown": "md"}.get(suffix := path.suffix.lower()[1:], suffix)
    if name not in FORMATS:
        raise WrongUsage(QuizgenError("files.suffix", suffixes=FORMATS).at(path))
    return name
