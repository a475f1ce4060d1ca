"""Probabilities and classes from a logistic regression model."""

from fractions import Fraction
from math import tanh

import quizgen.authoring as q
from quizgen.topics.regression.descent import ask_scores, sigmoid
from quizgen.topics.sizes import size_of

_HALF = Fraction(1, 2)


def solve(work: q.Working, X: q.Var, w: q.Var, b: q.Var, threshold: q.Var, setting: str) -> None:
    z = ask_scores(work, X, w, b)
    p = work.ask(
        "p",
        "p_i",
        sigmoid(z),
        domain=q.PROBABILITY,
        mistakes=lambda: (
            {"exponent-sign": sigmoid(-z)} | ({"b-dropped": sigmoid(q.total(w * X, "j"))} if b.value else {})
        ),
    )
    classes = q.is_above(p, threshold)
    work.ask(
        "class",
        "c_i",
        classes,
        domain=q.Domain(0, 1, whole=True),
        also=[q.is_above(z, q.ln(threshold / (1 - threshold)))] if 0 < threshold.value < 1 else [],
        mistakes=lambda: (
            {"swapped": 1 - classes} | ({"half": q.is_above(p, _HALF)} if threshold.value != _HALF else {})
        ),
    )


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    tenths = {"easy": [5], "normal": [5, 5, 5, 3, 8], "hard": [2, 3, 7, 8]}[level]
    return {"threshold": Fraction(exam.choice(tenths), 10), "setting": sheet.choice(["none", "spam", "screening"])}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    rows, features = size_of(fixed, *{"easy": (2, 1), "normal": (3, 2), "hard": (4, 3)}[level])
    per_unit, most = {"easy": (1, 2), "normal": (2, 4), "hard": (10, 12)}[level]
    X = dice.table(0, 5, rows, features)
    *w, b = [q.divide(dice.nonzero(size), per_unit) for size in [*[most] * features, 2 * most]]
    if not any(name in fixed for name in ("X", "w", "b")):
        scores = {sum(a * x for a, x in zip(w, row, strict=True)) + b for row in X}
        if len(scores - {0}) < rows or max(map(abs, scores)) > 4:
            return None
    return {"X": X, "w": w, "b": b}


def is_telling(values: q.Values) -> bool:
    is_clear = all(abs(float(p) - values["threshold"]) > 0.02 for p in values["p"])
    return is_clear and len(set(values["class"])) > 1 and max(map(abs, values["z"])) <= 4


def plots(values: q.Values) -> list[q.Plot]:
    z, threshold = values["z"], values["threshold"]
    low, high = float(min(-5, *z)), float(max(5, *z))
    # The bend is drawn on its own, or far-off points would leave it too few samples. tanh cannot overflow.
    bend = q.curve(lambda a: (1 + tanh(a / 2)) / 2, max(low, -8), min(high, 8)).points
    layers: list[q.Line | q.Dots] = [q.Line([(low, bend[0][1]), *bend, (high, bend[-1][1])])]
    layers.append(q.Line([(low, threshold), (high, threshold)], dashed=True))
    for group in (0, 1):
        if rows := [i for i, own in enumerate(values["class"]) if own == group]:
            layers.append(q.Dots([(z[i], values["p"][i]) for i in rows], group, labels=[str(i + 1) for i in rows]))
    return [q.Plot("sigmoid", "z", "p", layers, beside="p")]


TOPIC = q.Topic(
    "logistic",
    inputs={
        "X": q.Numbers("x_{ij}"),
        "w": q.Numbers("w_j"),
        "b": q.Numbers("b"),
        "threshold": q.Numbers("t", default=_HALF, domain=q.PROBABILITY),
        "setting": q.OneOf("none", "spam", "screening"),
    },
    needs=["X w b"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="p class",
    minutes=5,
)
