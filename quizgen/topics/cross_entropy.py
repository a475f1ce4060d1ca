"""The mean binary cross-entropy of predicted probabilities."""

from quizgen.authoring import (
    NON_NEGATIVE,
    PROBABILITY,
    Dice,
    Domain,
    Expr,
    Fraction,
    Given,
    Level,
    Numbers,
    OneOf,
    Topic,
    Var,
    Working,
    ln,
    log2,
    log10,
    mean,
    total,
)


def solve(work: Working, y: Var, p: Var, setting: str) -> None:
    # Choosing the probability before taking its log keeps 0 ln 0 out of a sure, right prediction.
    q = work.ask("p_true", "q_i", y * p + (1 - y) * (1 - p), domain=PROBABILITY, mistakes=lambda: {"p-for-zero": p})
    slips: dict[str, Expr] = {"base-2": -log2(q), "base-10": -log10(q), "p-for-zero": -ln(p), "sign": ln(q)}
    losses = work.ask("losses", r"\ell_i", -ln(q), domain=NON_NEGATIVE, mistakes=lambda: slips)
    work.ask(
        "loss",
        "C",
        mean(losses),
        domain=NON_NEGATIVE,
        mistakes=lambda: {name: mean(slip) for name, slip in slips.items()} | {"not-averaged": total(losses)},
    )


def options(sheet: Dice, exam: Dice, level: Level) -> Given:
    return {"setting": sheet.choice(["none", "spam", "rain"])}


def draw(dice: Dice, level: Level, fixed: Given) -> Given | None:
    rows, steps = {"easy": (3, 10), "normal": (4, 10), "hard": (6, 100)}[level]
    y = fixed.get("y") or dice.integers(0, 1, len(fixed.get("p", range(rows))))
    if "p" in fixed:
        return {"y": [int(p) if p in (0, 1) else label for p, label in zip(fixed["p"], y, strict=True)]}
    # As from a fair classifier: mostly on the right side of a half.
    q = [Fraction(dice.integer(steps // 5, steps - steps // 10), steps) for _ in y]
    p = [chance if label else 1 - chance for chance, label in zip(q, y, strict=True)]
    if "y" not in fixed and (len(set(y)) < 2 or len(set(p)) < rows or 2 * sum(q) <= rows):
        return None
    return {"y": y, "p": p}


def explain(given: Given) -> dict[str, object]:
    return {"row": next((i for i, (y, p) in enumerate(zip(given["y"], given["p"], strict=True), 1) if p == 1 - y), 0)}


TOPIC = Topic(
    "cross-entropy",
    inputs={
        "y": Numbers("y_i", domain=Domain(0, 1, whole=True)),
        "p": Numbers("p_i", domain=PROBABILITY),
        "setting": OneOf("none", "spam", "rain"),
    },
    needs=["y p"],
    solve=solve,
    options=options,
    draw=draw,
    explain=explain,
    minutes=4,
)
