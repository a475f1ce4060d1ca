"""One step of gradient descent for logistic regression."""

from fractions import Fraction

import quizgen.authoring as q
from quizgen.topics.regression.descent import SLOPE_B, SLOPE_W, ask_scores, sigmoid
from quizgen.topics.sizes import size_of


def solve(work: q.Working, X: q.Var, y: q.Var, alpha: q.Var, w: q.Var, b: q.Var) -> None:
    z = ask_scores(work, X, w, b)
    p = work.ask(
        "p",
        "p_i",
        sigmoid(z),
        domain=q.PROBABILITY,
        mistakes=lambda: {"z-for-p": z} | ({"exponent-sign": sigmoid(-z)} if any(w.value) or b.value else {}),
    )
    e = work.show("errors", "d_i", p - y)

    def slips(terms: q.Expr, from_scores: q.Expr) -> dict[str, q.Expr]:
        summed = {"not-averaged": q.total(terms)} if y.size("i") > 1 else {}
        return {"z-for-p": q.mean(from_scores), "sign": -q.mean(terms), **summed}

    slips_w, slips_b = slips(e * X, (z - y) * X), slips(e, z - y)
    dw = work.ask("dw", SLOPE_W, q.mean(e * X), mistakes=lambda: slips_w)
    db = work.ask("db", SLOPE_B, q.mean(e), mistakes=lambda: slips_b)
    work.ask("w_1", "w^{(1)}_j", w - alpha * dw, mistakes=lambda: {k: w - alpha * v for k, v in slips_w.items()})
    work.ask("b_1", "b^{(1)}", b - alpha * db, mistakes=lambda: {k: b - alpha * v for k, v in slips_b.items()})


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    rows, features = size_of(fixed, *{"easy": (4, 1), "normal": (3, 2), "hard": (4, 3)}[level])
    X, y = (
        dice.table(-3 if level == "easy" else -1, 4 if level == "easy" else 3, rows, features),
        dice.integers(0, 1, rows),
    )
    fifths = {"easy": 0, "normal": 5, "hard": 1}[level]
    most = 4 if level == "hard" else 1
    *w, b = [q.divide(fifths * k, 5) for k in dice.integers(-most, most, features + 1)]
    given = {"X": X, "y": y, "alpha": Fraction(dice.choice([2, 4, 5, 10]), 10), "w": w, "b": b}
    if "X" in fixed and "w" not in fixed and max(abs(x) for row in fixed["X"] for x in row) > 10:
        return given | {"w": [0] * features}  # unscaled features would push every p to 0 or 1
    return given if fixed or len(set(y)) == 2 else None


def is_telling(values: q.Values) -> bool:
    """No two rows are alike, no p is near 0 or 1, and every parameter moves."""
    z, slopes = values["z"], [*values["dw"], values["db"]]
    is_varied = len(set(map(tuple, values["X"]))) == len(z) and len(set(z)) in (1, len(z))
    return is_varied and max(map(abs, z)) <= 3 and all(abs(float(slope * values["alpha"])) > 0.02 for slope in slopes)


TOPIC = q.Topic(
    "logistic-step",
    inputs={
        "X": q.Numbers("x_{ij}"),
        "y": q.Numbers("y_i", domain=q.Domain(0, 1, whole=True)),
        "alpha": q.Numbers(r"\alpha", domain=q.NON_NEGATIVE),
        "w": q.Numbers("w_j", default=0),
        "b": q.Numbers("b", default=0),
    },
    needs=["X y alpha"],
    solve=solve,
    draw=draw,
    is_telling=is_telling,
    results="w_1 b_1",
    minutes=8,
)
