"""An answer's form as inputs on a page, and back. ``templates/fields.html`` draws them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from flask import abort

from quizgen.answers.form import Form
from quizgen.documents.formats.layouts import inline
from quizgen.problems.working import Part
from quizgen.reading.keyboards import visible
from quizgen.wording import Language, QuizgenError


def typed_answer(form: Form, values: Sequence[str]) -> str:
    """What a field sent, as one typed answer: its cells row by row, the letters ticked, or its one text."""
    if form.widget == "options":
        return ", ".join(values)
    if len(values) != form.cells:
        abort(400)
    if form.widget in ("line", "essay"):
        return values[0].strip()
    return form.joined([visible(value) for value in values])


def how_read(part: Part, form: Form, values: Sequence[str], lang: Language) -> dict[str, object]:
    """JSON that tells a student how their answer was understood. It never depends on whether it is right."""
    typed = typed_answer(form, values)
    if not typed or not is_echoed(form):
        return {"html": "", "is_readable": True}
    try:
        if not all(map(visible, values)):
            raise QuizgenError("web.empty_cell")
        echo = part.kind.echo(part.kind.read(typed, part.var.shape))
    except QuizgenError as error:
        return {"html": inline(error.text(lang), "html"), "is_readable": False}
    return {"html": inline(lang.say("web.read_as"), "html") + " " + inline(echo, "html"), "is_readable": True}


def is_echoed(form: Form) -> bool:
    """A phrase that fills a blank is readable only if it is accepted, so reading it would give it away."""
    return form.widget in ("numbers", "line") and not form.accepted


def cell_names(form: Form, lang: Language) -> list[str]:
    """For a screen reader, row by row."""
    axes = [
        labels or [str(at + 1) for at in range(size)]
        for size, labels in zip(form.shape, [*form.labels, (), ()], strict=False)
    ]
    return [lang.say("web.cell", place=place) for place in product(*axes)]
