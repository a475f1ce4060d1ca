"""What the topics with given weights share: scores, drawing helpers, and long runs of gradient descent."""

from collections.abc import Sequence
from decimal import Context, Decimal, Inexact, localcontext
from fractions import Fraction
from typing import Any

import numpy as np

import quizgen.authoring as q
from quizgen.maths import tex
from quizgen.maths.expressions import View
from quizgen.maths.numbers import DIGITS, Irrational, tidy, to_rational

SLOPE_W, SLOPE_B = r"\partial C/\partial w_j", r"\partial C/\partial b"

_LARGEST_SCORE = 10_000  # the limit of exp
_LARGEST_PARAMETER = 10**25  # past this, the working digits would not reach the cost's decimal point


def score(X: q.Expr, w: q.Expr, b: q.Expr) -> q.Expr:
    return q.total(w * X, "j") + b


def sigmoid(z: q.Expr) -> q.Expr:
    return 1 / (1 + q.exp(-z))


def ask_scores(work: q.Working, X: q.Var, w: q.Var, b: q.Var) -> q.Var:
    """The scores of a logistic model, which must be small enough for the sigmoid."""
    z = work.ask("z", "z_i", score(X, w, b), mistakes=lambda: {"b-dropped": q.total(w * X, "j")} if b.value else {})
    if row := work.pin("extreme", lambda: next((i for i, a in enumerate(z.value, 1) if abs(a) > _LARGEST_SCORE), 0)):
        raise q.UnsolvableError("extreme", row=row, most=_LARGEST_SCORE, is_positive=z.value[row - 1] > 0)
    return z


def as_floats(given: q.Given) -> tuple[Any, Any, Any]:
    """The features with ones last, the targets, and the weights with the intercept last."""
    design = np.array([[*row, 1] for row in given["X"]], dtype=float)
    theta = np.empty(design.shape[1])
    theta[:-1], theta[-1] = given["w"], given["b"]
    return design, np.array(given["y"], dtype=float), theta


def batch_of(step: int, rows: int, batch: int | None) -> range:
    """The rows of a step, counted from 1. The last batch may be shorter, and then the first comes again."""
    starts = range(0, rows, batch or rows)
    start = starts[(step - 1) % len(starts)]
    return range(start, min(start + starts.step, rows))


def descend(given: q.Given, steps: range) -> list[list[q.Number]]:
    """(w, b) after each step. Exact fractions would lengthen at every step, so this keeps 60 digits."""
    with localcontext(Context(prec=DIGITS.prec, Emin=-300)) as context:
        design, y = _decimals([[*row, 1] for row in given["X"]]), _decimals(given["y"])
        theta, (alpha,) = _decimals([*given["w"], given["b"]]), _decimals([given["alpha"]])
        sums: dict[range, tuple[Any, Any]] = {}  # with XᵀX and Xᵀy, a step need not visit every row
        path = []
        for step in steps:
            rows = batch_of(step, len(y), given.get("batch"))
            if rows not in sums:
                sums[rows] = design[rows].T @ design[rows], design[rows].T @ y[rows]
            theta = theta - alpha * (sums[rows][0] @ theta - sums[rows][1]) / len(rows)
            if max(abs(theta)) > _LARGEST_PARAMETER:
                raise q.UndefinedError
            path.append([Irrational(a, None) if context.flags[Inexact] else tidy(Fraction(a)) for a in theta])
    return path


class LongRun(q.Expr):
    """Steps that are taken without being written out: a row of (w, b) for each."""

    axes = "kj"

    def __init__(self, X: q.Var, y: q.Var, alpha: q.Var, w: q.Var, b: q.Var, batch: int | None, steps: range) -> None:
        self.operands, self.batch, self.steps = (X, y, alpha, w, b), batch, steps

    def evaluate(self) -> Any:
        given = {name: var.value for name, var in zip(("X", "y", "alpha", "w", "b"), self.operands, strict=True)}
        return np.array(descend(given | {"batch": self.batch}, self.steps), dtype=object)

    def write(self, view: View) -> tex.Tex:
        return tex.shortest(self.array[view.place["k"], view.place["j"]]) if view.filled else tex.Tex(r"\theta")

    def numbering(self, axis: str) -> Sequence[int | str]:
        return self.steps if axis == "k" else super().numbering(axis)

    def parameters(self, positions: int | Sequence[int]) -> tuple[q.Expr, q.Expr]:
        """w and b at one position of the run, or at several."""
        rows, features = q.pick(self, "k", positions), self.operands[0].size("j")
        return q.pick(rows, "j", range(features)), q.pick(rows, "j", features)


def _decimals(value: Any) -> Any:
    def convert(number: q.Number) -> Decimal:
        exact = to_rational(number)
        return Decimal(exact.numerator) / exact.denominator

    return np.frompyfunc(convert, 1, 1)(np.array(value, dtype=object))
