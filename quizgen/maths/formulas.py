"""Formulas in symbols: how they print, and whether two are the same function."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from quizgen.maths.tex import Binding, Tex

_DIGITS = 80
_LARGEST_VALUE, _LARGEST_EXPONENT = 10**30, 1000  # past these a formula has no value, so none takes long
_POINTS_TRIED, _POINTS_COMPARED, _FEWEST_POINTS = 60, 8, 4
_RANGES = ((0, 1), (1, 10), (-10, 10))  # the first in which the key has values is used
_BOTH_SIGNS = (-3, 3)


class Formula(NamedTuple):
    """An operation on formulas, or a ``number``, ``symbol`` or ``constant`` with its text."""

    operation: str
    operands: tuple[Formula, ...] = ()
    text: str = ""

    def walk(self) -> Iterator[Formula]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    @property
    def symbols(self) -> set[str]:
        return {each.text for each in self.walk() if each.operation == "symbol"}


def written(formula: Formula, symbols: Mapping[str, str]) -> Tex:
    """In the order typed, which matters for matrices. ``symbols`` has the TeX of each name."""
    if not formula.operands:
        leaves = {"symbol": symbols, "constant": {"pi": r"\pi"}}.get(formula.operation, {})
        return Tex(leaves.get(formula.text, formula.text))
    a, *rest = (written(operand, symbols) for operand in formula.operands)
    b = rest[0] if rest else a
    match formula.operation:
        case "+":
            return Tex(f"{a.text} + {b.bound(Binding.SUM)}", Binding.SUM)
        case "-":
            return Tex(f"{a.text} - {b.bound(Binding.SIGMA)}", Binding.SUM)
        case "negate":
            return Tex(f"-{a.bound(Binding.SIGMA)}", Binding.NEGATIVE)
        case "*":
            left, right = a.text if a.binding == Binding.NEGATIVE else a.bound(Binding.PRODUCT), b.bound(Binding.SIGMA)
            sign = r" \times " if right[0].isdigit() or right.startswith(r"\frac") else " "
            return Tex(left + sign + right, Binding.NEGATIVE if a.binding == Binding.NEGATIVE else Binding.PRODUCT)
        case "/":
            return Tex(rf"\frac{{{a.text}}}{{{b.text}}}", Binding.FRACTION)
        case "^":
            return Tex(f"{a.bound(Binding.ATOM)}^{{{b.text}}}", Binding.FRACTION)
        case "exp":
            return Tex(f"e^{{{a.text}}}", Binding.FRACTION)
        case "sqrt":
            return Tex(rf"\sqrt{{{a.text}}}", Binding.FRACTION)
        case "abs":
            return Tex(rf"\left|{a.text}\right|")
    name = {"log2": r"\log_2", "log10": r"\log_{10}"}.get(formula.operation, rf"\operatorname{{{formula.operation}}}")
    return Tex(name + a._replace(binding=Binding.NEGATIVE).bound(Binding.ATOM), Binding.FRACTION)


@lru_cache(maxsize=4096)
def are_equivalent(formula: Formula, key: Formula) -> bool:
    """Whether they agree to 40 digits at the sample points where both have a value. No simplifier is trusted."""
    ranges = list(_RANGES)
    if any(each.operation == "abs" for whole in (formula, key) for each in whole.walk()):
        ranges.insert(0, _BOTH_SIGNS)
    names = formula.symbols | key.symbols
    for low, high in ranges:
        compared = 0
        for number in range(_POINTS_TRIED):
            point = {name: _sample(name, number, low, high) for name in names}
            if (right := _value(key, point)) is None or (given := _value(formula, point)) is None:
                continue
            if abs(given - right) * 10**40 > abs(right) + 1e-25:
                return False
            if (compared := compared + 1) == _POINTS_COMPARED:
                break
        if compared >= _FEWEST_POINTS:
            return True
    return False


def _sample(name: str, number: int, low: int, high: int) -> Any:
    import sympy  # slow to import, so only once a formula is judged

    # A checksum is linear, so it is squared to keep one symbol's values unrelated to another's.
    share = sympy.Rational(pow(zlib.crc32(f"{name}/{number}".encode()), 2, 1_000_003) + 1, 1_000_005)
    return sympy.Float(low + (high - low) * share, _DIGITS)


def _value(formula: Formula, point: Mapping[str, Any]) -> Any:
    """A SymPy float; None where there is no real value of a workable size."""
    if formula.operation == "symbol":
        return point[formula.text]
    if not formula.operands:
        return _leaf(formula)
    operands = [_value(operand, point) for operand in formula.operands]
    if any(operand is None for operand in operands):
        return None
    if formula.operation in ("^", "exp") and abs(operands[-1]) > _LARGEST_EXPONENT:
        return None
    try:
        value = _applied(formula.operation, *operands).evalf(_DIGITS)
    except ZeroDivisionError:
        return None
    if not (value.is_Number and value.is_finite) or abs(value) > _LARGEST_VALUE:
        return None
    return value if value.is_zero or abs(value) * _LARGEST_VALUE**10 > 1 else None


def _leaf(formula: Formula) -> Any:
    import sympy

    exact = {"e": sympy.E, "pi": sympy.pi}[formula.text] if formula.operation == "constant" else None
    return sympy.Float(formula.text, _DIGITS) if exact is None else exact.evalf(_DIGITS)


def _applied(operation: str, a: Any, b: Any = None) -> Any:
    import sympy

    match operation:
        case "+":
            return a + b
        case "-":
            return a - b
        case "*":
            return a * b
        case "/":
            return a / b
        case "^":
            return a**b
        case "negate":
            return -a
        case "log2" | "log10":
            return sympy.log(a) / sympy.log(int(operation[3:]))
    return getattr(sympy, {"ln": "log", "abs": "Abs"}.get(operation, operation))(a)
