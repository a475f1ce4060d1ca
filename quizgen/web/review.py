"""The teacher's review: what waits and what was decided, question by question."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence
from threading import Lock

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.classroom.review_items import TOTAL
from quizgen.exchange.hand_ins import deciding
from quizgen.exchange.hand_ins.cases import WHOSE, Case
from quizgen.exchange.hand_ins.review import ON_WHOSE, ON_WORK
from quizgen.web.class_site import current_class
from quizgen.web.pages import language, page

blueprint = Blueprint("review", __name__, url_prefix="/review")

_LONGEST_CELL = 5000  # characters
_deciding = Lock()  # or two tabs could both find a case unchanged


@blueprint.get("/")
def groups() -> str:
    marked = current_class().grading(language()).marked()
    errors = marked.grading.errors if marked.results else []
    return page(
        "review/groups",
        groups=_grouped(marked.cases),
        errors=errors,
        count=marked.grading.open_reviews,
        papers_to_read=marked.grading.papers_to_read,
    )


@blueprint.get("/count")
def count() -> dict[str, str]:
    waiting = current_class().grading(language()).marked().grading.open_reviews
    return {"text": language().say("reviewing.waiting", count=waiting)}


@blueprint.get("/question")
def group() -> ResponseReturnValue:
    """The one that is named, or else the first in which something waits."""
    site = current_class()
    grouped = _grouped(site.grading(language()).marked().cases)
    waiting = [name for name, cases in grouped.items() if any(case.reason for case in cases)]
    if (name := request.args.get("name", "")) not in grouped:
        return redirect(url_for(".group", name=waiting[0]) if waiting else url_for(".groups"))
    students = site.key.owners.values() if name == WHOSE else ()
    return page("review/group", cases=grouped[name], cards=_cards(grouped[name]), students=students)


@blueprint.post("/decisions")
def decide() -> ResponseReturnValue:
    """Replies with the card as it now stands."""
    grading, sent = current_class().grading(language()), request.form
    seen = dict(zip(sent.getlist("case"), sent.getlist("state"), strict=False))
    cells = {column: sent.get(column, "").strip() for column in (*ON_WORK, *ON_WHOSE)}
    if not seen or any(len(cell) > _LONGEST_CELL for cell in cells.values()):
        abort(400)
    reply, status = {}, 200
    with _deciding:
        try:
            deciding.decide(grading.collected(), seen, cells)
        except deciding.StaleError as error:
            reply["error"], status = error.text(language()), 409
    cases = [case for case, _ in deciding.find_cases(grading.collected(), seen)]
    if len(cases) == len(seen) and len(_cards(cases)) == 1:  # or they no longer belong on one card
        reply["html"] = page("review/card_alone", cases=cases)
    return reply, status


def _grouped(cases: Iterable[Case]) -> dict[str, list[Case]]:
    """Whose work it is comes first, since that changes what else there is to decide."""

    def place(case: Case) -> tuple[bool, int, int, str]:
        return case.label == TOTAL, int(re.sub(r"\D", "", case.label) or 0), len(case.label), case.label

    grouped: dict[str, list[Case]] = {}
    for case in sorted(cases, key=place):
        grouped.setdefault(case.group, []).append(case)
    return grouped


def _cards(cases: Iterable[Case]) -> list[Sequence[Case]]:
    """Cases that are alike share a card. Those that wait come first."""
    cards: dict[Hashable, list[Case]] = {}
    for case in sorted(cases, key=lambda case: not case.reason):
        cards.setdefault((case.circumstances, case.state), []).append(case)
    return list(cards.values())
