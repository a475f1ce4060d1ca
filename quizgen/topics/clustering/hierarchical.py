"""Agglomerative clustering: the merges, their heights, and a cut into k clusters."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, islice

import quizgen.authoring as q
from quizgen.topics.clustering.linkage import Pair, Round, Table, agglomerate, dendrogram, history

_MOST_POINTS, _MOST_SHOWN, _MOST_OTHER_ORDERS = 150, 10, 8
_LINKAGES = {"single": q.smallest, "complete": q.largest, "average": q.mean}


def solve(
    work: q.Working, points: q.Var | None, distances: q.Var, linkage: str, metric: str, k: int | None, setting: str
) -> None:
    n = (points or distances).shape[0]
    if not 2 <= n <= _MOST_POINTS or (k and k > n):
        raise q.UnsolvableError("k" if k and k > n else "size", most=_MOST_POINTS, n=n)
    if points:
        gaps = points - q.renamed(points, "i", "l")
        between = q.sqrt(q.total(gaps**2, "j")) if metric == "euclidean" else q.total(abs(gaps), "j")
        distances = work.show("distances", "d_{il}", between, brief=True)
    table = work.pin("table", lambda: distances.value)
    if table != list(map(list, zip(*table, strict=True))) or any(table[at][at] != 0 for at in range(n)):
        raise q.UnsolvableError("matrix")
    merges = _ask_merges(work, table, linkage)
    _ask_heights(work, table, merges, linkage, is_rooted=bool(points) and metric == "euclidean")
    if k:
        clusters = history(merges)[n - k].values()
        numbers = {row: number for number, rows in enumerate(clusters, start=1) for row in rows}
        work.ask("assign", "c_i", q.found("", [numbers[row] for row in sorted(numbers)], "i"), kind=q.AsGroups())
        work.note("clusters", clusters=list(map(frozenset, clusters)))


def _ask_merges(work: q.Working, table: Table, linkage: str) -> list[list[int]]:
    @cache
    def order(preferred: tuple[Pair, ...], rule: str = linkage) -> tuple[Pair, ...]:
        return tuple(each.merged for each in agglomerate(table, rule, preferred))

    def other_orders() -> Iterator[tuple[Pair, ...]]:
        """Late ties first, since they decide the clusters for someone who gives only those."""
        tied = [each.nearest[1:] for each in agglomerate(table, linkage)]
        return (order((*key[:at], pair)) for at in reversed(range(len(key))) for pair in tied[at])

    key, rival = work.pin("merges", lambda: order(())), "complete" if linkage == "single" else "single"
    merges = work.ask(
        "merges",
        "m_{ij}",
        q.found("", key, "ij"),
        kind=q.AsMerges(breaking_ties_like=order),
        ties=cache(lambda: list(islice(other_orders(), _MOST_OTHER_ORDERS))),
        mistakes={"other-linkage": q.found("", lambda: order((), rival), "ij")},
    )
    for each in agglomerate(table, linkage) if len(table) <= _MOST_SHOWN else ():
        _note_round(work, each, is_first=len(each.clusters) == len(table))
    return list(merges.value)


def _note_round(work: q.Working, each: Round, is_first: bool) -> None:
    names = [",".join(map(str, sorted(rows))) for rows in each.clusters.values()]
    rows = [[each.gaps.get((min(a, b), max(a, b)), 0) for b in each.clusters] for a in each.clusters]
    table = q.Var("D_{jl}", q.labelled(q.found("", rows, "jl"), j=names, l=names))
    first, second = (each.clusters[name] for name in each.merged)
    work.note("round", gaps=None if is_first else table, first=first, second=second, is_tied=len(each.nearest) > 1)


def _ask_heights(work: q.Working, table: Table, merges: list[list[int]], linkage: str, is_rooted: bool) -> None:
    crossings = [
        q.Var("d_i", q.found("", [table[u - 1][v - 1] for u in clusters[a] for v in clusters[b]], "i"))
        for clusters, (a, b) in zip(history(merges), merges, strict=False)
    ]

    def linked(name: str, lists: Sequence[q.Expr] = crossings) -> q.Expr:
        return q.stack("i", [_LINKAGES[name](d) if d.size("i") > 1 else q.pick(d, "i", 0) for d in lists], "")

    def slips() -> dict[str, q.Expr]:
        named = {f"by-{name}": linked(name) for name in _LINKAGES if name != linkage}
        if is_rooted:
            named["squared"] = linked(linkage, [each**2 for each in crossings])
        if linkage == "average":
            named["mean-of-means"] = q.found("", list(_means_of_means(table, merges)), "i")
        return named

    work.ask("heights", "h_i", linked(linkage), domain=q.NON_NEGATIVE, mistakes=slips)


def _means_of_means(table: Table, merges: list[list[int]]) -> Iterator[q.Number]:
    """The heights if two merging clusters count equally, whatever their sizes."""
    shares = [q.Fraction(1)] * (len(table) + 1)
    for clusters, (a, b) in zip(history(merges), merges, strict=False):
        yield sum(table[u - 1][v - 1] * (shares[u] * shares[v]) for u in clusters[a] for v in clusters[b])
        for row in clusters[a] + clusters[b]:
            shares[row] /= 2


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {
        "linkage": exam.choice(list(_LINKAGES)[: 2 if level == "easy" else 3]),
        "metric": exam.choice(["euclidean", "manhattan"]),
        "from_points": level == "hard" or (level == "normal" and exam.choice([True, False])),
        "k": 2 if level == "easy" else exam.choice([2, 3]),
        "setting": sheet.choice(["towns", "shops"]),
    }


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    n = max({"easy": 4, "normal": 5, "hard": 6}[level], fixed["k"] + 1)
    if fixed["from_points"]:
        return {"points": dice.points(n, 9 if level == "normal" else 14)}
    pairs = list(combinations(range(n), 2))
    least = len(pairs) + dice.integer(0, 4)  # none is over twice another, so every triangle is possible
    gaps = dict(zip(pairs, dice.sample(range(least, 2 * least + 1), len(pairs)), strict=True))
    return {"distances": [[gaps.get((min(a, b), max(a, b)), 0) for b in range(n)] for a in range(n)]}


def is_telling(values: q.Values) -> bool:
    """No tie, even after rounding; not the order that one would guess; and the linkage decides two heights."""
    for each in agglomerate(values["distances"], values["linkage"]):
        gaps = sorted(map(float, each.gaps.values()))
        if gaps[1:] and gaps[1] - gaps[0] < 0.05:
            return False
    first, second, *later = values["merges"]
    return bool(first != [1, 2] and (later[1:] or first[0] in second))


TOPIC = q.Topic(
    "hierarchical",
    inputs={
        "points": q.Numbers("x_{ij}"),
        "distances": q.Numbers("d_{jl}", domain=q.NON_NEGATIVE),
        "linkage": q.OneOf(*_LINKAGES),
        "metric": q.OneOf("euclidean", "manhattan"),
        "k": q.Whole(1, _MOST_POINTS),
        "setting": q.OneOf("none", "towns", "shops"),
    },
    needs=["points", "distances"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=lambda values: [dendrogram(values["merges"], values["heights"], values.get("k"))],
    results="merges heights assign",
    minutes=12,
)
