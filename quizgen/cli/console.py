"""Talking to the terminal: language, colour, width, JSON and progress."""

from __future__ import annotations

import json
import locale
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from quizgen.topics.library import Library
from quizgen.wording import Language

T = TypeVar("T")

_LANGUAGE, _LIBRARY = "quizgen.lang", "quizgen.library"
_LONG_RUN = 20  # items
# Every control character but a tab, a new line, and the bold, underline and colours that quizgen itself prints.
_STEERING = re.compile(r"(?!\x1b\[(?:[014]|3[1-6])m)[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def library() -> Library:
    """The topics and templates that this command was given so far."""
    found: Library = click.get_current_context().meta.setdefault(_LIBRARY, Library())
    return found


def use_library(chosen: Library) -> None:
    click.get_current_context().meta[_LIBRARY] = chosen


def language(*preferred: str | None) -> Language:
    """The first that is set: the ones passed, QUIZGEN_LANG, the system's. Errors then come in it too."""
    code = click.get_current_context().meta[_LANGUAGE] = language_code(*preferred)
    return library().language(code)


def language_code(*preferred: str | None) -> str:
    variables = (os.environ.get(name) for name in ("QUIZGEN_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Without a second argument setlocale only reads the name. getlocale raises for one such as en_150.
    chosen = next(filter(None, (*preferred, *variables)), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if chosen.lower().startswith(("zh", "chinese")) else "en"


def current_language() -> Language:
    return language(click.get_current_context().meta.get(_LANGUAGE))


def width() -> int:
    return max(min(shutil.get_terminal_size().columns, 100), 40) - 1


def show(lines: Iterable[str] | str, *, err: bool = False) -> None:
    text = _STEERING.sub(" ", lines if isinstance(lines, str) else "\n".join(lines))
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def warn(text: str) -> None:
    """To standard error. The text may quote a file, so it is stripped of anything that steers a terminal."""
    show(harmless(text), err=True)


def confirms(question: str) -> bool:
    """Only a person at a terminal can say yes; piped input never does."""
    return is_interactive() and click.confirm(harmless(question), default=False, err=True)


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def harmless(text: str) -> str:
    return "".join(sign if sign.isprintable() else " " for sign in text)


def show_json(content: object) -> None:
    show(json.dumps(content, indent=1 if sys.stdout.isatty() else None, ensure_ascii=not sys.stdout.isatty()))


def with_progress(items: Iterable[T], total: int, label: str, long_run: int = _LONG_RUN) -> Iterator[T]:
    with click.progressbar(
        items, total, label, file=sys.stderr, hidden=total < long_run or not sys.stderr.isatty()
    ) as bar:
        yield from bar
