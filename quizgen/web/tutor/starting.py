"""Turning a start button into a plan. A form gives only names from our own lists, and never a seed or a file."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.exchange.exams import exam_file
from quizgen.exchange.exams.course_papers import usual_paper
from quizgen.exchange.exams.exam_settings import Settings, settle
from quizgen.practice.missed import missed_problems
from quizgen.practice.plans import new_plan
from quizgen.problems.topic import LEVELS, STEPS
from quizgen.topics.library import Library
from quizgen.web.pages import language
from quizgen.web.tutor.choosing import known_area
from quizgen.web.tutor.learner import Learner, blueprint, now
from quizgen.wording import QuizgenError

T = TypeVar("T", bound=str)

_ERRORS_AT_ONCE = 5


@blueprint.post("/sessions")
def start() -> ResponseReturnValue:
    learner = Learner()
    plan = new_plan(language(), learner.library, learner.history)
    name = learner.shelf.start(replace(plan, is_page=True, **_wishes(learner)), now())
    return redirect(url_for(".session", name=name), 303)


def _wishes(learner: Learner) -> dict[str, Any]:
    """The pressed button says which kind of session. With none of these, it is today's."""
    form, library = request.form, learner.library
    if "area" in form:
        return {"settings": _on_area(form["area"], library), "steps": _one_of("steps", STEPS)}
    if "cards" in form:
        return {"cards": [known_area(form["cards"], library)[1] or abort(404)] if form["cards"] else []}
    if "mock" in form:
        paper = usual_paper(library.course, is_mock=True)
        settings = exam_file.load_exam_file(paper, library)[0] if isinstance(paper, str) else {"problem": paper}
        return {"settings": _settled(settings, library), "is_mock": True, "minutes": _number("minutes", 1000)}
    if "missed" in form:
        attempts = [each for each in learner.marked if form["missed"] in ("", each.id)]
        if not (problems := missed_problems(attempts, library, most=_ERRORS_AT_ONCE)):
            raise QuizgenError("practice.nothing_missed")
        return {"settings": {"problem": problems}}
    return {}


def _on_area(name: str, library: Library) -> Settings:
    """With fewer problems than were asked for, if a subject has no more."""
    (topic, subject), level = known_area(name, library), _one_of("level", LEVELS) or "normal"

    def settings(count: int) -> Settings:
        problem = {"topic": topic, "count": count} | ({"subjects": [subject]} if subject else {})
        return _settled({"problem": [problem], "level": level}, library)

    for count in range(_number("count", 20) or 3, 1, -1):
        with suppress(QuizgenError):
            return settings(count)
    return settings(1)


def _settled(settings: Settings, library: Library) -> Settings:
    settle(settings, library)
    return settings


def _one_of(name: str, choices: Sequence[T]) -> T | None:
    if not (typed := request.form.get(name)):
        return None
    return next((choice for choice in choices if choice == typed), None) or abort(400)


def _number(name: str, most: int) -> int | None:
    if not request.form.get(name):
        return None
    number = request.form.get(name, 0, type=int)
    return number if 1 <= number <= most else abort(400)
