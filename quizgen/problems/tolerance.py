"""How near a decimal is to a key. Marking goes by this, and so does screening a draw."""

from fractions import Fraction

from quizgen.maths.numbers import Number, to_rational
from quizgen.maths.rounding import ends_within


def half_unit(places: int) -> Fraction:
    return Fraction(5, 10 ** (places + 1))


def is_right(decimal: Number, key: Number, places: int | None) -> bool:
    """Within half a unit of the last place asked, ends included."""
    return decimal == key if places is None else is_within(decimal, key, 5, places + 1)


def is_coarse(decimal: Number, written_places: int | None, key: Number, places: int | None) -> bool:
    """Right to one place fewer than asked, or a unit out in the last place of a key that goes on."""
    if places is None:
        return False
    if written_places == places - 1 and is_within(decimal, key, 5, places):
        return True
    return is_within(decimal, key, 1, places) and not ends_within(key, places)


def is_within(a: Number, b: Number, units: int, place: int) -> bool:
    """At most so many units of a decimal place apart."""
    a, b = to_rational(a), to_rational(b)
    gap = abs(a.numerator * b.denominator - b.numerator * a.denominator)
    scale: int = 10**place
    return gap * scale <= units * a.denominator * b.denominator
