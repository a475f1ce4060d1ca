"""The exact lasso for any features: minimises wᵀSw − 2cᵀw + 2t‖w‖₁, where S = XᵀX and c = Xᵀy."""

from collections.abc import Sequence
from fractions import Fraction

import quizgen.authoring as q
from quizgen.maths.quadratic import Matrix, Vector, dot, least_non_negative

_Signed = tuple[int, int]  # a feature, and the sign that its weight is allowed


def lasso_weights(S: Matrix, c: Vector, t: Fraction) -> list[Fraction]:
    """A best w, whose non-zero weights belong to independent features."""
    signed = [(j, sign) for j in range(len(c)) for sign in (1, -1)]
    sizes = least_non_negative(_signed_gram(S, signed), [sign * c[j] - t for j, sign in signed])
    return [plus - minus for plus, minus in zip(sizes[::2], sizes[1::2], strict=True)]


def interchangeable(S: Matrix, c: Vector, t: Fraction, w: Vector) -> list[int]:
    """Features among which weight can move without changing the cost; none if ``w`` is the only answer."""
    if not t:
        return q.dependent_columns([list(row) for row in S])
    slopes = [entry - dot(row, w) for row, entry in zip(S, c, strict=True)]
    tied = [(j, 1 if slope > 0 else -1) for j, slope in enumerate(slopes) if not w[j] and abs(slope) == t]
    if not tied:
        return []
    # Another answer is w + d with Xd = 0, where d moves tied weights only in the direction of their slopes.
    # Scale those moves to add up to 1: then d exists exactly when ‖Xd‖² + (their sum − 1)² can reach 0.
    signed = tied + [(j, sign) for j, weight in enumerate(w) if weight for sign in (1, -1)]
    counted = [int(move in tied) for move in signed]
    rows = _signed_gram(S, signed)
    sizes = least_non_negative(
        [[entry + a * b for entry, b in zip(row, counted, strict=True)] for row, a in zip(rows, counted, strict=True)],
        counted,
    )
    return sorted(j for (j, _), size in zip(signed, sizes, strict=True) if size) if dot(counted, sizes) == 1 else []


def _signed_gram(S: Matrix, signed: Sequence[_Signed]) -> Matrix:
    return [[a * b * S[j][k] for k, b in signed] for j, a in signed]
