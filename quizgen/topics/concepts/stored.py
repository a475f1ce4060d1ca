"""What a question in a practice history is. Those stored by 0.1.0 have an id, but no subject."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from quizgen.topics.concepts.bank import bank
from quizgen.topics.concepts.generators import UNWRITTEN
from quizgen.topics.courses import files_by_name


def subject_of(question: Mapping[str, Any], folders: tuple[Path, ...]) -> str:
    """Empty for a teacher's own question that names none."""
    if "subject" in question or "id" not in question:
        return str(question.get("subject", ""))
    return _subject_by_id(str(question["id"]), folders)


@cache
def _subject_by_id(name: str, folders: tuple[Path, ...]) -> str:
    for question in (*UNWRITTEN, *bank(folders)):
        if question.get("id") == name:
            return str(question["subject"])
    # The question has left the bank, whose ids start with their subject.
    fitting = [subject for subject in files_by_name(folders, "concepts") if name.startswith(f"{subject}-")]
    return max(fitting, key=len, default="")
