"""The L1 and L2 norms of a vector."""

import quizgen.authoring as q


def solve(work: q.Working, x: q.Var) -> None:
    work.ask("l1", r"\|x\|_1", q.total(abs(x)), domain=q.NON_NEGATIVE, mistakes=lambda: {"signs-kept": q.total(x)})
    work.ask(
        "l2",
        r"\|x\|_2",
        q.sqrt(q.total(x**2)),
        domain=q.NON_NEGATIVE,
        mistakes=lambda: {"root-forgotten": q.total(x**2), "squares-forgotten": q.sqrt(q.total(abs(x)))},
    )


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    length, size = {"easy": (3, 6), "normal": (4, 9), "hard": (6, 20)}[level]
    return {"x": [dice.integer(1, size) * dice.choice([-1, 1]) for _ in range(length)]}


TOPIC = q.Topic(
    "norms", inputs={"x": q.Numbers("x_i")}, needs=["x"], solve=solve, draw=draw, results="l1 l2", minutes=2
)
