"""k-fold cross-validation of a least-squares line, or of the mean."""

import numpy as np

import quizgen.authoring as q
from quizgen.topics.regression.fitting import SXX, SXY, draw_neat_targets, fit_lines, lifted

_MOST_PLOTTED = 6

# The x of each fold, by level and k. Every training set has a short mean and a small Sxx, so many y give neat lines.
_PATTERNS = {
    ("easy", 2): ["02 13", "02 35", "04 13", "02 24"],
    ("easy", 3): ["0 1 2", "0 2 4", "0 1 3", "0 2 3"],
    ("normal", 2): ["012 123", "012 234", "024 123"],
    ("normal", 3): ["02 24 46", "02 24 15", "04 13 13", "02 02 24"],
    ("normal", 4): ["0 3 3 6", "0 0 3 6", "0 3 6 6"],
    ("normal", 5): ["0 1 1 1 2", "0 2 2 2 4", "0 0 0 1 1"],
}


def consecutive(rows: int, k: int) -> list[list[int]]:
    """The first folds take the rows left over, as in scikit-learn's KFold."""
    return [fold.tolist() for fold in np.array_split(np.arange(rows), k)]


def solve(work: q.Working, x: q.Var, y: q.Var, k: int, model: str) -> None:
    rows = y.size("i")
    if k > rows:
        raise q.UnsolvableError("too_many_folds")
    folds = q.Groups(consecutive(rows, k), "F")
    work.note("folds", folds=folds.members, axis=folds.axis, by_difference=folds.has_many_rows)
    residuals, training_errors, overall = _train(work, x, y, folds, model)
    errors = folds.mean(residuals**2, "e_#^2")
    slips = {"all-rows": folds.mean(overall**2), "training-error": training_errors}

    def wrong_errors() -> dict[str, q.Expr]:
        dealt = q.Groups([range(at, rows, k) for at in range(k)], "F")
        interleaved = dealt.mean(_train(q.Working(), x, y, dealt, model)[0] ** 2)
        return slips | {"interleaved": interleaved, "sse-not-divided": folds.mean(residuals**2) * folds.sizes}

    errors = work.ask(
        "errors", f"E_{folds.axis}", errors, domain=q.NON_NEGATIVE, mistakes=wrong_errors if k < rows else slips
    )
    wrong_means = {name: q.mean(slip, folds.axis) for name, slip in slips.items()} | {
        "sum-not-divided": q.total(errors, folds.axis),
        "pooled": q.mean(residuals**2) if rows % k else None,
    }
    work.ask("cv", r"\text{CV}", q.mean(errors, folds.axis, "k"), domain=q.NON_NEGATIVE, mistakes=wrong_means)


