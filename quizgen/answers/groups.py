"""A grouping, whatever the groups are called. A solver gives each item's group number."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from fractions import Fraction

from quizgen.answers.form import Form
from quizgen.answers.kind import Kind, Match, Nearness, Reading, labels_of
from quizgen.answers.tolerance import Precision
from quizgen.maths import tex
from quizgen.maths.expressions import Expr
from quizgen.maths.numbers import Rational
from quizgen.reading.items import as_bare_numbers
from quizgen.reading.words import Vocabulary, read_labels
from quizgen.wording import Prose, QuizgenError


class AsGroups(Kind):
    """Later parts follow the student's own numbering. The key must number its groups by their first members."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.names = names

    def form(self, key: Expr, places: int | None) -> Form:
        return Form("line", advice="groups")

    def platform_form(self, key: Expr, places: int | None) -> Form | None:
        return Form("numbers", key.shape, labels_of(key), advice="numbered_groups")

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        (count,) = shape
        if groups := self._listed_groups(typed, count):
            number_of = {at: number for number, group in enumerate(groups, start=1) for at in group}
            return Reading(shape, [number_of[at] for at in range(count)])
        if not (labels := read_labels(typed, count)):
            raise QuizgenError("reading.groups", count=count)
        numbers = _numbered(labels)
        is_numbered = {str(number) for number in numbers} == set(labels)
        return Reading(shape, list(map(int, labels)) if is_numbered else numbers)

    def _listed_groups(self, typed: str, count: int) -> list[list[int]] | None:
        """The members of each group, if the text names every item once."""
        by_number = {str(at + 1): at for at in range(count)}
        vocabulary = Vocabulary({name: at for at, name in enumerate(self.names)} or by_number, by_number)
        try:
            groups = vocabulary.read_groups(typed if self.names else as_bare_numbers(typed))
        except QuizgenError:
            return None
        return groups if sorted(at for group in groups for at in group) == list(range(count)) else None

    def compare(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> Match:
        """Each group that is wholly right earns its share."""
        written = _groups(reading.entries)
        keys = [_groups(result.entries) for result in results]
        share = max(Fraction(len(written & key), max(len(key), len(written))) for key in keys)
        return Match(share, reading.entries)

    def nearness(self, reading: Reading, result: Expr, precision: Precision) -> Nearness:
        """A slip is one item in the wrong group."""
        for left_out in range(len(reading.entries)):
            written, right = ([*each[:left_out], *each[left_out + 1 :]] for each in (reading.entries, result.entries))
            if _numbered(written) == _numbered(right):
                return Nearness.SLIP
        return self._far_or_absurd(reading)

    def is_apart(self, a: Expr, b: Expr, margin: Rational) -> bool:
        return _numbered(a.entries) != _numbered(b.entries)

    def write(self, result: Expr, places: int | None) -> Prose:
        names = self.names or range(1, len(result.entries) + 1)
        groups = sorted(_groups(result.entries), key=min)
        return Prose("$" + ", ".join(tex.listed(frozenset(names[at] for at in group)).text for group in groups) + "$")


def _numbered(labels: Sequence[Hashable]) -> list[int]:
    """In order of first appearance."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels), start=1)}
    return [numbers[label] for label in labels]


def _groups(labels: Sequence[Hashable]) -> set[frozenset[int]]:
    return {frozenset(at for at, own in enumerate(labels) if own == label) for label in set(labels)}
