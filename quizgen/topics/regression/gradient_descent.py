"""Batch, stochastic and mini-batch gradient descent for linear regression."""

import itertools
from fractions import Fraction

import numpy as np

import quizgen.authoring as q
from quizgen.topics.regression import descent
from quizgen.topics.regression.descent import SLOPE_B, SLOPE_W, LongRun, batch_of, score
from quizgen.topics.sizes import size_of

_MOST_IN_FULL = 10  # a longer run writes out only its first two steps and its last
_MOST_DOTS = 25
_MOST_ROWS_DRAWN = 12
_FORMS: dict[q.Level, list[tuple[int, int, int, int | None]]] = {  # rows, features, steps, batch
    "easy": [(3, 1, 1, None), (4, 1, 1, None)],
    "normal": [(5, 1, 1, None), (4, 2, 1, None), (4, 1, 2, None), (3, 1, 2, 1), (4, 1, 2, 2)],
    "hard": [(5, 2, 2, None), (5, 3, 2, None), (4, 3, 2, 1), (6, 2, 2, 3), (5, 2, 2, 3)],
}


def solve(work: q.Working, X: q.Var, y: q.Var, alpha: q.Var, w: q.Var, b: q.Var, steps: int, batch: int | None) -> None:
    n = q.count(y)
    errors = _ask_residuals(work, 1, X, y, w, b)
    sse = q.total(errors**2)
    slips = {"half-lost": sse / n, "cost-not-averaged": sse / 2}
    before = work.ask("cost_0", "C^{(0)}", sse / (2 * n), domain=q.NON_NEGATIVE, mistakes=slips)
    for t in range(1, (steps if steps <= _MOST_IN_FULL else 2) + 1):
        X_t, y_t, first = (q.pick(whole, "i", batch_of(t, n.value, batch)) for whole in (X, y, errors))
        e = first if t == 1 else _ask_residuals(work, t, X_t, y_t, w, b)
        w, b = _step(work, t, X_t, y_t, e, alpha, w, b)
    if steps > _MOST_IN_FULL:
        w, b = _finish(work, X, y, alpha, LongRun(X, y, alpha, w, b, batch, range(3, steps)))
    errors = work.show(f"final_residuals_{steps}", "e_i", score(X, w, b) - y, brief=True)
    after = work.show(f"cost_{steps}", f"C^{{({steps})}}", q.total(errors**2) / (2 * n))
    work.note("trend", before=before, after=after)
    work.report(f"cost_{steps}", after)


def _ask_residuals(work: q.Working, t: int, X: q.Expr, y: q.Expr, w: q.Var, b: q.Var) -> q.Var:
    fitted = score(X, w, b)
    return work.ask(f"residuals_{t}", "e_i", fitted - y, mistakes=lambda: {"reversed": y - fitted})


def _step(
    work: q.Working, t: int, X: q.Expr, y: q.Expr, e: q.Expr, alpha: q.Var, w: q.Var, b: q.Var
) -> tuple[q.Var, q.Var]:
    def slips(terms: q.Expr, squared: q.Expr) -> dict[str, q.Expr]:
        # The sum is the mean in a batch of one, and twice the mean in a batch of two.
        summed = {"not-averaged": q.total(terms)} if y.size("i") > 1 else {}
        doubled = {"doubled": 2 * q.mean(terms)} if y.size("i") != 2 else {}
        return {"residual-squared": q.mean(squared), "sign": -q.mean(terms), **summed, **doubled}

    def slips_b(new_w: q.Expr) -> dict[str, q.Expr]:
        return slips(e, e**2) | {"new-w": q.mean(score(X, new_w, b) - y)}

    def moved(start: q.Var, slopes: dict[str, q.Expr]) -> dict[str, q.Expr]:
        return {name: start - alpha * slope for name, slope in slopes.items()}

    dw = work.ask(f"dw_{t}", SLOPE_W, q.mean(e * X), mistakes=lambda: slips(e * X, e**2 * X))
    db = work.ask(f"db_{t}", SLOPE_B, q.mean(e), mistakes=lambda: slips_b(w - alpha * dw))
    new_w = work.ask(f"w_{t}", f"w^{{({t})}}_j", w - alpha * dw, mistakes=lambda: moved(w, slips(e * X, e**2 * X)))
    return new_w, work.ask(f"b_{t}", f"b^{{({t})}}", b - alpha * db, mistakes=lambda: moved(b, slips_b(new_w)))


