"""Unevaluated expressions. One tree gives the formula, the formula with numbers in, and the value.

A symbol's subscripts name its axes: ``x_i`` is a list and ``x_{ij}`` a table. Arithmetic lines up
axes by letter, so ``total(w * X, "j")`` is both computed and printed as Σⱼ wⱼxᵢⱼ.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from quizgen.maths import numbers, tex
from quizgen.maths.numbers import Number, UndefinedError
from quizgen.maths.rounding import is_longer_than
from quizgen.maths.tex import Binding, Tex

Value: TypeAlias = Any
"""An entry, a list of entries or a list of rows. An entry is a number, or else a word or a set."""

Numbering: TypeAlias = Sequence[int | str]

_MOST_BY_HAND = 4000  # entries; a larger table comes from a computer, which does not round as it goes


class View(NamedTuple):
    """How to write an expression: which entry, and in symbols or in numbers."""

    place: Mapping[str, int | str]  # axis letter to a position, or to the letter it now goes by
    filled: bool
    unbreakable: bool = False  # under a root or in a fraction, where a line cannot break

    def at(self, axis: str, position: int | str) -> View:
        return View({**self.place, axis: position}, self.filled, self.unbreakable)


class Expr:  # not an ABC, which would make every isinstance check several times slower
    axes: str = ""
    operands: tuple[Expr, ...] = ()
    is_rounded_by_hand = True
    """Whether working it out can leave more decimals than its operands have."""
    _array: Any = None
    _drifts: Mapping[int, Any] = {}

    def evaluate(self) -> Any:
        """A number, or a NumPy array of exact numbers with one dimension per axis."""
        raise NotImplementedError

    def write(self, view: View) -> Tex:
        raise NotImplementedError

    def stages(self) -> list[str]:
        """Lines of working, for a value that comes from a procedure instead of a formula."""
        return []

    def early_stages(self) -> list[str]:
        """Those that a hint may show, since they stop short of the value."""
        return self.stages()[:1]

    def ties(self) -> list[Value]:
        """What it comes to when ties are broken another way. Each entry may go its own way."""
        return []

    def inherited_drift(self, places: int) -> Any:
        """The part of ``drift`` that comes from the operands."""
        return np.zeros(self.shape)

    def drift(self, places: int) -> Any:
        """How far each entry can be off, as floats, for someone who rounds every operation to so many places."""
        if places not in self._drifts:
            self._drifts = {**self._drifts, places: self._own_drift(places)}
        return self._drifts[places]

    def _own_drift(self, places: int) -> Any:
        if self.axes and self.array.size > _MOST_BY_HAND:
            return np.zeros(self.shape)
        drift = np.asarray(self.inherited_drift(places), dtype=float)
        if not self.is_rounded_by_hand:
            return drift
        drifts = [
            off + 0.5 / 10**places if off > 0 or is_longer_than(entry, places) else off
            for entry, off in zip(self.entries, drift.ravel().tolist(), strict=True)
        ]
        return np.array(drifts).reshape(drift.shape)

    @property
    def array(self) -> Any:
        if self._array is None:
            self._array = self.evaluate()
        return self._array

    @property
    def value(self) -> Value:
        return self.array.tolist() if self.axes else self.array

    @property
    def shape(self) -> tuple[int, ...]:
        return self.array.shape if self.axes else ()

    @property
    def entries(self) -> list[Any]:
        return self.array.ravel().tolist() if self.axes else [self.array]

    def size(self, axis: str) -> int:
        return self.shape[self.axes.index(axis)]

    def numbering(self, axis: str) -> Numbering:
        """What the entries along an axis go by: their labels if any operand has some, and otherwise numbers."""
        numberings = [operand.numbering(axis) for operand in self.operands if axis in operand.axes]
        for numbering in numberings:
            if isinstance(numbering[0], str):
                return numbering
        return numberings[0] if numberings else range(1, self.size(axis) + 1)

    def labels(self, axis: str) -> Sequence[str]:
        """The labels along an axis; none if its entries go by number."""
        return [label for label in self.numbering(axis) if isinstance(label, str)]

    def variables(self) -> Iterator[Var]:
        """The named values that this formula reads."""
        for operand in self.operands:
            yield from operand.variables()

    def aligned(self, axes: str) -> Any:
        """The array with a dimension for each of ``axes``, ready to broadcast."""
        return align(self.array, self.axes, axes)

    def __eq__(self, other: object) -> bool:
        if other is self or other is None:
            return other is self
        raise TypeError("a formula cannot be compared with ==: compare its .value, or use is_equal")

    __hash__ = object.__hash__

    def __add__(self, other: Operand) -> Expr:
        return Apply(operator.add, _write_sum, self, other)

    def __radd__(self, other: Operand) -> Expr:
        return Apply(operator.add, _write_sum, other, self)

    def __sub__(self, other: Operand) -> Expr:
        return Apply(operator.sub, _write_difference, self, other)

    def __rsub__(self, other: Operand) -> Expr:
        return Apply(operator.sub, _write_difference, other, self)

    def __mul__(self, other: Operand) -> Expr:
        return Apply(operator.mul, _write_product, self, other)

    def __rmul__(self, other: Operand) -> Expr:
        return Apply(operator.mul, _write_product, other, self)

    def __truediv__(self, other: Operand) -> Expr:
        return Apply(numbers.divide, _write_fraction, self, other, unbreakable=True)

    def __rtruediv__(self, other: Operand) -> Expr:
        return Apply(numbers.divide, _write_fraction, other, self, unbreakable=True)

    def __pow__(self, other: Operand) -> Expr:
        return Apply(numbers.power, _write_power, self, other)

    def __rpow__(self, other: Operand) -> Expr:
        return Apply(numbers.power, _write_power, other, self)

    def __neg__(self) -> Expr:
        return Apply(operator.neg, lambda a: (f"-{a.bound(Binding.SIGMA)}", Binding.NEGATIVE), self)

    def __abs__(self) -> Expr:
        return Apply(operator.abs, lambda a: (rf"\left|{a.text}\right|", Binding.ATOM), self)


Operand: TypeAlias = Expr | int | Fraction | str | frozenset[Any]
_KEEP_PLACES = {operator.add, operator.sub, operator.neg, operator.abs}


class Constant(Expr):
    def __init__(self, number: Number | str | frozenset[Any]) -> None:
        if isinstance(number, float):
            raise TypeError("floats are not exact: use an int or a Fraction")
        self._array = number

    def write(self, view: View) -> Tex:
        return tex.shortest(self.array)


def expression(operand: Operand) -> Expr:
    return operand if isinstance(operand, Expr) else Constant(operand)


class Var(Expr):
    """A value under a symbol: given data, or the result of an earlier step (its ``source``)."""

    def __init__(self, symbol: str, source: Expr | Value, name: str = "") -> None:
        self.base, self.axes = split_symbol(symbol)
        self.name = name
        self.source = source if isinstance(source, Expr) else None
        self.is_rounded_by_hand = self.source is None
        if self.source is None:
            self._array = np.array(source, dtype=object) if self.axes else source
            if (self._array.ndim != len(self.axes)) if self.axes else isinstance(source, list):
                raise TypeError(
                    f"{symbol} has axes {self.axes!r}, which do not fit its value: only i, j, k, l name axes"
                )
        elif self.source.axes != self.axes and set(self.source.axes) != set(self.axes):
            raise TypeError(f"{symbol} has axes {self.axes!r}, but its formula has {self.source.axes!r}")

    def evaluate(self) -> Any:
        assert self.source is not None
        return _elementwise(numbers.tidy, 1)(self.source.aligned(self.axes)) if self.axes else self.source.array

    def inherited_drift(self, places: int) -> Any:
        return align(self.source.drift(places), self.source.axes, self.axes) if self.source else np.zeros(self.shape)

    def write(self, view: View) -> Tex:
        index = [view.place.get(axis, axis) for axis in self.axes]
        if view.filled:
            number = self.array[tuple(index)] if index else self.array
            return tex.shortest(number) if self.source else tex.in_full(number)
        if not index:
            return Tex(self.base, Binding.FRACTION if "^" in self.base else Binding.ATOM)
        labels = [
            subscript(self.numbering(axis)[at]) if isinstance(at, int) else at
            for axis, at in zip(self.axes, index, strict=True)
        ]
        base = f"({self.base})" if " " in self.base else self.base
        text = f"{base}_{{{('' if max(map(len, labels)) == 1 else ',').join(labels)}}}"
        return Tex(text, Binding.FRACTION if "^" in base or "'" in base else Binding.ATOM)

    def numbering(self, axis: str) -> Numbering:
        return self.source.numbering(axis) if self.source else range(1, self.size(axis) + 1)

    def variables(self) -> Iterator[Var]:
        yield self

    @property
    def cells(self) -> Any:
        """The value as TeX, entry by entry."""
        return map_entries(tex.shortest if self.source else tex.in_full, self.value)

    @property
    def stated(self) -> str:
        """``symbol = value``, or ≈ if the value is rounded."""
        return tex.chain([Tex(self.base), tex.arranged(self.cells)])

    def __str__(self) -> str:
        return tex.arranged(self.cells).text


class Apply(Expr):
    """A function applied entry by entry."""

    def __init__(
        self,
        function: Callable[..., Any],
        writer: Callable[..., tuple[str, Binding]],
        *operands: Operand,
        unbreakable: bool = False,
    ) -> None:
        self.function, self.writer, self.unbreakable = function, writer, unbreakable
        self.operands = tuple([each if isinstance(each, Expr) else Constant(each) for each in operands])
        self.is_rounded_by_hand = function not in _KEEP_PLACES
        for operand in self.operands:
            if operand.axes not in self.axes:
                self.axes = _union(self.axes, operand.axes)

    def evaluate(self) -> Any:
        if not self.axes:
            return numbers.tidy(self.function(*[operand.array for operand in self.operands]))
        arrays = [operand.aligned(self.axes) for operand in self.operands]
        try:
            return _elementwise(self.function, len(arrays))(*arrays)
        except ValueError as error:  # a carried answer of another length
            raise UndefinedError from error

    def size(self, axis: str) -> int:
        """Known without working out the entries, which a long sum never needs."""
        if self._array is not None:
            return super().size(axis)
        return max([operand.size(axis) for operand in self.operands if axis in operand.axes])

    def inherited_drift(self, places: int) -> Any:
        drift = np.zeros(self.shape)
        for at, operand in enumerate(self.operands):
            if np.count_nonzero(own := operand.drift(places)):
                drift = drift + self._passed_on(at, align(own, operand.axes, self.axes))
        return drift

    def _passed_on(self, at: int, drift: Any) -> Any:
        """How far one operand's drift moves the entries."""
        if not self.is_rounded_by_hand:
            return drift
        values = [operand.aligned(self.axes) for operand in self.operands]
        effect = np.frompyfunc(partial(_effect, self.function, at), len(values) + 2, 1)
        return np.asarray(effect(drift, self.array, *values), dtype=float)

    def write(self, view: View) -> Tex:
        inner = View(view.place, view.filled, True) if self.unbreakable else view
        pieces = [operand.write(inner) for operand in self.operands]
        text, binding = self.writer(*pieces)
        return Tex(text, binding, any(piece.rounded for piece in pieces))


