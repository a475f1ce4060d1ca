"""Linear regression by solving XᵀXθ = Xᵀy."""

import quizgen.authoring as q
from quizgen.topics.regression.fitting import back_substituted, draw_residuals, gram, one_feature_plots, with_ones

_INVERSE = r"\left[(X^\top X)^{-1} X^\top y\right]_j"
_MOST_ROWS_FOR_XXT = 12  # nobody multiplies more than this the wrong way round


def solve(work: q.Working, X: q.Var, y: q.Var) -> None:
    rows, features = X.shape
    design = with_ones(X)
    work.note("design", design=design)

    def ones_last() -> q.Var:
        return q.Var("X_{ij}", [[*row, 1] for row in X.value])

    def wrong_products() -> dict[str, q.Expr]:
        outer = (
            {"wrong-order": q.total(design * q.renamed(design, "i", "l"), "j")} if rows <= _MOST_ROWS_FOR_XXT else {}
        )
        return {"no-ones-column": gram(X), "ones-last": gram(ones_last()), **outer}

    xtx = work.ask("xtx", r"X^\top X_{jk}", gram(design), mistakes=wrong_products)
    xty = work.ask(
        "xty",
        r"X^\top y_j",
        q.total(design * y),
        mistakes=lambda: {"no-ones-column": q.total(X * y), "ones-last": q.total(ones_last() * y)},
    )
    theta = work.show("theta", r"\theta_j", q.solution(xtx, xty, _INVERSE))
    first = int(xty.size("j") > features)  # a student who left out the ones has no intercept to skip
    w = work.ask(
        "w",
        "w_j",
        q.stack("j", [q.pick(theta, "j", first + j) for j in range(features)], r"\theta_{j+1}"),
        mistakes=lambda: {"no-ones-column": q.solution(gram(X), q.total(X * y), _INVERSE)},
    )
    explained = q.total(w * q.mean(X), "j")
    from_means = q.mean(y) - explained
    b = work.ask(
        "b",
        "b",
        q.pick(theta, "j", 0) if first else from_means,
        also=[from_means, *(back_substituted(xtx, xty, w) if first else [])],
        mistakes=lambda: {"sign": q.mean(y) + explained},
    )
    work.note("model", w=w, b=b)


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    rows, features, low, high = {"easy": (4, 1, 0, 6), "normal": (4, 2, -1, 3), "hard": (5, 3, -2, 3)}[level]
    X = fixed.get("X") or dice.table(low, high, len(fixed.get("y", range(rows))), features)
    # Whole column means keep the first round of elimination in whole numbers.
    if level != "hard" and not fixed and any(sum(column) % rows for column in zip(*X, strict=True)):
        return None
    residuals = dice.integers(-2, 2, len(X)) if fixed else draw_residuals(dice, X)
    if not residuals or (not fixed and len({tuple(row) for row in X}) < rows):
        return None
    b, *w = [dice.choice([-3, -2, -1, 1, 2, 3, 4]) for _ in range(len(X[0]) + 1)]
    fitted = [b + sum(weight * a for weight, a in zip(w, row, strict=True)) for row in X]
    return {"X": X, "y": [c + e for c, e in zip(fitted, residuals, strict=True)]}


def explain(given: q.Given) -> dict[str, object]:
    X = given["X"]
    too_few_rows = len(X) <= len(X[0])
    return {
        "too_few_rows": too_few_rows,
        "columns": [] if too_few_rows else q.dependent_columns([[1, *row] for row in X]),
    }


TOPIC = q.Topic(
    "normal-equations",
    inputs={"X": q.Numbers("x_{ij}"), "y": q.Numbers("y_i")},
    needs=["X y"],
    solve=solve,
    draw=draw,
    explain=explain,
    plots=one_feature_plots,
    results="w b",
    minutes=12,
)
