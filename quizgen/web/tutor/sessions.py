"""A session's page and its moves. A move names the point that it was made at, so none is ever made twice."""

from __future__ import annotations

from typing import Any

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.documents.formats.notation import inline, printable
from quizgen.practice.calculator import calculate
from quizgen.practice.plans import Practice
from quizgen.practice.session import Move, Prompt
from quizgen.practice.shelf import Shelved
from quizgen.web.fields import Field
from quizgen.web.pages import language, page
from quizgen.web.tutor.learner import Learner, blueprint, not_saving, now
from quizgen.web.tutor.screen import cells_at, screen


@blueprint.get("/sessions/<name>")
def session(name: str) -> str:
    with Learner().shelf.opened(name, language().code) as shelved:
        practice, prompt, time = shelved.practice, shelved.practice.prompt, now()
        shown: dict[str, Any] = {"warning": not_saving(shelved.troubles), "is_stale": "stale" in request.args}
        if prompt and prompt.deadline and time > prompt.deadline:
            shelved.take(Move("quit"), time)
        if prompt := practice.prompt:
            cells = cells_at(practice, prompt)
            shown |= {"cells": cells, "reading": _field(prompt).how_read(cells, language())}
            shown |= {"seconds": (prompt.deadline - time).total_seconds()} if prompt.deadline else {}
        return page("tutor/session", name=name, practice=practice, screen=screen(practice), **shown)


@blueprint.post("/sessions/<name>")
def move(name: str) -> ResponseReturnValue:
    at, cells = request.form.get("at", -1, type=int), tuple(map(printable, request.form.getlist("value")))
    action = "go" if "go" in request.form else request.form["action"]
    with Learner().shelf.opened(name, language().code) as shelved:
        practice = shelved.practice
        if at == len(practice.played) and practice.prompt:
            _make(shelved, practice.prompt, action, cells)
        elif not _was_made(practice, at, action, cells):
            return redirect(url_for(".session", name=name, stale=1), 303)
    return redirect(url_for(".session", name=name), 303)


@blueprint.post("/sessions/<name>/discard")
def discard(name: str) -> ResponseReturnValue:
    Learner().shelf.discard(name)
    return redirect(url_for(".today"), 303)


@blueprint.post("/sessions/<name>/reading/<label>")
def reading(name: str, label: str) -> dict[str, object]:
    with Learner().shelf.opened(name, language().code) as shelved:
        prompt = shelved.practice.prompt
    if not prompt or prompt.label != label:
        return {"html": "", "is_readable": True}
    return _field(prompt).how_read(request.form.getlist("value"), language())


@blueprint.post("/calculator")
def calculator() -> dict[str, object]:
    typed = request.form["value"].strip()
    return {"html": inline(calculate(typed, language()), "html") if typed else "", "is_readable": True}


def _field(prompt: Prompt) -> Field:
    """A self-check has a form of its own, which is not the part's."""
    return Field(prompt.form, prompt.slot.part.kind, prompt.slot.part.var.shape)


def _make(shelved: Shelved, prompt: Prompt, typed_action: str, cells: tuple[str, ...]) -> None:
    practice, time = shelved.practice, now()
    offered = prompt.actions if prompt.is_pause else ("answer", *prompt.actions)
    action = next((each for each in offered if each == typed_action), None) or abort(400)
    answer = Move("answer", "" if prompt.is_pause else _field(prompt).typed(cells), cells)
    if action == "answer":
        shelved.take(answer, time)
        return
    if prompt.places and (answer.text or prompt.earlier) and answer.text != prompt.earlier:
        shelved.take(answer, time)  # leaving a part of a mock keeps what is in its field
        if practice.prompt is prompt or not (practice.prompt and practice.prompt.places):  # unreadable, or too late
            return
    shelved.take(Move("quit") if action == "quit" else Move(action, request.form.get("go", ""), cells), time)


def _was_made(practice: Practice, at: int, action: str, cells: tuple[str, ...]) -> bool:
    """Whether this is the same press again, and not another tab's."""
    moves = [each.move for each in practice.played[at:]] if at >= 0 else []
    if not 1 <= len(moves) <= 2 or moves[-1].action != action:  # leaving a part of a mock is two moves
        return False
    return action == "quit" or moves[0].cells == cells
