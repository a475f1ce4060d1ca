"""One seeding step of k-means++: each point's chance of being the next centre."""

from fractions import Fraction

import quizgen.authoring as q
from quizgen.topics.clustering.points import INPUTS, cluster_plot, squared_distance, squared_distances

_passed = q.function(r"\left[#1 \le #2\right]", lambda share, u: int(share <= u))
_NEAT_TOTALS = {*range(12, 41), 50, 80, 100, 125, 200}
_MARGIN = Fraction(4, 100)  # so that rounded probabilities pick the same point


def solve(work: q.Working, points: q.Var, centers: q.Var, u: q.Var | None) -> None:
    if u and u.value == 1:
        raise q.UnsolvableError("u")
    if several := centers.size("k") > 1:
        distances = work.show("distances", "d^2_{ik}", squared_distances(points, centers), brief=True)
        nearest = q.smallest(distances, "k")
    else:
        nearest = squared_distances(points, q.pick(centers, "k", 0))

    def other_distances() -> dict[str, q.Expr]:
        slips = {"not-squared": q.sqrt(nearest)}
        if several:
            slips |= {"last-centre-only": q.pick(distances, "k", -1), "all-centres-added": q.total(distances, "k")}
        return slips

    d2 = work.ask("d2", "D^2_i", nearest, domain=q.NON_NEGATIVE, mistakes=other_distances)
    whole = work.ask("total", "S", q.total(d2), domain=q.NON_NEGATIVE)
    slips = {"not-squared": q.sqrt(d2) / q.total(q.sqrt(d2)), "divided-by-largest": d2 / q.largest(d2)}
    also = [d2 / q.total(d2)]
    probability = work.ask("probability", "p_i", d2 / whole, domain=q.PROBABILITY, also=also, mistakes=slips)
    if u:
        cumulative = work.show("cumulative", "F_i", _running_total(probability), brief=True)
        work.ask(
            "next",
            r"\text{next}",
            q.total(_passed(cumulative, u)) + 1,
            domain=q.Domain(1, points.size("i"), whole=True),
            mistakes={"farthest": q.place_of_smallest(-d2, "i")},
        )
        work.note("brackets")


def _running_total(probability: q.Var) -> q.Expr:
    sums = [q.pick(probability, "i", 0)]
    for i in range(1, probability.size("i")):
        sums.append(q.Var("F", sums[-1]) + q.pick(probability, "i", i))
    return q.stack("i", sums, r"\sum_{l \le i} p_l")


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"picks": level == "hard" or (level == "normal" and exam.choice([True, False]))}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    length, k, size = {"easy": (4, 1, 5), "normal": (6, 2, 7), "hard": (8, 3, 12)}[level]
    points, centers = fixed.get("points"), fixed.get("centers")
    if points:
        centers = dice.sample(points, max(1, min(k, len(points) - 2)))
    elif centers:
        others = [point for point in dice.points(length - k, size, len(centers[0])) if point not in centers]
        points = dice.shuffled(centers + others)
    else:
        points = dice.points(length, size)
        centers = dice.sample(points, k)
        whole = sum(min(squared_distance(point, center) for center in centers) for point in points)
        if level != "hard" and whole not in _NEAT_TOTALS:
            return None
    u = {"u": Fraction(dice.integer(5, 95), 100)} if fixed["picks"] else {}
    return {"points": points, "centers": centers, **u}


def is_telling(values: q.Values) -> bool:
    d2 = values["d2"]
    return d2.count(max(d2)) == 1 and all(abs(edge - values["u"]) >= _MARGIN for edge in values.get("cumulative", ()))


def plots(values: q.Values) -> list[q.Plot]:
    points, centers = values["points"], values["centers"]
    nearest = [row.index(min(row)) + 1 for row in values.get("distances", ())]
    return cluster_plot("start", points, centers, on_sheet=True) + cluster_plot(
        "nearest", points, centers, nearest, joined=True, beside="d2"
    )


TOPIC = q.Topic(
    "k-means++",
    inputs={**INPUTS, "u": q.Numbers("u", domain=q.PROBABILITY)},
    needs=["points centers"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="probability next",
    minutes=6,
)
