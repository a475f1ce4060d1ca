"""The papers that a course sets when no topics are named."""

from __future__ import annotations

from typing import Any

from quizgen.topics.courses import DEFAULT_COURSE, Course
from quizgen.topics.library import unit_of

_CONCEPT_QUESTIONS = 4


def usual_paper(course: Course, *, is_mock: bool) -> str | list[dict[str, Any]]:
    """The name of an exam, or else its problems."""
    if is_mock:
        return course.mock or mock_problems(course)
    return "mixed" if course.name == DEFAULT_COURSE else mixed_problems(course)


def mixed_problems(course: Course, count: int = 5) -> list[dict[str, Any]]:
    """So many calculations, spread evenly over the course. A course that has none gets concept questions."""
    topics = [name for name in course.topics if unit_of(name) != "concepts"]
    if not topics:
        return [{"topic": "concepts", "count": _CONCEPT_QUESTIONS}]
    count = min(count, len(topics))
    return [{"topic": topics[len(topics) * (2 * at + 1) // (2 * count)]} for at in range(count)]


def mock_problems(course: Course) -> list[dict[str, Any]]:
    """For a course that names no mock exam."""
    problems = mixed_problems(course, 6)
    if "concepts" in course.topics and problems[0]["topic"] != "concepts":
        problems.insert(0, {"topic": "concepts", "count": _CONCEPT_QUESTIONS})
    return problems
