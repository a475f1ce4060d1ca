"""Finds the words: TOML files of Jinja strings, one file per subject and language."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    import jinja2

F = TypeVar("F", bound=Callable[..., Any])

LANGUAGES = ("en", "zh")

_NO_ESCAPES = dict.fromkeys([*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0)], " ")
_PLAIN = (str, int, bool, type(None))
_PACKAGE = Path(__file__).parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
BUILT_IN = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


class Prose(str):
    """Text in which ``$...$`` is maths. Any other string is printed letter for letter."""


class _Trusted(str):
    """Wording that came with code, quizgen's or an own topic's. Any other is filled in inside the sandbox."""


class _Template(NamedTuple):
    compiled: jinja2.Template
    names: frozenset[str]  # of the fields that it may use


@dataclass(frozen=True)
class Language:
    """A language, and where its wording and layouts are looked for. The first folder has the last word."""

    code: str = "en"
    folders: tuple[Path, ...] = (BUILT_IN,)

    def say(self, key: str, /, **fields: object) -> str:
        """The message ``AREA.NAME`` from ``messages/AREA.LANG.toml``."""
        area, _, name = key.partition(".")
        return self.fill(self.catalogue(f"messages/{area}")[name], fields)

    def catalogue(self, subject: str, home: Path | None = None) -> dict[str, Any]:
        """The entries of ``SUBJECT.LANG.toml`` by dotted key. An own topic's ``home`` replaces the built-in folder."""
        return _catalogue(f"{subject}.{self.code}.toml", self.folders, home)

    def fill(self, source: str, fields: dict[str, Any]) -> str:
        """Some wording with its fields filled in. It may be a stranger's, so it loses what could steer a terminal."""
        if not _has_fields(source):
            return _plainly_filled(source)
        # Most wording comes out the same on every sheet, since the fields that it uses are a few words and counts.
        used = {name: fields[name] for name in _template(source).names if name in fields}
        return _plainly_filled(source, **used) if all(map(_is_plain, used.values())) else _filled(source, used)

    def every(self) -> list[Language]:
        """Each language, with the same folders."""
        return [Language(code, self.folders) for code in LANGUAGES]


ENGLISH = Language()


class QuizgenError(ValueError):
    """Unusable input. Holds a message key, so that it can be told in either language."""

    def __init__(self, key: str, /, **fields: object) -> None:
        super().__init__(key)
        self.key = key
        self.fields = fields

    def text(self, lang: Language | str) -> str:
        """The message in a language, or in the one with this code."""
        lang = Language(lang) if isinstance(lang, str) else lang
        try:
            return self._told(lang)
        except QuizgenError:  # the user's wording of this very error is broken
            return self._told(Language(lang.code))

    def _told(self, lang: Language) -> str:
        fields = {
            name: field.text(lang) if isinstance(field, QuizgenError) else field for name, field in self.fields.items()
        }
        return lang.say(self.key, **fields)

    def at(self, place: object) -> QuizgenError:
        """The same error, led by the file, line or name it is about."""
        return QuizgenError("input.at", place=place, cause=self)

    def __str__(self) -> str:
        return self.text(ENGLISH)


def toml_in(path: Path, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """For wording, banks and courses, which are always UTF-8."""
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"), parse_float=parse_float)
    except (ValueError, RecursionError) as error:
        raise QuizgenError("input.bad_toml", cause=error) from None


@cache
def _catalogue(name: str, folders: tuple[Path, ...], home: Path | None) -> dict[str, Any]:
    paths = [folder / name for folder in folders]
    if home:
        paths[-1] = home / Path(name).name
    entries: dict[str, Any] = {}
    for path in filter(Path.is_file, reversed(paths)):
        with about(path):
            found = _flattened(toml_in(path))
        if path == paths[-1]:
            found |= {key: _Trusted(text) for key, text in found.items() if isinstance(text, str) and "{" in text}
        entries |= found
    return entries


def _has_fields(source: str) -> bool:
    return "{{" in source or "{%" in source


def _is_plain(field: object) -> bool:
    return type(field) in _PLAIN or (type(field) is tuple and all(type(entry) in (str, int) for entry in field))


@lru_cache(maxsize=4096, typed=True)
def _plainly_filled(source: str, /, **fields: object) -> str:
    return _filled(source, fields)


def _filled(source: str, fields: dict[str, Any]) -> str:
    if _has_fields(source):
        with _blaming(source):
            source = _template(source).compiled.render(fields)
    return source.strip().translate(_NO_ESCAPES)


@lru_cache(maxsize=None, typed=True)
def _template(source: str) -> _Template:
    import jinja2

    from quizgen.sandbox import Sandbox

    environment = _environment(jinja2.Environment if isinstance(source, _Trusted) else Sandbox)
    with _blaming(source):
        tree = environment.parse(source)
        names = frozenset(node.name for node in tree.find_all(jinja2.nodes.Name))
        template = environment.from_string(tree)
    template.globals = dict(template.globals)  # Jinja copies these at each use, which is slow for its ChainMap
    return _Template(template, names)


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    import jinja2

    from quizgen.sandbox import as_template_errors

    try:
        with nullcontext() if isinstance(source, _Trusted) else as_template_errors():
            yield
    except jinja2.TemplateError as error:
        raise QuizgenError("input.bad_template", name=source[:60], cause=error) from error


@cache
def _environment(kind: Callable[..., jinja2.Environment]) -> jinja2.Environment:
    import jinja2

    return kind(undefined=jinja2.StrictUndefined, optimized=False)  # folding constants costs more than it saves


def _flattened(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, entry in table.items():
        flat |= _flattened(entry, f"{prefix}{key}.") if isinstance(entry, dict) else {prefix + key: entry}
    return flat


def for_templates(method: F) -> F:
    """Lets users' templates call a method, which must be harmless whatever it is given."""
    vars(method)["is_for_templates"] = True
    return method


def in_language(texts: Mapping[str, str], lang: Language) -> Prose:
    """From text by language, the one asked for, or else whichever there is."""
    return Prose(texts.get(lang.code) or next(iter(texts.values()), ""))


def meant(word: str, choices: Collection[str]) -> str:
    """The choice that a word stands for in either language, such as easy for 简单, or else the word itself."""
    if word in choices:
        return word
    tables = [lang.catalogue("vocabulary/choices") for lang in ENGLISH.every()]
    return next((choice for choice in choices for table in tables if word.lower() in table.get(choice, ())), word)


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
