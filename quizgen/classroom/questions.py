"""A problem that is one question from a bank is known by that question, wherever it stands on a sheet."""

import hashlib
from collections.abc import Mapping
from typing import Any


def question_in(given: Mapping[str, Any]) -> Mapping[str, Any] | None:
    question = given.get("question")
    return question if isinstance(question, Mapping) and "text" in question else None


def question_id(given: Mapping[str, Any]) -> str | None:
    """A question that was written without an id gets one from its words."""
    if not (question := question_in(given)):
        return None
    if "id" in question:
        return str(question["id"])
    options = sorted(option["text"]["en"] for option in question.get("option", ()))
    return "question-" + hashlib.sha256(repr([question["text"]["en"], options]).encode()).hexdigest()[:6]
