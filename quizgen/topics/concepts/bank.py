"""The built-in questions, with those in the user's own templates: choices, and cards to answer in writing."""

from functools import cache
from pathlib import Path

from quizgen.topics.concepts.entries import read_table
from quizgen.topics.concepts.questions import Question, read_questions
from quizgen.topics.courses import files_by_name
from quizgen.wording import Language, about, toml_in


@cache
def bank(folders: tuple[Path, ...]) -> list[Question]:
    return _questions_in(folders, "concepts", "question")


@cache
def cards(folders: tuple[Path, ...]) -> list[Question]:
    """Written questions, which are set only when they are asked for."""
    return _questions_in(folders, "cards", "card")


def _questions_in(folders: tuple[Path, ...], inner_folder: str, key: str) -> list[Question]:
    """A file's name is its subject. Of two files with one name, the first is read."""
    questions: list[Question] = []
    for subject, path in sorted(files_by_name(folders, inner_folder).items()):
        with about(path):
            content = toml_in(path, parse_float=str)
            if read_table(content, [key]):  # an empty file switches a subject off
                found = read_questions(content[key], Language(folders=folders), questions)
                questions += [question | {"subject": subject} for question in found]
    return questions
