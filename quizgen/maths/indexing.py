"""Taking lists and tables apart, and putting them together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from quizgen.maths.expressions import Expr, Operand, View, expression
from quizgen.maths.numbers import UndefinedError
from quizgen.maths.tex import Binding, Tex


class _Pick(Expr):
    def __init__(self, whole: Expr, axis: str, positions: int | Sequence[int]) -> None:
        self.operands, self.axis, self.positions = (whole,), axis, positions
        self.axes = whole.axes.replace(axis, "") if isinstance(positions, int) else whole.axes

    def evaluate(self) -> Any:
        whole = self.operands[0]
        try:
            return whole.array.take(self.positions, whole.axes.index(self.axis))
        except IndexError as error:  # a carried answer of another length
            raise UndefinedError from error

    def write(self, view: View) -> Tex:
        if isinstance(self.positions, int):
            view = view.at(self.axis, self.positions)
        elif isinstance(at := view.place.get(self.axis), int):
            view = view.at(self.axis, self.positions[at])
        return self.operands[0].write(view)

    def numbering(self, axis: str) -> Sequence[int]:
        numbers = self.operands[0].numbering(axis)
        if axis != self.axis or isinstance(self.positions, int):
            return numbers
        return [numbers[position] for position in self.positions]


def pick(whole: Expr, axis: str, positions: int | Sequence[int]) -> Expr:
    """One position along an axis (from 0), or several, which keep their numbers."""
    return _Pick(whole, axis, positions)


class _Renamed(Expr):
    def __init__(self, whole: Expr, old: str, new: str) -> None:
        self.operands, self.old, self.new = (whole,), old, new
        self.axes = whole.axes.replace(old, new)

    def evaluate(self) -> Any:
        return self.operands[0].array

    def write(self, view: View) -> Tex:
        return self.operands[0].write(view.at(self.old, view.place.get(self.new, self.new)))

    def numbering(self, axis: str) -> Sequence[int]:
        return self.operands[0].numbering(self.old if axis == self.new else axis)


def renamed(whole: Expr, old: str, new: str) -> Expr:
    """The same values under another axis letter, as in Σᵢ xᵢⱼ xᵢₖ."""
    return _Renamed(whole, old, new)


class _Stack(Expr):
    def __init__(self, axis: str, items: Sequence[Operand], formula: str) -> None:
        self.operands, self.formula = tuple(map(expression, items)), formula
        self.axes = axis + self.operands[0].axes

    def evaluate(self) -> Any:
        return np.array([item.aligned(self.axes[1:]) for item in self.operands], dtype=object)

    def write(self, view: View) -> Tex:
        at = view.place.get(self.axes[0])
        if view.filled and isinstance(at, int):
            return self.operands[at].write(view)
        return Tex(self.formula, Binding.SUM if " " in self.formula else Binding.ATOM)

    def numbering(self, axis: str) -> Sequence[int]:
        if axis == self.axes[0]:
            return range(1, len(self.operands) + 1)
        return self.operands[0].numbering(axis)


def stack(axis: str, items: Sequence[Operand], formula: str) -> Expr:
    """A list whose entries each have their own expression; ``formula`` describes them all."""
    return _Stack(axis, items, formula)
