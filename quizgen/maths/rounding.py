"""Decimal places: how many a number has, how many to ask for, and writing to that many."""

from collections.abc import Iterable
from fractions import Fraction

from quizgen.maths.numbers import Irrational, Number, exact_form, magnitude, to_decimal, to_rational

MOST_PLACES = 20


def ends_within(number: Number, places: int) -> bool:
    return not isinstance(number, Irrational) and 10**places % number.denominator == 0


def is_neat(number: Number) -> bool:
    """Whether it is easy to work with by hand, as answers below the hard level must be."""
    return isinstance(number, Irrational) or number.denominator <= 40 or ends_within(number, 4)


def is_longer_than(entry: object, places: int) -> bool:
    """Whether it is a number that rounding to so many places would change."""
    return isinstance(entry, Irrational) or (type(entry) is Fraction and not ends_within(entry, places))


def rounded(number: Number, places: int) -> str:
    """To exactly so many places, halves away from zero."""
    units = _units(number, places)
    digits = str(units).rjust(places + 1, "0")
    text = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return f"-{text}" if units and number < 0 else text


def trimmed(number: Number, places: int = MOST_PLACES) -> str:
    """To at most so many places, without trailing zeros."""
    text = rounded(number, places)
    return text.rstrip("0").rstrip(".") if places else text


def places_to_ask(entries: Iterable[Number], decimals: int) -> int:
    """``decimals``, or more where the smallest non-zero entry would keep under two digits."""
    sizes = (magnitude(entry) for entry in entries if type(entry) is not int and entry != 0)
    # An entry too small for any sheet to ask about, such as e^-400, counts as zero.
    smallest = min((size for size in sizes if _units(size, MOST_PLACES) >= 10), default=None)
    while smallest and _units(smallest, decimals) < 10:
        decimals += 1
    return decimals


def places_to_show(number: Number, at_least: int) -> int:
    """Enough places for four significant digits."""
    return max(at_least, 3 - to_decimal(number).adjusted())


def exact_text(number: Number) -> str:
    """Text that the marker accepts back: the closed form, or a long decimal where that is too long."""
    return exact_form(number) or rounded(number, MOST_PLACES + 5)


def _units(number: Number, places: int) -> int:
    exact = to_rational(number)
    scale: int = 10**places
    return (2 * abs(exact.numerator) * scale + exact.denominator) // (2 * exact.denominator)
