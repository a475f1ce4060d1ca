"""Unevaluated expressions. One tree gives the formula, the formula with numbers in, and the value.

A symbol's subscripts name its axes: ``x_i`` is a list and ``x_{ij}`` a table. Arithmetic lines up
axes by letter, so ``total(w * X, "j")`` is both computed and printed as Σⱼ wⱼxᵢⱼ.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from quizgen.maths import numbers, tex
from quizgen.maths.numbers import Number, UndefinedError
from quizgen.maths.tex import Binding, Tex

Value: TypeAlias = Any
"""A number, a list of numbers or a list of rows."""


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
    _array: Any = None

    def evaluate(self) -> Any:
        """A number, or a NumPy array of exact numbers with one dimension per axis."""
        raise NotImplementedError

    def write(self, view: View) -> Tex:
        raise NotImplementedError

    def stages(self) -> list[str]:
        """Lines of working, for a value that comes from a procedure instead of a formula."""
        return []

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
    def entries(self) -> list[Number]:
        return self.array.ravel().tolist() if self.axes else [self.array]

    def size(self, axis: str) -> int:
        return self.shape[self.axes.index(axis)]

    def numbering(self, axis: str) -> Sequence[int]:
        """The numbers that the entries along an axis go by."""
        source = next((operand for operand in self.operands if axis in operand.axes), None)
        return source.numbering(axis) if source else range(1, self.size(axis) + 1)

    def variables(self) -> Iterator[Var]:
        """The named values that this formula reads."""
        for operand in self.operands:
            yield from operand.variables()

    def aligned(self, axes: str) -> Any:
        """The array with a dimension for each of ``axes``, ready to broadcast."""
        if not self.axes or self.axes == axes:
            return self.array
        order, padding = _alignment(self.axes, axes)
        return self.array.transpose(order)[padding]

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


Operand: TypeAlias = Expr | int | Fraction


class Constant(Expr):
    def __init__(self, number: Number) -> None:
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
        if self.source is None:
            self._array = np.array(source, dtype=object) if self.axes else source
        elif self.source.axes != self.axes and set(self.source.axes) != set(self.axes):
            raise TypeError(f"{symbol} has axes {self.axes!r}, but its formula has {self.source.axes!r}")

    def evaluate(self) -> Any:
        assert self.source is not None
        return _elementwise(numbers.tidy, 1)(self.source.aligned(self.axes)) if self.axes else self.source.array

    def write(self, view: View) -> Tex:
        index = [view.place.get(axis, axis) for axis in self.axes]
        if view.filled:
            number = self.array[tuple(index)] if index else self.array
            return tex.shortest(number) if self.source else tex.in_full(number)
        if not index:
            return Tex(self.base, Binding.FRACTION if "^" in self.base else Binding.ATOM)
        labels = [
            str(self.numbering(axis)[at]) if isinstance(at, int) else at
            for axis, at in zip(self.axes, index, strict=True)
        ]
        base = f"({self.base})" if " " in self.base else self.base
        text = f"{base}_{{{('' if max(map(len, labels)) == 1 else ',').join(labels)}}}"
        return Tex(text, Binding.FRACTION if "^" in base or "'" in base else Binding.ATOM)

    def numbering(self, axis: str) -> Sequence[int]:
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
        self.operands = tuple(map(expression, operands))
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

    def write(self, view: View) -> Tex:
        inner = View(view.place, view.filled, True) if self.unbreakable else view
        pieces = [operand.write(inner) for operand in self.operands]
        text, binding = self.writer(*pieces)
        return Tex(text, binding, any(piece.rounded for piece in pieces))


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
