"""What a topic's wording can use besides its data: ``table(...)``, ``rows(centers)`` and ``model(w, b)``."""

from functools import partial
from typing import Any

from quizgen.maths import tex
from quizgen.maths.expressions import Var, View
from quizgen.maths.tex import Tex
from quizgen.problems.problem import Problem
from quizgen.wording import Language, Prose

_LONGEST_BRIEF_TABLE = 24
_TALLEST = 8
_TABLE_WIDTH = 70


def wording(
    problem: Problem, lang: Language, key: str, *, brief: bool = False, optional: bool = False, **more: Any
) -> Prose:
    """A topic's wording, filled in with the problem's data. ``brief`` shortens long tables."""
    helpers = {"table": partial(table, brief=brief), "model": model, "rows": rows_of, "lang": lang.code}
    fields = helpers | problem.arguments | more
    return problem.topic.say(lang, key, fields, optional=optional)


def table(*variables: Var, tall: bool = False, brief: bool = False) -> str:
    """Lists and tables that share their first axis, as a table of prose: a row each, or a column if ``tall``."""
    axis, count = variables[0].axes[0], variables[0].shape[0]
    shown = list(range(count)) if count <= _LONGEST_BRIEF_TABLE or not brief else [0, 1, 2, 3, -1, count - 1]
    numbers = variables[0].numbering(axis)
    rows = [[axis, *(r"\cdots" if at < 0 else str(numbers[at]) for at in shown)]]
    for var in variables:
        for index in [{var.axes[1]: column} for column in range(var.shape[1])] if var.axes[1:] else [{}]:
            cells = [Tex(r"\cdots") if at < 0 else var.write(View({**index, axis: at}, True)) for at in shown]
            heading = var.write(View(index, False)).text
            rows.append([heading, *(rf"\approx {cell.text}" if cell.rounded else cell.text for cell in cells)])
    columns = [list(column) for column in zip(*rows, strict=True)]
    if tall and count <= _TALLEST and _width(columns) <= _TABLE_WIDTH:
        return _as_prose(columns)
    while -1 in shown and len(columns) > 4 and _width(list(zip(*columns, strict=True))) > _TABLE_WIDTH:
        del columns[-3]
    pieces: list[list[list[str]]] = [[columns[0]]]
    for column in columns[1:]:
        if len(pieces[-1]) > 1 and _width(list(zip(*pieces[-1], column, strict=True))) > _TABLE_WIDTH:
            pieces.append([columns[0]])
        pieces[-1].append(column)
    return "".join(_as_prose(list(zip(*piece, strict=True))) for piece in pieces)


def rows_of(var: Var) -> list[str]:
    """Each row of a table as an equation: μ₁ = (2, 10)."""
    return [tex.chain([Tex(f"{var.base}_{{{at}}}"), tex.arranged(row)]) for at, row in enumerate(var.cells, start=1)]


def model(w: Var, b: Var | None = None, symbol: str = r"\hat{y}") -> str:
    """A linear model written out: ŷ = 0.6x − 2."""
    names = [f"x_{{{at + 1}}}" for at in range(len(w.entries))] if len(w.entries) > 1 else ["x"]
    terms = [*zip(w.entries, names, strict=True), *([(b.value, "")] if b else [])]
    text, is_rounded = "", False
    for weight, name in terms:
        if weight != 0:
            size = tex.shortest(abs(weight))
            text += (" - " if weight < 0 else " + ") + ("" if size.text == "1" and name else size.text) + name
            is_rounded |= size.rounded
    return tex.chain([Tex(symbol), Tex(text.removeprefix(" + ").strip() or "0", rounded=is_rounded)])


def _width(rows: Any) -> int:
    return tex.grid_width(rows) + len(rows[0])


def _as_prose(rows: Any) -> str:
    return "\n\n" + "\n".join("| " + " | ".join(f"${cell}$" for cell in row) + " |" for row in rows) + "\n\n"
