"""The pages that look back: progress and past errors."""

from __future__ import annotations

from statistics import fmean
from typing import Any

from flask import abort, request

from quizgen.documents import solution
from quizgen.practice.areas import area_named, area_of, area_title
from quizgen.practice.attempts import Attempt
from quizgen.practice.missed import still_missed
from quizgen.practice.progress import days_until
from quizgen.problems.exam import Item
from quizgen.topics.library import SUBJECTS_TOPIC
from quizgen.web.pages import language, page
from quizgen.web.tutor.learner import Learner, blueprint, now
from quizgen.wording import Prose

_DAYS_CHARTED = 28
_ERRORS_ON_A_PAGE = 25


@blueprint.get("/progress")
def progress() -> str:
    learner, lang = Learner(), language()
    report = learner.progress.to_json(lang)
    units: dict[str, list[dict[str, Any]]] = {}
    for row in report["topics"]:
        units.setdefault(lang.say(f"courses.units.{row['unit']}"), []).append(_row(row, row["topic"]))
    if subjects := [_row(row, area_named(SUBJECTS_TOPIC, row["subject"])) for row in report["subjects"]]:
        units[lang.say("practice.subjects")] = subjects
    return page(
        "tutor/progress",
        learner=learner,
        report=report,
        units=[(title, fmean(row["known"] or 0 for row in rows), rows) for title, rows in units.items()],
        mistakes=[(Prose(row["title"]), mistake) for row in report["topics"] for mistake in row["mistakes"]],
        activity=learner.progress.activity(_DAYS_CHARTED),
    )


@blueprint.get("/errors")
def errors() -> str:
    learner = Learner()
    missed = still_missed(learner.marked, learner.library)[::-1]
    first = max(request.args.get("from", 0, type=int), 0)
    end = first + _ERRORS_ON_A_PAGE
    listed = [(each, _title(each, learner)) for each in missed[first:end]]
    return page("tutor/errors", count=len(missed), listed=listed, older=end if missed[end:] else None)


@blueprint.get("/error")
def error() -> str:
    learner = Learner()
    wanted = request.args["id"]
    attempt = next((each for each in learner.marked if each.id == wanted), None) or abort(404)
    item = Item.place(attempt.problem(learner.library))
    return page(
        "tutor/error",
        attempt=attempt,
        title=_title(attempt, learner),
        problem=item.problem,
        typed=learner.history.typed_at(attempt),
        worked=solution.worked(item, language()),
    )


def _title(attempt: Attempt, learner: Learner) -> Prose:
    return Prose(area_title(area_of(attempt, learner.library), learner.library, language()))


def _row(row: dict[str, Any], name: str) -> dict[str, Any]:
    return row | {"name": name, "title": Prose(row["title"]), "days": days_until(row["due"], now().date())}
