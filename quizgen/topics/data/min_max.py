"""Min-max scaling onto a range."""

import quizgen.authoring as q


def solve(work: q.Working, x: q.Var, low: q.Var, high: q.Var) -> None:
    if low.value >= high.value:
        raise q.UnsolvableError("range")
    least = work.ask("min", r"x_{\text{min}}", q.smallest(x))
    most = work.ask("max", r"x_{\text{max}}", q.largest(x))
    is_unit_range = (low.value, high.value) == (0, 1)

    def onto_range(share: q.Expr) -> q.Expr:
        return share if is_unit_range else low + (high - low) * share

    share = (x - least) / (most - least)
    work.ask(
        "scaled",
        "x'_i",
        onto_range(share),
        mistakes=lambda: {
            "divided-by-max": onto_range((x - least) / most),
            "minimum-not-subtracted": onto_range(x / (most - least)),
            "other-range": 2 * share - 1 if is_unit_range else share,
        },
    )


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"low": exam.choice([0, -1]), "high": 1}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    length, least, spread = {
        "easy": (4, dice.integer(1, 12), dice.choice([4, 5, 8, 10])),
        "normal": (5, dice.integer(-10, 30), dice.choice([8, 10, 16, 20, 25, 40])),
        "hard": (7, dice.integer(-60, 90), dice.integer(30, 150)),
    }[level]
    between = dice.sample(range(least + 1, least + spread), length - 2)
    return {"x": dice.shuffled([least, least + spread, *between])}


TOPIC = q.Topic(
    "min-max",
    inputs={"x": q.Numbers("x_i"), "low": q.Numbers("a", default=0), "high": q.Numbers("b", default=1)},
    needs=["x"],
    solve=solve,
    options=options,
    draw=draw,
    minutes=3,
)
