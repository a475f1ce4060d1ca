"""The least-squares line through points."""

from fractions import Fraction

import quizgen.authoring as q
from quizgen.topics.regression.fitting import ask_mean, draw_near_line, fit_plot


def solve(work: q.Working, x: q.Var, y: q.Var, x_new: q.Var | None, setting: str) -> None:
    n = q.count(x)
    x_mean = ask_mean(work, x)
    y_mean = ask_mean(work, y)
    squares, products = q.total((x - x_mean) ** 2), q.total((x - x_mean) * (y - y_mean))
    sxx = work.ask(
        "sxx",
        "S_{xx}",
        squares,
        domain=q.NON_NEGATIVE,
        also=[q.total(x**2) - n * x_mean**2],
        mistakes=lambda: {"not-centred": q.total(x**2), "averaged": squares / n},
    )
    sxy = work.ask(
        "sxy",
        "S_{xy}",
        products,
        also=[q.total(x * y) - n * x_mean * y_mean],
        mistakes=lambda: {"not-centred": q.total(x * y), "averaged": products / n},
    )
    w = work.ask(
        "w", "w", sxy / sxx, mistakes=lambda: {"inverted": sxx / sxy, "not-centred": q.total(x * y) / q.total(x**2)}
    )
    b = work.ask("b", "b", y_mean - w * x_mean, mistakes=lambda: {"sign": y_mean + w * x_mean})
    work.note("line", w=w, b=b)
    errors = work.show("residuals", "e_i", y - (w * x + b))
    sse = q.total(errors**2)
    work.ask(
        "mse",
        r"\text{MSE}",
        sse / n,
        domain=q.NON_NEGATIVE,
        also=[(q.total((y - y_mean) ** 2) - w * sxy) / n],
        mistakes=lambda: {"sse-not-divided": sse, "halved": sse / (2 * n)},
    )
    if x_new:
        work.ask("prediction", r"\hat{y}", w * x_new + b, mistakes=lambda: {"intercept-dropped": w * x_new})


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"setting": sheet.choice(["none", "none", "houses", "cars"])}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    length, span = {"easy": (4, 7), "normal": (5, 9), "hard": (8, 18)}[level]
    x = fixed.get("x") or sorted(dice.sample(range(1, span + 1), len(fixed.get("y", range(length))[:span])))
    n, spread = len(x), len(x) * sum(a * a for a in x) - sum(x) ** 2
    # A whole mean, and an Sxx that divides 200, keep the slope a short decimal.
    if level != "hard" and "x" not in fixed and (sum(x) % n or not spread or 200 * n % spread):
        return None
    sign = {"houses": 1, "cars": -1}.get(fixed["setting"]) or dice.choice([1, -1])
    slope = Fraction(sign * dice.integer(2, 6), 2 if level == "hard" else 3)
    y = draw_near_line(dice, x, slope)
    if level != "hard":
        y[dice.integer(0, n - 1)] += -sum(y) % n
    unused = [a for a in range(1, span + 2) if a not in x and a * n != sum(x)]
    return {"x": x, "y": y, "x_new": dice.choice(unused or [span + 2])}


def is_telling(values: q.Values) -> bool:
    slope_fits_story = {"houses": values["w"] > 0, "cars": values["w"] < 0}.get(values["setting"], True)
    return bool(values["mse"] and values["w"] and slope_fits_story and values["prediction"] > 0)


def plots(values: q.Values) -> list[q.Plot]:
    x, y = values["x"], values["y"]
    scatter = q.Plot("scatter", "x", "y", [q.Dots(list(zip(x, y, strict=True)))], on_sheet=True)
    return [scatter, fit_plot(x, y, values["w"], values["b"])]


TOPIC = q.Topic(
    "least-squares",
    inputs={
        "x": q.Numbers("x_i"),
        "y": q.Numbers("y_i"),
        "x_new": q.Numbers(r"x_{\text{new}}"),
        "setting": q.OneOf("none", "houses", "cars"),
    },
    needs=["x y"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="w b prediction",
    minutes=10,
)
