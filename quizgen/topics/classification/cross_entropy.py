"""The mean binary cross-entropy of predicted probabilities."""

from fractions import Fraction

import quizgen.authoring as q


def solve(work: q.Working, y: q.Var, p: q.Var, setting: str) -> None:
    # Choosing the probability before taking its log keeps 0 ln 0 out of a sure, right prediction.
    p_true = work.ask(
        "p_true", "q_i", y * p + (1 - y) * (1 - p), domain=q.PROBABILITY, mistakes=lambda: {"p-for-zero": p}
    )
    slips: dict[str, q.Expr] = {
        "base-2": -q.log2(p_true),
        "base-10": -q.log10(p_true),
        "p-for-zero": -q.ln(p),
        "sign": q.ln(p_true),
    }
    losses = work.ask("losses", r"\ell_i", -q.ln(p_true), domain=q.NON_NEGATIVE, mistakes=lambda: slips)
    work.ask(
        "loss",
        "C",
        q.mean(losses),
        domain=q.NON_NEGATIVE,
        mistakes=lambda: {name: q.mean(slip) for name, slip in slips.items()} | {"not-averaged": q.total(losses)},
    )


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"setting": sheet.choice(["none", "spam", "rain"])}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    rows, steps = {"easy": (3, 10), "normal": (4, 10), "hard": (6, 100)}[level]
    y = fixed.get("y") or dice.integers(0, 1, len(fixed.get("p", range(rows))))
    if "p" in fixed:
        return {"y": [int(p) if p in (0, 1) else label for p, label in zip(fixed["p"], y, strict=True)]}
    # As from a fair classifier: mostly on the right side of a half.
    chances = [Fraction(dice.integer(steps // 5, steps - steps // 10), steps) for _ in y]
    p = [chance if label else 1 - chance for chance, label in zip(chances, y, strict=True)]
    if "y" not in fixed and (len(set(y)) < 2 or len(set(p)) < rows or 2 * sum(chances) <= rows):
        return None
    return {"y": y, "p": p}


def explain(given: q.Given) -> dict[str, object]:
    return {"row": next((i for i, (y, p) in enumerate(zip(given["y"], given["p"], strict=True), 1) if p == 1 - y), 0)}


TOPIC = q.Topic(
    "cross-entropy",
    inputs={
        "y": q.Numbers("y_i", domain=q.Domain(0, 1, whole=True)),
        "p": q.Numbers("p_i", domain=q.PROBABILITY),
        "setting": q.OneOf("none", "spam", "rain"),
    },
    needs=["y p"],
    solve=solve,
    options=options,
    draw=draw,
    explain=explain,
    minutes=4,
)
