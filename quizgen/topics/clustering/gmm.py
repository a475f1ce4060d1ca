"""One EM step for a mixture of normal distributions on a line."""

import numpy as np

import quizgen.authoring as q
from quizgen.topics.sizes import length_of

_LARGEST_EXPONENT = 700
_ROUNDED_WEIGHTS = q.Fraction(2, 100)  # so that 0.33, 0.33, 0.33 will do


def _decay(z: q.Number) -> q.Number:
    """Beyond the reach of a float it counts as 0."""
    return 0 if z > _LARGEST_EXPONENT else q.exp(-q.Var("z", z)).value


_decayed = q.function("e^{-#1}", _decay)


def solve(work: q.Working, x: q.Var, weights: q.Var, means: q.Var, variances: q.Var, setting: str) -> None:
    if min(weights.value) <= 0 or abs(sum(weights.value) - 1) > _ROUNDED_WEIGHTS:
        raise q.UnsolvableError("weights")
    if min(variances.value) <= 0:
        raise q.UnsolvableError("variances")
    r, n = _ask_responsibility(work, x, weights, means, variances), q.count(x)
    counts = work.ask("counts", "N_k", q.total(r), domain=q.NON_NEGATIVE)
    work.ask("weights_1", r"\pi'_k", counts / n, domain=q.PROBABILITY)
    moment = q.total(r * x)
    moved = work.ask("means_1", r"\mu'_k", moment / counts, mistakes={"divided-by-n": moment / n})
    scatter, about_old = (q.total(r * (x - centre) ** 2) for centre in (moved, means))
    slips = {"old-means": about_old / counts, "divided-by-n": scatter / n}
    shortcut = q.total(r * x**2) / counts - moved**2
    work.ask("variances_1", "v'_k", scatter / counts, domain=q.NON_NEGATIVE, also=[shortcut], mistakes=slips)


def _ask_responsibility(work: q.Working, x: q.Var, weights: q.Var, means: q.Var, variances: q.Var) -> q.Var:
    z = work.show("exponents", "z_{ik}", (x - means) ** 2 / (2 * variances), brief=True)
    if max(q.smallest(z, "k").value) > _LARGEST_EXPONENT // 10:  # a point far from every component
        z = work.show("shifted", "t_{ik}", z - q.smallest(z, "k"), brief=True)
    decay = _decayed(z)
    joint = work.show("joint", "g_{ik}", weights / q.sqrt(variances) * decay, brief=True)

    def slips() -> dict[str, q.Expr]:
        named = {"hard-assignment": q.is_equal(joint, q.largest(joint, "k"))}
        if len(set(weights.value)) > 1:
            named["weights-left-out"] = _shares(joint / weights)
        if len(set(variances.value)) > 1:
            named["spread-left-out"] = _shares(decay * weights)
        return named

    return work.ask("responsibility", r"\gamma_{ik}", _shares(joint), domain=q.PROBABILITY, brief=True, mistakes=slips)


def _shares(scores: q.Expr) -> q.Expr:
    return scores / q.total(scores, "k")


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    length, k = {"easy": (3, 2), "normal": (4, 2), "hard": (4, 3)}[level]
    k = length_of(fixed, "weights", "means", "variances") or k
    start = round(min(fixed["x"])) if "x" in fixed else dice.integer(2, 9)
    means = fixed.get("means") or [start + gap for gap in sorted(dice.sample(range(2 * k + 1), k))]
    variances = [dice.choice([1, 2, 4])] * k if level == "easy" else [dice.choice([1, 4, 4, 9]) for _ in range(k)]
    shares = dice.integers(1, 4, k - 1)
    weights = [q.Fraction(share, max(10, 5 * (k - 1))) for share in shares]
    near = range(round(min(means)) - 1, round(max(means)) + length)
    drawn: q.Given = {"x": sorted(dice.sample(near, length)), "weights": dice.shuffled([*weights, 1 - sum(weights)])}
    drawn |= {"means": means, "variances": variances}
    if fixed.keys() & drawn.keys():
        return drawn | {"setting": "none"}
    return drawn if (level == "easy" or len(set(variances)) > 1) and _is_shared(**drawn) else None


def _is_shared(**drawn: list[q.Number]) -> bool:
    """A quick test in floats: no responsibility is tiny, and each component has a point that favours it."""
    x, weights, means, variances = (np.array(values, dtype=float) for values in drawn.values())
    joint = weights / variances**0.5 * np.exp(-((x[:, None] - means) ** 2) / (2 * variances))
    r = joint / joint.sum(1, keepdims=True)
    return bool(r.min() > 0.012 and len(set(r.argmax(1))) == len(means) and abs(r - 0.5).min() > 0.02)


TOPIC = q.Topic(
    "gmm",
    inputs={
        "x": q.Numbers("x_i"),
        "weights": q.Numbers(r"\pi_k", domain=q.PROBABILITY),
        "means": q.Numbers(r"\mu_k"),
        "variances": q.Numbers("v_k", domain=q.NON_NEGATIVE),
        "setting": q.OneOf("none", "fish", "waiting"),
    },
    needs=["x weights means variances"],
    solve=solve,
    options=lambda sheet, exam, level: {"setting": sheet.choice(["fish", "waiting"])},
    draw=draw,
    results="weights_1 means_1 variances_1",
    minutes=15,
)
