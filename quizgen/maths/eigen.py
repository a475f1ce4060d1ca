"""Eigenvalues and eigenvectors of a symmetric matrix: exact where they are square roots, else to 60 digits."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from quizgen.maths import numbers, tex
from quizgen.maths.expressions import Expr, View
from quizgen.maths.numbers import DIGITS, Irrational, Number, UndefinedError, divide, to_rational
from quizgen.maths.tex import Binding, Tex

_LARGEST_FACTORED = 8
_LARGEST_SHOWN = 4
_WORKING_DIGITS = 90
_NOISE = Fraction(1, 10**55)  # of the largest entry

Rows = tuple[tuple[Number, ...], ...]


class _Eigenvalues(Expr):
    def __init__(self, matrix: Expr, formula: str) -> None:
        self.operands, self.formula, self.axes = (matrix,), formula, "k"

    def evaluate(self) -> Any:
        return np.array(_eigenvalues(_symmetric(self.operands[0])), dtype=object)

    def inherited_drift(self, places: int) -> Any:
        return np.full(self.shape, self.operands[0].drift(places).sum(axis=1).max() + 1 / 10**places)

    def write(self, view: View) -> Tex:
        return tex.shortest(self.array[view.place[self.axes]]) if view.filled else Tex(self.formula, Binding.SUM)

    def numbering(self, axis: str) -> Sequence[int]:
        return range(1, self.operands[0].shape[0] + 1)

    def stages(self) -> list[str]:
        rows = _symmetric(self.operands[0])
        if len(rows) > _LARGEST_SHOWN:
            return []
        cells = [[tex.shortest(entry) for entry in row] for row in rows]
        shifted = [
            [cell.text + (r" - \lambda" if j == k else "") for k, cell in enumerate(row)] for j, row in enumerate(cells)
        ]
        equation = _equation(_characteristic(rows))
        is_exact = not any(cell.rounded for row in cells for cell in row)
        fits = tex.grid_width(shifted) <= tex.LINE_WIDTH
        return [rf"\det{tex.matrix(shifted)} = 0", equation] if is_exact and fits else [equation]


class _Eigenvectors(Expr):
    def __init__(self, matrix: Expr, values: Expr, formula: str) -> None:
        self.operands, self.formula = (matrix, values), formula
        self.axes = values.axes + matrix.axes.replace(values.axes, "")[0]

    def evaluate(self) -> Any:
        return np.array([_unit(vector) for vector in self._directions()], dtype=object)

    def inherited_drift(self, places: int) -> Any:
        """An error in the matrix or its eigenvalue turns a vector by about that error over the gap to the next."""
        matrix, values = self.operands
        spectrum = np.array(_eigenvalues(_symmetric(matrix)), dtype=float)
        gaps = [sorted(abs(spectrum - float(value)))[1:2] or [np.inf] for value in values.entries]
        errors = matrix.drift(places).sum(axis=1).max() + values.drift(places)
        return np.broadcast_to(errors[:, None] / np.array(gaps) + 1 / 10**places, self.shape)

    def write(self, view: View) -> Tex:
        if not view.filled:
            return Tex(self.formula, Binding.SUM)
        return tex.shortest(self.array[tuple(view.place[axis] for axis in self.axes)])

    def stages(self) -> list[str]:
        matrix, values = self.operands
        if matrix.shape[0] > _LARGEST_SHOWN:
            return []
        lines = []
        for number, (value, direction) in enumerate(zip(values.entries, self._directions(), strict=True), start=1):
            cells = [[tex.shortest(entry) for entry in row] for row in _shifted(_symmetric(matrix), value)]
            vector = tex.arranged([tex.shortest(entry) for entry in direction])
            length = tex.exact(numbers.sqrt(sum(entry * entry for entry in direction)))
            sign, v = r"\approx" if any(cell.rounded for row in cells for cell in row) else "=", f"v_{{{number}}}"
            found = [tex.chain([Tex(v), vector]), tex.chain([Tex(rf"\|{v}\|"), length])]
            lines.append(rf"{tex.matrix([[cell.text for cell in row] for row in cells])} {v} {sign} 0")
            lines.append(r",\quad ".join(found))
        return lines

    def _directions(self) -> list[list[Number]]:
        matrix, values = self.operands
        return [list(_direction(_symmetric(matrix), value)) for value in values.entries]


def eigenvalues(matrix: Expr, formula: str) -> Expr:
    """All of them, in descending order, along the axis k. Undefined if it is not symmetric."""
    return _Eigenvalues(matrix, formula)


def eigenvectors(matrix: Expr, values: Expr, formula: str) -> Expr:
    """A unit row for each of these eigenvalues, its first non-zero entry positive. Undefined for a repeated one.

    From a value that is not an eigenvalue, it is what a student gets by solving the first equations.
    """
    return _Eigenvectors(matrix, values, formula)


def _symmetric(matrix: Expr) -> Rows:
    rows = tuple(map(tuple, matrix.value))
    if rows != tuple(zip(*rows, strict=True)):
        raise UndefinedError
    return rows


@lru_cache(maxsize=256)
def _eigenvalues(rows: Rows) -> tuple[Number, ...]:
    if len(rows) <= 2:  # the usual case on paper, which is not worth loading SymPy for
        return tuple(sorted(_roots(_characteristic(rows)), reverse=True))
    values = [value for value, _ in _approximate(rows)]
    if len(rows) <= _LARGEST_FACTORED:
        for root in _exact_roots(rows, values):
            size = max(abs(Fraction(to_rational(value))) for value in values)
            values = [
                root if abs(Fraction(to_rational(value) - to_rational(root))) <= size * _NOISE else value
                for value in values
            ]
    return tuple(values)


def _exact_roots(rows: Rows, values: Sequence[Number]) -> list[Number]:
    """Those of the characteristic polynomial's linear and quadratic factors."""
    if not any(isinstance(value, Irrational) for value in values):
        return []
    import sympy

    polynomial = sympy.Poly([sympy.Rational(c.numerator, c.denominator) for c in _characteristic(rows)], sympy.Dummy())
    factors = [factor.monic().all_coeffs() for factor, _ in polynomial.factor_list()[1] if factor.degree() <= 2]
    return [root for factor in factors for root in _roots([Fraction(int(c.p), int(c.q)) for c in factor])]


