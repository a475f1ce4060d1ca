"""Values that come from a procedure, such as counting or sorting, instead of from a formula."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from quizgen.maths import tex
from quizgen.maths.expressions import Expr, Value, View
from quizgen.maths.functions import total
from quizgen.maths.tex import Binding, Tex


class _Found(Expr):
    def __init__(self, formula: str, value: Value, axes: str, lines: Callable[[], list[str]]) -> None:
        self.formula, self.axes, self._value, self._lines = formula, axes, value, lines

    def evaluate(self) -> Any:
        value = self._value() if callable(self._value) else self._value
        return np.array(value, dtype=object) if self.axes else value

    def write(self, view: View) -> Tex:
        if not view.filled:
            return Tex(self.formula, Binding.SUM if " " in self.formula else Binding.ATOM)
        return tex.shortest(self.array[tuple(view.place[axis] for axis in self.axes)] if self.axes else self.array)

    def stages(self) -> list[str]:
        return self._lines()


def found(formula: str, value: Value, axes: str = "", lines: Callable[[], list[str]] = list) -> Expr:
    """A value, or a function that returns it when it is needed. ``formula`` says what it is, and ``lines`` how."""
    return _Found(formula, value, axes, lines)


class _Counted(_Found):
    def __init__(self, formula: str, indicators: Expr, over: str) -> None:
        counts = total(indicators, over)
        super().__init__(formula, lambda: counts.value, counts.axes, list)
        self.operands = (counts,)


def counted(formula: str, indicators: Expr, over: str = "i") -> Expr:
    """How many are 1 along an axis. People count by eye, so the sum of ones and zeros is not written out."""
    return _Counted(formula, indicators, over)


def distinct(words: Sequence[str]) -> list[str]:
    """Each once, in order of first appearance."""
    return list(dict.fromkeys(words))
