"""Exact agglomerative clustering, by the Lance-Williams updates."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import quizgen.authoring as q

Pair = tuple[int, int]
Table = Sequence[Sequence[q.Number]]


class Round(NamedTuple):
    """The clusters, each under its lowest row number, just before a merge."""

    clusters: dict[int, list[int]]
    gaps: dict[Pair, q.Number]
    nearest: list[Pair]
    merged: Pair


def agglomerate(table: Table, linkage: str, preferred: Sequence[Pair] = ()) -> Iterator[Round]:
    """A tie goes to the pair that comes first in ``preferred``, or else in dictionary order."""
    clusters = {row: [row] for row in range(1, len(table) + 1)}
    gaps = {(a, b): table[a - 1][b - 1] for a, b in combinations(clusters, 2)}
    rough = {pair: float(gap) for pair, gap in gaps.items()}  # spares nearly all the exact comparisons
    while gaps:
        bound = min(rough.values()) * (1 + 1e-9)
        close = [pair for pair, gap in rough.items() if gap <= bound]
        least = min(gaps[pair] for pair in close)
        nearest = [pair for pair in close if gaps[pair] == least]
        a, b = next((pair for pair in preferred if pair in nearest), nearest[0])
        yield Round(clusters, gaps, nearest, (a, b))
        sizes, gaps = (len(clusters[a]), len(clusters[b])), dict(gaps)
        clusters = joined(clusters, a, b)
        del gaps[a, b], rough[a, b]
        for other in clusters.keys() - {a}:
            kept, dropped = ((min(own, other), max(own, other)) for own in (a, b))
            gaps[kept] = _linked(linkage, gaps[kept], gaps.pop(dropped), *sizes)
            rough[kept] = float(gaps[kept])
            del rough[dropped]


def joined(clusters: dict[int, list[int]], a: int, b: int) -> dict[int, list[int]]:
    """Members stay in the order of a dendrogram's leaves."""
    return {name: rows + clusters[b] if name == a else rows for name, rows in clusters.items() if name != b}


def history(merges: Sequence[Sequence[int]]) -> list[dict[int, list[int]]]:
    """The clusters at the start, and after each of these merges."""
    stages = [{row: [row] for row in range(1, len(merges) + 2)}]
    for a, b in merges:
        stages.append(joined(stages[-1], a, b))
    return stages


def dendrogram(merges: Sequence[Sequence[int]], heights: Sequence[q.Number], k: int | None) -> q.Plot:
    """With a dashed cut that leaves k clusters, where a level line can."""
    leaves, n = history(merges)[-1][1], len(merges) + 1
    tops = {row: (float(at), 0.0) for at, row in enumerate(leaves, start=1)}
    levels, lines = [0.0, *map(float, heights)], []
    for (a, b), level in zip(merges, levels[1:], strict=True):
        lines.append(q.Line([tops[a], (tops[a][0], level), (tops[b][0], level), tops[b]]))
        tops[a] = (tops[a][0] + tops[b][0]) / 2, level
    is_cut = False
    if k and k > 1 and (is_cut := levels[n - k] < levels[n - k + 1]):
        cut = (levels[n - k] + levels[n - k + 1]) / 2
        lines.append(q.Line([(0.4, cut), (n + 0.6, cut)], dashed=True))
    return q.Plot("dendrogram", "", "h", lines, {"is_cut": is_cut}, x_names=list(map(str, leaves)))


def _linked(linkage: str, first: q.Number, second: q.Number, first_size: int, second_size: int) -> q.Number:
    if linkage == "average":
        return q.divide(first * first_size + second * second_size, first_size + second_size)
    return min(first, second) if linkage == "single" else max(first, second)
