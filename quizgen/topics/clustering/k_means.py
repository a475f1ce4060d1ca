"""Lloyd's algorithm, round by round."""

import numpy as np

import quizgen.authoring as q
from quizgen.topics.clustering.points import INPUTS, cluster_plot, squared_distances

_MOST_ROUNDS = 100
_MOST_TABULATED = 2000  # distances in a round; more would be slow to work out exactly, and are never all printed
_MEAN = r"\frac{1}{n_k} \sum_{c_i = k} x_{ij}"


def solve(work: q.Working, points: q.Var, centers: q.Var, iterations: int | None) -> None:
    for t in range(1, _MOST_ROUNDS + 1):
        before = centers
        clusters = _assign(work, t, points, before)
        centers = _move(work, t, points, before, clusters)
        if work.pin(f"stop_{t}", lambda: t == iterations if iterations else centers.value == before.value):  # noqa: B023
            break
    else:
        raise q.UnsolvableError("unsettled", rounds=_MOST_ROUNDS)
    own = q.Groups.of(clusters.value, centers.size("k"), "C").by_row(centers, r"\mu_{c_i,j}")
    errors = work.show("errors", "e_i", squared_distances(points, own), brief=True)
    work.ask("sse", r"\text{SSE}", q.total(errors), domain=q.NON_NEGATIVE, mistakes={"averaged": q.mean(errors)})
    work.report("assign", clusters)
    work.report("centers", centers)


def _assign(work: q.Working, t: int, points: q.Var, centers: q.Var) -> q.Var:
    distances = squared_distances(points, centers)
    if points.size("i") * centers.size("k") <= _MOST_TABULATED:
        distances = work.show(f"distances_{t}", "d^2_{ik}", distances, brief=True)
    nearest, numbers = q.place_of_smallest(distances, "k"), q.Domain(1, centers.size("k"), whole=True)

    def slips() -> dict[str, q.Expr]:
        return {"manhattan": q.place_of_smallest(q.total(abs(points - centers), "j"), "k"), "from-zero": nearest - 1}

    return work.ask(f"assign_{t}", "c_i", nearest, domain=numbers, brief=True, mistakes=slips)


def _move(work: q.Working, t: int, points: q.Var, centers: q.Var, clusters: q.Var) -> q.Var:
    groups = q.Groups.of(clusters.value, centers.size("k"), "C")
    means = [
        q.mean(q.pick(points, "i", rows)) if rows else q.pick(centers, "k", k) for k, rows in enumerate(groups.members)
    ]

    def slips() -> dict[str, q.Expr]:
        sums, sizes = groups.total(points), groups.sizes
        return {
            "old-centre-averaged-in": (sums + centers) / (sizes + 1),
            "sum-not-divided": q.where(sizes, sums, centers, ""),
        }

    moved = work.ask(f"centers_{t}", r"\mu_{kj}", q.stack("k", means, _MEAN), mistakes=slips)
    if empty := [k + 1 for k, rows in enumerate(groups.members) if not rows]:
        work.note("empty", clusters=empty)
    return moved


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    length, k, rounds, size = {"easy": (4, 2, 1, 7), "normal": (6, 2, 2, 9), "hard": (8, 3, 3, 12)}[level]
    points = fixed.get("points") or dice.points(length, size, len(fixed.get("centers", [(0, 0)])[0]))
    centers = fixed.get("centers") or dice.sample(points, min(k, len(points)))
    if not fixed.keys() & {"points", "centers"} and len(points[0]) > 1:
        # Most draws fail this quick test, which the full screening would only repeat slowly.
        gaps = np.array(points)[:, None] - np.array(centers)
        if ((gaps**2).sum(2).argmin(1) == abs(gaps).sum(2).argmin(1)).all() or _has_tie(abs(gaps).sum(2).tolist()):
            return None
    return {"points": points, "centers": centers, "iterations": rounds}


def is_telling(values: q.Values) -> bool:
    rounds = range(1, values["iterations"] + 1)
    return (
        not any(_has_tie(values.get(f"distances_{t}", [])) for t in rounds)
        and all(len(set(values[f"assign_{t}"])) == len(values["centers"]) for t in rounds)
        and values["assign_1"] != values.get("assign_2")
    )


def _has_tie(distances: list[list[int]]) -> bool:
    return any(row.count(min(row)) > 1 for row in distances)


def plots(values: q.Values) -> list[q.Plot]:
    drawn = cluster_plot("start", values["points"], values["centers"], on_sheet=True)
    rounds = [t for t in range(1, _MOST_ROUNDS + 1) if f"assign_{t}" in values]
    for t in rounds if len(rounds) <= 8 else [*rounds[:7], rounds[-1]]:
        moved = f"centers_{t}"
        drawn += cluster_plot("round", values["points"], values[moved], values[f"assign_{t}"], beside=moved, n=t)
    return drawn


TOPIC = q.Topic(
    "k-means",
    inputs={**INPUTS, "iterations": q.Whole(1, _MOST_ROUNDS)},
    needs=["points centers"],
    solve=solve,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="assign_n centers_n sse",
    minutes=12,
)
