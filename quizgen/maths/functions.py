"""The functions that formulas are built from: entry by entry, and along an axis."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from quizgen.maths import bulk, numbers, tex
from quizgen.maths.expressions import Apply, Expr, Operand, Value, Var, View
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
is_equal = function("I(#1 = #2)", lambda a, b: int(a == b))
is_above = function("I(#1 > #2)", lambda a, b: int(a > b))
is_at_least = function(r"I(#1 \ge #2)", lambda a, b: int(a >= b))
sign = function(r"\operatorname{sign}\left(#1\right)", lambda value: (value > 0) - (value < 0))
ratio = function(r"\frac{#1}{#2}", lambda top, bottom: numbers.divide(top, bottom) if bottom != 0 else 0)
_root_of_2_pi = function(r"\sqrt{2\pi \times #1}", lambda variance: numbers.sqrt(2 * variance * numbers.PI))
_exp_in_line = function(r"\exp\left(#1\right)", numbers.exp)


def normal_density(x: Expr, mean: Expr, variance: Expr) -> Expr:
    return 1 / _root_of_2_pi(variance) * _exp_in_line(-((x - mean) ** 2 / (2 * variance)))


class Reduce(Expr):
    """Collapses one axis. ``name`` is printed before a list of the terms; a sum has none."""

    is_rounded_by_hand = False

    def __init__(self, collapse: Callable[[Any, int], Any], name: str, operand: Expr, over: str) -> None:
        if over not in operand.axes:
            raise TypeError(f"there is no axis {over!r} to collapse, only {operand.axes!r}")
        self.collapse, self.name, self.over = collapse, name, over
        self.operands = (operand,)
        self.axes = operand.axes.replace(over, "")

    def evaluate(self) -> Any:
        operand = self.operands[0]
        if self.is_long_sum():
            return bulk.total(operand, self.over)
        result = self.collapse(operand.array, operand.axes.index(self.over))
        return result if self.axes else numbers.tidy(result)

    def is_long_sum(self) -> bool:
        return not self.name and bulk.is_bulky(self.operands[0])

    def size(self, axis: str) -> int:
        return self.operands[0].size(axis)

    def inherited_drift(self, places: int) -> Any:
        operand = self.operands[0]
        drift = bulk.drift(operand, places) if bulk.is_bulky(operand) else operand.drift(places)
        return (np.maximum if self.name else np.add).reduce(drift, operand.axes.index(self.over))

    def write(self, view: View) -> Tex:
        operand = self.operands[0]
        if not view.filled:
            body = operand.write(view.at(self.over, self.over)).bound(Binding.SIGMA)
            operator = self.name or r"\sum"
            return Tex(f"{operator}_{{{self.over}}} {body}", Binding.SIGMA)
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


class _Place(Reduce):
    """Where the extreme is, counted from 1. A tie goes to the first."""

    def evaluate(self) -> Any:
        return _counted_from_one(self._is_extreme.argmax(-1))

    def ties(self) -> list[Value]:
        """Each tie's second place, then its third and so on, or its first where there are not that many."""
        tied_so_far = self._is_extreme.cumsum(-1)
        counts = tied_so_far[..., -1:]
        places = [(tied_so_far > nth * (counts > nth)).argmax(-1) for nth in range(1, min(counts.max(), _MOST_TERMS))]
        return [np.asarray(_counted_from_one(each)).tolist() for each in places]

    def inherited_drift(self, places: int) -> Any:
        return np.zeros(self.shape)

    def write(self, view: View) -> Tex:
        """A place is exact, even among rounded terms."""
        return super().write(view)._replace(rounded=False)

    @cached_property
    def _is_extreme(self) -> Any:
        operand = self.operands[0]
        if isinstance(operand, Reduce) and operand.is_long_sum():
            terms = self._comparable(operand.operands[0], operand.over, operand.axes.index(self.over))
        else:
            terms = operand.aligned(self.axes + self.over)
        return terms == np.asarray(self.collapse(terms, -1), dtype=object)[..., None]

    def _comparable(self, terms: Expr, over: str, along: int) -> Any:
        """Stand-ins for long sums, with the same extremes. Floats will do where they leave no doubt."""
        with np.errstate(all="ignore"), suppress(OverflowError, ValueError):
            sums, errors = (np.moveaxis(each, along, -1) for each in bulk.estimate(terms, over))
            is_near = abs(sums - self.collapse(sums, -1)[..., None]) <= 2 * errors.max(-1, keepdims=True)
            if (is_near.sum(-1) == 1).all():
                return sums
        return np.moveaxis(bulk.total(terms, over, only_to_compare=True), along, -1)


def _counted_from_one(positions: Any) -> Any:
    return np.array(positions + 1).astype(object)[()]


def place_of_smallest(terms: Expr, over: str) -> Expr:
    return _Place(np.minimum.reduce, r"\operatorname{argmin}", terms, over)


def place_of_largest(terms: Expr, over: str) -> Expr:
    return _Place(np.maximum.reduce, r"\operatorname{argmax}", terms, over)


class _Product(Reduce):
    is_rounded_by_hand = True

    def inherited_drift(self, places: int) -> Any:
        operand = self.operands[0]
        along, sizes = operand.axes.index(self.over), abs(operand.array.astype(float))
        inherited = np.prod(sizes + operand.drift(places), along) - np.prod(sizes, along)
        return inherited + (inherited > 0) * max(operand.size(self.over) - 2, 0) * 0.5 / 10**places

    def write(self, view: View) -> Tex:
        if not view.filled:
            return super().write(view)
        terms = self._terms(view)
        text = r" \times ".join(term.bound(Binding.PRODUCT) for term in terms)
        return Tex(text, Binding.PRODUCT, any(term.rounded for term in terms))


def product(terms: Expr, over: str = "i") -> Expr:
    return _Product(np.multiply.reduce, r"\prod", terms, over)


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
