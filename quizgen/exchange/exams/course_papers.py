"""The papers that a course sets when no topics are named."""

from __future__ import annotations

from typing import Any

from quizgen.topics.courses import DEFAULT_COURSE, Course
from quizgen.topics.library import SUBJECTS_TOPIC, is_calculation

_CONCEPT_QUESTIONS = 4


def usual_paper(course: Course, *, is_mock: bool) -> str | list[dict[str, Any]]:
    """The name of an exam, or else its problems."""
    if is_mock:
        return course.mock or mock_problems(course)
    return "mixed" if course.name == DEFAULT_COURSE else mixed_problems(course)


def mixed_problems(course: Course, count: int = 5) -> list[dict[str, Any]]:
    """So many calculations, spread evenly over the course. A course that has none gets concept questions."""
    topics = [name for name in course.topics if is_calculation(name)]
    if not topics:
        return [{"topic": SUBJECTS_TOPIC, "count": _CONCEPT_QUESTIONS}]
    count = min(count, len(topics))
    return [{"topic": topics[len(topics) * (2 * at + 1) // (2 * count)]} for at in range(count)]


def mock_problems(course: Course) -> list[dict[str, Any]]:
    """For a course that names no mock exam."""
    problems = mixed_problems(course, 6)
    if SUBJECTS_TOPIC in course.topics and problems[0]["topic"] != SUBJECTS_TOPIC:
        problems.insert(0, {"topic": SUBJECTS_TOPIC, "count": _CONCEPT_QUESTIONS})
    return problems
