"""Ranking rows by distance and counting their votes, with every way in which ties can go. Rows count from 0."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from quizgen.maths.numbers import Number

Label = TypeVar("Label")
Distances = Sequence[Sequence[Number]]


def in_order(d: Sequence[Number]) -> list[int]:
    """Nearest first, and the lower row first at equal distances."""
    return sorted(range(len(d)), key=d.__getitem__)


def other_rankings(d: Sequence[Number], k: int) -> list[list[int]]:
    """The k nearest, numbered from 1, as equally distant rows take turns in each place that they may have."""
    order = in_order(d)
    groups = [list(rows) for distance, rows in groupby(order, d.__getitem__) if distance <= d[order[k - 1]]]
    turns = range(1, max(map(len, groups)))
    return [[rows[(at + turn) % len(rows)] + 1 for rows in groups for at in range(len(rows))][:k] for turn in turns]


def of_each_row(table: Distances, k: int) -> list[list[int]]:
    """The k other rows that are nearest to each row."""
    return [[row for row in in_order(d) if row != own][:k] for own, d in enumerate(table)]


def leaders(counts: Mapping[Label, int], voters: Sequence[Label]) -> list[Label]:
    """The labels with the most votes, first the one that has the earliest voter."""
    return [label for label in dict.fromkeys([*voters, *counts]) if counts[label] == max(counts.values())]


def votes(neighbors: Sequence[Sequence[int]], labels: Sequence[Label]) -> list[Label]:
    """The winner among each list of rows."""
    voters = ([labels[row] for row in rows] for rows in neighbors)
    return [leaders(Counter(each), each)[0] for each in voters]


def other_winners(table: Distances, labels: Sequence[Label], k: int) -> list[list[Label]]:
    """Lists of a winner for each row, which between them have every label that some breaking of ties lets win."""
    winners = []
    for own, (d, rows) in enumerate(zip(table, of_each_row(table, k), strict=True)):
        others = [(distance, label) for row, (distance, label) in enumerate(zip(d, labels, strict=True)) if row != own]
        sure = Counter(label for distance, label in others if distance < d[rows[-1]])
        possible = Counter(label for distance, label in others if distance <= d[rows[-1]])
        winners.append([label for label in possible if _can_win(label, sure, possible, k)])
    return [[each[turn % len(each)] for each in winners] for turn in range(max(map(len, winners)))]


def _can_win(label: Label, sure: Counter[Label], possible: Counter[Label], k: int) -> bool:
    """It takes every open place that it can, and the rest must be filled without another label passing it."""
    most = min(possible[label], sure[label] + k - sure.total())
    return max(sure.values(), default=0) <= most and sum(min(count, most) for count in possible.values()) >= k
