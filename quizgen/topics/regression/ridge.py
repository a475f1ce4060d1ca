"""Ridge regression in closed form, with a free, a penalised or no intercept."""

import numpy as np

import quizgen.authoring as q
from quizgen.topics.regression.fitting import (
    MOST_ROWS_SEARCHED,
    back_substituted,
    draw_neat_targets,
    gram,
    one_feature_plots,
    with_ones,
)

_RULES = ("free", "penalized", "none")
_INVERSE = r"\left[A^{-1} X^\top y\right]_j"


def solve(work: q.Working, X: q.Var, y: q.Var, lambda_: q.Var, intercept: str) -> None:
    features, has_ones = X.size("j"), intercept != "none"
    design = with_ones(X) if has_ones else X
    if has_ones:
        work.note("design", design=design)
    xtx = work.show("xtx", r"X^\top X_{jk}", gram(design), brief=True)

    # The system that each named mistake sets up in place of the right one.
    right = q.total(design * y)
    other, other_name = (X, "no-ones-column") if has_ones else (with_ones(X), "ones-column-added")
    other_right = q.total(other * y)
    slips = {
        "every-entry": (xtx + lambda_, right),
        "no-penalty": (xtx, right),
        other_name: (gram(other) + lambda_ * _penalty(other, "none" if has_ones else "free"), other_right),
    }
    if has_ones:
        rival = "penalized" if intercept == "free" else "free"
        slips[f"{rival}-intercept"] = (xtx + lambda_ * _penalty(design, rival), right)

    matrix = work.ask(
        "matrix",
        "A_{jk}",
        xtx + lambda_ * _penalty(design, intercept),
        brief=True,
        mistakes=lambda: {name: slip for name, (slip, _) in slips.items()},
    )
    if intercept == "free":
        work.note("penalty")
    xty = work.ask("xty", r"X^\top y_j", right, mistakes=lambda: {other_name: other_right})
    theta = work.show("theta", r"\theta_j", q.solution(matrix, xty, _INVERSE))
    wrong = {name: q.solution(*system, _INVERSE) for name, system in slips.items()}
    # The weights are counted from the end, so a student who adds or drops the ones column is followed too.
    w = work.ask(
        "w",
        "w_j",
        _weights(theta, features, r"\theta_{j+1}" if has_ones else r"\theta_j"),
        mistakes=lambda: {name: _weights(slip, features) for name, slip in wrong.items()},
    )
    b = None
    if has_ones:
        n = q.count(y)
        from_w = (q.total(y) - q.total(w * q.total(X), "j")) / (n if intercept == "free" else n + lambda_)
        kept_ones = xty.size("j") > features
        b = work.ask(
            "b",
            "b",
            q.pick(theta, "j", 0) if kept_ones else from_w,
            also=[from_w, *back_substituted(matrix, xty, w)] if kept_ones else [],
            mistakes=lambda: {name: q.pick(slip, "j", 0) for name, slip in wrong.items() if name != other_name},
        )
    else:
        work.report("b", q.Var("b", 0))
    work.note("model", w=w, b=b, is_singular=lambda: _is_undefined(wrong["no-penalty"]))


def _penalty(design: q.Var, intercept: str) -> q.Var:
    diagonal = np.eye(design.size("j"), dtype=int)
    diagonal[0, 0] = intercept != "free"
    return q.Var("D_{jk}" if intercept == "free" else "I_{jk}", diagonal.tolist())


def _weights(theta: q.Expr, features: int, formula: str = "") -> q.Expr:
    return q.stack("j", [q.pick(theta, "j", j - features) for j in range(features)], formula)


def _is_undefined(formula: q.Expr) -> bool:
    try:
        return formula.array is None
    except q.UndefinedError:
        return True


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    intercept, is_singular = exam.choice(["free", *_RULES]), exam.integer(1, 3) == 1
    return {"intercept": intercept, "is_singular": is_singular, "rows": 3 if is_singular else exam.integer(3, 4)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    intercept, lambda_ = fixed["intercept"], fixed.get("lambda", dice.integer(1, 4))
    rows, features = {"easy": (3, 1 + (intercept == "none")), "normal": (fixed["rows"], 2), "hard": (4, 3)}[level]
    X = fixed.get("X") or _draw_features(dice, len(fixed.get("y", range(rows))), features, fixed["is_singular"])
    is_own = bool(fixed.keys() & {"X", "y"})
    if not is_own and (len({tuple(row) for row in X}) < rows or any(len(set(c)) == 1 for c in zip(*X, strict=True))):
        return None
    # Whole column means keep the first round of elimination in whole numbers.
    if level != "hard" and not is_own and intercept == "free" and any(sum(c) % rows for c in zip(*X, strict=True)):
        return None
    y = None
    if "y" not in fixed and len(X) <= MOST_ROWS_SEARCHED:
        design = np.array([[1, *row] for row in X], dtype=float)[:, int(intercept == "none") :]
        matrix = design.T @ design + float(lambda_) * np.diag([intercept != "free"] + [1] * (len(design.T) - 1))
        # A small determinant keeps the fractions in the elimination small.
        if level != "hard" and not is_own and "lambda" not in fixed and np.linalg.det(matrix) > 200.5:
            return None
        y = draw_neat_targets(dice, np.linalg.pinv(matrix) @ design.T, 2 if level == "easy" else dice.choice([4, 10]))
        if not y and not is_own and "lambda" not in fixed:
            return None
    return {"X": X, "y": y or dice.integers(0, 9, len(X)), "lambda": lambda_}


def _draw_features(dice: q.Dice, rows: int, features: int, is_singular: bool) -> list[list[int]]:
    if not is_singular or features == 1:
        return dice.table(-1, 3, rows, features)
    factor = dice.choice([-1, 1, 2] if features == 2 else [-1, 1])
    return [[*row, factor * sum(row)] for row in dice.table(-1, 2, rows, features - 1)]


TOPIC = q.Topic(
    "ridge",
    inputs={
        "X": q.Numbers("x_{ij}"),
        "y": q.Numbers("y_i"),
        "lambda": q.Numbers(r"\lambda", domain=q.NON_NEGATIVE),
        "intercept": q.OneOf(*_RULES),
    },
    needs=["X y lambda"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=lambda values: len(set(values["y"])) > 1,
    plots=one_feature_plots,
    results="w b",
    minutes=14,
)
