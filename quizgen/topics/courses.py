"""Courses: which topics and concept subjects are studied together, and their mock exam."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from quizgen.wording import LANGUAGES, Language, QuizgenError, about, check_known, in_language, toml_in

DEFAULT_COURSE = "notes"

_KEYS = ["title", "topics", "subjects", "mock"]
_LARGEST = 100_000  # bytes


@dataclass(frozen=True)
class Course:
    name: str
    """What finds it again from any folder: its name, or the full path of its file."""
    titles: Mapping[str, str]
    topics: tuple[str, ...]
    subjects: tuple[str, ...]
    mock: str = ""
    """A ready exam's name, or the full path of an exam file."""

    def title(self, lang: Language) -> str:
        return "".join(in_language(self.titles, lang))  # plain text, in which a dollar sign is not maths


def files_by_name(folders: tuple[Path, ...], kind: str) -> dict[str, Path]:
    """Each folder's ``KIND/NAME.toml``. Of two files with one name, the first folder's counts."""
    return {path.stem: path for folder in reversed(folders) for path in sorted(folder.glob(f"{kind}/*.toml"))}


@cache
def drill_tables(folders: tuple[Path, ...]) -> dict[str, dict[str, Any]]:
    """The derivation drills as their files have them. Each names the ``topic`` whose courses it belongs to."""
    tables = {}
    for name, path in files_by_name(folders, "derivations").items():
        with about(path):
            tables[name] = toml_in(path)
    return {name: table for name, table in tables.items() if table}  # an empty file switches a drill off


def is_course_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def has_own_questions(path: Path, built_in: Path | None) -> bool:
    """Whether a user's subject is more than a copy, perhaps reworded, of the built-in one of its name."""
    return not built_in or not _question_ids(path) <= _question_ids(built_in)


def _question_ids(path: Path) -> set[str]:
    with about(path):
        tables = toml_in(path).get("question")
    return {str(table.get("id")) for table in tables if isinstance(table, dict)} if isinstance(tables, list) else set()


def read_course(name: str, path: Path) -> Course:
    """With its topics and subjects as the file spells them."""
    with about(path):
        if path.stat().st_size > _LARGEST or not path.is_file():
            raise QuizgenError("courses.not_a_course")
        table = toml_in(path)
        check_known("key", table, _KEYS)
        topics, subjects = names_in(table, "topics"), names_in(table, "subjects")
        if not topics and not subjects:
            raise QuizgenError("courses.not_a_course")
        title, mock = table.get("title", path.stem), table.get("mock", "")
        titles = title if isinstance(title, dict) else {LANGUAGES[0]: title}
        for key, texts in (("title", titles.values()), ("mock", [mock])):
            if not _are_texts(texts):
                raise QuizgenError("input.wrong_type", kind="text").at(key)
        check_known("key", titles, LANGUAGES)
    if mock.endswith(".toml"):
        mock = str(path.absolute().parent / mock)
    return Course(name, titles, topics, subjects, mock)


def one_or_many(value: Any) -> list[Any]:
    """A file may give one item in place of a list of one."""
    return value if isinstance(value, list) else [value]


def names_in(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    """A list of names, or one by itself."""
    names = table.get(key, [])
    names = one_or_many(names)
    names = [str(name) if type(name) is int else name for name in names]  # a question's id may be a number
    if not _are_texts(names):
        raise QuizgenError("courses.not_names").at(key)
    return tuple(dict.fromkeys(names))


def _are_texts(values: Collection[object]) -> bool:
    return all(isinstance(value, str) and "\0" not in value for value in values)
