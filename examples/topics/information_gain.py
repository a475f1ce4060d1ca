"""The information gain of one split in a decision tree."""

from quizgen.authoring import (
    COUNT,
    NON_NEGATIVE,
    Dice,
    Expr,
    Given,
    Level,
    Numbers,
    Topic,
    Values,
    Var,
    Working,
    function,
    ln,
    log,
    mean,
    total,
)

# A function of our own, so that 0 log 0 can be 0.
p_log_p = function(r"#1 \log_{2}\left(#1\right)", lambda p: p * log(p, 2) if p else 0)


def entropy(shares: Expr) -> Expr:
    return -total(p_log_p(shares), "k")


def solve(work: Working, counts: Var) -> None:
    """``counts`` has a row for each branch (i) and a column for each class (k)."""
    sizes = work.show("sizes", "m_i", total(counts, "k"))
    n = work.show("n", "n", total(sizes))
    overall = work.show("overall", "p_k", total(counts) / n)
    before = work.ask(
        "entropy",
        "H",
        entropy(overall),
        domain=NON_NEGATIVE,
        mistakes=lambda: {"natural-log": entropy(overall) * ln(2)},
    )
    shares = work.show("shares", "q_{ik}", counts / sizes, brief=True)
    branches = work.ask("branches", "H_i", entropy(shares), domain=NON_NEGATIVE)
    after = work.ask(
        "remainder",
        "R",
        total(sizes * branches) / n,
        domain=NON_NEGATIVE,
        mistakes=lambda: {"unweighted": mean(branches)},
    )
    work.ask("gain", "G", before - after, mistakes=lambda: {"reversed": after - before})


def draw(dice: Dice, level: Level, fixed: Given) -> Given:
    branches, classes, most = {"easy": (2, 2, 5), "normal": (3, 2, 6), "hard": (3, 3, 9)}[level]
    return {"counts": dice.table(0, most, branches, classes)}


def is_telling(values: Values) -> bool:
    """A split that settles everything leaves nothing to weight."""
    return bool(values["remainder"] > 0)


TOPIC = Topic(
    "information-gain",
    inputs={"counts": Numbers("c_{ik}", domain=COUNT)},
    needs=["counts"],
    solve=solve,
    draw=draw,
    is_telling=is_telling,
    minutes=8,
)
