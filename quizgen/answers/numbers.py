"""A number, a list or a matrix, marked entry by entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from operator import attrgetter
from typing import Any, NamedTuple

from quizgen.answers import slips
from quizgen.answers.form import Form
from quizgen.answers.kind import ORDER, ROUNDING, UNFINISHED, Kind, Match, Nearness, Reading, labels_of
from quizgen.answers.tolerance import Precision, is_coarse, is_drift, is_right, is_within
from quizgen.maths import tex
from quizgen.maths.expressions import Expr, map_entries
from quizgen.maths.numbers import Number, Rational, magnitude, to_rational
from quizgen.maths.rounding import ends_within, exact_text, is_neat, places_to_ask, rounded, trimmed
from quizgen.maths.tex import Tex
from quizgen.reading.answers import Chain, as_typed, count_entries, read_answer, signs_as_numbers
from quizgen.reading.arithmetic import Written
from quizgen.wording import Prose, QuizgenError

MOST_ENTRIES = 4000
_HALF = Fraction(1, 2)
_FEW = 10  # possible answers


@dataclass(frozen=True)
class Domain:
    """The values that a part can take. A whole-number part has no tolerance."""

    low: Number | None = None
    high: Number | None = None
    whole: bool = False
    nonzero: bool = False

    def holds(self, entries: Sequence[Number]) -> bool:
        return all(
            (self.low is None or entry >= self.low)
            and (self.high is None or entry <= self.high)
            and (not self.whole or isinstance(entry, int))
            and (not self.nonzero or entry != 0)
            for entry in entries
        )

    @property
    def size(self) -> float:
        """How many values it has."""
        if not self.whole or self.low is None or self.high is None:
            return float("inf")
        return float(self.high - self.low) + 1 - self.nonzero

    @property
    def fields(self) -> dict[str, object]:
        """For a message that describes it."""
        return {"low": self.low, "high": self.high, "whole": self.whole, "nonzero": self.nonzero}


REAL = Domain()
NON_NEGATIVE = Domain(0)
PROBABILITY = Domain(0, 1)
COUNT = Domain(0, 10**12, whole=True)
SIGN = Domain(-1, 1, whole=True, nonzero=True)


class EntryMatch(NamedTuple):
    share: Rational
    flaw: str | None
    meant: Number


@dataclass(frozen=True)
class AsNumbers(Kind):
    domain: Domain = REAL
    any_length: bool = False
    """For a list whose length is the answer to an earlier part, and so is neither shown nor insisted on."""

    def form(self, key: Expr, places: int | None) -> Form:
        if self.any_length:
            return Form("line", places=places, advice="list")
        return Form("numbers", key.shape, labels_of(key), places, is_either_or=self.domain.size == 2)

    def platform_form(self, key: Expr, places: int | None) -> Form | None:
        return None if self.any_length else self.form(key, places)

    def places(self, key: Expr, usual: int) -> int | None:
        return None if self.domain.whole else places_to_ask(key.entries, usual)

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        shape = (count_entries(typed),) if self.any_length else shape
        if prod(shape) > MOST_ENTRIES:
            raise QuizgenError("reading.too_many_entries", most=MOST_ENTRIES)
        chains = read_answer(signs_as_numbers(typed) if self.domain == SIGN else typed, shape)
        return Reading(shape, [chain[-1].value for chain in chains], chains)

    def compare(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> Match:
        is_bare = not any(chain[1:] or chain[0].unfinished for chain in reading.chains)
        if is_bare and reading.entries == results[0].entries:  # the commonest answer by far
            return Match(1, reading.entries)
        entries = compare_chains(reading.chains, results, precision)
        wrong = [at for at, entry in enumerate(entries) if entry.share < 1]
        flaws = [entries[at].flaw for at in wrong]
        share = Fraction(sum(entry.share for entry in entries), len(entries)) if wrong else 1
        return Match(share, [entry.meant for entry in entries], wrong, flaws[0] if flaws and all(flaws) else None)

    def is_rounded_early(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> bool:
        places, usual = precision
        if not places or not any(reading.entries):
            return False
        for at, entry in enumerate(compare_chains(reading.chains, results, precision)):
            written = reading.chains[at][-1]
            if entry.share:
                continue
            if written.is_exact_form or not any(is_drift(written.value, r, at, places, usual) for r in results):
                return False
        return True

    def own_mistake(self, reading: Reading, result: Expr, precision: Precision) -> str | None:
        if slips.factor_between(reading.entries, result.entries, precision.places) == 100 and all(
            0 <= entry <= 1 for entry in result.entries
        ):
            return "percent"
        return ORDER if slips.are_rows_shuffled(reading, result, precision.places) else None

    def clue(self, reading: Reading, result: Expr, precision: Precision) -> QuizgenError | None:
        if self.is_guessable(result) and self.domain.holds(reading.entries):
            return None
        factor = slips.factor_between(reading.entries, result.entries, precision.places)
        if factor == -1:
            return QuizgenError("answers.clues.sign")
        if factor:
            times = trimmed(max(factor, 1 / Fraction(factor)))
            return QuizgenError("answers.clues.factor", factor=times, is_large=factor > 1)
        if self.domain.holds(reading.entries):
            return None
        bounds = self.domain.fields | ({"high": None} if self.domain == COUNT else {})
        return QuizgenError("answers.clues.impossible", **bounds)

    def is_possible(self, entries: Sequence[Any]) -> bool:
        return self.domain is REAL or self.domain.holds(entries)

    def can_carry(self, entries: Sequence[Any]) -> bool:
        """An impossible count or cluster number cannot be worked with; a probability of 1.2 can."""
        return not self.domain.whole or self.domain.holds(entries)

    def is_guessable(self, key: Expr) -> bool:
        return len(key.entries) == 1 and self.domain.size <= _FEW

    def is_plain(self, entries: Sequence[Any]) -> bool:
        return slips.is_plain(entries)

    def is_stock(self, entries: Sequence[Any]) -> bool:
        return len(set(entries)) == 1 and slips.is_round(entries[0])

    def nearness(self, reading: Reading, result: Expr, precision: Precision) -> Nearness:
        if self.domain == COUNT and not reading.shape and {reading.entries[0], result.value} == {0, 1}:
            return Nearness.FAR  # a miscount by one, though too plain to show that the data were read
        wrong = self.compare(reading, [result], precision).wrong_entries
        return slips.nearness(reading.entries, result.entries, len(wrong))

    def is_neat(self, key: Expr) -> bool:
        return all(map(is_neat, key.entries))

    def is_apart(self, a: Expr, b: Expr, margin: Rational) -> bool:
        if a.shape != b.shape or not margin:
            return super().is_apart(a, b, margin)
        pairs = zip(a.entries, b.entries, strict=True)
        return any(magnitude(to_rational(x) - to_rational(y)) > margin for x, y in pairs)

    def spellings(self, entry: Any, places: int) -> tuple[Tex, Tex, Tex]:
        return tex.shortest(entry, places), tex.exact(entry, places), tex.decimal(entry, places)

    def write(self, result: Expr, places: int | None) -> Prose:
        """Rounded as asked, then exact where that is short."""
        value = result.value
        decimals = tex.arranged(map_entries(lambda number: tex.to_places(number, places or 0), value))
        exact = tex.arranged(map_entries(tex.exact, value))
        if exact.rounded or (isinstance(value, list) and not decimals.rounded):
            return Prose(rf"$\approx {decimals.text}$" if decimals.rounded else f"${decimals.text}$")
        if decimals.rounded:  # the decimal is what was asked for
            return Prose(rf"$\approx {decimals.text}$ (${exact.text}$)")
        return Prose(f"${tex.chain([decimals, exact])}$")

    def write_briefly(self, result: Expr, places: int | None) -> Prose:
        decimals = tex.arranged(map_entries(lambda number: tex.to_places(number, places or 0), result.value))
        if decimals.rounded and len(result.entries) > 1:
            return Prose(rf"$\approx {decimals.text}$")
        return self.write(result, places)

    def echo(self, reading: Reading) -> Prose:
        value = reading.as_var().value
        sides = [tex.arranged(map_entries(spell, value)) for spell in (tex.shortest, tex.decimal)]
        return Prose(f"${tex.chain(sides)}$")

    def json_value(self, result: Expr) -> Any:
        return map_entries(lambda entry: entry if isinstance(entry, int) else float(entry), result.value)

    def json_exact(self, result: Expr) -> Any:
        return map_entries(exact_text, result.value)

    def typed(self, result: Expr, places: int | None) -> str:
        if places is None:
            return super().typed(result, places)
        return as_typed(map_entries(lambda entry: rounded(entry, places), result.value))


def compare_chains(chains: Sequence[Chain], results: Sequence[Expr], precision: Precision) -> list[EntryMatch]:
    """Each entry against the result that suits it best, since students mix rounded and exact values."""
    columns = zip(*(result.entries for result in results), strict=True)
    matches = []
    for at, (chain, targets) in enumerate(zip(chains, columns, strict=True)):
        worst = _compare_side(chain[-1], targets, results, at, precision)
        for side in chain[-2::-1]:  # in a chain every side must be right
            worst = min(worst, _compare_side(side, targets, results, at, precision), key=attrgetter("share"))
        is_unfinished = worst.share and chain[0].unfinished and all(side.unfinished for side in chain)
        matches.append(EntryMatch(_HALF, UNFINISHED, worst.meant) if is_unfinished else worst)
    return matches


def _compare_side(
    side: Written, targets: Sequence[Number], results: Sequence[Expr], at: int, precision: Precision
) -> EntryMatch:
    places, value = precision.places, side.value
    if side.is_exact_form or places is None:
        return EntryMatch(int(value in targets), None, value)
    for target in targets:
        if is_right(value, target, places):
            return EntryMatch(1, None, target)
    if not any(is_within(value, target, 1, min(places, precision.usual) - 1) for target in targets):
        return EntryMatch(0, None, value)  # too far off for any rounding
    for target, result in zip(targets, results, strict=True):
        if is_within(value, target, 1, places - 1) and is_drift(value, result, at, places, precision.kept):
            return EntryMatch(1, None, target)
    for target in targets:
        is_to_usual_places = (
            value != 0 and ends_within(value, precision.usual) and is_right(value, target, precision.usual)
        )
        if is_coarse(value, side.places, target, places) or is_to_usual_places:
            return EntryMatch(_HALF, ROUNDING, target)
    return EntryMatch(0, None, value)
