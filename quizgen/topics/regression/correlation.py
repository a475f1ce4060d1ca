"""Covariance and Pearson's correlation coefficient."""

from math import isqrt

import quizgen.authoring as q
from quizgen.topics.regression.fitting import ask_mean, draw_scatter, scatter_sum


def solve(work: q.Working, x: q.Var, y: q.Var, setting: str) -> None:
    n = q.count(x)
    x_mean = ask_mean(work, x)
    y_mean = ask_mean(work, y)
    sxy = q.total((x - x_mean) * (y - y_mean))
    cov = work.ask(
        "cov",
        r"\operatorname{Cov}(x, y)",
        sxy / n,
        also=[q.mean(x * y) - x_mean * y_mean],
        mistakes=lambda: {"other-divisor": sxy / (n - 1), "sum-not-divided": sxy, "not-centred": q.mean(x * y)},
    )
    var_x, var_y = _variance(work, x, x_mean), _variance(work, y, y_mean)
    r = cov / q.sqrt(var_x * var_y)
    work.ask(
        "r",
        "r",
        r,
        domain=q.Domain(-1, 1),
        also=[sxy / q.sqrt(q.total((x - x_mean) ** 2) * q.total((y - y_mean) ** 2))],
        mistakes=lambda: {"root-forgotten": cov / (var_x * var_y), "mixed-divisors": r * n / (n - 1), "sign": -r},
    )


def _variance(work: q.Working, data: q.Var, centre: q.Var) -> q.Var:
    squares, n = q.total((data - centre) ** 2), q.count(data)
    return work.ask(
        f"var_{data.name}",
        rf"\operatorname{{Var}}({data.base})",
        squares / n,
        domain=q.NON_NEGATIVE,
        also=[q.mean(data**2) - centre**2],
        mistakes=lambda: {"other-divisor": squares / (n - 1), "sum-not-divided": squares},
    )


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"setting": sheet.choice(["none", "none", "revision", "cocoa"])}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    sign = {"revision": 1, "cocoa": -1}.get(fixed["setting"]) or dice.choice([1, -1])
    for _ in range(50):
        x, y = draw_scatter(dice, level, fixed, sign)
        # At the easy level the root comes out whole.
        if level != "easy" or "x" in fixed or "y" in fixed or _is_square(int(scatter_sum(x, x) * scatter_sum(y, y))):
            return {"x": x, "y": y}
    return None


def _is_square(number: int) -> bool:
    return isqrt(number) ** 2 == number


def is_telling(values: q.Values) -> bool:
    r = float(values["r"])
    fits_story = {"revision": r > 0, "cocoa": r < 0}.get(values["setting"], True)
    # Any nearer to 1, and honest rounding of the variances could take r past it.
    return fits_story and 0.3 < abs(r) < 0.97 and values["var_x"] != values["var_y"]


def plots(values: q.Values) -> list[q.Plot]:
    return [q.Plot("scatter", "x", "y", [q.Dots(list(zip(values["x"], values["y"], strict=True)))], {"r": values["r"]})]


TOPIC = q.Topic(
    "correlation",
    inputs={"x": q.Numbers("x_i"), "y": q.Numbers("y_i"), "setting": q.OneOf("none", "revision", "cocoa")},
    needs=["x y"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    minutes=8,
)
