"""Compares the entries of an answer with one or more acceptable results."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from quizgen.marking.marks import ROUNDING, UNFINISHED
from quizgen.maths.expressions import Var
from quizgen.maths.numbers import Number, Rational
from quizgen.problems.tolerance import is_coarse, is_right
from quizgen.reading.answers import Chain
from quizgen.reading.arithmetic import Written

_HALF = Fraction(1, 2)


class EntryMatch(NamedTuple):
    share: Rational
    flaw: str | None
    target: Number


class Match(NamedTuple):
    entries: list[EntryMatch]

    @property
    def share(self) -> Rational:
        earned = sum(entry.share for entry in self.entries)
        return 1 if earned == len(self.entries) else Fraction(earned, len(self.entries))

    @property
    def wrong_entries(self) -> list[int]:
        return [at for at, entry in enumerate(self.entries) if entry.share < 1]

    @property
    def flaw(self) -> str | None:
        """``rounding`` or ``unfinished``, if nothing else is amiss."""
        flaws = [entry.flaw for entry in self.entries if entry.share < 1]
        return flaws[0] if flaws and None not in flaws else None


def compare(entries: Sequence[Chain], results: Sequence[Var], places: int | None) -> Match:
    """Each entry against the result that suits it best, since students mix rounded and exact values."""
    columns = zip(*(result.entries for result in results), strict=True)
    return Match([_best(entry, targets, places) for entry, targets in zip(entries, columns, strict=True)])


def _best(entry: Chain, targets: Sequence[Number], places: int | None) -> EntryMatch:
    # In a chain every side must be right.
    sides = [_side(side, targets, places) for side in entry]
    worst = min(reversed(sides), key=lambda side: side.share) if sides[1:] else sides[0]
    if worst.share and all(side.unfinished for side in entry):
        return EntryMatch(_HALF, UNFINISHED, worst.target)
    return worst


def _side(side: Written, targets: Sequence[Number], places: int | None) -> EntryMatch:
    if side.is_exact_form:
        return EntryMatch(int(side.value in targets), None, side.value)
    for target in targets:
        if is_right(side.value, target, places):
            return EntryMatch(1, None, target)
    for target in targets:
        if is_coarse(side.value, side.places, target, places):
            return EntryMatch(_HALF, ROUNDING, target)
    return EntryMatch(0, None, side.value)
