"""Quadratic programs, solved exactly."""

from collections.abc import Sequence
from fractions import Fraction

from quizgen.maths.expressions import Var
from quizgen.maths.linear import solution
from quizgen.maths.numbers import UndefinedError

Vector = Sequence[Fraction | int]
Matrix = Sequence[Vector]


def least_non_negative(Q: Matrix, p: Vector, start: Vector = ()) -> list[Fraction]:
    """Minimises uᵀQu − 2pᵀu over u ≥ 0, for a positive semi-definite Q.

    Each round raises the entry with the steepest descent until its slope is 0, while the other positive
    entries move to keep theirs at 0. The cost falls every round, so no set of positive entries comes twice.
    ``start`` is the answer for the first few entries alone, if that is known.
    """
    u = [*map(Fraction, start), *[Fraction(0)] * (len(p) - len(start))]
    while True:
        slopes = [entry - dot(row, u) for row, entry in zip(Q, p, strict=True)]
        if max(slopes) <= 0:
            return u
        entering = slopes.index(max(slopes))
        while slope := p[entering] - dot(Q[entering], u):
            direction = _direction(Q, [at for at, size in enumerate(u) if size and at != entering], entering)
            steps = [size / -move for size, move in zip(u, direction, strict=True) if move < 0]
            if curvature := dot(Q[entering], direction):
                steps.append(slope / curvature)
            if not steps:  # the cost falls for ever
                raise UndefinedError
            step = min(steps)
            u = [size + step * move for size, move in zip(u, direction, strict=True)]


def _direction(Q: Matrix, active: Sequence[int], entering: int) -> Vector:
    moves = {entering: 1}
    if active:
        matrix = Var("Q_{jk}", [[Q[j][k] for k in active] for j in active])
        moves |= zip(active, solution(matrix, Var("q_j", [-Q[j][entering] for j in active]), "").value, strict=True)
    return [moves.get(at, 0) for at in range(len(Q))]


def dot(left: Vector, right: Vector) -> Fraction:
    return Fraction(sum(a * b for a, b in zip(left, right, strict=True) if b))


def shortest_non_negative(rows: Matrix, right: Vector) -> list[Fraction]:
    """The u ≥ 0 of least length with ``rows`` · u = ``right``, given that there is one.

    By duality it is a sum of the rows, in either sign, and of the axes, with the weights that are best below.
    """
    axes = [[int(a == b) for b in range(len(rows[0]))] for a in range(len(rows[0]))]
    terms = [*rows, *([-entry for entry in row] for row in rows), *axes]
    gains = [*right, *(-entry for entry in right), *[0] * len(axes)]
    weights = least_non_negative([[dot(a, b) for b in terms] for a in terms], gains)
    return [dot(column, weights) for column in zip(*terms, strict=True)]
