"""How near a decimal is to a key. Marking goes by this, and so does screening a draw."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from quizgen.maths.expressions import Expr
from quizgen.maths.numbers import Number, is_too_large
from quizgen.maths.rounding import ends_within

EXTRA_WORKING_PLACES = 2
"""Students are told to keep this many more places in their working than are asked for."""
_MOST_DRIFT = 0.35


class Precision(NamedTuple):
    places: int | None
    """What the part asks for; None where it has no tolerance."""
    usual: int
    """What the paper asks for, unless a part says otherwise."""

    @property
    def kept(self) -> int:
        """The places that careful working keeps."""
        kept = self.usual + EXTRA_WORKING_PLACES
        return kept if not self.places or self.places <= kept else self.places + EXTRA_WORKING_PLACES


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
    (top, bottom), (other_top, other_bottom) = a.as_integer_ratio(), b.as_integer_ratio()
    scale: int = 10**place
    return abs(top * other_bottom - other_top * bottom) * scale <= units * bottom * other_bottom


def is_drift(decimal: Number, result: Expr, at: int, places: int, kept: int) -> bool:
    """Whether rounding every operation to ``kept`` places can bring a result's entry to this decimal."""
    target = result.array.flat[at] if result.axes else result.array
    if is_too_large(target):
        return False
    written, exact = float(decimal), float(target)
    gap = abs(written - exact)
    # Past these bounds the working has lost the answer, whatever the cause. They also spare most slips the arithmetic.
    if gap > max(_MOST_DRIFT * abs(exact), 10 ** (1 - min(kept, places))) or (exact and written * exact <= 0):
        return False
    with np.errstate(all="ignore"):
        drift = float(result.drift(kept).flat[at])
    return bool(drift) and gap <= (drift + 0.5 / 10**places) * (1 + 1e-9)
