"""Finds topics by name: the built-in ones, those in a folder, and those of installed packages."""

from __future__ import annotations

import dataclasses
import importlib.util
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quizgen.wording import LANGUAGES, QuizgenError, catalogue, unknown

if TYPE_CHECKING:
    from types import ModuleType

    from quizgen.problems.topic import Topic

COURSE = (
    "norms", "min-max", "z-score", "decimal-scaling",
    "least-squares", "correlation", "r-squared", "normal-equations", "gradient-descent",
    "regularized-cost", "ridge", "lasso", "cross-validation",
    "logistic", "cross-entropy", "logistic-step", "f1", "multiclass-f1",
    "k-means", "k-means++", "fuzzy-c-means",
    "concepts",
)  # fmt: skip
"""The built-in topics, in teaching order. Each is imported only when it is used."""

_from_folders: dict[str, Topic] = {}


def names() -> list[str]:
    return list(dict.fromkeys([*COURSE, *_from_folders, *_installed()]))


def find(name: str) -> Topic:
    """The topic that goes by a name, a title or a common alias, in either language."""
    if name not in COURSE and name not in _from_folders:
        name = _resolve(name)
    if name not in COURSE:
        return _own(name)
    topic: Topic = importlib.import_module(f"quizgen.topics.{name.replace('-', '_').replace('++', '_pp')}").TOPIC
    return topic


def title(name: str, lang: str) -> str:
    return str(_words(name, lang).get("title", name))


def load_folder(folder: Path) -> list[Topic]:
    """Run the Python files in a folder and register their topics. Only for a folder the user named."""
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
    try:
        spec.loader.exec_module(module)
    except Exception as error:  # whatever the author's code raises
        raise QuizgenError("files.bad_topic", cause=f"{type(error).__name__}: {error}").at(path) from error
    if topic := _topic_of(module):
        _from_folders[topic.name] = topic
    return topic


def _topic_of(module: ModuleType) -> Topic | None:
    from quizgen.problems.topic import Topic

    topic = getattr(module, "TOPIC", None)
    if not isinstance(topic, Topic):
        return None
    if topic.name in COURSE:
        raise QuizgenError("files.topic_taken", topic=topic.name).at(module.__file__)
    return dataclasses.replace(topic, home=Path(str(module.__file__)).parent)


@cache
def _installed() -> dict[str, Topic]:
    from importlib.metadata import entry_points

    topics = {}
    for entry in entry_points(group="quizgen.topics"):
        try:
            module = importlib.import_module(entry.module)
        except Exception as error:  # whatever the package's code raises
            raise QuizgenError("files.bad_topic", cause=f"{type(error).__name__}: {error}").at(entry.value) from error
        if topic := _topic_of(module):
            topics[topic.name] = topic
    return topics


def _words(name: str, lang: str) -> dict[str, Any]:
    """Without importing a built-in topic, so that listing them is quick."""
    return catalogue(f"topics/{name}", lang) if name in COURSE else _own(name).words(lang)


def _own(name: str) -> Topic:
    return _from_folders.get(name) or _installed()[name]


def _resolve(typed: str) -> str:
    spellings: dict[str, str] = {}
    for name in names():
        for lang in LANGUAGES:
            words = _words(name, lang)
            spellings |= {_squeezed(text): name for text in (*words.get("aliases", ()), words.get("title", name))}
    spellings |= {_squeezed(name): name for name in names()}
    if _squeezed(typed) in spellings:
        return spellings[_squeezed(typed)]
    error = unknown("topic", _squeezed(typed), list(spellings))
    error.fields |= {"name": typed[:60], "nearest": spellings.get(str(error.fields["nearest"]))}
    raise error


def _squeezed(text: str) -> str:
    return "".join(sign for sign in text.casefold() if sign not in " -_")
