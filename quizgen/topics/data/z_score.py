"""Standardising by the mean and the standard deviation."""

from math import isqrt

import quizgen.authoring as q


def solve(work: q.Working, x: q.Var, divisor: str) -> None:
    n = q.count(x)
    chosen, other = (n, n - 1) if divisor == "n" else (n - 1, n)
    mu = work.ask("mean", r"\bar{x}", q.mean(x), mistakes=lambda: {"not-divided": q.total(x)})
    squares = q.total((x - mu) ** 2)
    variance = work.ask(
        "variance",
        "s^2",
        squares / chosen,
        domain=q.NON_NEGATIVE,
        also=[(q.total(x**2) - n * mu**2) / chosen],
        mistakes=lambda: {"other-divisor": squares / other, "not-divided": squares},
    )
    sd = work.ask(
        "sd",
        "s",
        q.sqrt(variance),
        domain=q.NON_NEGATIVE,
        also=[q.sqrt(squares / chosen)],
        mistakes=lambda: {"other-divisor": q.sqrt(squares / other), "root-forgotten": variance},
    )
    work.ask(
        "scaled",
        "z_i",
        (x - mu) / sd,
        mistakes=lambda: {
            "divided-by-variance": (x - mu) / variance,
            "other-divisor": (x - mu) / q.sqrt(squares / other),
        },
    )


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"divisor": exam.choice(["n", "n-1"])}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    if level == "hard":
        return {"x": dice.integers(10, 60, 7)}
    length = 4 if level == "easy" else 5
    deviations = dice.integers(-7, 7, length - 1)
    deviations.append(-sum(deviations))
    variance, remainder = divmod(sum(d * d for d in deviations), length - (fixed["divisor"] == "n-1"))
    if remainder or variance > 49 or isqrt(variance) ** 2 != variance:
        return None
    centre = dice.integer(8, 15 if level == "easy" else 40)
    return {"x": [centre + deviation for deviation in deviations]}


TOPIC = q.Topic(
    "z-score",
    inputs={"x": q.Numbers("x_i"), "divisor": q.OneOf("n", "n-1")},
    needs=["x"],
    solve=solve,
    options=options,
    draw=draw,
)
