"""Precision, recall and F1 of each class of a confusion matrix, and their averages."""

from fractions import Fraction

import quizgen.authoring as q


def solve(work: q.Working, matrix: q.Var, setting: str, extra: str) -> None:
    rows, columns = matrix.shape
    if rows != columns:
        raise q.UnsolvableError("not_square", height=rows, width=columns)
    diagonal = q.stack("k", [q.pick(q.pick(matrix, "k", k), "l", k) for k in range(rows)], "C_{kk}")
    tp = work.show("tp", r"\text{TP}_k", diagonal)
    predicted = work.show("predicted", "m_k", q.total(q.renamed(q.renamed(matrix, "k", "j"), "l", "k"), "j"))
    actual = work.show("actual", "n_k", q.total(matrix, "l"))
    of_predicted, of_actual = q.ratio(tp, predicted), q.ratio(tp, actual)
    p = work.ask("precision", "P_k", of_predicted, domain=q.PROBABILITY, mistakes={"axes-swapped": of_actual})
    _note_zeros(work, "never_predicted", predicted)
    r = work.ask("recall", "R_k", of_actual, domain=q.PROBABILITY, mistakes={"axes-swapped": of_predicted})
    _note_zeros(work, "never_actual", actual)
    f1 = work.ask(
        "f1",
        "F_k",
        q.ratio(2 * p * r, p + r),
        domain=q.PROBABILITY,
        also=[q.ratio(2 * tp, predicted + actual)],
        mistakes={"plain-mean": (p + r) / 2, "factor-2-lost": q.ratio(p * r, p + r)},
    )
    _note_zeros(work, "never_right", tp)
    macro_p, macro_r, right, everything = q.mean(p, "k"), q.mean(r, "k"), q.total(tp, "k"), q.total(actual, "k")
    slips = {"f1-of-averages": 2 * macro_p * macro_r / (macro_p + macro_r)}
    work.ask("macro_f1", r"F_{\text{macro}}", q.mean(f1, "k", "K"), domain=q.PROBABILITY, mistakes=slips)
    slips = {"errors-counted-once": 2 * right / (right + everything)}
    work.ask("micro_f1", r"F_{\text{micro}}", right / everything, domain=q.PROBABILITY, mistakes=slips)
    work.note("micro")
    if extra == "weighted":
        work.ask("weighted_f1", r"F_{\text{weighted}}", q.total(actual * f1, "k") / everything, domain=q.PROBABILITY)


def _note_zeros(work: q.Working, name: str, counts: q.Var) -> None:
    if classes := [k + 1 for k, entry in enumerate(counts.entries) if not entry]:
        work.note(name, classes=classes)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    extra = exam.choice(["none", "weighted"]) if level == "hard" else "none"
    return {"setting": sheet.choice(["none", "animals", "news"]), "extra": extra}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    size, stray, most = {"easy": (3, 1, 6), "normal": (3, 2, 12), "hard": (4, 4, 30)}[level]
    matrix = dice.table(0, stray, size, size)
    # One class is often taken for another: only then is macro F1 far from the F1 of the averages.
    order = dice.shuffled(range(size))
    for source, target in zip(order[::2], order[1::2], strict=False):
        matrix[source][target] = dice.integer(most // 2, most)
    for k in range(size):
        errors = sum(matrix[k][other] + matrix[other][k] for other in range(size) if other != k)
        neat = [tp for tp in range(1, most + 1) if level == "hard" or 120 * tp % (2 * tp + errors) == 0]
        if not (neat and errors):
            return None
        matrix[k][k] = dice.choice(neat)
    return {"matrix": matrix} if _is_promising(matrix, level) else None


def _is_promising(matrix: list[list[int]], level: q.Level) -> bool:
    """A believable classifier, which passes a quick form of the two tests that most draws fail."""
    classes = [(row[k], sum(row), sum(other[k] for other in matrix)) for k, row in enumerate(matrix)]
    if any(4 * tp < max(actual, predicted) for tp, actual, predicted in classes):
        return False
    recall = sum(Fraction(tp, actual * len(matrix)) for tp, actual, _ in classes)
    precision = sum(Fraction(tp, predicted * len(matrix)) for tp, _, predicted in classes)
    macro = sum(Fraction(2 * tp, (actual + predicted) * len(matrix)) for tp, actual, predicted in classes)
    gap = Fraction(2 * precision * recall, precision + recall) - macro
    return gap > Fraction(6, 100) and (level == "hard" or macro.denominator <= 40)


TOPIC = q.Topic(
    "multiclass-f1",
    inputs={
        "matrix": q.Numbers("C_{kl}", domain=q.COUNT),
        "setting": q.OneOf("none", "animals", "news"),
        "extra": q.OneOf("none", "weighted"),
    },
    needs=["matrix"],
    solve=solve,
    options=options,
    draw=draw,
    results="macro_f1 micro_f1 weighted_f1",
    minutes=8,
)
