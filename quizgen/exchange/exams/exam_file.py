"""Loads an exam file, and the other files that it names and is allowed to use."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from quizgen.exchange.exams.exam_settings import EXAM_KEYS, Settings, problem_tables, settle, text_setting
from quizgen.exchange.plain.files import read_toml
from quizgen.topics import own
from quizgen.topics.concepts.concepts import with_questions
from quizgen.topics.courses import is_course_file
from quizgen.topics.library import Library
from quizgen.wording import ENGLISH, QuizgenError, about, check_known

Consent = Callable[[str, Path], bool]
"""Whether the user lets an exam file use a path for a key such as ``topics``."""


def ready_exams(library: Library) -> dict[str, Path]:
    return {path.stem: path for folder in reversed(library.templates) for path in sorted(folder.glob("exams/*.toml"))}


def load_exam_file(name: str, library: Library, agrees: Consent = lambda key, path: False) -> tuple[Settings, Library]:
    """A file, or a ready exam by name, and the library with the templates and topics that it names.

    A course that the library has chosen wins over the file's.
    """
    path = Path(name)
    if not path.is_file() and not path.suffix and path.name == name:
        ready = ready_exams(library)
        check_known("exam", [name], ready)
        path = ready[name]
    named = partial(_allowed_path, path.parent.resolve(), agrees)
    with about(path):
        settings = read_toml(path)
        check_known("key", settings, [*EXAM_KEYS, "topics", "templates"])
        if "templates" in settings:
            library = library.with_templates(named("templates", settings.pop("templates")))
        if "topics" in settings:
            library = library.with_topics(own.load_folder(named("topics", settings.pop("topics"))))
        if "logo" in settings:
            settings["logo"] = str(named("logo", settings["logo"]))
        if "date" in settings and not isinstance(settings["date"], dict):
            settings["date"] = str(settings["date"])  # TOML has dates of its own
        for problem in problem_tables(settings):
            if isinstance(problem.get("questions"), str):
                problem["questions"] = load_questions(named("questions", problem["questions"]))
        course = settings.get("course")  # any other value is text for the heading
        if isinstance(course, str) and (course in library.course_files() or is_course_file(course)):
            course = str(named("course", course)) if is_course_file(course) else course
            library = library if library.chosen_course else library.with_course(course)
            settings["course"] = dict(library.course.titles)
        settle(settings, library)
    return settings, library


def _allowed_path(folder: Path, agrees: Consent, key: str, value: Any) -> Path:
    """Anyone may have written the exam file, so by itself it runs no code and reads only from its own folder."""
    text = text_setting(value, key)
    if "\0" in text:
        raise QuizgenError("input.wrong_type", kind="text").at(key)
    path = Path(os.path.normpath(folder / text))
    if path.drive == folder.drive:  # merely looking at a network path would have Windows sign in there
        path = Path(os.path.realpath(path))
    if (key == "topics" or not path.is_relative_to(folder)) and not agrees(key, path):
        raise QuizgenError("files.topics_not_named" if key == "topics" else "files.outside", name=key, path=path)
    return path


def load_questions(path: Path) -> list[Any]:
    with about(path):
        content = read_toml(path)
        check_known("key", content, ["question"])
        tables: list[Any] = content.get("question", [])
        with_questions(tables, ENGLISH)
    return tables
