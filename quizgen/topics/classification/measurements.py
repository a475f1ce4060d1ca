"""What the topics on tables of measurements share: their inputs, settings, data and pictures."""

from collections.abc import Sequence
from operator import mul
from typing import Any

import quizgen.authoring as q

SETTINGS = ("fruit", "tea", "seeds")
SETTING = q.OneOf("none", *SETTINGS)
INPUTS: dict[str, q.Numbers | q.Words | q.OneOf] = {
    "X": q.Numbers("x_{ij}"),
    "names": q.Words("a_j"),
    "setting": SETTING,
}

_sign = q.function(r"\operatorname{sign}\left(#1\right)", lambda score: 1 if score >= 0 else -1)


def ask_sign(work: q.Working, name: str, symbol: str, scores: q.Expr) -> None:
    """A score of 0 is a tie, which the key gives to +1."""
    other_way = -_sign(-scores)
    signs = q.tied(_sign(scores), lambda: [other_way.value] if 0 in scores.entries else [])
    work.ask(name, symbol, signs, domain=q.SIGN, brief=True)


def setting_of(dice: q.Dice, fixed: q.Given, columns: int) -> q.Given:
    """The story with its names for the columns, or no story round a teacher's own data."""
    names = dice.vocabulary("measurements")[f"{fixed['setting']}.attributes"]
    if columns > len(names) or fixed.keys() & {"X", "labels", "names"}:
        return {"setting": "none"}
    return {"names": names[:columns]}


def draw_labels(dice: q.Dice, fixed: q.Given, rows: int, count: int = 2) -> list[str]:
    """About as many of each class, in random order."""
    setting = "none" if fixed.keys() & {"X", "names"} else fixed["setting"]
    classes = dice.sample(dice.vocabulary("measurements")[f"{setting}.classes"], count)
    return fixed.get("labels") or dice.shuffled([classes[at % count] for at in range(rows)])


def draw_separable(dice: q.Dice, fixed: q.Given, rows: int, columns: int, size: int) -> q.Given:
    """Points, labelled 1 on one side of a line and −1 on the other."""
    X = fixed.get("X") or dice.points(rows, size, columns)
    normal = [dice.nonzero(9) for _ in range(columns)]
    order = sorted(range(rows), key=lambda row: sum(map(mul, normal, X[row])))
    if y := fixed.get("y"):
        places = dict(zip(sorted(range(rows), key=y.__getitem__), order, strict=True))
        return {"X": [X[places[row]] for row in range(rows)], "y": y}
    negative = order[: (rows + dice.integer(0, 1)) // 2]
    return {"X": X, "y": [-1 if row in negative else 1 for row in range(rows)]}


def line_across(points: Sequence[Any], w: Sequence[Any], level: Any, *, dashed: bool = False) -> list[q.Line]:
    """The line w·x = level, as far as it runs among the points."""
    ranges = [(float(min(column)), float(max(column))) for column in zip(*points, strict=True)]
    slack = max(high - low for low, high in ranges) / 8 or 1
    (left, right), (bottom, top) = ((low - slack, high + slack) for low, high in ranges)
    a, b, c = float(w[0]), float(w[1]), float(level)
    ends = [(x, y) for x in (left, right) if b and bottom <= (y := (c - a * x) / b) <= top]
    ends += [(x, y) for y in (bottom, top) if a and left <= (x := (c - b * y) / a) <= right]
    return [q.Line([min(ends), max(ends)], dashed)] if ends else []


def plane(name: str, values: q.Values, layers: Sequence[q.Dots | q.Line], *, on_sheet: bool = False) -> q.Plot:
    """The rows by class and any query as a ring, over some other layers."""
    dots = q.grouped_dots(values["X"], values.get("labels") or values["y"])
    query = [q.Dots([values["query"]], group=3, hollow=True, labels=["q"])] if "query" in values else []
    return q.Plot(name, "x_1", "x_2", [*layers, *dots, *query], on_sheet=on_sheet, same_scale=True)
