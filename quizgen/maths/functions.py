"""The functions that formulas are built from: entry by entry, and along an axis."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from quizgen.maths import numbers, tex
from quizgen.maths.expressions import Apply, Expr, Operand, Var, View
from quizgen.maths.numbers import Number
from quizgen.maths.tex import Binding, Tex

_MOST_TERMS = 12
_WIDEST_UNBROKEN = 72  # characters


def function(template: str, compute: Callable[..., Number]) -> Callable[..., Expr]:
    """An entry-by-entry function, printed as ``template`` with its arguments at #1, #2, ..."""

    def writer(*pieces: Tex) -> tuple[str, Binding]:
        return re.sub(r"#(\d)", lambda slot: pieces[int(slot[1]) - 1].text, template), Binding.FRACTION

    def apply(*operands: Operand) -> Expr:
        return Apply(compute, writer, *operands, unbreakable=True)

    return apply


sqrt = function(r"\sqrt{#1}", numbers.sqrt)
exp = function("e^{#1}", numbers.exp)
ln = function(r"\ln\left(#1\right)", numbers.ln)
log2 = function(r"\log_{2}\left(#1\right)", lambda number: numbers.log(number, 2))
log10 = function(r"\log_{10}\left(#1\right)", lambda number: numbers.log(number, 10))


class Reduce(Expr):
    """Collapses one axis. ``name`` is printed before a list of the terms; a sum has none."""

    def __init__(self, collapse: Callable[[Any, int], Any], name: str, operand: Expr, over: str) -> None:
        if over not in operand.axes:
            raise TypeError(f"there is no axis {over!r} to collapse, only {operand.axes!r}")
        self.collapse, self.name, self.over = collapse, name, over
        self.operands = (operand,)
        self.axes = operand.axes.replace(over, "")

    def evaluate(self) -> Any:
        operand = self.operands[0]
        result = self.collapse(operand.array, operand.axes.index(self.over))
        return result if self.axes else numbers.tidy(result)

    def write(self, view: View) -> Tex:
        operand = self.operands[0]
        if not view.filled:
            body = operand.write(view.at(self.over, self.over)).bound(Binding.SIGMA)
            sign = self.name or r"\sum"
            return Tex(f"{sign}_{{{self.over}}} {body}", Binding.SIGMA)
        terms = self._terms(view)
        is_rounded = any(term.rounded for term in terms)
        if self.name:
            return Tex(self.name + tex.bracketed(", ".join(term.text for term in terms)), Binding.FRACTION, is_rounded)
        if len(terms) == 1:
            return terms[0]
        texts = [term.bound(Binding.SIGMA) for term in terms]
        if terms[0].binding == Binding.NEGATIVE:
            texts[0] = terms[0].text
        return Tex(" + ".join(texts), Binding.SUM, is_rounded)

    def __truediv__(self, other: Operand) -> Expr:
        return super().__truediv__(other) if self.name else Apply(numbers.divide, _write_average, self, other)

    def _terms(self, view: View) -> list[Tex]:
        """Every term if they fit, else the first few and the last."""
        count = self.operands[0].size(self.over)
        positions = range(count) if count <= _MOST_TERMS else [0, 1, 2, count - 1]
        terms = [self.operands[0].write(view.at(self.over, position)) for position in positions]
        while view.unbreakable and len(terms) > 1 and sum(tex.width(t.text) + 3 for t in terms) > _WIDEST_UNBROKEN:
            del terms[-2 if len(terms) > 2 else -1]
        return terms if len(terms) == count else [*(terms[:-1] or terms), Tex(r"\cdots"), *terms[1:][-1:]]


def _write_average(terms: Tex, count: Tex) -> tuple[str, Binding]:
    """A fraction cannot break across lines, so a long sum stands beside it instead of on top."""
    if tex.width(terms.text) <= _WIDEST_UNBROKEN:
        return rf"\frac{{{terms.text}}}{{{count.text}}}", Binding.FRACTION
    return rf"\frac{{1}}{{{count.text}}} \times [{terms.text}]", Binding.PRODUCT


def total(terms: Expr, over: str = "i") -> Expr:
    return Reduce(np.add.reduce, "", terms, over)


def smallest(terms: Expr, over: str = "i") -> Expr:
    return Reduce(np.minimum.reduce, r"\min", terms, over)


def largest(terms: Expr, over: str = "i") -> Expr:
    return Reduce(np.maximum.reduce, r"\max", terms, over)


def place_of_smallest(terms: Expr, over: str) -> Expr:
    """Counted from 1; a tie goes to the first."""

    def collapse(array: Any, axis: int) -> Any:
        return np.array(np.argmin(array, axis) + 1).astype(object)[()]

    return Reduce(collapse, r"\operatorname{argmin}", terms, over)


class _Length(Expr):
    def __init__(self, terms: Expr, axis: str) -> None:
        self.terms, self.axis = terms, axis

    def evaluate(self) -> Any:
        return self.terms.size(self.axis)

    def write(self, view: View) -> Tex:
        return Tex(str(self.array))


def count(terms: Expr, over: str = "i", symbol: str = "n") -> Var:
    return Var(symbol, _Length(terms, over))


def mean(terms: Expr, over: str = "i", symbol: str = "n") -> Expr:
    return total(terms, over) / count(terms, over, symbol)