def _train(work: q.Working, x: q.Var, y: q.Var, folds: q.Groups, model: str) -> tuple[q.Var, q.Expr, q.Expr]:
    """Fits every round. Returns the test residuals, the training MSEs, and the residuals of one fit to all rows."""
    j = folds.axis
    m = q.Var(f"m_{j}", y.size("i") - folds.sizes)

    def fitted(name: str, symbol: str, formula: q.Expr, from_all: q.Expr) -> q.Var:
        if j == "i":  # too many folds to ask about each
            return work.show(name, f"{symbol}_i", formula)
        return work.ask(name, f"{symbol}_j", formula, mistakes={"all-rows": from_all + 0 * m})

    average = folds.total_outside(y, "y_#") / m
    syy = folds.total_outside(y**2) - m * average**2
    if model == "mean":
        means = fitted("means", r"\bar{y}", average, q.mean(y))
        return work.show("residuals", "e_i", y - folds.by_row(means)), syy / m, y - q.mean(y)
    x_mean = work.show("x_mean", rf"\bar{{x}}_{j}", folds.total_outside(x, "x_#") / m)
    y_mean = work.show("y_mean", rf"\bar{{y}}_{j}", average)
    sxx = work.show("sxx", f"{SXX}_{j}", folds.total_outside(x**2, "x_#^2") - m * x_mean**2)
    sxy = work.show("sxy", f"{SXY}_{j}", folds.total_outside(x * y, "x_#y_#") - m * x_mean * y_mean)
    slope = q.total((x - q.mean(x)) * y) / q.total((x - q.mean(x)) ** 2)
    intercept = q.mean(y) - slope * q.mean(x)
    w = fitted("w", "w", sxy / sxx, slope)
    b = fitted("b", "b", y_mean - w * x_mean, intercept)
    residuals = work.show("residuals", "e_i", y - (folds.by_row(w) * x + folds.by_row(b)))
    return residuals, (syy - sxy**2 / sxx) / m, y - (slope * x + intercept)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    models = {"easy": ["line", "mean"], "normal": ["line", "line", "mean"], "hard": ["line"]}[level]
    folds = {"easy": [2, 3], "normal": [3, 4], "hard": [3, 4, 5]}[level]
    return {"model": exam.choice(models), "k": exam.choice(folds)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    k, own = fixed["k"], fixed.get("x") or fixed.get("y")
    if own or (level, k) not in _PATTERNS:
        rows = len(own or range(8 if k <= 4 else k))
        x, slope = fixed.get("x") or dice.sample(range(1, rows + 5), rows), dice.choice([-2, -1, 1, 2])
        y = lifted([round(slope * a) + dice.integer(-3, 3) for a in x], dice.integer(0, 3))
        return {"x": x, "y": y, "k": max(2, rows) if rows < 4 else min(k, rows)}
    shift = dice.integer(0, 2)
    x = [
        int(a) + shift for fold in dice.shuffled(dice.choice(_PATTERNS[level, k]).split()) for a in dice.shuffled(fold)
    ]
    design = np.vander(x, 2 if fixed["model"] == "line" else 1)
    kept = [np.diag([i not in test for i in range(len(x))]) for test in consecutive(len(x), k)]
    neat = draw_neat_targets(dice, np.vstack([np.linalg.pinv(rows @ design) for rows in kept]), 2)
    # Longer vectors have a narrow range. A whole slope widens it, and the fits stay neat.
    slope = dice.choice([-1, 1, 2]) if len(x) > 4 else 0
    return (
        {"x": x, "y": lifted([c + slope * a for a, c in zip(x, neat, strict=True)], dice.integer(0, 3))}
        if neat
        else None
    )


def is_telling(values: q.Values) -> bool:
    return all(values["errors"]) and len(set(values["errors"])) > 1 and len(set(values.get("w") or values["means"])) > 1


def plots(values: q.Values) -> list[q.Plot]:
    x, k = values["x"], values["k"]
    points, drawn = list(zip(x, values["y"], strict=True)), []
    for at, test in enumerate(consecutive(len(x), k)[: k if k <= _MOST_PLOTTED else 2]):
        w, b = (values["w"][at], values["b"][at]) if "w" in values else (0, values["means"][at])
        held_out = [points[i] for i in test]
        dots = [q.Dots(points[: test[0]] + points[test[-1] + 1 :]), q.Dots(held_out, hollow=True)]
        drawn.append(q.Plot("fold", "x", "y", [*fit_lines(x, held_out, w, b), *dots], {"n": at + 1}))
    return drawn


def explain(given: q.Given) -> dict[str, object]:
    """The first fold whose training rows share one x."""
    x = given["x"]
    tests = consecutive(len(x), min(len(x), given["k"]))
    return {"fold": next((at for at, t in enumerate(tests, 1) if len({*x[: t[0]], *x[t[-1] + 1 :]}) < 2), None)}


TOPIC = q.Topic(
    "cross-validation",
    inputs={"x": q.Numbers("x_i"), "y": q.Numbers("y_i"), "k": q.Whole(2, 2000), "model": q.OneOf("line", "mean")},
    needs=["x y k"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    explain=explain,
    results="errors cv",
    minutes=14,
)
