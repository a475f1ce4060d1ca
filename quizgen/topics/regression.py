"""What the regression topics share: the design matrix, neat data, and the plot of a fit."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from quizgen.authoring import Dice, Dots, Expr, Line, Number, Plot, Var, renamed, total


def with_ones(X: Var) -> Var:
    """The design matrix: a column of ones, then the features."""
    return Var("X_{ij}", [[1, *row] for row in X.value])


def gram(X: Expr) -> Expr:
    """XᵀX."""
    return total(X * renamed(X, "j", "k"))


def draw_residuals(dice: Dice, X: Sequence[Sequence[Number]]) -> list[int] | None:
    """Small residuals that least squares leaves as they are, so adding them to a neat fit keeps it the answer."""
    candidates = _small_vectors(len(X))
    design = np.array([[1, *row] for row in X], dtype=float)
    orthogonal = candidates[~(candidates @ design).any(axis=1) & candidates.any(axis=1)]
    return dice.choice(orthogonal.astype(int).tolist()) if len(orthogonal) else None


def fit_plot(x: Sequence[Number], y: Sequence[Number], w: Number, b: Number) -> Plot:
    """The data, the line, and a dashed residual from each point to it."""
    line = Line([(end, w * end + b) for end in (min(x), max(x))])
    residuals = [Line([(a, c), (a, w * a + b)], dashed=True) for a, c in zip(x, y, strict=True)]
    return Plot("fit", "x", "y", [line, *residuals, Dots(list(zip(x, y, strict=True)))])


@cache
def _small_vectors(length: int) -> Any:
    return np.array(list(product(range(-2, 3), repeat=length)), dtype=float)
