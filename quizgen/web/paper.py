"""A student's own paper: answering it, and handing it in. Nothing here knows whether an answer is right."""

from __future__ import annotations

import hashlib
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.documents import question
from quizgen.documents.formats.notation import printable
from quizgen.documents.pages import outline, papers
from quizgen.exchange.online import answers
from quizgen.exchange.online.answers import Draft
from quizgen.exchange.online.exam import ClosedError, Seat
from quizgen.problems.exam import Item
from quizgen.web.class_site import current_class, now
from quizgen.web.pages import language, page
from quizgen.web.sites import current_visitor
from quizgen.wording import Language, QuizgenError

blueprint = Blueprint("paper", __name__, url_prefix="/paper")

LONGEST_ANSWER = 20_000  # characters
_LONGEST_NAME = 100


@blueprint.get("/")
def show() -> str:
    site, seat = current_class(), _own_seat()
    key, rules = site.key, site.online.rules()
    exam, sheet = key.exam, key.sheet(seat.id)
    is_open, is_on_roster = rules.is_open(seat, now()), seat.id in key.owners
    return page(
        "paper/name" if is_open and not (is_on_roster or seat.name) else "paper/paper",
        exam=exam,
        document=papers.front(exam, sheet),
        rules=papers.rules(exam),
        contents=outline.under_headings(exam, sheet, lambda item: _set_out(item, exam.lang)),
        fields=site.fields(seat.id),
        saved=answers.latest(site.online.database, seat.id),
        seat=seat,
        student=site.student(seat),
        is_on_roster=is_on_roster,
        is_open=is_open,
        deadline=rules.deadline_for(seat),
        now=now(),
        paper_id=hashlib.sha256(f"{key.seed}/{seat.secret}".encode()).hexdigest()[:16],
    )


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    """Not on opening the link, which a mail filter may do."""
    name, student_id = (printable(request.form.get(key, ""))[:_LONGEST_NAME].strip() for key in ("name", "id"))
    current_class().online.start(current_visitor().seat, now(), name, student_id)
    return redirect(url_for(".show"), 303) if "name" in request.form else {}


@blueprint.post("/answers/<label>")
def save(label: str) -> ResponseReturnValue:
    site, seat, sent = current_class(), current_visitor().seat, request.form
    field, cells = site.fields(seat).get(label) or abort(404), sent.getlist("value")
    if sum(map(len, cells)) > LONGEST_ANSWER:
        raise QuizgenError("online.too_long", most=LONGEST_ANSWER)
    draft = Draft(cells, field.typed(cells), _count("revision"), sent["tab"][:40], _count("turn"))
    standing = site.online.save(seat, label, draft, now())
    if list(standing.cells) != cells:
        return {"revision": standing.revision, "cells": standing.cells, "typed": standing.typed}, 409
    return {"revision": standing.revision, "reading": field.how_read(cells, language())}


@blueprint.post("/hand-in")
def hand_in() -> ResponseReturnValue:
    """The form holds the revision of each answer that the student saw."""
    current_class().online.hand_in(current_visitor().seat, {label: _count(label) for label in request.form}, now())
    return {}


@blueprint.errorhandler(ClosedError)
def _closed(error: ClosedError) -> ResponseReturnValue:
    return redirect(url_for(".show"), 303) if "name" in request.form else ({"error": error.text(language())}, 423)


def _own_seat() -> Seat:
    return current_class().online.seat(current_visitor().seat) or abort(404)


def _count(name: str) -> int:
    count = request.form.get(name, -1, type=int)
    return count if 0 <= count < 2**53 else abort(400)


def _set_out(item: Item, lang: Language) -> dict[str, Any]:
    blocks = question.beside_fields(item.problem, lang)
    is_question = outline.is_question(item)
    heading = f"{item.number}." if is_question else papers.heading(item, lang)
    return {"item": item, "heading": heading, "blocks": blocks, "is_question": is_question}
