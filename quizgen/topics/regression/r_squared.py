"""The coefficient of determination, of given predictions or of the least-squares line."""

import quizgen.authoring as q
from quizgen.topics.regression.fitting import ask_mean, draw_scatter, draw_whole_mean, fit_plot, scatter_sum


def solve(work: q.Working, x: q.Var | None, y: q.Var, y_hat: q.Var) -> None:
    n = q.count(y)
    y_mean = ask_mean(work, y)
    shortcuts: list[q.Expr] = []
    if x:
        y_hat, shortcuts = _fit(work, x, y, y_mean)
    spread, explained, left = q.total((y - y_mean) ** 2), q.total((y_hat - y_mean) ** 2), q.total((y - y_hat) ** 2)

    def ask_sum(name: str, squares: q.Expr, also: list[q.Expr], slips: dict[str, q.Expr]) -> q.Var:
        symbol, mistakes = rf"\text{{{name.upper()}}}", slips | {"averaged": squares / n}
        return work.ask(name, symbol, squares, domain=q.NON_NEGATIVE, also=also, mistakes=lambda: mistakes)

    sst = ask_sum("sst", spread, [q.total(y**2) - n * y_mean**2], {"not-centred": q.total(y**2)})
    # SST = SSR + SSE is sure to hold only for the least-squares line.
    ssr = ask_sum("ssr", explained, [sst - left, *shortcuts], {"swapped": left}) if x else None
    sse = ask_sum("sse", left, [sst - ssr] if ssr else [], {"swapped": explained})
    work.ask(
        "r2",
        "R^2",
        1 - sse / sst,
        domain=q.Domain(high=1),
        also=[ssr / sst] if ssr else [],
        mistakes=lambda: {"sse-over-sst": sse / sst} | ({} if ssr else {"ssr-over-sst": explained / sst}),
    )


def _fit(work: q.Working, x: q.Var, y: q.Var, y_mean: q.Var) -> tuple[q.Var, list[q.Expr]]:
    """The fitted values, and the textbook shortcuts to SSR."""
    x_mean = work.show("x_mean", r"\bar{x}", q.mean(x))
    sxx = work.show("sxx", "S_{xx}", q.total((x - x_mean) ** 2))
    sxy = work.show("sxy", "S_{xy}", q.total((x - x_mean) * (y - y_mean)))
    from_raw = (q.total(x * y) - q.count(x) * x_mean * y_mean) / sxx
    w = work.ask("w", "w", sxy / sxx, also=[from_raw], mistakes=lambda: {"inverted": sxx / sxy})
    b = work.ask("b", "b", y_mean - w * x_mean, mistakes=lambda: {"sign": y_mean + w * x_mean})
    return work.show("fitted", r"\hat{y}_i", w * x + b), [w * sxy, w**2 * sxx]


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    form = "predictions" if level == "easy" else exam.choice(["predictions", "line"])
    return {"form": form, "is_poor": level != "easy" and exam.integer(1, 4) == 1}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    is_line = "x" in fixed or (fixed["form"] == "line" and "y_hat" not in fixed)
    is_screened = level != "hard" and not fixed.keys() & {"x", "y", "y_hat"}
    for _ in range(50):
        given = (_draw_line if is_line else _draw_predictions)(dice, level, fixed, is_screened)
        if given:
            return given
    return None


def _draw_line(dice: q.Dice, level: q.Level, fixed: q.Given, is_screened: bool) -> q.Given | None:
    x, y = draw_scatter(dice, level, fixed, dice.choice([1, -1]))
    if is_screened:
        sxx, sxy, syy = scatter_sum(x, x), scatter_sum(x, y), scatter_sum(y, y)
        if not sxy or 10 * sxy % sxx or (sxy**2 / (sxx * syy)).denominator > 40:
            return None
    return {"x": x, "y": y}


def _draw_predictions(dice: q.Dice, level: q.Level, fixed: q.Given, is_screened: bool) -> q.Given | None:
    length, top, miss = {"easy": (4, 9, 2), "normal": (5, 11, 2), "hard": (8, 30, 5)}[level]
    known = fixed.get("y") or fixed.get("y_hat") or draw_whole_mean(dice, dice.integers(1, top, length))
    # A poor model misses by more than the mean does, so its R² is negative.
    miss *= 3 if fixed["is_poor"] else 1
    errors = dice.integers(-miss, miss, len(known))
    other = [value + error for value, error in zip(known, errors, strict=True)]
    if is_screened:
        sst, sse = scatter_sum(known, known), sum(error**2 for error in errors)
        if not sst or min(other) < 0 or (sse > sst) != fixed["is_poor"] or sse > 3 * sst or 100 * sse % sst:
            return None
    return {"y": other, "y_hat": known} if "y_hat" in fixed else {"y": known, "y_hat": other}


def plots(values: q.Values) -> list[q.Plot]:
    return [fit_plot(values["x"], values["y"], values["w"], values["b"])] if "x" in values else []


TOPIC = q.Topic(
    "r-squared",
    inputs={"x": q.Numbers("x_i"), "y": q.Numbers("y_i"), "y_hat": q.Numbers(r"\hat{y}_i")},
    needs=["y y_hat", "x y"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=lambda values: values["r2"] not in (0, 1),
    plots=plots,
    minutes=8,
)
