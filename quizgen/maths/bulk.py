"""Long sums of products and squares, taken a block at a time in whole numbers over one denominator.

Fractions spend nearly all their time cancelling, and a table of every term would fill the memory.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from typing import Any, NamedTuple

import numpy as np

from quizgen.maths import numbers
from quizgen.maths.expressions import Apply, Constant, Expr, align
from quizgen.maths.numbers import DIGITS, Irrational, Number, UndefinedError

_LEAST_TERMS = 500
_BLOCK = 20_000  # terms
_LONGEST_DENOMINATOR = 20_000  # bits; past this a sum keeps 60 digits
_WORKING = Context(prec=2 * DIGITS.prec)
_NOISE = Decimal("1e-55")  # of the sum of the terms' sizes
_FLOAT_ERROR, _UNDERFLOW = 1e-12, 1e-150  # well above what 2,000 additions can lose
_RING = {operator.add, operator.sub, operator.mul, operator.neg, operator.abs}


class _Scaled(NamedTuple):
    tops: Any
    bottom: int


class _Drifting(NamedTuple):
    values: Any
    drift: Any


def is_bulky(terms: Expr) -> bool:
    return math.prod(map(terms.size, terms.axes)) >= _LEAST_TERMS


def total(terms: Expr, over: str, *, only_to_compare: bool = False) -> Any:
    """Exact, unless a term is irrational or the denominator would run to thousands of digits.

    Sums that are only to be compared may all come back multiplied by one positive number.
    """
    axes, leaves = over + terms.axes.replace(over, ""), _leaves(terms)
    if any(leaf.size(axis) not in (1, terms.size(axis)) for leaf in leaves for axis in leaf.axes):
        raise UndefinedError  # a carried answer of another length
    bottoms = {leaf: _common_denominator(leaf) for leaf in leaves}
    is_exact = all(bottoms.values())
    scaled = {leaf: _whole(leaf, bottoms[leaf], axes) if is_exact else _decimal(leaf, axes) for leaf in leaves}
    step = max(1, _BLOCK // math.prod(map(terms.size, axes[1:])))
    sums = sizes = 0
    with localcontext(_WORKING):
        for start in range(0, terms.size(over), step):
            block = {leaf: _block(whole, slice(start, start + step)) for leaf, whole in scaled.items()}
            tops, bottom = _fold(terms, block.__getitem__, _scaled_step)
            sums = sums + tops.sum(0)
            sizes = 0 if is_exact else sizes + abs(tops).sum(0)
    if is_exact and only_to_compare:
        return sums
    if is_exact:
        return np.frompyfunc(numbers.divide, 2, 1)(np.array(sums, dtype=object), np.array(bottom, dtype=object))
    return np.frompyfunc(_settled, 2, 1)(sums, sizes)


def drift(terms: Expr, places: int) -> Any:
    """As ``terms.drift``, but in floats throughout."""

    def leaf(each: Expr) -> _Drifting:
        arrays = np.asarray(each.array, dtype=float), each.drift(places)
        return _Drifting(*(align(array, each.axes, terms.axes) for array in arrays))

    def step(function: Callable[..., Any], *operands: _Drifting) -> _Drifting:
        values = function(*(operand.values for operand in operands))
        if function is not operator.mul:
            return _Drifting(values, sum(operand.drift for operand in operands))
        (a, off_a), (b, off_b) = operands
        inherited, units = abs(a) * off_b + abs(b) * off_a, values * 10.0**places
        is_rounded = (inherited > 0) | (abs(units - np.round(units)) > 1e-6)
        return _Drifting(values, inherited + is_rounded * 0.5 / 10**places)

    return np.broadcast_to(_fold(terms, leaf, step).drift, [terms.size(axis) for axis in terms.axes])


def estimate(terms: Expr, over: str) -> tuple[Any, Any]:
    """The sums in floats, and a bound on the error of each."""
    floats = {leaf: align(np.asarray(leaf.array, dtype=float), leaf.axes, terms.axes) for leaf in _leaves(terms)}
    values = _fold(terms, floats.__getitem__, lambda function, *operands: function(*operands))
    sizes = _fold(terms, lambda leaf: abs(floats[leaf]), _largest_step)
    along = terms.axes.index(over)
    return values.sum(along), sizes.sum(along) * _FLOAT_ERROR + _UNDERFLOW


def _largest_step(function: Callable[..., Any], *sizes: Any) -> Any:
    return function(*sizes) if function is operator.mul else sum(sizes)


def _is_square(formula: Apply) -> bool:
    last = formula.operands[-1]
    return formula.function is numbers.power and isinstance(last, Constant) and last.value == 2


def _leaves(formula: Expr) -> set[Expr]:
    leaves: set[Expr] = set()
    _fold(formula, leaves.add, lambda *operands: None)
    return leaves


def _fold(formula: Expr, leaf: Callable[[Expr], Any], step: Callable[..., Any]) -> Any:
    """Works through the sums, differences, products and squares at the top of a formula. The rest are leaves."""
    if isinstance(formula, Apply) and _is_square(formula):
        base = _fold(formula.operands[0], leaf, step)
        return step(operator.mul, base, base)
    if isinstance(formula, Apply) and formula.function in _RING:
        return step(formula.function, *(_fold(operand, leaf, step) for operand in formula.operands))
    return leaf(formula)


def _scaled_step(function: Callable[..., Any], *operands: _Scaled) -> _Scaled:
    if function is operator.mul:
        return _Scaled(operands[0].tops * operands[1].tops, operands[0].bottom * operands[1].bottom)
    bottom = math.lcm(*(operand.bottom for operand in operands))
    return _Scaled(function(*(tops if own == bottom else tops * (bottom // own) for tops, own in operands)), bottom)


def _common_denominator(leaf: Expr) -> int:
    """0 if there is none that is short enough."""
    common = 1
    for bottom in {0 if isinstance(entry, Irrational) else entry.denominator for entry in leaf.entries}:
        common = math.lcm(common, bottom)
        if common.bit_length() > _LONGEST_DENOMINATOR:
            return 0
    return common


def _whole(leaf: Expr, bottom: int, axes: str) -> _Scaled:
    return _Scaled(_arranged(leaf, [e.numerator * (bottom // e.denominator) for e in leaf.entries], axes), bottom)


def _decimal(leaf: Expr, axes: str) -> _Scaled:
    return _Scaled(_arranged(leaf, list(map(numbers.to_decimal, leaf.entries)), axes), 1)


def _arranged(leaf: Expr, entries: list[Any], axes: str) -> Any:
    array = np.array(entries, dtype=object).reshape(leaf.shape or [1] * len(axes))
    return align(array, leaf.axes, axes)


def _block(whole: _Scaled, rows: slice) -> _Scaled:
    return whole if len(whole.tops) == 1 else _Scaled(whole.tops[rows], whole.bottom)


def _settled(digits: Decimal, size: Decimal) -> Number:
    return 0 if digits.copy_abs() <= size * _NOISE else numbers.from_digits(DIGITS.plus(digits))
