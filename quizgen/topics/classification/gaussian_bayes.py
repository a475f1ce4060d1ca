"""Naive Bayes on measurements that are normal within each class, and the boundary between two classes."""

import quizgen.authoring as q
from quizgen.topics.classification import word_tables
from quizgen.topics.classification.priors import check_prior, labelled_by, one_of

_SETTINGS = ("seeds", "fish", "leaves")


def solve(
    work: q.Working, X: q.Var | None, labels: q.Var, query: q.Var, divisor: str, goal: str, **given: q.Var
) -> None:
    if X:
        prior, means, variances = _ask_estimates(work, X, labels, divisor, given["names"])
        kind: q.AsWords | q.AsNumbers = q.AsWords(word_tables.classes_of(labels))
    else:
        check_prior(prior := given["prior"])
        means = labelled_by(labelled_by(given["means"], "k", given["classes"]), "j", given["names"])
        variances, kind = given["variances"], one_of(given["classes"], prior.size("k"))
    if work.pin("has_no_spread", lambda: 0 in variances.entries):
        raise q.UnsolvableError("no_spread")

    each, sd = q.normal_density(query, means, variances), q.sqrt(variances)
    if query.size("j") > 1:
        each = work.show("each", "f_{kj}", each)
    slips = {
        "sd-for-variance": q.product(q.normal_density(query, means, sd), "j"),
        "factor-lost": q.product(each * sd, "j"),
    }
    density = work.ask("density", "L_k", q.product(each, "j"), domain=q.NON_NEGATIVE, mistakes=slips)
    joint = work.show("joint", "J_k", prior * density)
    slips = {"prior-dropped": density / q.total(density, "k"), "not-normalised": joint}
    posterior = work.ask("posterior", "p_k", joint / q.total(joint, "k"), domain=q.PROBABILITY, mistakes=slips)
    work.ask("class", r"\hat{y}", q.place_of_largest(posterior, "k"), kind=kind, also=[q.place_of_largest(joint, "k")])
    if prior.size("k") == 2 and work.pin("has_boundary", lambda: all(prior.value)):
        _boundary(work, prior, means, variances, is_asked=goal == "boundary")


def _ask_estimates(
    work: q.Working, X: q.Var, labels: q.Var, divisor: str, names: q.Var | None
) -> tuple[q.Var, q.Expr, q.Var]:
    classes = word_tables.classes_of(labels)
    members = [q.pick(X, "i", [at for at, own in enumerate(labels.value) if own == label]) for label in classes]

    def by_class(rows: list[q.Expr], formula: str) -> q.Expr:
        return labelled_by(q.labelled(q.stack("k", rows, formula), k=classes), "j", names)

    sizes = work.show("sizes", "n_k", q.labelled(q.found("", [rows.size("i") for rows in members], "k"), k=classes))
    prior = work.ask("prior", "P_k", sizes / q.count(labels), domain=q.PROBABILITY)
    means = work.ask("means", r"\mu_{kj}", by_class(list(map(q.mean, members)), r"\frac{1}{n_k} \sum_{i \in k} x_{ij}"))
    sums = [q.total((rows - q.pick(means, "k", k)) ** 2) for k, rows in enumerate(members)]
    squares = work.show("squares", "Q_{kj}", by_class(sums, r"\sum_{i \in k} (x_{ij} - \mu_{kj})^2"))
    chosen, other = (sizes, sizes - 1) if divisor == "n" else (sizes - 1, sizes)
    slips = {"other-divisor": squares / other, "sd-for-variance": q.sqrt(squares / chosen)}
    return prior, means, work.ask("variances", "v_{kj}", squares / chosen, domain=q.NON_NEGATIVE, mistakes=slips)


