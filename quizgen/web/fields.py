"""An answer's form as inputs on a page, and back. ``templates/fields.html`` draws them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from flask import abort

from quizgen.answers.form import Form
from quizgen.answers.kind import Kind
from quizgen.documents.formats.notation import inline
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part
from quizgen.reading.keyboards import visible
from quizgen.wording import Language, QuizgenError


@dataclass(frozen=True)
class Field:
    """It sends its cells row by row, the letters that are ticked, or its one text."""

    form: Form
    kind: Kind
    shape: tuple[int, ...]

    @classmethod
    def of(cls, problem: Problem, part: Part) -> Field:
        return cls(problem.form(part), part.kind, part.var.shape)

    def typed(self, cells: Sequence[str]) -> str:
        """What it sent, as one typed answer."""
        if self.form.widget == "options":
            return ", ".join(cells)
        if len(cells) != self.form.cells:
            abort(400)
        if self.form.widget in ("line", "essay"):
            return cells[0].strip()
        return self.form.joined([visible(cell) for cell in cells])

    def how_read(self, cells: Sequence[str], lang: Language) -> dict[str, object]:
        """JSON that tells a student how their answer was understood. It never depends on whether it is right."""
        # A phrase that fills a blank is readable only if it is accepted, so reading it would give it away.
        is_echoed = self.form.widget in ("numbers", "line", "words") and not self.form.accepted
        if not (is_echoed and cells and (typed := self.typed(cells))):
            return {"html": "", "is_readable": True}
        try:
            if not all(map(visible, cells)):
                raise QuizgenError("web.empty_cell")
            echo = self.kind.echo(self.kind.read(typed, self.shape))
        except QuizgenError as error:
            return {"html": inline(error.text(lang), "html"), "is_readable": False}
        html = inline(lang.say("web.read_as"), "html") + " " + inline(echo, "html")
        return {"html": "" if self.form.widget == "words" else html, "is_readable": True}


def cell_names(form: Form, lang: Language) -> list[str]:
    """For a screen reader, row by row."""
    axes = [
        labels or [str(at + 1) for at in range(size)]
        for size, labels in zip(form.shape, [*form.labels, (), ()], strict=False)
    ]
    return [lang.say("web.cell", place=place) for place in product(*axes)]
