"""The L1 and L2 norms of a vector."""

from quizgen.authoring import NON_NEGATIVE, Dice, Given, Level, Numbers, Topic, Var, Working, sqrt, total


def solve(work: Working, x: Var) -> None:
    work.ask("l1", r"\|x\|_1", total(abs(x)), domain=NON_NEGATIVE, mistakes=lambda: {"signs-kept": total(x)})
    work.ask(
        "l2",
        r"\|x\|_2",
        sqrt(total(x**2)),
        domain=NON_NEGATIVE,
        mistakes=lambda: {"root-forgotten": total(x**2), "squares-forgotten": sqrt(total(abs(x)))},
    )


def draw(dice: Dice, level: Level, fixed: Given) -> Given:
    length, size = {"easy": (3, 6), "normal": (4, 9), "hard": (6, 20)}[level]
    return {"x": [dice.integer(1, size) * dice.choice([-1, 1]) for _ in range(length)]}


TOPIC = Topic("norms", inputs={"x": Numbers("x_i")}, needs=["x"], solve=solve, draw=draw, minutes=2)
