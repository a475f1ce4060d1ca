"""The widest margin between two classes, found exactly from the kernel's values."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from quizgen.maths.expressions import Var
from quizgen.maths.linear import solution
from quizgen.maths.numbers import Number, UndefinedError
from quizgen.maths.quadratic import Vector, dot, least_non_negative, shortest_non_negative

MOST_TIED = 30
"""The most support vectors among which multipliers that are not unique are shared out."""


class NoMarginError(UndefinedError):
    def __init__(self, cause: Literal["one-class", "inseparable", "tied"]) -> None:
        self.cause = cause


class Margin(NamedTuple):
    support: list[int]  # the rows on the margin, from 0
    alpha: list[Fraction]  # with the least sum of squares
    sparse_alpha: list[Fraction]  # as good, and different only if the multipliers are not unique


def widest_margin(kernel: Callable[[int], Vector], y: Sequence[int]) -> Margin:
    """``kernel`` gives a row of the Gram matrix, and the labels are 1 and −1.

    Some b fits w exactly when each positive row scores at least 2 more than each negative one. The dual of that has
    a multiplier for each such pair and no equation. Pairs are brought in one by one, the worst first.
    """
    rows = range(len(y))
    positive, negative = ([row for row in rows if y[row] == label] for label in (1, -1))
    if not positive or not negative:
        raise NoMarginError("one-class")
    weights: dict[tuple[int, int], Fraction] = {}
    gaps: dict[tuple[int, int], Vector] = {}
    while True:
        scores = {row: dot([gaps[pair][row] for pair in weights], list(weights.values())) for row in rows}
        low, high = min(positive, key=scores.__getitem__), max(negative, key=scores.__getitem__)
        if scores[low] - scores[high] >= 2:
            break
        gaps[low, high] = [a - b for a, b in zip(kernel(low), kernel(high), strict=True)]
        pairs = [*weights, (low, high)]
        products = [[gaps[pair][plus] - gaps[pair][minus] for plus, minus in pairs] for pair in pairs]
        try:
            sizes = least_non_negative(products, [2] * len(pairs), list(weights.values()))
        except UndefinedError:
            raise NoMarginError("inseparable") from None
        weights = {pair: size for pair, size in zip(pairs, sizes, strict=True) if size}
    support = [row for row in rows if scores[row] == scores[low if y[row] > 0 else high]]
    alpha = [Fraction(sum(size for pair, size in weights.items() if row in pair)) for row in range(len(y))]
    is_unique = len(support) == len(weights) + 1  # since the pairs are independent
    return Margin(support, alpha if is_unique else _shared_out(kernel, y, support, alpha), alpha)


def multipliers_for(kernel: Callable[[int], Vector], y: Sequence[int], rows: list[int]) -> list[Number]:
    """Those that put just these rows on the margin, whether or not it is the widest."""
    if len(rows) > MOST_TIED:
        raise UndefinedError
    labels = [y[row] for row in rows]
    system = [[*(y[other] * kernel(row)[other] for other in rows), 1] for row in rows]
    *found, _ = solution(Var("A_{jk}", [*system, [*labels, 0]]), Var("c_j", [*labels, 0]), "").value
    return [found[rows.index(row)] if row in rows else 0 for row in range(len(y))]


def _shared_out(kernel: Callable[[int], Vector], y: Sequence[int], support: list[int], alpha: Vector) -> list[Fraction]:
    """The shortest multipliers that leave every score and Σαy as they are."""
    if len(support) > MOST_TIED:
        raise NoMarginError("tied")
    equations = [[y[other] * (kernel(row)[other] + 1) for other in support] for row in support]
    shares = shortest_non_negative(equations, [dot(each, [alpha[row] for row in support]) for each in equations])
    by_row = dict(zip(support, shares, strict=True))
    return [by_row.get(row, Fraction(0)) for row in range(len(y))]
