"""Solving your own data, or checking your answers to it without seeing the solution.

Everything is in the address, so a reload or a bookmark loses nothing.
"""

from __future__ import annotations

import hashlib
from typing import Any

from flask import Blueprint, abort, request, url_for

from quizgen.documents import question
from quizgen.documents.blocks import Outcome
from quizgen.documents.feedback import feedback, verdict_name
from quizgen.documents.pages import papers
from quizgen.exchange.plain.data_columns import ColumnChoice
from quizgen.exchange.plain.data_file import read_data
from quizgen.marking.marker import mark_problem
from quizgen.marking.marks import Verdict
from quizgen.problems.exam import Item
from quizgen.problems.examples import example_inputs
from quizgen.problems.names import by_input
from quizgen.problems.problem import Problem
from quizgen.problems.topic import Topic
from quizgen.topics.library import is_calculation
from quizgen.web.fields import Field
from quizgen.web.pages import language, page
from quizgen.web.sites import current_site
from quizgen.wording import QuizgenError

blueprint = Blueprint("solve", __name__, url_prefix="/solve")


@blueprint.get("/")
def topics() -> str:
    return page("solve/topics", names=_solvable())


@blueprint.get("/<name>")
def data(name: str) -> str:
    topic, action = _topic(name), request.args.get("action")
    example = example_inputs(topic, language())
    shown: dict[str, Any] = {"typed": {}}
    try:
        shown["typed"] = example if action == "example" else _typed_inputs(topic)
        if action in ("solve", "check"):
            item, shown["remarks"] = _item(topic)
            shown |= {"document": papers.solved(item, language())} if action == "solve" else _checked(item)
    except QuizgenError as error:
        shown["error"] = error.text(language())
    return page("solve/data", topic=topic, example=example, words=topic.words(language()), **shown)


@blueprint.post("/<name>/reading/<part>")
def reading(name: str, part: str) -> dict[str, object]:
    problem = _item(_topic(name))[0].problem
    found = problem.parts.get(part) or abort(404)
    return Field.of(problem, found).how_read(request.form.getlist("value"), language())


def _solvable() -> list[str]:
    return [name for name in current_site().library.names() if is_calculation(name)]


def _topic(name: str) -> Topic:
    return current_site().library.find(name) if name in _solvable() else abort(404)


def _typed_inputs(topic: Topic) -> dict[str, str]:
    fields = {
        key.removeprefix("input."): text.strip() for key, text in request.args.items() if key.startswith("input.")
    }
    return by_input(topic, {name: text for name, text in fields.items() if text}, language())


def _item(topic: Topic) -> tuple[Item, list[QuizgenError]]:
    """The problem, and remarks on how a pasted table was taken."""
    table = request.args.get("table", "")
    from_table, remarks = read_data(table.encode("utf-8-sig"), topic, ColumnChoice()) if table.strip() else ({}, [])
    return Item.place(Problem.from_raw(topic, from_table | _typed_inputs(topic))), remarks


def _checked(item: Item) -> dict[str, Any]:
    """Answers count only if they were typed for these very data."""
    problem, lang = item.problem, language()
    stamp = hashlib.sha256(repr(problem.given_json()).encode()).hexdigest()[:12]
    is_answered = request.args.get("stamp") == stamp
    cells = {slot.part: request.args.getlist(slot.label) if is_answered else [] for slot in item.slots}
    typed = {part.name: Field.of(problem, part).typed(values) for part, values in cells.items() if values}
    outcomes = {
        name: Outcome(mark.verdict, verdict_name(mark.verdict, lang), [feedback(problem, mark, lang)])
        for name, mark in mark_problem(problem, typed).items()
        if mark.verdict != Verdict.BLANK
    }
    inputs: dict[str, Any] = {key: text for key, text in request.args.items() if key.startswith(("input.", "table"))}
    links = {name: url_for(".reading", name=problem.topic.name, part=name, **inputs) for name in problem.parts}
    statement = question.statement(problem, lang)
    return {"item": item, "stamp": stamp, "statement": statement, "cells": cells, "outcomes": outcomes, "links": links}