def _effect(function: Callable[..., Any], at: int, drift: float, value: Number, *arguments: Any) -> float:
    """The most that a function's value moves when one argument moves by ``drift``."""
    if not drift:
        return 0.0
    most, step = 0.0, Fraction(drift)
    for argument in (arguments[at] + step, arguments[at] - step):
        with suppress(ArithmeticError):
            most = max(most, abs(float(function(*arguments[:at], argument, *arguments[at + 1 :])) - float(value)))
    return most


def align(array: Any, own_axes: str, axes: str) -> Any:
    if not own_axes or own_axes == axes:
        return array
    order, padding = _alignment(own_axes, axes)
    return array.transpose(order)[padding]


def subscript(number_or_label: int | str) -> str:
    return tex.text(number_or_label) if isinstance(number_or_label, str) else str(number_or_label)


def map_entries(function: Callable[[Any], Any], value: Value) -> Value:
    return [map_entries(function, entry) for entry in value] if isinstance(value, list) else function(value)


def symbol_for(axes: str) -> str:
    """A symbol for a value that needs its axes but is never printed by name."""
    return f"v_{{{axes}}}" if axes else "v"


@cache
def split_symbol(symbol: str) -> tuple[str, str]:
    """``x_{ij}`` is the base ``x`` with the axes ``ij``. Only i, j, k and l name axes."""
    match = re.fullmatch(r"(.+)_(?:([ijkl])|\{([ijkl]+)\})", symbol)
    return (match[1], match[2] or match[3]) if match else (symbol, "")


