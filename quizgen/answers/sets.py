"""A set, or a set of sets, in any order. A solver gives a frozenset."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, islice
from typing import Any

from quizgen.answers.form import Form, Option
from quizgen.answers.kind import Kind, Match, Nearness, Reading
from quizgen.answers.tolerance import Precision
from quizgen.maths import tex
from quizgen.maths.expressions import Expr
from quizgen.maths.tex import sorted_members
from quizgen.reading.items import as_bare_numbers
from quizgen.reading.words import Vocabulary
from quizgen.wording import LANGUAGES, QuizgenError

_MOST_TICK_BOXES = 20


class _Listed(frozenset[Any]):
    """A set that remembers the order in which it was written."""

    order: list[Any]


def in_order(members: frozenset[Any]) -> list[Any]:
    """A set's members as the student listed them, or else sorted."""
    return members.order if isinstance(members, _Listed) else sorted_members(members)


@dataclass(frozen=True)
class AsSet(Kind):
    """Each right member earns its share, and each wrong one takes a share away, so listing everything gains little."""

    items: Sequence[str] | Sequence[int]

    @cached_property
    def vocabulary(self) -> Vocabulary[Any]:
        return Vocabulary({str(item): item for item in self.items})

    def candidates(self) -> list[Any]:
        """Whatever could be a member; more than ``_MOST_TICK_BOXES`` need not be listed."""
        return list(self.items)

    def form(self, key: Expr, places: int | None) -> Form:
        return Form("line", advice="set")

    def platform_form(self, key: Expr, places: int | None) -> Form | None:
        candidates = self.candidates()
        if not key.value or not 2 <= len(candidates) <= _MOST_TICK_BOXES:
            return None
        options = [
            Option(dict.fromkeys(LANGUAGES, f"${tex.shortest(member).text}$"), {}, member in key.value)
            for member in candidates
        ]
        return Form("options", options=options, several=True, advice="ticks")

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        if not all(isinstance(item, int) for item in self.items):
            return Reading((), [self.vocabulary.read_set(typed)])
        typed = as_bare_numbers(typed)
        members = self.vocabulary.read_set(typed)
        # 112 could be cut in several ways, 1-3 could be a range, and (1, 2), (3, 4) are coordinates.
        is_run_together = len(self.items) > 9 and not members <= set(map(int, re.findall(r"\d{1,9}", typed)))
        if is_run_together or re.search(r"\d ?[-.] ?\d|\d\)[^()]{0,9}\(\d{1,9}[, ]", typed):
            raise QuizgenError("reading.item_numbers")
        return Reading((), [members])

    def compare(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> Match:
        (written,) = reading.entries
        return Match(max(_share(written, result.value) for result in results), reading.entries)

    def clue(self, reading: Reading, result: Expr, precision: Precision) -> QuizgenError | None:
        (written,) = reading.entries
        return QuizgenError(
            "answers.clues.members", extra=bool(written - result.value), missing=bool(result.value - written)
        )

    def is_guessable(self, key: Expr) -> bool:
        return bool(key.value == frozenset(self.candidates()))

    def is_plain(self, entries: Sequence[Any]) -> bool:
        """Nothing, or everything."""
        return entries[0] in (frozenset(), frozenset(self.candidates()))

    def nearness(self, reading: Reading, result: Expr, precision: Precision) -> Nearness:
        (written,) = reading.entries
        if max(len(written - result.value), len(result.value - written)) <= max(1, len(result.value) // 3):
            return Nearness.SLIP
        return self._far_or_absurd(reading)

    def json_value(self, result: Expr) -> Any:
        return sorted(sorted(member) if isinstance(member, frozenset) else member for member in result.value)


@dataclass(frozen=True)
class AsSets(AsSet):
    size: int
    """How many items each of the sets holds, which the question says."""

    def candidates(self) -> list[Any]:
        return [frozenset(items) for items in islice(combinations(self.items, self.size), _MOST_TICK_BOXES + 1)]

    def form(self, key: Expr, places: int | None) -> Form:
        return Form("line", advice="sets")

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        sets = self.vocabulary.read_sets(typed, self.size)
        listed = _Listed(sets)
        listed.order = list(dict.fromkeys(sets))
        return Reading((), [listed])

    def leads_as_key(self, reading: Reading, key: Expr) -> bool:
        return in_order(reading.entries[0]) == in_order(key.value)

    def is_possible(self, entries: Sequence[Any]) -> bool:
        return all(len(member) == self.size for member in entries[0])


def _share(written: frozenset[Any], right: frozenset[Any]) -> Fraction:
    if written == right:
        return Fraction(1)
    return Fraction(max(len(written & right) - len(written - right), 0), len(right) or 1)
