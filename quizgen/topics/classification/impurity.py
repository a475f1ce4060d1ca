"""How mixed the classes are at a node of a decision tree, and in the branches of a split."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import quizgen.authoring as q
from quizgen.topics.classification.decision_trees import Examples, Rows


@lru_cache(maxsize=4096)
def _bits(share: q.Number) -> q.Number:
    return share * q.log(share, 2) if share else 0


_p_log_p = q.function(r"#1 \log_{2}\left(#1\right)", _bits)


def impurity_of(shares: q.Expr, criterion: str = "gain") -> q.Expr:
    """Along the axis k, of the classes."""
    if criterion == "gini":
        return 1 - q.total(shares**2, "k")
    if criterion == "error":
        return 1 - q.largest(shares, "k")
    return -q.total(_p_log_p(shares), "k")


def entropy_of(examples: Examples, rows: Rows) -> q.Expr:
    """Written out over the classes that the rows have."""
    return impurity_of(q.Var("n_k", [count for count in examples.counts(rows) if count]) / q.Var("n", len(rows)))


class Split(NamedTuple):
    """The branches that are not empty, along the axis l."""

    name: str
    counts: dict[str, list[int]]  # by value, and then by class
    weights: q.Expr
    impurities: q.Expr


def split_on(examples: Examples, rows: Rows, column: int, criterion: str = "gain") -> Split:
    counts = {value: examples.counts(branch) for value, branch in examples.branches(rows, column).items() if branch}
    sizes = q.Var("n_l", list(map(sum, counts.values())))
    impurities = q.Var("H_l", impurity_of(q.Var("n_{lk}", list(counts.values())) / sizes, criterion))
    return Split(examples.names[column], counts, sizes / len(rows), impurities)


def by_attribute(splits: Sequence[Split], values: Sequence[q.Expr], formula: str) -> q.Expr:
    return q.labelled(q.stack("j", values, formula), j=[split.name for split in splits])


def remainders(splits: Sequence[Split], symbol: str = "H") -> q.Expr:
    sums = [q.total(split.weights * split.impurities, "l") for split in splits]
    return by_attribute(splits, sums, rf"\sum_{{v}} \frac{{n_v}}{{n}}\,{symbol}_v")


def unweighted(splits: Sequence[Split]) -> q.Expr:
    return by_attribute(splits, [q.mean(split.impurities, "l") for split in splits], "")


def described(splits: Sequence[Split]) -> dict[str, list[tuple[str, list[int], q.Expr]]]:
    """For the wording: each attribute's branches, as a value, its counts by class and its impurity."""
    return {
        split.name: [
            (value, counts, q.Var("H", q.pick(split.impurities, "l", at)))
            for at, (value, counts) in enumerate(split.counts.items())
        ]
        for split in splits
    }