@cache
def _elementwise(function: Callable[..., Any], count: int) -> Any:
    return np.frompyfunc(function, count, 1)


@cache
def _union(first: str, second: str) -> str:
    return "".join(dict.fromkeys(first + second))


@cache
def _alignment(own: str, wanted: str) -> tuple[list[int], tuple[slice | None, ...]]:
    order = [own.index(axis) for axis in wanted if axis in own]
    return order, tuple(slice(None) if axis in own else None for axis in wanted)


def _write_sum(a: Tex, b: Tex) -> tuple[str, Binding]:
    return f"{a.text} + {b.bound(Binding.SIGMA)}", Binding.SUM


def _write_difference(a: Tex, b: Tex) -> tuple[str, Binding]:
    return f"{a.text} - {b.bound(Binding.SIGMA)}", Binding.SUM


def _write_product(a: Tex, b: Tex) -> tuple[str, Binding]:
    left, right = a.bound(Binding.PRODUCT), b.bound(Binding.SIGMA)
    needs_sign = right[0].isdigit() or right.startswith((r"\frac", r"\text")) or left.startswith(r"\text")
    sign = r" \times " if needs_sign or (left[-1].isdigit() and right[0] in "(") else r"\,"
    return left + sign + right, Binding.SIGMA if b.binding == Binding.SIGMA else Binding.PRODUCT


def _write_fraction(a: Tex, b: Tex) -> tuple[str, Binding]:
    return rf"\frac{{{a.text}}}{{{b.text}}}", Binding.FRACTION


def _write_power(a: Tex, b: Tex) -> tuple[str, Binding]:
    return f"{a.bound(Binding.ATOM)}^{{{b.text}}}", Binding.FRACTION
