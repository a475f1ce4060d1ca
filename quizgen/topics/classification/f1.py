"""Precision, recall, F1 and accuracy of a binary classifier."""

from fractions import Fraction

import quizgen.authoring as q

_LABEL = q.Domain(0, 1, whole=True)


def solve(
    work: q.Working,
    tp: q.Var,
    fp: q.Var,
    fn: q.Var,
    tn: q.Var | None,
    actual: q.Var | None,
    predicted: q.Var | None,
    setting: str,
) -> None:
    if actual and predicted:
        false_alarms, misses = q.total((1 - actual) * predicted), q.total(actual * (1 - predicted))
        tp = work.ask("tp", r"\text{TP}", q.total(actual * predicted), domain=q.COUNT)
        fp = work.ask("fp", r"\text{FP}", false_alarms, domain=q.COUNT, mistakes=lambda: {"errors-swapped": misses})
        fn = work.ask("fn", r"\text{FN}", misses, domain=q.COUNT, mistakes=lambda: {"errors-swapped": false_alarms})
        tn = work.show("tn", r"\text{TN}", q.total((1 - actual) * (1 - predicted)))
    of_predicted, of_actual = tp / (tp + fp), tp / (tp + fn)
    p = work.ask("precision", "P", of_predicted, domain=q.PROBABILITY, mistakes=lambda: {"swapped": of_actual})
    r = work.ask("recall", "R", of_actual, domain=q.PROBABILITY, mistakes=lambda: {"swapped": of_predicted})
    from_counts = 2 * tp / (2 * tp + fp + fn)
    work.ask(
        "f1",
        "F_1",
        # With no true positives the harmonic mean is 0/0, but the counts still give 0.
        2 * p * r / (p + r) if tp.value else from_counts,
        domain=q.PROBABILITY,
        also=[from_counts],
        mistakes=lambda: {"plain-mean": (p + r) / 2, "factor-2-lost": p * r / (p + r)},
    )
    if tn:
        everything = tp + fp + fn + tn
        work.ask(
            "accuracy",
            r"\text{Acc}",
            (tp + tn) / everything,
            domain=q.PROBABILITY,
            also=[(q.count(actual) - fp - fn) / q.count(actual), (tp + tn) / q.count(actual)] if actual else [],
            mistakes=lambda: {"negatives-left-out": tp / everything},
        )


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    form = "counts" if level == "easy" else exam.choice(["matrix", "matrix", "labels"])
    return {"form": form, "setting": sheet.choice(["none", "spam", "screening"])}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    has_counts = any(name in fixed for name in ("tp", "fp", "fn", "tn"))
    if "actual" in fixed or "predicted" in fixed or (fixed["form"] == "labels" and not has_counts):
        length = len(fixed.get("actual") or fixed.get("predicted") or range(10 if level == "normal" else 12))
        return {"actual": dice.integers(0, 1, length), "predicted": dice.integers(0, 1, length)}
    most = {"easy": 9, "normal": 18, "hard": 120}[level]
    counts = {"tp": dice.integer(3, 2 * most), "fp": dice.integer(1, most), "fn": dice.integer(1, most)}
    tp, fp, fn = counts.values()
    # F1 must be a short fraction, and is near the plain mean unless precision and recall are well apart.
    is_neat = level == "hard" or Fraction(2 * tp, 2 * tp + fp + fn).denominator <= 40
    if not has_counts and not (is_neat and 4 * tp * abs(fp - fn) > (tp + fp) * (tp + fn)):
        return None
    if fixed["form"] == "counts":
        return counts
    others = sum(counts.values())
    round_totals = [size for size in (20, 25, 40, 50, 80, 100) if size >= min(others + counts["fp"], 100)][:2]
    return counts | {"tn": dice.integer(5, 400) if level == "hard" else dice.choice(round_totals) - others}


def is_telling(values: q.Values) -> bool:
    return all(values[name] for name in ("tp", "fp", "fn"))


TOPIC = q.Topic(
    "f1",
    inputs={
        **{name: q.Numbers(rf"\text{{{name.upper()}}}", domain=q.COUNT) for name in ("tp", "fp", "fn", "tn")},
        "actual": q.Numbers("y_i", domain=_LABEL),
        "predicted": q.Numbers(r"\hat{y}_i", domain=_LABEL),
        "setting": q.OneOf("none", "spam", "screening"),
    },
    needs=["tp fp fn", "actual predicted"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    results="precision recall f1 accuracy",
    minutes=4,
)
