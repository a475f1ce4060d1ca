"""Exact numbers: ints, fractions, and roots, logarithms and exponentials in closed form."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache, total_ordering
from math import gcd, isqrt, lcm
from typing import TypeAlias

DIGITS = Context(prec=60)
"""Irrational values are ordered and rounded by this many digits."""

_ROUGH = Context(prec=5)
_AGREEMENT = 50  # digits to which two closed forms must agree to be one number
_SHORT, _AGREED = Context(prec=20), Context(prec=_AGREEMENT)
_LONGEST_FORM = 200
_MOST_POWER_BITS = 100_000
_LARGEST_EXPONENT = 10_000
_SUM, _PRODUCT, _ATOM = range(3)

# These are slow, and following a student's work meets the same numbers again and again.
_exp_digits = lru_cache(maxsize=1024)(DIGITS.exp)
_ln_digits = lru_cache(maxsize=1024)(DIGITS.ln)
_digits_as_ratio = lru_cache(maxsize=1024)(Decimal.as_integer_ratio)


class UndefinedError(ArithmeticError):
    """There is no such number: a division by zero, the root of a negative, a singular matrix."""


class TooLargeError(UndefinedError):
    """The number exists, but is too long to work with."""


@total_ordering
@dataclass(frozen=True, slots=True, eq=False)
class Irrational:
    """A closed form and its digits. A square root also keeps its square, and stays a root."""

    digits: Decimal
    form: str | None  # as one would type it; None once that is too long
    binding: int = _ATOM
    square: Fraction | None = None  # the value squared, with the value's sign

    def __add__(self, other: Number) -> Number:
        if other == 0:
            return self
        if self.square and isinstance(other, Irrational) and other.square:
            ratio = _signed_root(other.square / self.square)
            if not isinstance(ratio, Irrational):
                return self * (1 + ratio)
        return _combine(self, "+", other, DIGITS.add)

    def __radd__(self, other: Number) -> Number:
        return self if other == 0 else _combine(other, "+", self, DIGITS.add)

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __mul__(self, other: Number) -> Number:
        if other == 0 or other == 1:
            return self if other == 1 else 0
        if self.square and (square := _signed_square(other)):
            return _signed_root(self.square * square)
        return _combine(other, "*", self, DIGITS.multiply)

    __rmul__ = __mul__

    def __neg__(self) -> Number:
        if self.square:
            return _signed_root(-self.square)
        return _closed(self.digits.copy_negate(), "-{}", _SUM, _form(self, _PRODUCT))

    def __abs__(self) -> Number:
        return -self if self.digits < 0 else self

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Irrational):
            if self.square and other.square:
                return self.square == other.square
        elif self.square or not isinstance(other, int | Fraction):
            return False
        gap = DIGITS.subtract(self.digits, to_decimal(other))
        return not gap or gap.adjusted() < self.digits.adjusted() - _AGREEMENT

    def __lt__(self, other: Number) -> bool:
        return self.digits < to_decimal(other) and self != other

    def __hash__(self) -> int:
        return hash(float(self))

    def as_integer_ratio(self) -> tuple[int, int]:
        """Of its 60 digits."""
        return _digits_as_ratio(self.digits)

    def __float__(self) -> float:
        return float(self.digits)

    def __repr__(self) -> str:
        return self.form or str(self.digits)


Rational: TypeAlias = int | Fraction
Number: TypeAlias = int | Fraction | Irrational

PI = Irrational(Decimal("3.14159265358979323846264338327950288419716939937510582097494"), None)


def tidy(number: Number) -> Number:
    """Whole fractions become ints, whose arithmetic is many times faster."""
    return number.numerator if type(number) is Fraction and number.denominator == 1 else number


def is_too_large(number: object) -> bool:
    """Beyond about 10^300, which a float could not hold for JSON or a plot."""
    if isinstance(number, int):
        return number.bit_length() > 1001
    if isinstance(number, Irrational):
        return number.digits.adjusted() > 300
    return type(number) is Fraction and number.numerator.bit_length() - number.denominator.bit_length() > 1000


def magnitude(number: Number) -> Number:
    return -number if number < 0 else number


def to_decimal(number: Number) -> Decimal:
    if isinstance(number, Irrational):
        return number.digits
    return DIGITS.divide(number.numerator, number.denominator)


def to_rational(number: Number) -> Rational:
    """The number itself, or for an irrational one a fraction that agrees to 60 digits."""
    return Fraction(number.digits) if isinstance(number, Irrational) else number


def in_whole_numbers(numbers: Iterable[Number]) -> list[int]:
    """The smallest whole numbers with the same ratios and signs."""
    rationals = list(map(to_rational, numbers))
    scale = lcm(*(each.denominator for each in rationals))
    whole = [each.numerator * (scale // each.denominator) for each in rationals]
    factor = gcd(*whole) or 1
    return [each // factor for each in whole]


def divide(top: Number, bottom: Number) -> Number:
    if bottom == 0:
        raise UndefinedError
    if not isinstance(bottom, Irrational):
        if not isinstance(top, Irrational):
            return tidy(Fraction(top, bottom))
        if top.square or bottom.denominator != 1:
            return top * (1 / Fraction(bottom))
    elif bottom.square:
        return top * _signed_root(1 / bottom.square)
    return 0 if top == 0 else _combine(top, "/", bottom, DIGITS.divide)


def sqrt(number: Number) -> Number:
    if number < 0:
        raise UndefinedError
    if isinstance(number, Irrational):
        return _closed(DIGITS.sqrt(number.digits), "sqrt({})", _ATOM, number.form, settle=True)
    return _signed_root(Fraction(number))


def power(base: Number, exponent: Number) -> Number:
    if exponent == 2 and not isinstance(base, Irrational):  # by far the commonest
        return base**2
    if base == 0 and exponent <= 0:
        raise UndefinedError
    if isinstance(exponent, Irrational) or exponent.denominator != 1:
        return _real_power(base, exponent)
    if not isinstance(base, Irrational):
        size = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
        if size * abs(exponent.numerator) > _MOST_POWER_BITS:
            raise TooLargeError
        return tidy((base if exponent >= 0 else Fraction(base)) ** exponent.numerator)
    if base.square:
        half, odd = divmod(exponent.numerator, 2)
        return power(abs(base.square), half) * (base if odd else 1)
    size_only = _real_power(abs(base), exponent)
    return -size_only if base < 0 and exponent % 2 else size_only


def exp(number: Number) -> Number:
    if abs(number) > _LARGEST_EXPONENT:
        raise TooLargeError
    if number == 0:
        return 1
    inner = _form(number, _SUM) if abs(number) < 600 else None
    return _closed(_exp_digits(to_decimal(number)), "exp({})", _ATOM, inner, settle=isinstance(number, Irrational))


def ln(number: Number) -> Number:
    if number <= 0:
        raise UndefinedError
    return _closed(_ln_digits(to_decimal(number)), "ln({})", _ATOM, _form(number, _SUM), settle=True)


def log(number: Number, base: Number) -> Number:
    return divide(ln(number), ln(base))


def from_digits(digits: Decimal) -> Number:
    """A number that is known only to 60 digits. If they come to a short decimal, it is that decimal."""
    return _closed(digits, "{}", _ATOM, None, settle=True)


def root_parts(square: Fraction) -> tuple[Fraction, int]:
    """The coefficient and radicand of a root: 12 gives 2 and 3, for 2√3."""
    radicand, outside = abs(square.numerator) * square.denominator, 1
    for factor in range(2, min(isqrt(radicand), 300) + 1):
        while radicand % (factor * factor) == 0:
            radicand //= factor * factor
            outside *= factor
    return Fraction(outside if square > 0 else -outside, square.denominator), radicand


def _signed_square(number: Number) -> Fraction | None:
    return number.square if isinstance(number, Irrational) else Fraction(number) * abs(Fraction(number))


def _signed_root(square: Fraction) -> Number:
    top, bottom, sign = abs(square.numerator), square.denominator, -1 if square < 0 else 1
    if isqrt(top) ** 2 == top and isqrt(bottom) ** 2 == bottom:
        return tidy(Fraction(sign * isqrt(top), isqrt(bottom)))
    digits = DIGITS.multiply(sign, DIGITS.sqrt(DIGITS.divide(top, bottom)))
    form = None
    if (top * bottom).bit_length() < _LONGEST_FORM:
        times, radicand = root_parts(square)
        front = {1: "", -1: "-"}.get(times.numerator, f"{times.numerator}*")
        form = f"{front}sqrt({radicand})" + (f"/{times.denominator}" if times.denominator > 1 else "")
    return Irrational(digits, form, _PRODUCT if sign > 0 else _SUM, square)


def _real_power(base: Number, exponent: Number) -> Number:
    if base == 0 or base == 1:
        return base
    if not isinstance(base, Irrational) and isinstance(exponent, Fraction) and exponent.denominator == 2:
        return power(sqrt(base), exponent.numerator)
    if base < 0:
        raise UndefinedError
    a, b = to_decimal(base), to_decimal(exponent)
    context = _ROUGH if isinstance(exponent, int) else DIGITS  # a whole power needs the logarithm only for its size
    logarithm = DIGITS.multiply(b, context.ln(a))
    if logarithm.copy_abs() > _LARGEST_EXPONENT:
        raise TooLargeError
    digits = DIGITS.power(a, b) if context is _ROUGH else DIGITS.exp(logarithm)
    forms = _form(base, _ATOM), _form(exponent, _ATOM)
    return _closed(digits, "{}^{}", _PRODUCT, *forms, settle=True)


def _combine(left: Number, sign: str, right: Number, operation: Callable[[Decimal, Decimal], Decimal]) -> Number:
    a, b = to_decimal(left), to_decimal(right)
    both = isinstance(left, Irrational) and isinstance(right, Irrational)
    if sign != "+":
        forms = _form(left, _PRODUCT), _form(right, _ATOM if sign == "/" else _PRODUCT)
        return _closed(operation(a, b), f"{{}}{sign}{{}}", _PRODUCT, *forms, settle=both)
    if both and left == -right:
        return 0
    # Two plain numbers in one sum would read as unfinished arithmetic, so sums are bracketed.
    first = _form(left, _PRODUCT if isinstance(left, Irrational) and not both else _SUM)
    return _closed(operation(a, b), "{}+{}", _SUM, first, _form(right, _PRODUCT), settle=both)


def _closed(digits: Decimal, pattern: str, binding: int, *forms: str | None, settle: bool = False) -> Number:
    """A closed form. With ``settle``, one that comes to a short decimal (ln 8 / ln 2) is that decimal."""
    if settle:
        short = _SHORT.plus(digits)
        if short == _AGREED.plus(digits):
            return tidy(Fraction(short))
    form = None if None in forms else pattern.format(*forms)
    return Irrational(digits, form if form and len(form) <= _LONGEST_FORM else None, binding)


def _form(number: Number, binding: int) -> str | None:
    if isinstance(number, Irrational):
        form, own = number.form, number.binding
    elif (number.numerator * number.denominator).bit_length() > 3 * _LONGEST_FORM:
        return None
    else:
        form, own = str(number), _SUM if number < 0 else _ATOM if number.denominator == 1 else _PRODUCT
    return f"({form})" if form and own < binding else form


def exact_form(number: Number) -> str | None:
    """The number as one would type it, such as ``3/5`` or ``2*sqrt(3)``; None if that is too long."""
    return _form(number, _SUM)
