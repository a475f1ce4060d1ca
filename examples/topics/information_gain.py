"""The information gain of one split in a decision tree."""

import quizgen.authoring as q

# A function of our own, so that 0 log 0 can be 0.
p_log_p = q.function(r"#1 \log_{2}\left(#1\right)", lambda p: p * q.log(p, 2) if p else 0)


def entropy(shares: q.Expr) -> q.Expr:
    return -q.total(p_log_p(shares), "k")


def solve(work: q.Working, counts: q.Var) -> None:
    """``counts`` has a row for each branch (i) and a column for each class (k)."""
    sizes = work.show("sizes", "m_i", q.total(counts, "k"))
    n = work.show("n", "n", q.total(sizes))
    overall = work.show("overall", "p_k", q.total(counts) / n)
    before = work.ask(
        "entropy",
        "H",
        entropy(overall),
        domain=q.NON_NEGATIVE,
        mistakes=lambda: {"natural-log": entropy(overall) * q.ln(2)},
    )
    shares = work.show("shares", "q_{ik}", counts / sizes, brief=True)
    branches = work.ask("branches", "H_i", entropy(shares), domain=q.NON_NEGATIVE)
    after = work.ask(
        "remainder",
        "R",
        q.total(sizes * branches) / n,
        domain=q.NON_NEGATIVE,
        mistakes=lambda: {"unweighted": q.mean(branches)},
    )
    work.ask("gain", "G", before - after, mistakes=lambda: {"reversed": after - before})


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    branches, classes, most = {"easy": (2, 2, 5), "normal": (3, 2, 6), "hard": (3, 3, 9)}[level]
    return {"counts": dice.table(0, most, branches, classes)}


def is_telling(values: q.Values) -> bool:
    """A split that settles everything leaves nothing to weight."""
    return bool(values["remainder"] > 0)


TOPIC = q.Topic(
    "information-gain",
    inputs={"counts": q.Numbers("c_{ik}", domain=q.COUNT)},
    needs=["counts"],
    solve=solve,
    draw=draw,
    is_telling=is_telling,
    minutes=8,
)
