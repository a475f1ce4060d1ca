"""Covariance and Pearson's correlation coefficient."""

from math import isqrt

from quizgen.authoring import (
    NON_NEGATIVE,
    Dice,
    Domain,
    Dots,
    Given,
    Level,
    Numbers,
    OneOf,
    Plot,
    Topic,
    Values,
    Var,
    Working,
    count,
    mean,
    sqrt,
    total,
)
from quizgen.topics.regression import ask_mean, draw_scatter, scatter_sum


def solve(work: Working, x: Var, y: Var, setting: str) -> None:
    n = count(x)
    x_mean = ask_mean(work, x)
    y_mean = ask_mean(work, y)
    sxy = total((x - x_mean) * (y - y_mean))
    cov = work.ask(
        "cov",
        r"\operatorname{Cov}(x, y)",
        sxy / n,
        also=[mean(x * y) - x_mean * y_mean],
        mistakes=lambda: {"other-divisor": sxy / (n - 1), "sum-not-divided": sxy, "not-centred": mean(x * y)},
    )
    var_x, var_y = _variance(work, x, x_mean), _variance(work, y, y_mean)
    r = cov / sqrt(var_x * var_y)
    work.ask(
        "r",
        "r",
        r,
        domain=Domain(-1, 1),
        also=[sxy / sqrt(total((x - x_mean) ** 2) * total((y - y_mean) ** 2))],
        mistakes=lambda: {"root-forgotten": cov / (var_x * var_y), "mixed-divisors": r * n / (n - 1), "sign": -r},
    )


def _variance(work: Working, data: Var, centre: Var) -> Var:
    squares, n = total((data - centre) ** 2), count(data)
    return work.ask(
        f"var_{data.name}",
        rf"\operatorname{{Var}}({data.base})",
        squares / n,
        domain=NON_NEGATIVE,
        also=[mean(data**2) - centre**2],
        mistakes=lambda: {"other-divisor": squares / (n - 1), "sum-not-divided": squares},
    )


def options(sheet: Dice, exam: Dice, level: Level) -> Given:
    return {"setting": sheet.choice(["none", "none", "revision", "cocoa"])}


def draw(dice: Dice, level: Level, fixed: Given) -> Given | None:
    sign = {"revision": 1, "cocoa": -1}.get(fixed["setting"]) or dice.choice([1, -1])
    for _ in range(50):
        x, y = draw_scatter(dice, level, fixed, sign)
        # At the easy level the root comes out whole.
        if level != "easy" or "x" in fixed or "y" in fixed or _is_square(int(scatter_sum(x, x) * scatter_sum(y, y))):
            return {"x": x, "y": y}
    return None


def _is_square(number: int) -> bool:
    return isqrt(number) ** 2 == number


def is_telling(values: Values) -> bool:
    r = float(values["r"])
    fits_story = {"revision": r > 0, "cocoa": r < 0}.get(values["setting"], True)
    # Any nearer to 1, and honest rounding of the variances could take r past it.
    return fits_story and 0.3 < abs(r) < 0.97 and values["var_x"] != values["var_y"]


def plots(values: Values) -> list[Plot]:
    return [Plot("scatter", "x", "y", [Dots(list(zip(values["x"], values["y"], strict=True)))], {"r": values["r"]})]


TOPIC = Topic(
    "correlation",
    inputs={"x": Numbers("x_i"), "y": Numbers("y_i"), "setting": OneOf("none", "revision", "cocoa")},
    needs=["x y"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    minutes=8,
)
