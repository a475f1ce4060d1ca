"""AdaBoost, with stumps on one attribute or with given weak classifiers."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import quizgen.authoring as q
from quizgen.topics.classification import measurements
from quizgen.topics.sizes import size_of

_MOST_ROUNDS = 10  # the exact weights can double in length each round


def solve(work: q.Working, x: q.Var | None, y: q.Var, predictions: q.Var, rounds: int, setting: str) -> None:
    rounds = rounds if x else predictions.size("k")
    if rounds > _MOST_ROUNDS:
        raise q.UnsolvableError("rounds", most=_MOST_ROUNDS)
    weights, votes = q.Var("D^{(0)}_i", [q.divide(1, y.size("i"))] * y.size("i")), []
    for t in range(1, rounds + 1):
        says = _ask_stump(work, t, x, y, weights) if x else predictions.value[t - 1]
        h = work.show(f"says_{t}", f"h^{{({t})}}_i", q.found("", says, "i"))
        alpha, weights = _ask_round(work, t, y, h, weights)
        votes.append(alpha * h)
    total = work.show("votes", "f_i", sum(votes[1:], votes[0]), brief=True)
    measurements.ask_sign(work, "predicted", r"\hat{y}_i", total)


def _ask_stump(work: q.Working, t: int, x: q.Var, y: q.Var, weights: q.Var) -> list[int]:
    errors = _stump_errors(x.value, y.value, weights.value)
    if not errors:
        raise q.UnsolvableError("stumps")
    best, *others = _best_thresholds(errors)
    threshold = work.ask(f"threshold_{t}", f"v^{{({t})}}", q.found("", best), ties=lambda: others).value
    plus, minus = (
        q.Var(f"E^{{{sign}}}_l", q.found("", [pair[at] for pair in errors.values()], "l"))
        for at, sign in enumerate("+-")
    )
    work.note("stumps", thresholds=q.Var("v_l", list(errors)), plus=plus, minus=minus)
    sides = [1 if value < threshold else -1 for value in x.value]
    agreement = sum(weight * label * side for weight, label, side in zip(weights.value, y.value, sides, strict=True))
    better = q.found("", 1 if agreement >= 0 else -1)
    sign = work.ask(f"sign_{t}", f"s^{{({t})}}", better, domain=q.SIGN, ties=lambda: [] if agreement else [-1])
    return [sign.value * side for side in sides]


def _stump_errors(x: Sequence[Any], y: Sequence[int], weights: Sequence[Any]) -> dict[q.Number, tuple[Any, Any]]:
    """At each threshold, the weighted errors with the signs +1 and −1."""
    rows, everything, errors = sorted(zip(x, y, weights, strict=True)), sum(weights), {}
    error = sum(weight for _, label, weight in rows if label > 0)
    for (value, label, weight), (following, _, _) in pairwise(rows):
        error -= label * weight
        if value != following:
            errors[q.divide(value + following, 2)] = (error, everything - error)
    return errors


def _best_thresholds(errors: dict[q.Number, tuple[Any, Any]]) -> list[q.Number]:
    least = min(map(min, errors.values()))
    return [threshold for threshold, pair in errors.items() if least in pair]


def _ask_round(work: q.Working, t: int, y: q.Var, h: q.Var, weights: q.Var) -> tuple[q.Var, q.Var]:
    is_right = q.is_equal(y, h)
    wrong = [row for row, right in enumerate(is_right.value) if not right]
    terms = q.stack(
        "i", [q.pick(weights, "i", row) for row in wrong] or [0], rf"D^{{({t - 1})}}_i I(h^{{({t})}}_i \ne y_i)"
    )
    slip = {"not-weighted": q.Fraction(len(wrong), y.size("i"))} if t > 1 else {}
    error = work.ask(f"error_{t}", rf"\epsilon_{{{t}}}", q.total(terms), domain=q.PROBABILITY, mistakes=slip)
    if t == 1:
        work.note("indicator")
    if cause := work.pin(f"stop_{t}", lambda: "perfect" if not wrong else "chance" if 2 * error.value >= 1 else ""):
        raise q.UnsolvableError(cause, round=t)
    odds = q.ln((1 - error) / error)
    alpha = work.ask(f"alpha_{t}", rf"\alpha_{{{t}}}", odds / 2, mistakes={"half-lost": odds})
    # This equals the textbook's D exp(−αyh)/Z, and stays a fraction.
    formula = rf"\frac{{D^{{({t - 1})}}_i}}{{2 p_i}}"
    halved = q.where(is_right, weights / (2 * (1 - error)), weights / (2 * error), formula)
    raw, shrunk = (weights * q.exp(sign * alpha * y * h) for sign in (-1, 1))
    slips = {"not-normalised": raw, "wrong-rows-shrunk": shrunk / q.total(shrunk)}
    also = [raw / q.total(raw), raw / (2 * q.sqrt(error * (1 - error)))]
    new = work.ask(f"weights_{t}", f"D^{{({t})}}_i", halved, domain=q.PROBABILITY, also=also, mistakes=slips)
    if t == 1:
        work.note("shortcut")
    return alpha, new


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    rounds, sizes = {"easy": (1, [5, 6, 7, 8]), "normal": (2, [7, 8, 9, 10]), "hard": (3, [9, 10])}[level]
    return {"rounds": rounds, "size": exam.choice(sizes), "setting": sheet.choice(measurements.SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    if "predictions" in fixed:
        return {"y": [dice.choice(column) for column in zip(*fixed["predictions"], strict=True)], "setting": "none"}
    rows, _ = size_of(fixed, max(fixed["size"], min(3 * fixed["rounds"], 12)))
    x = fixed.get("x") or sorted(dice.sample(range(1, 2 * rows + 3), rows))
    y = [dice.nonzero(1) for _ in range(rows)]
    if fixed.keys() & {"x", "y"} or fixed["rounds"] > 4:
        return {"x": x, "y": y, "setting": "none"}
    # Most labellings have a tie in some round. Whole numbers in the ratio of the weights show it quickly.
    weights, must_be_neat = [1] * rows, level != "hard" and fixed["rounds"] <= 2
    for _ in range(fixed["rounds"]):
        errors = _stump_errors(x, y, weights)
        best, *others = _best_thresholds(errors)
        plus, minus = errors[best]
        if others or not plus * minus or plus == minus:
            return None
        agrees = [(value < best) == (label > 0) for value, label in zip(x, y, strict=True)]
        weights = [weight * (plus if agree else minus) for weight, agree in zip(weights, agrees, strict=True)]
        if must_be_neat and not all(q.is_neat(q.Fraction(weight, sum(weights))) for weight in weights):
            return None
    return {"x": x, "y": y}


TOPIC = q.Topic(
    "adaboost",
    inputs={
        "x": q.Numbers("x_i"),
        "y": q.Numbers("y_i", domain=q.SIGN),
        "rounds": q.Whole(1, _MOST_ROUNDS, default=2),
        "predictions": q.Numbers("h_{ki}", domain=q.SIGN),
        "setting": measurements.SETTING,
    },
    needs=["x y", "y predictions"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=lambda values: all(values["votes"]),
    results="alpha_* weights_n predicted",
    minutes=14,
)