def _boundary(work: q.Working, prior: q.Var, means: q.Expr, variances: q.Expr, *, is_asked: bool) -> None:
    def by_class(symbol: str, values: q.Expr) -> list[q.Expr]:
        """Numbered instead of named, so that the formulas are the same in every problem."""
        return [q.pick(q.Var(symbol, q.labelled(values, k=["1", "2"])), "k", k) for k in (0, 1)]

    (p1, p2), (m1, m2), (v1, v2) = by_class("P_k", prior), by_class(r"\mu_{kj}", means), by_class("v_{kj}", variances)
    quad, w = 1 / (2 * v2) - 1 / (2 * v1), m1 / v1 - m2 / v2
    odds, squares, spreads = q.ln(p1 / p2), m2**2 / (2 * v2) - m1**2 / (2 * v1), q.ln(v2 / v1) / 2
    b = odds + q.total(squares + spreads, "j")
    if is_asked:
        work.note("odds")
        work.ask("quad", "a_j", quad, mistakes={"classes-swapped": -quad})
        work.ask("w", "w_j", w, mistakes={"classes-swapped": -w})
        work.ask("b", "b", b, mistakes={"prior-dropped": b - odds, "factor-lost": odds + q.total(squares, "j")})
    else:
        for name, value in {"quad": quad, "w": w, "b": b}.items():
            work.report(name, value)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    goal = {"easy": "class", "normal": exam.choice(["class", "boundary"]), "hard": "boundary"}[level]
    return {"divisor": exam.choice(["n", "n-1"]), "goal": goal, "setting": sheet.choice(_SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    if {"X", "labels", "prior", "means", "variances", "query", "names", "classes"} & set(fixed):
        return _completed(dice, fixed)
    width = 2 if level == "hard" or (level, fixed["goal"]) == ("normal", "class") else 1
    query = [dice.integer(12, 15), dice.integer(7, 8)] if width == 2 else [dice.integer(8, 14)]
    means = [[x + side * dice.integer(1, 4 - width) for x in query] for side in dice.shuffled([1, -1])]
    words, setting = dice.vocabulary("decisions"), fixed["setting"]
    classes = dice.shuffled(words.get(f"{setting}.classes", "AB"))
    given: q.Given = {"query": query, "names": words.get(f"{setting}.names", ["x1", "x2"])[:width]}
    if level == "easy":
        first = q.Fraction(dice.choice([2, 3, 4, 6, 7, 8]), 10)
        given |= {"prior": [first, 1 - first], "means": means, "variances": dice.table(1, 5, 2, width)}
        return given | {"classes": classes}
    given |= {"X": [], "labels": []}
    for label, size, row in zip(classes, dice.sample(range(3, 6), 2), means, strict=True):
        given["X"] += map(list, zip(*(_column(dice, mean, size, fixed["divisor"]) for mean in row), strict=True))
        given["labels"] += [label] * size
    return given


def _completed(dice: q.Dice, fixed: q.Given) -> q.Given:
    """Bare data of the right shape for whatever a teacher has fixed."""
    rows = fixed.get("X") or fixed.get("means") or fixed.get("variances")
    width = len(rows[0] if rows else fixed.get("query") or fixed.get("names") or [0])
    count = len(rows or fixed.get("labels") or fixed.get("prior") or fixed.get("classes") or range(7))
    near = fixed.get("X") or fixed.get("means") or [fixed.get("query") or [8] * width]
    query = [dice.choice(column) for column in zip(*near, strict=True)]
    points = [[x + dice.integer(-3, 3) for x in query] for _ in range(count)]
    given: q.Given = {"query": query, "setting": "none"}
    if {"prior", "means", "variances", "classes"} & set(fixed):
        weights = dice.integers(1, 4, count)
        prior = [q.Fraction(weight, sum(weights)) for weight in weights]
        return given | {"prior": prior, "means": points, "variances": dice.table(1, 5, count, width)}
    return given | {"X": points, "labels": dice.shuffled(["AB"[at % 2] for at in range(count)])}


def _column(dice: q.Dice, mean: int, size: int, divisor: str) -> list[int]:
    """Values about this mean, whose variance is a small whole number."""
    while True:
        deviations = dice.integers(-3, 3, size - 1)
        deviations.append(-sum(deviations))
        if sum(d * d for d in deviations) in [variance * (size - (divisor == "n-1")) for variance in (1, 2, 4, 5)]:
            return [mean + deviation for deviation in deviations]


TOPIC = q.Topic(
    "gaussian-bayes",
    inputs={
        "X": q.Numbers("x_{ij}"),
        "labels": q.Words("y_i"),
        "query": q.Numbers("q_j"),
        "prior": q.Numbers("P_k", domain=q.PROBABILITY),
        "means": q.Numbers(r"\mu_{kj}"),
        "variances": q.Numbers("v_{kj}", domain=q.NON_NEGATIVE),
        "names": q.Words("a_j"),
        "classes": q.Words("c_k"),
        "divisor": q.OneOf("n", "n-1"),
        "goal": q.OneOf("boundary", "class"),
        "setting": q.OneOf("none", *_SETTINGS),
    },
    needs=["X labels query", "prior means variances query"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=lambda values: 0.55 < float(max(values["posterior"])) < 0.95,
    results="posterior class quad w b",
    minutes=15,
)
