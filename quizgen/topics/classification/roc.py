"""The ROC curve of some scores, and the area under it."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import quizgen.authoring as q
from quizgen.topics.sizes import size_of

_SETTINGS = ("spam", "screening", "fraud")
_MOST_DOTS = 40


def solve(work: q.Working, y: q.Var, scores: q.Var, setting: str) -> None:
    if len(set(y.value)) < 2:
        raise q.UnsolvableError("one-class")
    thresholds, n = sorted(set(scores.value), reverse=True), q.count(y)
    tally = Counter(zip(scores.value, y.value, strict=True))

    def passed(label: int, order: Sequence[q.Number] = thresholds) -> q.Expr:
        return q.found("", [0, *accumulate(tally[score, label] for score in order)], "i")

    P = work.show("positives", "P", q.counted(r"|\{i : y_i = 1\}|", y))
    N = work.show("negatives", "N", n - P)
    work.note("thresholds", thresholds=thresholds, fp=passed(0).value, tp=passed(1).value)
    fp, tp = q.Var(r"\text{FP}_i", passed(0)), q.Var(r"\text{TP}_i", passed(1))
    wrong_fpr = {"swapped": tp / P, "ascending": passed(0, thresholds[::-1]) / N, "divided-by-n": fp / n}
    wrong_tpr = {"swapped": fp / N, "ascending": passed(1, thresholds[::-1]) / P, "divided-by-n": tp / n}
    wrong_tpr["precision"] = q.ratio(tp, tp + fp)
    fpr = work.ask("fpr", r"\text{FPR}_i", fp / N, domain=q.PROBABILITY, brief=True, mistakes=wrong_fpr)
    tpr = work.ask("tpr", r"\text{TPR}_i", tp / P, domain=q.PROBABILITY, brief=True, mistakes=wrong_tpr)
    across = fpr.value
    strips = [_strip(fpr, tpr, at) for at in range(len(thresholds)) if across[at] != across[at + 1]]
    formula = r"(\text{FPR}_{i+1} - \text{FPR}_i) \frac{\text{TPR}_i + \text{TPR}_{i+1}}{2}"
    area = q.total(q.stack("i", strips or [0], formula))
    work.ask("auc", r"\text{AUC}", area, domain=q.PROBABILITY, mistakes={"area-above": 1 - area})


def _strip(fpr: q.Var, tpr: q.Var, at: int) -> q.Expr:
    """The area under one step to the right: a rectangle, or a trapezoid where scores are tied."""
    width = q.pick(fpr, "i", at + 1) - q.pick(fpr, "i", at)
    left, right = q.pick(tpr, "i", at), q.pick(tpr, "i", at + 1)
    return width * (left if left.value == right.value else (left + right) / 2)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"setting": sheet.choice(_SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    rows, _ = size_of(fixed, {"easy": 6, "normal": 9, "hard": 12}[level])
    positives = max(1, (rows + dice.integer(-2, 3)) // 2) if rows > 3 else 1
    y = fixed.get("y") or dice.shuffled([1] * positives + [0] * (rows - positives))
    steps = 20 if rows < 20 else 10 ** len(str(rows))
    # Positive rows tend to get the higher scores.
    order = sorted(range(rows), key=lambda row: dice.integer(0, 99) + 30 * y[row])
    levels = sorted(dice.sample(range(1, steps), rows))
    if level == "hard" and (mixed := [at for at in range(1, rows) if y[order[at]] != y[order[at - 1]]]):
        at = dice.choice(mixed)
        levels[at] = levels[at - 1]
    return {"y": y, "scores": [q.Fraction(levels[order.index(row)], steps) for row in range(rows)]}


def plots(values: q.Values) -> list[q.Plot]:
    points, chance = (
        list(zip(values["fpr"], values["tpr"], strict=True)),
        q.Line([(0, 0), (0.5, 0.5), (1, 1)], dashed=True),
    )
    axes = r"\text{FPR}", r"\text{TPR}"
    dots = [q.Dots(points)] if len(points) <= _MOST_DOTS else []
    curve = q.Plot("curve", *axes, [chance, q.Line(points), *dots], same_scale=True)
    return [q.Plot("grid", *axes, [chance], on_sheet=True, same_scale=True), curve]


TOPIC = q.Topic(
    "roc",
    inputs={
        "y": q.Numbers("y_i", domain=q.Domain(0, 1, whole=True)),
        "scores": q.Numbers("s_i"),
        "setting": q.OneOf("none", *_SETTINGS),
    },
    needs=["scores y"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=lambda values: bool(0.55 < values["auc"] < 0.95),
    plots=plots,
    results="fpr tpr auc",
    minutes=8,
)