def _finish(work: q.Working, X: q.Var, y: q.Var, alpha: q.Var, run: LongRun) -> tuple[q.Var, q.Var]:
    """A table of the steps that are passed over, then the last step."""
    t, last = run.steps.stop, len(run.steps) - 1
    for at, step in enumerate(run.steps):
        for name, value in zip("wb", run.parameters(at), strict=True):
            work.report(f"{name}_{step}", value)
    weights, intercepts = run.parameters([last * k // 7 for k in range(8)])
    work.note("passed_over", weights=q.Var("w_{kj}", weights), intercepts=q.Var("b_k", intercepts))
    w, b = map(q.Var, (f"w^{{({t - 1})}}_j", f"b^{{({t - 1})}}"), run.parameters(last))
    X_t, y_t = (q.pick(whole, "i", batch_of(t, y.size("i"), run.batch)) for whole in (X, y))
    e = work.show(f"residuals_{t}", "e_i", score(X_t, w, b) - y_t, brief=True)
    dw, db = work.show(f"dw_{t}", SLOPE_W, q.mean(e * X_t)), work.show(f"db_{t}", SLOPE_B, q.mean(e))
    return work.ask(f"w_{t}", f"w^{{({t})}}_j", w - alpha * dw), work.ask(f"b_{t}", f"b^{{({t})}}", b - alpha * db)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    form = dict(zip(("rows", "features", "steps", "batch"), exam.choice(_FORMS[level]), strict=True))
    return form | {"reach": 2 if level != "easy" and exam.integer(0, 2) else 0}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    rows, features = size_of(fixed, fixed["rows"], fixed["features"])
    if "X" not in fixed and "y" not in fixed and rows <= (fixed["batch"] or 0) < _MOST_ROWS_DRAWN:
        rows = fixed["batch"] + 1
    X = fixed.get("X") or dice.table(-1, 3, rows, features)
    if "X" not in fixed and features == 1 and rows <= 5:
        X = [[x] for x in dice.sample(range(-1, 5) if rows == 5 else range(1, 5), rows)]
    *w, b = dice.integers(-fixed["reach"], fixed["reach"], features + 1)
    # Residuals that lean one way, and at first average to whole slopes, make steps that are neat and long enough.
    lean, size = dice.choice([-6, -5, -4, 4]), len(batch_of(1, rows, fixed["batch"]))
    errors = [lean + dice.integer(-3, 3) for _ in X]
    if level != "hard" and "X" not in fixed and (np.array(errors[:size]) @ np.c_[X, [1] * rows][:size] % size).any():
        return None
    y = [round(np.dot(w, row)) + b - error for row, error in zip(X, errors, strict=True)]
    # Up to this rate, no step can raise the cost of its own batch.
    limit = Fraction(2) / max(1 + sum(x * x for x in row) for row in X)
    rates = (Fraction(1, times * 10**power) for power in itertools.count(1) for times in (1, 2))
    return {"X": X, "y": y, "alpha": next(rate for rate in rates if rate <= limit), "w": w, "b": b}


def is_telling(values: q.Values) -> bool:
    last_cost = values[f"cost_{values['steps']}"]
    return bool(0 < last_cost < values["cost_0"] and all([*values["dw_1"], *values["w_1"], values["b_1"]]))


def plots(values: q.Values) -> list[q.Plot]:
    steps = values["steps"]
    design, y, start = descent.as_floats(dict(values))
    if steps > _MOST_IN_FULL:
        path = descent.descend(dict(values), range(1, steps + 1))
    else:
        path = [[*values[f"w_{t}"], values[f"b_{t}"]] for t in range(1, steps + 1)]
    thetas = [start, *np.array(path, dtype=float)]
    costs = [(t, ((design @ theta - y) ** 2).mean() / 2) for t, theta in enumerate(thetas)]
    return [q.Plot("cost", "t", "C", [q.Line(costs), q.Dots(costs)] if steps <= _MOST_DOTS else [q.Line(costs)])]


TOPIC = q.Topic(
    "gradient-descent",
    inputs={
        "X": q.Numbers("x_{ij}"),
        "y": q.Numbers("y_i"),
        "alpha": q.Numbers(r"\alpha", domain=q.NON_NEGATIVE),
        "w": q.Numbers("w^{(0)}_j", default=0),
        "b": q.Numbers("b^{(0)}", default=0),
        "steps": q.Whole(1, 10_000, default=1),
        "batch": q.Whole(1, 10_000),
    },
    needs=["X y alpha"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="w_n b_n",
    minutes=10,
)
