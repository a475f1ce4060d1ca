"""Finds the words: TOML files of Jinja strings, one file per subject and language."""

from __future__ import annotations

import tomllib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import jinja2

LANGUAGES = ("en", "zh")

_PACKAGE = Path(__file__).parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
BUILT_IN = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"

folders = [BUILT_IN]
"""Where templates are looked for; the first has the last word."""


class Prose(str):
    """Text in which ``$...$`` is maths. Any other string is printed letter for letter."""


class QuizgenError(ValueError):
    """Unusable input. Holds a message key, so that it can be told in either language."""

    def __init__(self, key: str, /, **fields: object) -> None:
        super().__init__(key)
        self.key = key
        self.fields = fields

    def text(self, lang: str) -> str:
        fields = {
            name: field.text(lang) if isinstance(field, QuizgenError) else field for name, field in self.fields.items()
        }
        return say(lang, self.key, **fields)

    def at(self, place: object) -> QuizgenError:
        """The same error, led by the file, line or name it is about."""
        return QuizgenError("input.at", place=place, cause=self)

    def __str__(self) -> str:
        return self.text("en")


def use_templates(folder: Path | None) -> None:
    """Let the files in a folder override the built-in ones of the same name."""
    folders[:] = [folder, BUILT_IN] if folder else [BUILT_IN]
    catalogue.cache_clear()


@cache
def catalogue(subject: str, lang: str, home: Path | None = None) -> dict[str, Any]:
    """The entries of ``SUBJECT.LANG.toml`` by dotted key; ``home`` is an own topic's folder."""
    name = f"{subject}.{lang}.toml"
    paths = [folder / name for folder in folders] + ([home / Path(name).name] if home else [])
    entries: dict[str, Any] = {}
    for path in filter(Path.is_file, reversed(paths)):
        try:
            entries |= _flattened(tomllib.loads(path.read_text(encoding="utf-8-sig")))
        except ValueError as error:
            raise QuizgenError("input.bad_toml", cause=error).at(path) from error
    return entries


def say(lang: str, key: str, /, **fields: object) -> str:
    """The message ``AREA.NAME`` from ``messages/AREA.LANG.toml``."""
    area, _, name = key.partition(".")
    return fill(catalogue(f"messages/{area}", lang)[name], fields)


def fill(source: str, fields: dict[str, Any]) -> str:
    if "{{" not in source and "{%" not in source:
        return source.strip()
    import jinja2

    try:
        return _template(source).render(fields).strip()
    except jinja2.TemplateError as error:
        raise QuizgenError("input.bad_template", name=source[:60], cause=error) from error


@cache
def _template(source: str) -> jinja2.Template:
    import jinja2

    template: jinja2.Template = jinja2.Template(source, undefined=jinja2.StrictUndefined)
    template.globals = dict(template.globals)  # Jinja copies these at each use, which is slow for its ChainMap
    return template


def _flattened(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, entry in table.items():
        flat |= _flattened(entry, f"{prefix}{key}.") if isinstance(entry, dict) else {prefix + key: entry}
    return flat


def unknown(kind: str, name: object, known: list[str]) -> QuizgenError:
    """The error for a name that is not on a list, with the nearest one that is."""
    import difflib

    by_lower = {option.lower(): option for option in known}
    close = difflib.get_close_matches(str(name).lower(), by_lower, n=1)
    nearest = by_lower[close[0]] if close else None
    return QuizgenError("input.unknown", kind=kind, name=str(name)[:60], nearest=nearest, known=known)


@contextmanager
def about(place: object) -> Iterator[None]:
    """Errors raised inside say which file or place they are about."""
    try:
        yield
    except QuizgenError as error:
        raise error.at(place) from None
    except OSError as error:
        raise QuizgenError("files.system", cause=error.strerror or error).at(place) from None


def check_known(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(kind, name, list(known))
