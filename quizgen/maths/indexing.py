"""Taking lists and tables apart, and putting them together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from quizgen.maths.expressions import Expr, Numbering, Operand, View, align, expression
from quizgen.maths.numbers import UndefinedError
from quizgen.maths.tex import Binding, Tex


class _Pick(Expr):
    is_rounded_by_hand = False

    def __init__(self, whole: Expr, axis: str, positions: int | Sequence[int]) -> None:
        self.operands, self.axis, self.positions = (whole,), axis, positions
        self.axes = whole.axes.replace(axis, "") if isinstance(positions, int) else whole.axes

    def evaluate(self) -> Any:
        whole = self.operands[0]
        try:
            return whole.array.take(self.positions, whole.axes.index(self.axis))
        except IndexError as error:  # a carried answer of another length
            raise UndefinedError from error

    def inherited_drift(self, places: int) -> Any:
        whole = self.operands[0]
        return whole.drift(places).take(self.positions, whole.axes.index(self.axis))

    def write(self, view: View) -> Tex:
        if isinstance(self.positions, int):
            view = view.at(self.axis, self.positions)
        elif isinstance(at := view.place.get(self.axis), int):
            view = view.at(self.axis, self.positions[at])
        return self.operands[0].write(view)

    def numbering(self, axis: str) -> Numbering:
        numbers = self.operands[0].numbering(axis)
        if axis != self.axis or isinstance(self.positions, int):
            return numbers
        return [numbers[position] for position in self.positions]


def pick(whole: Expr, axis: str, positions: int | Sequence[int]) -> Expr:
    """One position along an axis (from 0), or several, which keep their numbers."""
    return _Pick(whole, axis, positions)


class _Renamed(Expr):
    is_rounded_by_hand = False

    def __init__(self, whole: Expr, old: str, new: str) -> None:
        self.operands, self.old, self.new = (whole,), old, new
        self.axes = whole.axes.replace(old, new)

    def evaluate(self) -> Any:
        return self.operands[0].array

    def inherited_drift(self, places: int) -> Any:
        return self.operands[0].drift(places)

    def write(self, view: View) -> Tex:
        return self.operands[0].write(view.at(self.old, view.place.get(self.new, self.new)))

    def numbering(self, axis: str) -> Numbering:
        return self.operands[0].numbering(self.old if axis == self.new else axis)


def renamed(whole: Expr, old: str, new: str) -> Expr:
    """The same values under another axis letter, as in Σᵢ xᵢⱼ xᵢₖ."""
    return _Renamed(whole, old, new)


class _Stack(Expr):
    is_rounded_by_hand = False

    def __init__(self, axis: str, items: Sequence[Operand], formula: str) -> None:
        self.operands, self.formula = tuple(map(expression, items)), formula
        self.axes = axis + self.operands[0].axes

    def evaluate(self) -> Any:
        return np.array([item.aligned(self.axes[1:]) for item in self.operands], dtype=object)

    def inherited_drift(self, places: int) -> Any:
        return np.array([align(item.drift(places), item.axes, self.axes[1:]) for item in self.operands])

    def write(self, view: View) -> Tex:
        at = view.place.get(self.axes[0])
        if view.filled and isinstance(at, int):
            return self.operands[at].write(view)
        return Tex(self.formula, Binding.SUM if " " in self.formula else Binding.ATOM)

    def numbering(self, axis: str) -> Numbering:
        if axis == self.axes[0]:
            return range(1, len(self.operands) + 1)
        return self.operands[0].numbering(axis)


def stack(axis: str, items: Sequence[Operand], formula: str) -> Expr:
    """A list whose entries each have their own expression; ``formula`` describes them all."""
    return _Stack(axis, items, formula)


class _Labelled(_Renamed):
    def __init__(self, whole: Expr, labels: dict[str, Sequence[str]]) -> None:
        if strangers := set(labels) - set(whole.axes):
            raise TypeError(f"there is no axis {min(strangers)!r} to label, only {whole.axes!r}")
        self.operands, self.axes, self._labels = (whole,), whole.axes, labels

    def write(self, view: View) -> Tex:
        return self.operands[0].write(view)

    def ties(self) -> list[Any]:
        return self.operands[0].ties()

    def stages(self) -> list[str]:
        return self.operands[0].stages()

    def numbering(self, axis: str) -> Numbering:
        return self._labels.get(axis) or self.operands[0].numbering(axis)


def labelled(whole: Expr, **labels: Sequence[str]) -> Expr:
    """The same values, with words instead of numbers along some axes. Later formulas inherit them."""
    return _Labelled(whole, labels)


class _Tied(_Labelled):
    def __init__(self, whole: Expr, others: Callable[[], list[Any]]) -> None:
        super().__init__(whole, {})
        self._others = others

    def ties(self) -> list[Any]:
        return self._others()


def tied(whole: Expr, others: Callable[[], list[Any]]) -> Expr:
    """The same values, and what they come to when ties are broken another way. Each entry may go its own way."""
    return _Tied(whole, others)


class _Where(Expr):
    is_rounded_by_hand = False

    def __init__(self, operands: Sequence[Operand], formula: str) -> None:
        self.operands, self.formula = tuple(map(expression, operands)), formula
        self.axes = "".join(dict.fromkeys("".join(operand.axes for operand in self.operands)))

    def evaluate(self) -> Any:
        condition, then, otherwise = (np.asarray(each.aligned(self.axes), dtype=object) for each in self.operands)
        return np.where(condition != 0, then, otherwise)[()]

    def inherited_drift(self, places: int) -> Any:
        condition, *branches = self.operands
        drifts = [align(branch.drift(places), branch.axes, self.axes) for branch in branches]
        return np.where(condition.aligned(self.axes) != 0, *drifts)

    def write(self, view: View) -> Tex:
        if not view.filled:
            return Tex(self.formula, Binding.SUM)
        condition, then, otherwise = self.operands
        holds = (
            condition.array[tuple(view.place[axis] for axis in condition.axes)] if condition.axes else condition.array
        )
        return (then if holds else otherwise).write(view)


def where(condition: Expr, then: Operand, otherwise: Operand, formula: str) -> Expr:
    """Entry by entry, one of two defined values. With numbers in, only the one that applies is printed."""
    return _Where((condition, then, otherwise), formula)
