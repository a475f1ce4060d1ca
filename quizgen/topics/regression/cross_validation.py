"""k-fold cross-validation of a least-squares line, or of the mean."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

import quizgen.authoring as q
from quizgen.topics.regression.fitting import SXX, SXY, draw_neat_targets, fit_lines, lifted

_MOST_LISTED = 24
_MOST_PLOTTED = 6

# The x of each fold, by k. Every training set has a short mean and a small Sxx, so many y give neat lines.
_EASY_PATTERNS: dict[int, list[list[tuple[int, ...]]]] = {
    2: [[(0, 2), (1, 3)], [(0, 2), (3, 5)], [(0, 4), (1, 3)], [(0, 2), (2, 4)]],
    3: [[(0,), (1,), (2,)], [(0,), (2,), (4,)], [(0,), (1,), (3,)], [(0,), (2,), (3,)]],
}
_PATTERNS: dict[int, list[list[tuple[int, ...]]]] = {
    2: [[(0, 1, 2), (1, 2, 3)], [(0, 1, 2), (2, 3, 4)], [(0, 2, 4), (1, 2, 3)]],
    3: [[(0, 2), (2, 4), (4, 6)], [(0, 2), (2, 4), (1, 5)], [(0, 4), (1, 3), (1, 3)], [(0, 2), (0, 2), (2, 4)]],
    4: [[(0,), (3,), (3,), (6,)], [(0,), (0,), (3,), (6,)], [(0,), (3,), (6,), (6,)]],
    5: [[(0,), (1,), (1,), (1,), (2,)], [(0,), (2,), (2,), (2,), (4,)], [(0,), (0,), (0,), (1,), (1,)]],
}


class _Folds:
    """The rows held out in each round, and sums over them or over the rest."""

    def __init__(self, tests: Sequence[Sequence[int]]) -> None:
        self.tests, self.rows = tests, sum(map(len, tests))
        # Only a list along i is shortened when it is printed.
        self.axis, self.row = ("j", "i") if len(tests) <= _MOST_LISTED else ("i", "l")
        self.sizes = q.Var(f"m_{self.axis}", [self.rows - len(test) for test in tests])

    def training_sum(self, terms: q.Expr, text: str) -> q.Expr:
        if self.rows <= _MOST_LISTED:
            sums = [q.total(q.pick(terms, "i", [i for i in range(self.rows) if i not in test])) for test in self.tests]
        else:  # taking each fold from the total keeps leave-one-out linear in the rows
            everything = q.Var("T", q.total(terms))
            sums = [everything - q.total(q.pick(terms, "i", test)) for test in self.tests]
        return q.stack(self.axis, sums, rf"\sum_{{{self.row}\notin{{F}}_{self.axis}}}{text}".replace("#", self.row))

    def test_mse(self, residuals: q.Expr) -> q.Expr:
        squares, fold = residuals**2, f"F_{self.axis}"
        tests = [q.pick(squares, "i", test) for test in self.tests]
        formula = rf"\frac{{1}}{{|{fold}|}} \sum_{{{self.row} \in {fold}}} e_{self.row}^2"
        return q.stack(
            self.axis, [q.mean(test) if self.rows > len(tests) else q.total(test) for test in tests], formula
        )

    def by_row(self, fitted: q.Var) -> q.Expr:
        """Each row's parameter from the round that held it out."""
        own = {i: q.pick(fitted, self.axis, at) for at, test in enumerate(self.tests) for i in test}
        return q.stack("i", [own[i] for i in range(self.rows)], f"{fitted.base}_{{f(i)}}")


def consecutive(rows: int, k: int) -> list[range]:
    """The first folds take the rows left over, as in scikit-learn's KFold."""
    size, extra = divmod(rows, k)
    return [range(*ends) for ends in pairwise(at * size + min(at, extra) for at in range(k + 1))]


def solve(work: q.Working, x: q.Var, y: q.Var, k: int, model: str) -> None:
    rows = y.size("i")
    if k > rows:
        raise q.UnsolvableError("too_many_folds")
    folds = _Folds(consecutive(rows, k))
    work.note("folds", folds=folds.tests, axis=folds.axis, by_difference=rows > _MOST_LISTED)
    residuals, training_errors, overall = _train(work, x, y, folds, model)
    slips = {"all-rows": folds.test_mse(overall), "training-error": training_errors}

    def wrong_errors() -> dict[str, q.Expr]:
        if k == rows:
            return slips
        dealt = _Folds([range(at, rows, k) for at in range(k)])
        return slips | {
            "interleaved": dealt.test_mse(_train(q.Working(), x, y, dealt, model)[0]),
            "sse-not-divided": folds.test_mse(residuals) * (rows - folds.sizes),
        }

    errors = work.ask(
        "errors", f"E_{folds.axis}", folds.test_mse(residuals), domain=q.NON_NEGATIVE, mistakes=wrong_errors
    )
    work.ask(
        "cv",
        r"\text{CV}",
        q.mean(errors, folds.axis, "k"),
        domain=q.NON_NEGATIVE,
        mistakes=lambda: (
            {name: q.mean(slip, folds.axis) for name, slip in slips.items()}
            | {"sum-not-divided": q.total(errors, folds.axis)}
            | ({"pooled": q.mean(residuals**2)} if rows % k else {})
        ),
    )


