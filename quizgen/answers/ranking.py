"""Different whole numbers in order, such as the rows nearest to a point."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizgen.answers.kind import ORDER, Match, Reading
from quizgen.answers.numbers import AsNumbers
from quizgen.answers.tolerance import Precision
from quizgen.maths.expressions import Expr
from quizgen.reading.items import as_list


@dataclass(frozen=True)
class AsRanking(AsNumbers):
    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        return super().read(as_list(typed), shape)

    def compare(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> Match:
        """Tied entries may change places, but none counts twice."""
        match, entries = super().compare(reading, results, precision), reading.entries
        right = [at for at in range(len(entries)) if at not in match.wrong_entries]
        counted = {entries[at]: at for at in right}.values()
        if len(counted) == len(right):
            return match
        wrong = [at for at in range(len(entries)) if at not in counted]
        return Match(Fraction(len(counted), len(entries)), entries, wrong)

    def own_mistake(self, reading: Reading, result: Expr, precision: Precision) -> str | None:
        return ORDER if sorted(reading.entries) == sorted(result.entries) else None
