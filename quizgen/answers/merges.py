"""The order in which clusters merge: a row for each merge, with each cluster named by its lowest item."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from quizgen.answers.kind import Kind, Match, Nearness, Reading, whole_rows
from quizgen.answers.numbers import COUNT, AsNumbers, Domain
from quizgen.answers.tolerance import Precision
from quizgen.maths.expressions import Expr
from quizgen.reading.items import as_pairs

Merges = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class AsMerges(AsNumbers):
    """A pair may come in either order, and any member may stand for its cluster. Each whole row earns its share."""

    domain: Domain = COUNT
    breaking_ties_like: Callable[[Merges], Merges] | None = None
    """The right merges, with each tie broken as in the given ones. Ties allow too many orders to list them all."""

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        return Reading(shape, _by_lowest(super().read(as_pairs(typed), shape).entries))

    def compare(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> Match:
        written, targets = _pairs(reading.entries), [_pairs(result.entries) for result in results]
        if self.breaking_ties_like and self.breaking_ties_like(()) in targets:
            targets.append(self.breaking_ties_like(written))
        wrong = min(([at for at, pair in enumerate(written) if pair != target[at]] for target in targets), key=len)
        entries = [2 * row + side for row in wrong for side in (0, 1)]
        return Match(1 - Fraction(len(wrong), len(written)), reading.entries, entries)

    def lost_with(self, gaps: Sequence[int], shape: tuple[int, ...]) -> set[int]:
        return whole_rows(gaps, shape)

    def own_mistake(self, reading: Reading, result: Expr, precision: Precision) -> str | None:
        return None

    def clue(self, reading: Reading, result: Expr, precision: Precision) -> None:
        return None

    def is_possible(self, entries: Sequence[Any]) -> bool:
        """Every cluster but the first is absorbed once, by a lower one that is still there."""
        left = set(range(1, len(entries) // 2 + 2))
        for lower, higher in _pairs(entries):
            if not (lower < higher and {lower, higher} <= left):
                return False
            left.remove(higher)
        return True

    def can_carry(self, entries: Sequence[Any]) -> bool:
        return self.is_possible(entries)

    def nearness(self, reading: Reading, result: Expr, precision: Precision) -> Nearness:
        """A slip changes every later name, so it is enough to have begun right, or to have swapped some merges."""
        written, right = _pairs(reading.entries), _pairs(result.entries)
        if self.is_possible(reading.entries) and (written[0] == right[0] or set(written) == set(right)):
            return Nearness.SLIP
        return Kind.nearness(self, reading, result, precision)


def _pairs(entries: Sequence[Any]) -> Merges:
    return tuple(zip(entries[::2], entries[1::2], strict=True))


def _by_lowest(entries: Sequence[Any]) -> list[Any]:
    absorbed_by: dict[Any, Any] = {}

    def name(item: Any) -> Any:
        while item in absorbed_by:
            item = absorbed_by[item]
        return item

    names = []
    for pair in _pairs(entries):
        lower, higher = sorted(map(name, pair))
        if lower != higher:
            absorbed_by[higher] = lower
        names += [lower, higher]
    return names
