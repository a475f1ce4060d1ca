"""What the regression topics share: the design matrix, neat data, and the plot of a fit."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

import quizgen.authoring as q

MOST_ROWS_SEARCHED = 6
"""Neat data are picked from a table of every small vector, which grows fast with its length."""

# With a space in it, a base is bracketed before its index: (S_xx)_j.
SXX, SXY = "S_{ xx}", "S_{ xy}"


def ask_mean(work: q.Working, data: q.Var) -> q.Var:
    symbol = rf"\bar{{{data.base}}}"
    return work.ask(f"{data.name}_mean", symbol, q.mean(data), mistakes=lambda: {"sum-not-divided": q.total(data)})


def with_ones(X: q.Var) -> q.Var:
    """The design matrix: a column of ones, then the features."""
    return q.Var("X_{ij}", [[1, *row] for row in X.value])


def back_substituted(matrix: q.Var, right: q.Var, w: q.Var) -> list[q.Expr]:
    """The intercept from each equation of the system, once the weights are known."""
    size = right.size("j")
    rows = [q.pick(matrix, "j", row) for row in range(size)]
    known = [sum(q.pick(row, "k", j + 1) * q.pick(w, "j", j) for j in range(size - 1)) for row in rows]
    return [(q.pick(right, "j", at) - known[at]) / q.pick(row, "k", 0) for at, row in enumerate(rows)]


def gram(X: q.Expr) -> q.Expr:
    """XᵀX."""
    return q.total(X * q.renamed(X, "j", "k"))


def draw_residuals(dice: q.Dice, X: Sequence[Sequence[q.Number]]) -> list[int] | None:
    """Small residuals that least squares leaves as they are, so adding them to a neat fit keeps it the answer."""
    candidates = _small_vectors(len(X))
    design = np.array([[1, *row] for row in X], dtype=float)
    orthogonal = candidates[~(candidates @ design).any(axis=1) & candidates.any(axis=1)]
    return dice.choice(orthogonal.astype(int).tolist()) if len(orthogonal) else None


def draw_neat_targets(dice: q.Dice, fit: Any, denominator: int) -> list[int] | None:
    """Small whole y for which every parameter in ``fit @ y`` is a multiple of 1/denominator, and not 0."""
    candidates = _digit_vectors(len(fit[0]))
    for row in fit:
        scaled = (candidates * row).sum(axis=1) * denominator
        candidates = candidates[(abs(scaled - scaled.round()) < 1e-7) & (abs(scaled) > 0.5)]
    return [int(c) for c in dice.choice(candidates)] if len(candidates) else None


def draw_whole_mean(dice: q.Dice, values: Sequence[int]) -> list[int]:
    """The values, with a few raised by 1 so that their mean is whole."""
    raised = set(dice.sample(range(len(values)), -sum(values) % len(values)))
    return [value + (at in raised) for at, value in enumerate(values)]


def lifted(y: Sequence[int], lowest: int) -> list[int]:
    lift = lowest - min(y)
    return [c + lift for c in y]


def draw_near_line(dice: q.Dice, x: Sequence[int], slope: Fraction) -> list[int]:
    """Small positive whole y, each a little off a line of this slope."""
    return lifted([round(slope * a) + dice.integer(-2, 2) for a in x], dice.integer(1, 5))


def draw_scatter(dice: q.Dice, level: q.Level, fixed: q.Given, sign: int) -> tuple[list[int], list[int]]:
    """Points about a rising or falling line, with whole means. The caller's own x or y is kept."""
    length, span = {"easy": (4, 7), "normal": (5, 9), "hard": (8, 16)}[level]
    length = len(fixed.get("x") or fixed.get("y") or range(length))
    x = fixed.get("x") or sorted(draw_whole_mean(dice, dice.sample(range(1, max(span, length + 1)), length)))
    slope = Fraction(sign * dice.integer(2, 5), 3)
    y = draw_near_line(dice, x, slope)
    return x, fixed.get("y") or (y if level == "hard" else draw_whole_mean(dice, y))


def scatter_sum(x: Sequence[int], y: Sequence[int]) -> Fraction:
    """Sxy in plain arithmetic, to screen a draw without solving it."""
    return Fraction(len(x) * sum(a * c for a, c in zip(x, y, strict=True)) - sum(x) * sum(y), len(x))


def fit_lines(
    x: Sequence[q.Number], points: Sequence[tuple[q.Number, q.Number]], w: q.Number, b: q.Number
) -> list[q.Line]:
    """The line across all of x, and a dashed residual from each of the points to it."""
    line = q.Line([(end, w * end + b) for end in (min(x), max(x))])
    return [line, *(q.Line([(a, c), (a, w * a + b)], dashed=True) for a, c in points)]


def fit_plot(x: Sequence[q.Number], y: Sequence[q.Number], w: q.Number, b: q.Number) -> q.Plot:
    points = list(zip(x, y, strict=True))
    return q.Plot("fit", "x", "y", [*fit_lines(x, points, w, b), q.Dots(points)], beside="residuals")


def one_feature_plots(values: q.Values) -> list[q.Plot]:
    """The fit of a model of X, where that is a line."""
    if len(values["w"]) > 1:
        return []
    return [fit_plot([row[0] for row in values["X"]], values["y"], values["w"][0], values.get("b", 0))]


@cache
def _small_vectors(length: int) -> Any:
    return np.indices([5] * length, dtype=float).reshape(length, -1).T - 2


@cache
def _digit_vectors(length: int) -> Any:
    span = {5: 6, 6: 5}.get(length, 10)
    return np.indices([span] * length, dtype=float).reshape(length, -1).T
