"""The cost of a linear model with an L1 or L2 penalty."""

from fractions import Fraction

import quizgen.authoring as q
from quizgen.topics.regression.descent import score
from quizgen.topics.sizes import size_of


def solve(work: q.Working, X: q.Var, y: q.Var, w: q.Var, b: q.Var, lambda_: q.Var, penalty: str) -> None:
    m, fitted = q.count(y, symbol="m"), score(X, w, b)
    e = work.ask(
        "residuals", "e_i", fitted - y, mistakes=lambda: {"reversed": y - fitted, "b-dropped": q.total(w * X, "j") - y}
    )
    squares = q.total(e**2)
    sse = work.ask("sse", r"\text{SSE}", squares, domain=q.NON_NEGATIVE, mistakes=lambda: {"averaged": squares / m})
    l1, l2 = q.total(abs(w), "j"), q.total(w**2, "j")
    slips: dict[str, q.Expr]
    if penalty == "l1":
        right, slips = l1, {"b-penalised": l1 + abs(b), "signs-kept": q.total(w, "j"), "other-penalty": l2}
    else:
        right, slips = l2, {"b-penalised": l2 + b**2, "not-squared": q.sqrt(l2), "other-penalty": l1}
    size = work.ask(
        "penalty",
        "P",
        right,
        domain=q.NON_NEGATIVE,
        mistakes=lambda: slips | ({"lambda-included": lambda_ * right} if lambda_.value != 1 else {}),
    )
    work.ask(
        "cost",
        "C",
        (sse + lambda_ * size) / (2 * m),
        domain=q.NON_NEGATIVE,
        mistakes=lambda: {
            **{name: (sse + lambda_ * slip) / (2 * m) for name, slip in slips.items()},
            "half-lost": (sse + lambda_ * size) / m,
            "penalty-outside": sse / (2 * m) + lambda_ * size,
        },
    )


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"penalty": exam.choice(["l2", "l1"])}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    rows, features = size_of(fixed, *{"easy": (2, 2), "normal": (4, 2), "hard": (5, 3)}[level])
    X = fixed.get("X") or dice.table(0 if level == "easy" else -1, 4, rows, features)
    sizes = [Fraction(k, 2) for k in (1, 3, 4, 5, 6)] if level == "hard" else [1, 2, 3]
    # A weight above 1 tells the two penalties apart, and a negative one shows whether signs were kept.
    w = dice.shuffled([-dice.choice(sizes), *(dice.choice(sizes[1:]) for _ in range(features - 1))])
    b = dice.choice([-3, -2, -1, 1, 2, 3, 4])
    model: q.Given = {"w": w, "b": b} | fixed
    fitted = [sum(a * x for a, x in zip(model["w"], row, strict=True)) + model["b"] for row in X]
    y = [round(value) + dice.choice([-3, -2, -1, 1, 2, 3]) for value in fitted]
    rates = [Fraction(1, 2), Fraction(3, 2), Fraction(5, 2), 4] if level == "hard" else [2, 3, 4, 5]
    return {"X": X, "y": y, "w": w, "b": b, "lambda": dice.choice(rates)}


def is_telling(values: q.Values) -> bool:
    return len({tuple(row) for row in values["X"]}) == len(values["X"])


TOPIC = q.Topic(
    "regularized-cost",
    inputs={
        "X": q.Numbers("x_{ij}"),
        "y": q.Numbers("y_i"),
        "w": q.Numbers("w_j"),
        "b": q.Numbers("b"),
        "lambda": q.Numbers(r"\lambda", domain=q.NON_NEGATIVE),
        "penalty": q.OneOf("l2", "l1"),
    },
    needs=["X y w b lambda"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    minutes=6,
)
