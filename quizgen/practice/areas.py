"""An area is what is scheduled as one: a topic such as ``ridge``, or a subject such as ``concepts/validation``."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from quizgen.practice.attempts import Attempt
from quizgen.practice.schedule import SESSION, Planner
from quizgen.problems.problem import Problem
from quizgen.topics.library import SUBJECTS_TOPIC, Library
from quizgen.wording import Language, QuizgenError


def area_named(topic: str, subject: str = "") -> str:
    return f"{topic}/{subject}" if subject else topic


def topic_and_subject(area: str) -> tuple[str, str]:
    topic, _, subject = area.partition("/")
    return topic, subject


def area_of(attempt: Attempt, library: Library) -> str:
    if attempt.topic != SUBJECTS_TOPIC:  # most attempts, whose data need not be decoded
        return attempt.topic
    return area_named(attempt.topic, library.subject_of(attempt.topic, attempt.given))


def area_set(problem: Problem, library: Library) -> str:
    return area_named(problem.topic.name, library.subject_of(problem.topic.name, problem.given))


def area_title(area: str, library: Library, lang: Language) -> str:
    topic, subject = topic_and_subject(area)
    return library.subject_title(subject, lang) if subject else library.title(topic, lang)


def subject_areas(subjects: Sequence[str]) -> list[str]:
    return [area_named(SUBJECTS_TOPIC, subject) for subject in subjects]


def course_areas(library: Library) -> list[str]:
    """In teaching order. After the first session's topics, the subjects are spread among the rest."""
    course = library.course
    subjects = subject_areas(course.subjects)
    topics = [topic for topic in course.topics if topic != SUBJECTS_TOPIC or not subjects]
    places = {area: at / len(areas) for areas in (subjects, topics[SESSION:]) for at, area in enumerate(areas)}
    return [*topics[:SESSION], *sorted(places, key=places.__getitem__)]


def card_areas(subjects: Sequence[str], library: Library) -> list[str]:
    """Those that have cards, among these subjects or else the course's."""
    if not (found := [name for name in subjects or library.course.subjects if library.bank(name, cards=True)]):
        raise QuizgenError("practice.no_cards")
    return subject_areas(found)


def planner_for(areas: Sequence[str], library: Library, attempts: Sequence[Attempt], exam_date: date | None) -> Planner:
    return Planner(areas, attempts, exam_date, lambda attempt: area_of(attempt, library))