def _train(work: q.Working, x: q.Var, y: q.Var, folds: _Folds, model: str) -> tuple[q.Var, q.Expr, q.Expr]:
    """Fits every round. Returns the test residuals, the training MSEs, and the residuals of one fit to all rows."""
    j, m = folds.axis, folds.sizes

    def fitted(name: str, symbol: str, formula: q.Expr, from_all: q.Expr) -> q.Var:
        if j == "i":  # too many folds to ask about each
            return work.show(name, f"{symbol}_i", formula)
        return work.ask(name, f"{symbol}_j", formula, mistakes=lambda: {"all-rows": from_all + 0 * m})

    average = folds.training_sum(y, "y_#") / m
    syy = folds.training_sum(y**2, "y_#^2") - m * average**2
    if model == "mean":
        means = fitted("means", r"\bar{y}", average, q.mean(y))
        return work.show("residuals", "e_i", y - folds.by_row(means)), syy / m, y - q.mean(y)
    x_mean = work.show("x_mean", rf"\bar{{x}}_{j}", folds.training_sum(x, "x_#") / m)
    y_mean = work.show("y_mean", rf"\bar{{y}}_{j}", average)
    sxx = work.show("sxx", f"{SXX}_{j}", folds.training_sum(x**2, "x_#^2") - m * x_mean**2)
    sxy = work.show("sxy", f"{SXY}_{j}", folds.training_sum(x * y, "x_#y_#") - m * x_mean * y_mean)
    slope = q.total((x - q.mean(x)) * y) / q.total((x - q.mean(x)) ** 2)
    intercept = q.mean(y) - slope * q.mean(x)
    w = fitted("w", "w", sxy / sxx, slope)
    b = fitted("b", "b", y_mean - w * x_mean, intercept)
    residuals = work.show("residuals", "e_i", y - (folds.by_row(w) * x + folds.by_row(b)))
    return residuals, (syy - sxy**2 / sxx) / m, y - (slope * x + intercept)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    models = {"easy": ["line", "mean"], "normal": ["line", "line", "mean"], "hard": ["line"]}[level]
    return {
        "model": exam.choice(models),
        "k": exam.choice({"easy": [2, 3], "normal": [3, 4], "hard": [3, 4, 5]}[level]),
    }


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    k, own = fixed["k"], fixed.get("x") or fixed.get("y")
    patterns = {"easy": _PATTERNS | _EASY_PATTERNS, "normal": _PATTERNS, "hard": {}}[level]
    if own or k not in patterns:
        rows = len(own or range(8 if k <= 4 else k))
        x, slope = fixed.get("x") or dice.sample(range(1, rows + 5), rows), dice.choice([-2, -1, 1, 2])
        return {
            "x": x,
            "y": _lifted(dice, [round(slope * a) + dice.integer(-3, 3) for a in x]),
            "k": max(2, rows) if rows < 4 else min(k, rows),
        }
    shift = dice.integer(0, 2)
    x = [a + shift for fold in dice.shuffled(dice.choice(patterns[k])) for a in dice.shuffled(fold)]
    design = np.vander(x, 2 if fixed["model"] == "line" else 1)
    kept = [np.diag([i not in test for i in range(len(x))]) for test in consecutive(len(x), k)]
    y = draw_neat_targets(dice, np.vstack([np.linalg.pinv(rows @ design) for rows in kept]), 2)
    # Longer vectors have a narrow range. A whole slope widens it, and the fits stay neat.
    slope = dice.choice([-1, 1, 2]) if len(x) > 4 else 0
    return {"x": x, "y": _lifted(dice, [c + slope * a for a, c in zip(x, y, strict=True)])} if y else None


def _lifted(dice: q.Dice, y: list[int]) -> list[int]:
    return lifted(y, dice.integer(0, 3))


def is_telling(values: q.Values) -> bool:
    return all(values["errors"]) and len(set(values["errors"])) > 1 and len(set(values.get("w") or values["means"])) > 1


def plots(values: q.Values) -> list[q.Plot]:
    x, k = values["x"], values["k"]
    points, drawn = list(zip(x, values["y"], strict=True)), []
    for at, test in enumerate(consecutive(len(x), k)[: k if k <= _MOST_PLOTTED else 2]):
        w, b = (values["w"][at], values["b"][at]) if "w" in values else (0, values["means"][at])
        held_out = points[test.start : test.stop]
        dots = [q.Dots(points[: test.start] + points[test.stop :]), q.Dots(held_out, hollow=True)]
        drawn.append(q.Plot("fold", "x", "y", [*fit_lines(x, held_out, w, b), *dots], {"n": at + 1}))
    return drawn


def explain(given: q.Given) -> dict[str, object]:
    """The first fold whose training rows share one x."""
    x = given["x"]
    tests = consecutive(len(x), given["k"])
    return {"fold": next((at for at, t in enumerate(tests, 1) if len({*x[: t.start], *x[t.stop :]}) < 2), None)}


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
