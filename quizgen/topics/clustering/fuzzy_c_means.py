"""One round of fuzzy c-means: the memberships, then the new centres."""

from fractions import Fraction
from itertools import product

import quizgen.authoring as q
from quizgen.maths.numbers import Irrational, power, tidy, to_decimal
from quizgen.topics.clustering.points import INPUTS, cluster_plot, squared_distance, squared_distances

_LEAST_M, _MOST_M = Fraction(101, 100), 100
_MEMBERSHIP = r"\frac{(d^2_{ik})^{-1/(m-1)}}{\sum_{l} (d^2_{il})^{-1/(m-1)}}"


def _shortened(number: q.Number) -> q.Number:
    """A very long fraction is kept to 60 digits, since exact powers and sums of thousands would take minutes."""
    is_long = not isinstance(number, Irrational) and max(number.numerator, number.denominator) > 10**30
    return Irrational(to_decimal(number), None) if is_long else number


_raised = q.function(r"\left(#1\right)^{#2}", lambda base, exponent: _shortened(power(_shortened(base), exponent)))


def solve(work: q.Working, points: q.Var, centers: q.Var, m: q.Var) -> None:
    if not _LEAST_M <= m.value <= _MOST_M:
        raise q.UnsolvableError("fuzzifier", low=float(_LEAST_M), high=_MOST_M)
    squares = squared_distances(points, centers)
    d2 = work.ask(
        "d2", "d^2_{ik}", squares, domain=q.NON_NEGATIVE, brief=True, mistakes={"not-squared": q.sqrt(squares)}
    )
    exponent = Fraction(-1) / (m.value - 1)
    u = work.ask(
        "membership",
        "u_{ik}",
        _shares(d2, exponent),
        domain=q.PROBABILITY,
        brief=True,
        mistakes={"ratio-inverted": _shares(d2, -exponent), "root-taken": _shares(d2, exponent / 2)},
    )
    if on_centres := [i + 1 for i, row in enumerate(d2.value) if 0 in row]:
        work.note("on_centre", numbers=on_centres, shared=any(row.count(0) > 1 for row in d2.value))
    weights = work.show("weights", "v_{ik}", _raised(u, m), brief=True)
    work.ask(
        "centers_1",
        r"\mu_{kj}",
        q.total(weights * points) / q.total(weights),
        rough=True,
        mistakes=lambda: {
            "weights-not-raised": q.total(u * points) / q.total(u),
            "divided-by-count": q.total(weights * points) / q.count(points),
        },
    )


def _shares(d2: q.Var, exponent: Fraction) -> q.Expr:
    rows = []
    for i, row in enumerate(d2.value):
        if 0 in row:  # the formula's limit as the point nears a centre
            rows.append(q.stack("k", [Fraction(entry == 0, row.count(0)) for entry in row], ""))
        else:
            closeness = _raised(q.pick(d2, "i", i), tidy(exponent))
            rows.append(closeness / q.total(closeness, "k"))
    return q.stack("i", rows, _MEMBERSHIP)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"m": exam.choice([2, 3]) if level == "hard" else 2}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    length, size, dimensions = {"easy": (3, 14, 1), "normal": (4, 6, 2), "hard": (5, 10, 2)}[level]
    k = 3 if level == "hard" and fixed["m"] == 2 else 2
    if "points" in fixed:
        return {"centers": dice.sample(fixed["points"], min(k, len(fixed["points"])))}
    centers = fixed.get("centers") or sorted(dice.points(k, size, dimensions))
    if level == "hard" or "centers" in fixed:
        return {"points": dice.points(length, size, len(centers[0])), "centers": centers}
    neat = []
    for point in product(range(size + 1), repeat=dimensions):
        a, b = (squared_distance(point, center) for center in centers)
        if a and b and a != b and Fraction(a, a + b).denominator <= 20:
            neat.append(list(point))
    return {"points": sorted(dice.sample(neat, length)), "centers": centers} if len(neat) >= length else None


def is_telling(values: q.Values) -> bool:
    rows = values["d2"]
    nearest = {row.index(min(row)) for row in rows}
    return all(min(row) and row.count(min(row)) == 1 for row in rows) and len(nearest) == len(rows[0])


def plots(values: q.Values) -> list[q.Plot]:
    points, strongest = values["points"], [row.index(min(row)) + 1 for row in values["d2"]]
    return cluster_plot("start", points, values["centers"], on_sheet=True) + cluster_plot(
        "moved", points, values["centers_1"], strongest, beside="centers_1"
    )


TOPIC = q.Topic(
    "fuzzy-c-means",
    inputs={**INPUTS, "m": q.Numbers("m", default=2)},
    needs=["points centers"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="membership centers_1",
    minutes=12,
)
