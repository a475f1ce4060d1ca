"""The teacher's first page: who has started and handed in, deadlines, links and release."""

from __future__ import annotations

from collections import Counter
from datetime import datetime
from io import BytesIO
from typing import NamedTuple

import segno
from flask import Blueprint, abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from quizgen.documents.pages.papers import exam_title
from quizgen.exchange.online.answers import Work, standing_answers
from quizgen.exchange.online.exam import Seat
from quizgen.problems.exam import Student
from quizgen.web.class_site import current_class, now
from quizgen.web.pages import page
from quizgen.wording import QuizgenError

blueprint = Blueprint("overview", __name__, url_prefix="/class")


class Row(NamedTuple):
    seat: Seat
    student: Student
    state: str
    work: Work | None
    is_open: bool


@blueprint.get("/")
def show() -> str:
    site, rows = current_class(), _rows()
    rules = site.online.rules()
    return page(
        "overview/overview",
        title=exam_title(site.key.exam),
        parts=len(site.key.points),
        rows=rows,
        counts=Counter(row.state for row in rows),
        rules=rules,
        is_closed=rules.deadline is not None and rules.deadline <= now(),
    )


@blueprint.post("/rules")
def change_rules() -> ResponseReturnValue:
    online, action = current_class().online, request.form["action"]
    match action:
        case "deadline":
            online.change_rules(now(), deadline=_time_sent())
        case "close":
            online.change_rules(now(), deadline=now())
        case "release" | "withdraw":
            online.change_rules(now(), is_released=action == "release")
        case "open-tutor" | "close-tutor":
            online.change_rules(now(), has_tutor=action == "open-tutor")
        case _:
            abort(400)
    return redirect(url_for(".show"), 303)


@blueprint.get("/students/<seat>")
def student(seat: str) -> str:
    site = current_class()
    row = next((row for row in _rows() if row.seat.id == seat), None) or abort(404)
    return page(
        "overview/student", row=row, link=site.link(row.seat), labels=site.key.points, rules=site.online.rules()
    )


@blueprint.post("/students/<seat>")
def change_student(seat: str) -> ResponseReturnValue:
    site = current_class()
    match request.form["action"]:
        case "extend":
            site.online.extend(seat, _time_sent())
        case "reopen":
            site.online.reopen(seat)
        case "reissue":
            site.online.reissue(seat)
            site.write_links()
        case _:
            abort(400)
    return redirect(url_for(".student", seat=seat), 303)


@blueprint.get("/links.csv")
def links() -> ResponseReturnValue:
    return send_file(BytesIO(current_class().links_csv()), "text/csv", as_attachment=True, download_name="links.csv")


@blueprint.get("/slips")
def slips() -> str:
    site = current_class()
    slips = [(row, site.link(row.seat), _qr_code(site.link(row.seat))) for row in _rows()]
    return page("overview/slips", title=exam_title(site.key.exam), slips=slips)


def _rows() -> list[Row]:
    site = current_class()
    site.refresh()
    saved, rules, time = standing_answers(site.online.database), site.online.rules(), now()
    return [
        Row(seat, site.student(seat), _state(seat), saved.get(seat.id), rules.is_open(seat, time))
        for seat in site.online.seats()
    ]


def _state(seat: Seat) -> str:
    return "handed_in" if seat.handed_in else "started" if seat.started else "not_started"


def _time_sent() -> datetime | None:
    """The page's script adds the browser's time zone."""
    try:
        return datetime.fromisoformat(request.form["time"]).astimezone() if request.form["time"] else None
    except (ValueError, OverflowError, OSError):
        raise QuizgenError("online.bad_time") from None


def _qr_code(link: str) -> Markup:
    """Trying all eight masks would take a large class seconds."""
    return Markup(segno.make(link, micro=False, mask=2).svg_inline(omitsize=True, light="#fff"))