def _roots(coefficients: Sequence[Fraction]) -> list[Number]:
    if len(coefficients) == 2:
        return [numbers.tidy(-coefficients[1])]
    middle = -coefficients[1] / 2
    reach = numbers.sqrt(middle**2 - coefficients[2])
    return [numbers.tidy(middle + reach), numbers.tidy(middle - reach)]


def _characteristic(rows: Rows) -> list[Fraction]:
    """The coefficients of det(λI − A), highest first, by the Faddeev-LeVerrier recurrence."""
    matrix = np.array([[Fraction(to_rational(entry)) for entry in row] for row in rows], dtype=object)
    identity = np.eye(len(rows), dtype=int).astype(object)
    coefficients, power = [Fraction(1)], 0 * identity
    for k in range(1, len(rows) + 1):
        power = matrix @ (power + coefficients[-1] * identity)
        coefficients.append(-power.trace() / k)
    return coefficients


@lru_cache(maxsize=256)
def _approximate(rows: Rows) -> list[tuple[Number, list[Number]]]:
    """Each eigenvalue, descending, with its unit vector."""
    import mpmath

    context = mpmath.mp.clone()
    context.dps = _WORKING_DIGITS
    exact = [[Fraction(to_rational(entry)) for entry in row] for row in rows]
    values, vectors = context.eigsy(
        context.matrix([[context.mpf(e.numerator) / e.denominator for e in row] for row in exact])
    )
    size = max(abs(entry) for row in exact for entry in row)

    def settled(value: Any, scale: Fraction | int) -> Number:
        digits = DIGITS.plus(Decimal(context.nstr(value, _WORKING_DIGITS)))
        return 0 if abs(Fraction(digits)) <= scale * _NOISE else numbers.from_digits(digits)

    order = reversed(range(len(rows)))
    return [(settled(values[at], size), [settled(entry, 1) for entry in vectors[:, at]]) for at in order]


@lru_cache(maxsize=256)
def _direction(rows: Rows, value: Number) -> tuple[Number, ...]:
    """In whole numbers where it can be."""
    spectrum = _eigenvalues(rows)
    if spectrum.count(value) > 1:
        raise UndefinedError
    if len(rows) > 2 and value in spectrum and (isinstance(value, Irrational) or len(rows) > _LARGEST_SHOWN):
        vector = _approximate(rows)[spectrum.index(value)][1]
    elif len(rows) > _LARGEST_SHOWN:
        raise UndefinedError
    else:
        vector = _perpendicular(_shifted(rows, value))
    lead = next(entry for entry in vector if entry != 0)
    vector = [divide(entry, lead) for entry in vector]
    if any(isinstance(entry, Irrational) for entry in vector):
        return tuple(vector)
    whole = numbers.in_whole_numbers(vector)
    return tuple(whole if whole[vector.index(1)] < 1000 else vector)


def _perpendicular(rows: list[list[Number]]) -> list[Number]:
    """To all the rows but one: the first cofactors that are not all zero."""
    for left_out in reversed(range(len(rows))):
        kept = rows[:left_out] + rows[left_out + 1 :]
        cofactors = [(-1) ** at * _determinant([row[:at] + row[at + 1 :] for row in kept]) for at in range(len(rows))]
        if any(cofactor != 0 for cofactor in cofactors):
            return cofactors
    raise UndefinedError


def _determinant(rows: list[list[Number]]) -> Number:
    if not rows:
        return 1
    minors = ([row[:at] + row[at + 1 :] for row in rows[1:]] for at in range(len(rows)))
    return sum((-1) ** at * rows[0][at] * _determinant(minor) for at, minor in enumerate(minors))


def _shifted(rows: Rows, value: Number) -> list[list[Number]]:
    return [[entry - value if j == k else entry for k, entry in enumerate(row)] for j, row in enumerate(rows)]


def _unit(vector: Sequence[Number]) -> list[Number]:
    length = numbers.sqrt(sum(entry * entry for entry in vector))
    return [divide(entry, length) for entry in vector]


def _equation(coefficients: Sequence[Fraction]) -> str:
    text, is_rounded = "", False
    for degree, coefficient in zip(reversed(range(len(coefficients))), coefficients, strict=True):
        size = tex.shortest(numbers.tidy(abs(coefficient)))
        power = {0: "", 1: r"\lambda"}.get(degree, rf"\lambda^{{{degree}}}")
        if coefficient:
            text += (" - " if coefficient < 0 else " + ") + ("" if size.text == "1" and power else size.text) + power
            is_rounded |= size.rounded
    return tex.chain([Tex(text.removeprefix(" + "), rounded=is_rounded), Tex("0")])
