"""Loads users' own topics, which means running their code."""

from __future__ import annotations

import dataclasses
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.wording import QuizgenError

if TYPE_CHECKING:
    from types import ModuleType

    from quizgen.problems.topic import Topic


def load_folder(folder: Path) -> list[Topic]:
    """The topics of the Python files in a folder. Only for a folder that the user named."""
    if not folder.is_dir():
        raise QuizgenError("files.no_folder").at(folder)
    paths = [path for path in sorted(folder.glob("*.py")) if not path.name.startswith(("_", ".", "test_"))]
    topics = [topic for path in paths if (topic := load_file(path))]
    if not topics:
        raise QuizgenError("files.no_topics").at(folder)
    return topics


def load_file(path: Path) -> Topic | None:
    spec = importlib.util.spec_from_file_location(f"quizgen_topic_{path.stem}", path.resolve())
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    with _blaming(path):
        spec.loader.exec_module(module)
    return _topic_of(module)


@cache
def installed() -> dict[str, Topic]:
    """The topics that packages name in the entry point group ``quizgen.topics``."""
    from importlib.metadata import entry_points

    topics = {}
    for entry in entry_points(group="quizgen.topics"):
        with _blaming(entry.value):
            module = importlib.import_module(entry.module)
        if topic := _topic_of(module):
            topics[topic.name] = topic
    return topics


@contextmanager
def _blaming(place: object) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # whatever the author's code raises
        raise QuizgenError("files.bad_topic", cause=f"{type(error).__name__}: {error}").at(place) from error


def _topic_of(module: ModuleType) -> Topic | None:
    from quizgen.problems.topic import Topic

    topic = getattr(module, "TOPIC", None)
    if not isinstance(topic, Topic):
        return None
    return dataclasses.replace(topic, home=Path(str(module.__file__)).parent)
