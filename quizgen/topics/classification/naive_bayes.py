"""Naive Bayes on a table of words."""

from fractions import Fraction
from math import prod

import quizgen.authoring as q
from quizgen.topics.classification import word_tables


def solve(
    work: q.Working,
    table: q.Var,
    labels: q.Var,
    query: q.Var,
    names: q.Var | None,
    smoothing: q.Var,
    prior_rule: str,
    setting: str,
) -> None:
    classes, attributes, s = word_tables.classes_of(labels), word_tables.names_of(table, names), smoothing
    in_class = q.is_equal(labels, q.labelled(q.Var("c_k", classes), k=classes))
    matches = q.labelled(q.is_equal(table, query), j=attributes)
    sizes = work.show("sizes", "n_k", q.counted(r"|\{i : y_i = k\}|", in_class))
    n, K = q.count(labels), q.count(sizes, "k", "K")
    prior, other = sizes / n, (sizes + s) / (n + s * K)
    if s.value and prior_rule == "smoothed":
        prior, other = other, prior
    slips = {"other-prior-rule": other} if s.value else {"equal-priors": 0 * sizes + 1 / K}
    prior = work.ask("prior", "P_k", prior, domain=q.PROBABILITY, mistakes=slips)
    counts = work.show("counts", "n_{kj}", q.counted(r"|\{i : y_i = k, x_{ij} = q_j\}|", in_class * matches))
    if s.value:
        values = [len({word, *column}) for word, *column in zip(query.value, *table.value, strict=True)]
        V = work.show("values", "V_j", q.labelled(q.found("", values, "j"), j=attributes))
        shares = (counts + s) / (sizes + s * V)
        wrong_shares = {"denominator-not-smoothed": (counts + s) / sizes, "k-for-v": (counts + s) / (sizes + s * K)}
    else:
        shares, wrong_shares = counts / sizes, {"divided-by-n": counts / n}
    likelihood = work.ask("likelihood", "L_{kj}", shares, domain=q.PROBABILITY, mistakes=wrong_shares)
    fit = q.product(likelihood, "j")
    joint = work.ask("joint", "J_k", prior * fit, domain=q.PROBABILITY, mistakes={"prior-dropped": fit})
    posterior = joint / q.total(joint, "k")
    posterior = work.ask("posterior", "p_k", posterior, domain=q.PROBABILITY, mistakes={"not-normalised": joint})
    best = q.place_of_largest(posterior, "k")
    work.ask("class", r"\hat{y}", best, kind=q.AsWords(classes), also=[q.place_of_largest(joint, "k")])


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    smoothing = {"easy": 0, "normal": exam.integer(0, 1), "hard": 1}[level]
    return {"smoothing": smoothing, "setting": sheet.choice(word_tables.SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    if "table" in fixed:
        return {"query": [dice.choice(column) for column in zip(*fixed["table"], strict=True)], "setting": "none"}
    s, has_smooth_prior = fixed["smoothing"], fixed.get("prior_rule") != "plain"
    widths = [3, 2] if level == "easy" or (level == "normal" and s) else [3, 2, 2]
    sizes = dice.sample(range(3, 6) if level == "easy" else range(3, 9), 2)
    counts = [[dice.integer(0 if s else 1, size - 1) for _ in widths] for size in sizes]
    priors = [Fraction(size + s * has_smooth_prior, sum(sizes) + 2 * s * has_smooth_prior) for size in sizes]
    joints = [
        prior * prod(Fraction(count + s, size + s * width) for count, width in zip(row, widths, strict=True))
        for prior, size, row in zip(priors, sizes, counts, strict=True)
    ]
    if level != "hard" and not all(map(q.is_neat, [*joints, joints[0] / sum(joints)])):
        return None
    attributes, classes = word_tables.draw_attributes(dice, fixed["setting"], widths)
    query, rows = [dice.choice(each.values) for each in attributes], []
    for label, size, row in zip(dice.shuffled(classes), sizes, counts, strict=True):
        columns = []
        for attribute, word, count in zip(attributes, query, row, strict=True):
            others = [value for value in attribute.values if value != word]
            columns.append(dice.shuffled([word] * count + [dice.choice(others) for _ in range(size - count)]))
        rows += [(list(cells), label) for cells in zip(*columns, strict=True)]
    table, labels = map(list, zip(*dice.shuffled(rows), strict=True))
    return {"table": table, "labels": labels, "query": query, "names": [each.name for each in attributes]}


TOPIC = q.Topic(
    "naive-bayes",
    inputs={
        **word_tables.INPUTS,
        "query": q.Words("q_j"),
        "smoothing": q.Numbers("s", default=0, domain=q.NON_NEGATIVE),
        "prior_rule": q.OneOf("smoothed", "plain"),
        "setting": word_tables.SETTING,
    },
    needs=["table labels query"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=lambda values: 0.55 < max(values["posterior"]) < 0.97,
    results="posterior class",
    minutes=8,
)
