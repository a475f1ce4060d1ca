"""Linear systems, solved by elimination as on paper."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from quizgen.maths import tex
from quizgen.maths.expressions import Expr, View
from quizgen.maths.numbers import Irrational, Number, UndefinedError, divide
from quizgen.maths.rounding import rounded
from quizgen.maths.tex import Binding, Tex

_LARGEST_SHOWN = 5

Keep = Callable[[Number], Number]
"""What is kept of each product and quotient."""


class _Move(NamedTuple):
    """Subtract ``factor`` times the other row; or divide the row by it; or, with no factor, swap the two."""

    row: int
    other: int
    factor: Number | None


class _Solution(Expr):
    def __init__(self, matrix: Expr, right: Expr, formula: str) -> None:
        self.operands, self.formula = (matrix, right), formula
        self.axes = right.axes

    def evaluate(self) -> Any:
        _, rows = next(self._eliminate())
        if len(rows) > _LARGEST_SHOWN and not any(isinstance(entry, Irrational) for row in rows for entry in row):
            return np.array(_solved_in_whole_numbers(rows), dtype=object)
        *_, (_, rows) = self._eliminate()
        return np.array([row[-1] for row in rows], dtype=object)

    def write(self, view: View) -> Tex:
        if view.filled:
            return tex.shortest(self.array[view.place[self.axes]])
        return Tex(self.formula, Binding.PRODUCT)

    def inherited_drift(self, places: int) -> Any:
        """Twice what one rounded elimination loses, since people take the rows in different orders."""
        matrix, right = self.operands
        exact = self.array.astype(float)
        inverse = abs(np.linalg.pinv(matrix.array.astype(float)))
        drift = inverse @ (right.drift(places) + matrix.drift(places) @ abs(exact))
        with suppress(UndefinedError):
            *_, (_, rows) = self._eliminate(lambda number: Fraction(rounded(number, places)))
            drift = drift + 2 * abs(np.array([row[-1] for row in rows], dtype=float) - exact)
        return drift

    def stages(self) -> list[str]:
        if len(self.array) > _LARGEST_SHOWN:
            return []
        lines = []
        for moves, rows in self._eliminate():
            cells = [[tex.shortest(entry) for entry in row] for row in rows]
            texts = [[cell.text for cell in row] for row in cells]
            if tex.grid_width(texts) > tex.LINE_WIDTH:
                return []
            sign = r"\approx " if any(cell.rounded for row in cells for cell in row) else ""
            lead = r",\quad ".join(map(_written, moves)) + r":\quad " if moves else ""
            lines.append(lead + sign + tex.matrix(texts, augmented=True))
        return lines

    def early_stages(self) -> list[str]:
        stages = self.stages()
        return stages[:-1] or stages

    def _eliminate(self, keep: Keep = lambda number: number) -> Iterator[tuple[list[_Move], list[list[Number]]]]:
        """Gauss-Jordan: the row operations of each column, and the matrix after them."""
        matrix, right = (operand.value for operand in self.operands)
        if not len(matrix) == len(matrix[0]) == len(right):
            raise UndefinedError
        rows = [[*row, entry] for row, entry in zip(matrix, right, strict=True)]
        yield [], rows
        for column in range(len(rows)):
            rows = list(rows)
            if moves := _clear_column(rows, column, keep):
                yield moves, rows


def _solved_in_whole_numbers(augmented: list[list[Any]]) -> list[Number]:
    """Bareiss's elimination, in which every division comes out whole, so that no time goes on cancelling."""
    scales = [math.lcm(*(entry.denominator for entry in row[:-1])) for row in augmented]
    rights = [row[-1] * scale for row, scale in zip(augmented, scales, strict=True)]
    common = math.lcm(*(right.denominator for right in rights))
    rows = [
        [*(int(entry * scale) for entry in row[:-1]), int(right * common)]
        for row, scale, right in zip(augmented, scales, rights, strict=True)
    ]
    triangle, determinant = [], 1
    while rows:
        source = next((at for at, row in enumerate(rows) if row[0]), None)
        if source is None:
            raise UndefinedError
        triangle.append(rows.pop(source))
        pivot, *above = triangle[-1]
        rows = [[(pivot * a - row[0] * b) // determinant for a, b in zip(row[1:], above, strict=True)] for row in rows]
        determinant = pivot
    tops: list[int] = []
    for pivot, *known, right in reversed(triangle):
        tops.insert(0, (right * determinant - sum(a * b for a, b in zip(known, tops, strict=True))) // pivot)
    return [divide(top, determinant * common) for top in tops]


def _clear_column(rows: list[list[Number]], column: int, keep: Keep) -> list[_Move]:
    moves = []
    source = next((at for at in range(column, len(rows)) if rows[at][column] != 0), None)
    if source is None:
        raise UndefinedError
    if source != column:
        rows[column], rows[source] = rows[source], rows[column]
        moves.append(_Move(column, source, None))
    if (pivot := rows[column][column]) != 1:
        rows[column] = [keep(divide(entry, pivot)) for entry in rows[column]]
        moves.append(_Move(column, column, pivot))
    for at, row in enumerate(rows):
        if at != column and (factor := row[column]) != 0:
            rows[at] = [entry - keep(factor * above) for entry, above in zip(row, rows[column], strict=True)]
            moves.append(_Move(at, column, factor))
    return moves


def _written(move: _Move) -> str:
    row, other = f"R_{{{move.row + 1}}}", f"R_{{{move.other + 1}}}"
    if move.factor is None:
        return rf"{row} \leftrightarrow {other}"
    if row == other:
        return rf"{row} \div {tex.shortest(move.factor).bound(Binding.ATOM)}"
    times = "" if abs(move.factor) == 1 else tex.shortest(abs(move.factor)).text
    return f"{row} {'+' if move.factor < 0 else '-'} {times}{other}"


def solution(matrix: Expr, right: Expr, formula: str) -> Expr:
    """The solution of ``matrix · v = right``, undefined if the matrix is singular."""
    return _Solution(matrix, right, formula)


def dependent_columns(rows: list[list[Number]]) -> list[int]:
    """The positions of some columns that are linearly dependent; none if the matrix has full column rank."""
    import sympy  # slow to import, and needed only to explain a failure

    null_space = sympy.Matrix(rows).to_DM().to_field().nullspace().to_list()
    return [at for at, weight in enumerate(null_space[0]) if weight] if null_space else []
