"""Fisher's linear discriminant for two classes."""

import quizgen.authoring as q
from quizgen.topics.classification import measurements
from quizgen.topics.sizes import size_of


def solve(work: q.Working, X: q.Var, labels: q.Var, query: q.Var | None, **story: object) -> None:
    classes = q.distinct(labels.value)
    if len(classes) != 2:
        raise q.UnsolvableError("classes", count=len(classes))
    members = [[row for row, label in enumerate(labels.value) if label == each] for each in classes]
    formula = r"\frac{1}{n_k} \sum_{i : y_i = k} x_{ij}"
    by_class = q.stack("k", [q.mean(q.pick(X, "i", rows)) for rows in members], formula)
    means = work.ask("means", r"\mu_{kj}", q.labelled(by_class, k=classes))
    first, second = (q.Var(rf"(\mu_{at + 1})_j", q.pick(means, "k", at)) for at in (0, 1))
    own_mean = q.where(q.is_equal(labels, classes[0]), first, second, r"\mu_{y_i,j}")
    centred = work.show("centred", "d_{ij}", X - own_mean, brief=True)

    def wrong_scatters() -> dict[str, q.Expr]:
        one, other = (_scatter(q.pick(centred, "i", rows)) / len(rows) for rows in members)
        return {"covariances": one + other, "overall-mean": _scatter(X - q.mean(X))}

    sw = work.ask("sw", "S_{jl}", _scatter(centred), mistakes=wrong_scatters)
    gap = work.show("gap", "g_j", first - second)
    direction = q.solution(sw, gap, r"\left[S^{-1} g\right]_j")
    product = q.total(sw * q.renamed(gap, "j", "l"), "l")
    w = work.ask("w", "w_j", direction, mistakes={"no-inverse": product, "gap-only": gap, "sign": -direction})
    both = q.total(w * (first + second), "j")
    threshold = work.ask("threshold", "t", both / 2, mistakes={"not-halved": both})
    if query:
        score = work.ask("score", "z", q.total(w * query, "j"))
        side = q.place_of_largest(q.stack("k", [score, threshold], ""), "k")
        winner = q.tied(q.found("", lambda: side.value), side.ties)
        work.ask("class", r"\hat{y}", winner, kind=q.AsWords(classes))
        work.note("side", score=score, threshold=threshold)


def _scatter(centred: q.Expr) -> q.Expr:
    return q.total(centred * q.renamed(centred, "j", "l"))


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    rows, columns = size_of(fixed, {"easy": 4, "normal": 6, "hard": 9}[level])
    is_own = bool(fixed.keys() & {"X", "labels"})
    rows = rows if is_own else max(rows, 2 * columns)  # or the scatter matrix would be singular
    labels = measurements.draw_labels(dice, fixed, rows)
    labels = labels if is_own else sorted(labels, key=labels[0].__ne__)
    means, X = {label: dice.integers(3, 8, columns) for label in q.distinct(labels)}, [[0]] * rows
    for label, mean in means.items():
        members = [row for row in range(rows) if labels[row] == label]
        # Deviations that add up to 0 keep the mean whole.
        deviations = [[*start, -sum(start)] for start in dice.table(-2, 2, columns, len(members) - 1)]
        for at, row in enumerate(members):
            X[row] = [centre + column[at] for centre, column in zip(mean, deviations, strict=True)]
    query = dice.integers(2, 9, columns)
    if not fixed.keys() & {"X", "labels", "query", "names"} and not _is_good(X, labels, means, query, level):
        return None
    return {"X": X, "labels": labels, "query": query} | measurements.setting_of(dice, fixed, columns)


def _is_good(X: list[list[int]], labels: list[str], means: dict[str, list[int]], query: list[int], level: str) -> bool:
    """Different points, in classes that lie apart, with a scatter matrix that is easy to invert."""
    if min(map(min, X)) < 1 or len(set(map(tuple, [*X, query]))) <= len(X):
        return False
    d = [(x - means[label][0], y - means[label][1]) for (x, y), label in zip(X, labels, strict=True)]
    a, b, c = (sum(row[j] * row[k] for row in d) for j, k in ((0, 0), (0, 1), (1, 1)))
    (u, v), det = (one - other for one, other in zip(*means.values(), strict=True)), a * c - b * b
    if not b or not det or len(X) * (c * u * u - 2 * b * u * v + a * v * v) < 9 * det:
        return False
    return level == "hard" or all(q.is_neat(q.Fraction(top, 2 * det)) for top in (c * u - b * v, a * v - b * u))


def is_telling(values: q.Values) -> bool:
    return all(values["w"]) and bool(abs(values["score"] - values["threshold"]) > 0.2)


def plots(values: q.Values) -> list[q.Plot]:
    X, w, means = values["X"], values["w"], values["means"]
    if len(w) != 2 or not any(w):
        return []
    x, y = (q.divide(a + b, 2) for a, b in zip(*means, strict=True))
    along = measurements.line_across(X, [-w[1], w[0]], w[0] * y - w[1] * x)
    boundary = measurements.line_across(X, w, values["threshold"], dashed=True)
    rings = [q.Dots([mean], group, hollow=True) for group, mean in enumerate(means)]
    return [measurements.plane("direction", values, [*along, *boundary, *rings])]


TOPIC = q.Topic(
    "lda",
    inputs={**measurements.INPUTS, "labels": q.Words("y_i"), "query": q.Numbers("q_j")},
    needs=["X labels"],
    solve=solve,
    options=lambda sheet, exam, level: {"setting": sheet.choice(measurements.SETTINGS)},
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="w threshold class",
    minutes=12,
)
