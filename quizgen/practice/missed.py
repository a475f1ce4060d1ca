"""Past errors: the problems that went wrong, and have not been solved cleanly since."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from itertools import islice
from typing import Any

from quizgen.practice.areas import area_named, area_of
from quizgen.practice.attempts import Attempt
from quizgen.problems.exam import MOST_PROBLEMS
from quizgen.problems.topic import LEVELS
from quizgen.topics.library import Library
from quizgen.wording import QuizgenError


def still_missed(attempts: Iterable[Attempt], library: Library) -> list[Attempt]:
    """The latest error at each such problem, the longest waiting first."""
    missed: dict[tuple[str, str], Attempt] = {}
    for attempt in attempts:
        problem = attempt.topic, library.question_id(attempt.topic, attempt.given) or attempt.given_json
        if attempt.is_clean or attempt.has_error:
            missed.pop(problem, None)
        if attempt.has_error:
            missed[problem] = attempt
    return list(missed.values())


def missed_problems(
    attempts: Sequence[Attempt], library: Library, names: Sequence[str] = (), most: int | None = None
) -> list[dict[str, Any]]:
    """As an exam file's problems, with the data that they had. ``names`` keeps to some topics or subjects."""
    wanted = set()
    for topic, subjects in map(library.find_topic_or_subjects, names):
        wanted |= {area_named(topic, subject) for subject in subjects or [""]}
    problems = (
        {"topic": each.topic, "level": each.level if each.level in LEVELS else "normal", "given": each.given}
        for each in still_missed(attempts, library)
        if _is_wanted(each, wanted, library) and _can_be_set(each, library)
    )
    return list(islice(problems, min(most or MOST_PROBLEMS, MOST_PROBLEMS)))


def _is_wanted(attempt: Attempt, areas: Container[str], library: Library) -> bool:
    return not areas or attempt.topic in areas or area_of(attempt, library) in areas


def _can_be_set(attempt: Attempt, library: Library) -> bool:
    try:
        attempt.problem(library)
    except QuizgenError:
        return False
    return True
