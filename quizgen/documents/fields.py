"""What a topic's wording can use besides its data: tables, and values written out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from quizgen.maths import tex
from quizgen.maths.expressions import Var, View, map_entries, subscript
from quizgen.maths.tex import Tex
from quizgen.problems.problem import Problem
from quizgen.wording import Language, Prose

_LONGEST_BRIEF_TABLE = 24
_MOST_RECORDS = 30  # in one table, which must fit on a page
_TALLEST = 8
_TABLE_WIDTH = 70


def wording(
    problem: Problem, lang: Language, key: str, *, brief: bool = False, optional: bool = False, **more: Any
) -> Prose:
    """A topic's wording, filled in with the problem's data. ``brief`` shortens long tables."""
    helpers = {"table": partial(table, brief=brief), "model": model, "rows": rows_of, "lang": lang.code}
    helpers |= {
        "records": partial(records, brief=brief),
        "grid": grid,
        "numbered": _numbered,
        "sets": _as_sets,
        "vocabulary": partial(_vocabulary, lang),
        "maths": maths,
        "with_steps": problem.steps == "all",
    }
    fields = helpers | problem.arguments | more
    return problem.topic.say(lang, key, fields, optional=optional)


def _shown_of(count: int, *, brief: bool) -> list[int]:
    """The places that a table prints, with -1 where some are left out."""
    return [0, 1, 2, 3, -1, count - 1] if brief and count > _LONGEST_BRIEF_TABLE else list(range(count))


def table(*variables: Var, tall: bool = False, brief: bool = False) -> str:
    """Lists and tables that share their first axis, as a table of prose: a row each, or a column if ``tall``."""
    axis, count = variables[0].axes[0], variables[0].shape[0]
    shown = _shown_of(count, brief=brief)
    numbers = variables[0].numbering(axis)
    rows = [[axis, *(r"\cdots" if at < 0 else subscript(numbers[at]) for at in shown)]]
    for var in variables:
        for index in [{var.axes[1]: column} for column in range(var.shape[1])] if var.axes[1:] else [{}]:
            cells = [Tex(r"\cdots") if at < 0 else var.write(View({**index, axis: at}, True)) for at in shown]
            heading = var.write(View(index, False)).text
            rows.append([heading, *map(_cell, cells)])
    columns = [list(column) for column in zip(*rows, strict=True)]
    if tall and count <= _TALLEST and _width(columns) <= _TABLE_WIDTH:
        return _as_prose(columns)
    while -1 in shown and len(columns) > 4 and _width(list(zip(*columns, strict=True))) > _TABLE_WIDTH:
        del columns[-3]
    return _side_by_side(columns)


def _side_by_side(columns: Sequence[list[str]]) -> str:
    """As several tables if one would be too wide, each with the first column."""
    pieces: list[list[list[str]]] = [[columns[0]]]
    for column in columns[1:]:
        if len(pieces[-1]) > 1 and _width(list(zip(*pieces[-1], column, strict=True))) > _TABLE_WIDTH:
            pieces.append([columns[0]])
        pieces[-1].append(column)
    return "".join(_as_prose(list(zip(*piece, strict=True))) for piece in pieces)


def records(headings: Sequence[str], *variables: Var | Sequence[str], brief: bool = False) -> str:
    """A numbered row for each record, under headings in words. The columns are those of the lists and tables."""
    columns: list[list[Any]] = []
    for values in (each.value if isinstance(each, Var) else each for each in variables):
        columns += map(list, zip(*values, strict=True)) if isinstance(values[0], list) else [list(values)]
    count = len(columns[0])
    shown = _shown_of(count, brief=brief)
    cells = [["i", *(r"\vdots" if at < 0 else str(at + 1) for at in shown)]]
    for heading, column in zip(headings, columns, strict=True):
        cells.append([tex.text(heading), *(r"\vdots" if at < 0 else tex.in_full(column[at]).text for at in shown)])
    pages = (
        [[column[0], *column[at : at + _MOST_RECORDS]] for column in cells]
        for at in range(1, len(cells[0]), _MOST_RECORDS)
    )
    return "".join(map(_side_by_side, pages))


def grid(var: Var, spell: Callable[[Any], Tex] | None = None, **words: Var | None) -> str:
    """A list or a table, with each row and column headed by its label or number, or by the ``words`` for its axis."""
    symbol, cells = var.write(View({}, False)).text, map_entries(spell, var.value) if spell else var.cells
    given = {axis: labels.value for axis, labels in words.items() if labels}
    *down, across = ([subscript(label) for label in given.get(axis) or var.numbering(axis)] for axis in var.axes)
    columns = [[symbol, *down[0]] if down else [var.axes, symbol]]
    for heading, column in zip(across, zip(*(cells if down else [cells]), strict=True), strict=True):
        columns.append([heading, *map(_cell, column)])
    return _side_by_side(columns)


def maths(entry: Any) -> str:
    """A word, number or set, safe to print between dollar signs."""
    return tex.written(frozenset(entry) if isinstance(entry, list | set) else entry)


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


def _vocabulary(lang: Language, subject: str, key: str) -> Any:
    return lang.catalogue(f"vocabulary/{subject}")[key]


def _numbered(stem: str, items: Sequence[Any]) -> list[str]:
    return [f"{stem}{number}" for number in range(1, len(items) + 1)]


def _as_sets(lists: Sequence[Sequence[str]]) -> list[frozenset[str]]:
    return list(map(frozenset, lists))


def _cell(cell: Tex) -> str:
    return rf"\approx {cell.text}" if cell.rounded else cell.text


def _width(rows: Any) -> int:
    return tex.grid_width(rows) + len(rows[0])


def _as_prose(rows: Any) -> str:
    return "\n\n" + "\n".join("| " + " | ".join(f"${cell}$" for cell in row) + " |" for row in rows) + "\n\n"
