"""Standardising by the mean and the standard deviation."""

from math import isqrt

from quizgen.authoring import (
    NON_NEGATIVE,
    Dice,
    Given,
    Level,
    Numbers,
    OneOf,
    Topic,
    Var,
    Working,
    count,
    mean,
    sqrt,
    total,
)


def solve(work: Working, x: Var, divisor: str) -> None:
    n = count(x)
    chosen, other = (n, n - 1) if divisor == "n" else (n - 1, n)
    mu = work.ask("mean", r"\bar{x}", mean(x), mistakes=lambda: {"not-divided": total(x)})
    squares = total((x - mu) ** 2)
    variance = work.ask(
        "variance",
        "s^2",
        squares / chosen,
        domain=NON_NEGATIVE,
        also=[(total(x**2) - n * mu**2) / chosen],
        mistakes=lambda: {"other-divisor": squares / other, "not-divided": squares},
    )
    sd = work.ask(
        "sd",
        "s",
        sqrt(variance),
        domain=NON_NEGATIVE,
        also=[sqrt(squares / chosen)],
        mistakes=lambda: {"other-divisor": sqrt(squares / other), "root-forgotten": variance},
    )
    work.ask(
        "scaled",
        "z_i",
        (x - mu) / sd,
        mistakes=lambda: {
            "divided-by-variance": (x - mu) / variance,
            "other-divisor": (x - mu) / sqrt(squares / other),
        },
    )


def options(sheet: Dice, exam: Dice, level: Level) -> Given:
    return {"divisor": sheet.choice(["n", "n-1"])}


def draw(dice: Dice, level: Level, fixed: Given) -> Given | None:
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


TOPIC = Topic(
    "z-score",
    inputs={"x": Numbers("x_i"), "divisor": OneOf("n", "n-1")},
    needs=["x"],
    solve=solve,
    options=options,
    draw=draw,
)
