"""What the clustering topics share: their inputs, distances, points and plot."""

from collections.abc import Sequence

import quizgen.authoring as q

Points = Sequence[Sequence[q.Number]]

INPUTS = {"points": q.Numbers("x_{ij}"), "centers": q.Numbers(r"\mu_{kj}")}


def squared_distances(points: q.Expr, centers: q.Expr) -> q.Expr:
    """From each point (i) to each centre (k)."""
    return q.total((points - centers) ** 2, "j")


def squared_distance(point: Sequence[int], center: Sequence[int]) -> int:
    """In plain numbers, for screening a draw before it is solved."""
    return sum((a - b) ** 2 for a, b in zip(point, center, strict=True))


def cluster_plot(
    name: str,
    points: Points,
    centers: Points,
    clusters: Sequence[int] = (),
    *,
    on_sheet: bool = False,
    joined: bool = False,
    beside: str = "",
    **fields: object,
) -> list[q.Plot]:
    """Points shaped by their cluster (from 1), ``joined`` or not to their hollow centres. Only in a plane."""
    if len(points[0]) != 2:
        return []
    groups = clusters or [1] * len(points)
    layers: list[q.Dots | q.Line] = []
    if joined:
        layers += [q.Line([point, centers[own - 1]], dashed=True) for point, own in zip(points, groups, strict=True)]
    for group in sorted(set(groups)):
        members = [at for at, own in enumerate(groups) if own == group]
        layers.append(q.Dots([points[at] for at in members], group - 1, labels=[str(at + 1) for at in members]))
    layers += [q.Dots([center], k, hollow=True, labels=[rf"\mu_{{{k + 1}}}"]) for k, center in enumerate(centers)]
    return [q.Plot(name, "x_1", "x_2", layers, fields, on_sheet=on_sheet, same_scale=True, beside=beside)]
