"""Rows in groups, such as folds, clusters or classes: sums within and outside each, and each row's own value."""

from __future__ import annotations

from collections.abc import Sequence

from quizgen.maths.expressions import Expr, Var
from quizgen.maths.functions import mean, total
from quizgen.maths.indexing import pick, stack

_MOST_LISTED = 24


class Groups:
    """``members`` has each group's rows, from 0, and ``symbol`` names a group. In a term's TeX, # is the row."""

    def __init__(self, members: Sequence[Sequence[int]], symbol: str, axis: str = "j") -> None:
        self.members, self._rows = members, sum(map(len, members))
        self.has_many_rows = self._rows > _MOST_LISTED
        # Only a list along i is shortened when it is printed.
        self.axis, self._row = (axis, "i") if len(members) <= _MOST_LISTED else ("i", "l")
        self._symbol = symbol
        self.sizes = Var(f"n_{self.axis}", [len(group) for group in members])

    @classmethod
    def of(cls, numbers: Sequence[int], count: int, symbol: str, axis: str = "k") -> Groups:
        """From each row's group number, counted from 1."""
        return cls([[i for i, own in enumerate(numbers) if own == at + 1] for at in range(count)], symbol, axis)

    def total(self, terms: Expr, term: str = "") -> Expr:
        sums = [total(pick(terms, "i", group)) if group else 0 * total(terms) for group in self.members]
        return self._stacked(sums, rf"\sum_{{# \in {self._symbol}_{self.axis}}} {term}")

    def mean(self, terms: Expr, term: str = "") -> Expr:
        """Undefined if a group is empty."""
        reduce = mean if self._rows > len(self.members) or not all(self.members) else total
        group = f"{self._symbol}_{self.axis}"
        means = [reduce(pick(terms, "i", members)) for members in self.members]
        return self._stacked(means, rf"\frac{{1}}{{|{group}|}} \sum_{{# \in {group}}} {term}")

    def total_outside(self, terms: Expr, term: str = "") -> Expr:
        if self.has_many_rows:  # taking each group from the whole keeps this linear in the rows
            everything = Var("T", total(terms))
            sums = [everything - total(pick(terms, "i", group)) for group in self.members]
        else:
            sums = [total(pick(terms, "i", [i for i in range(self._rows) if i not in group])) for group in self.members]
        return self._stacked(sums, rf"\sum_{{#\notin{{{self._symbol}}}_{self.axis}}}{term}")

    def by_row(self, values: Var, formula: str = "") -> Expr:
        """For each row, the value of its own group."""
        picked = [pick(values, self.axis, at) for at in range(len(self.members))]
        own = {i: value for value, group in zip(picked, self.members, strict=True) for i in group}
        formula = formula or f"{values.base}_{{{self._symbol.lower()}(i)}}"
        return stack("i", [own[i] for i in range(self._rows)], formula)

    def _stacked(self, items: Sequence[Expr], formula: str) -> Expr:
        return stack(self.axis, items, formula.replace("#", self._row))
