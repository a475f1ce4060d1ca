"""Help and click's own messages in the user's language. The English is in the code, the rest in ``help.LANG.toml``."""

from __future__ import annotations

import copy
import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

import click

from quizgen.cli import console
from quizgen.wording import LANGUAGES, Language, meant

C = TypeVar("C", bound=click.Command)
Words = Mapping[str, str]

_CLICK_MODULES = (
    click.core,
    click.decorators,
    click.exceptions,
    click.formatting,
    click.parser,
    click.termui,
    click.types,
)
_AS_BROKEN = "\b\n"  # click would wrap Chinese as if each character took one column


def words_for(arguments: Sequence[str]) -> Words:
    """``--lang`` is looked for ahead of parsing, since a mistake may come before it."""
    finder = click.Command(None, params=[click.Option(["--lang"])], add_help_option=False)
    found = finder.make_context(None, list(arguments), resilient_parsing=True, ignore_unknown_options=True)
    named = meant(found.params["lang"] or "", LANGUAGES)
    return Language(console.language_code(named if named in LANGUAGES else None)).catalogue("help")


@contextmanager
def click_speaking(words: Words) -> Iterator[None]:
    """Stands in for gettext inside click. gettext itself reads only compiled files, chosen by the environment."""

    def singular(message: str) -> str:
        return words.get(f"click.{message}", message)

    def plural(one: str, many: str, count: int) -> str:
        return words.get(f"click.{one}", one if count == 1 else many)

    stand_ins = {"_": singular, "ngettext": plural}
    originals = [(space, name, space[name]) for space in map(vars, _CLICK_MODULES) for name in stand_ins.keys() & space]
    for space, name, _ in originals:
        space[name] = stand_ins[name]
    try:
        yield
    finally:
        for space, name, original in originals:
            space[name] = original


def translated(command: C, words: Words) -> C:
    """A copy of a command and its subcommands. What has no translation stays in English."""
    command = copy.copy(command)
    command.params = [_parameter(parameter, str(command.name), words) for parameter in command.params]
    command.options_metavar = _placeholder(command.options_metavar or "", words)
    if description := words.get(f"commands.{command.name}"):
        examples = re.findall(r"(?m)^  quizgen .*", inspect.cleandoc(command.help or ""))
        paragraphs = [*description.split("\n\n"), "\n".join([words["examples"], *examples])]
        command.short_help, command.help = paragraphs[0], "\n\n".join(_AS_BROKEN + text for text in paragraphs)
    if isinstance(command, click.Group):
        command.subcommand_metavar = _placeholder(command.subcommand_metavar, words)
        command.commands = {name: translated(each, words) for name, each in command.commands.items()}
    return command


def _parameter(parameter: click.Parameter, command: str, words: Words) -> click.Parameter:
    parameter, name = copy.copy(parameter), parameter.opts[-1]
    if not isinstance(parameter, click.Option):  # an option's placeholder in wide characters would upset the columns
        parameter.metavar = parameter.metavar and _placeholder(parameter.metavar, words)
    elif text := words.get(f"options.{command}.{name}") or words.get(f"options.{name}"):
        parameter.help = _AS_BROKEN + text
    return parameter


def _placeholder(metavar: str, words: Words) -> str:
    return re.sub("[A-Z_]+", lambda word: words.get(f"placeholders.{word[0]}", word[0]), metavar)
