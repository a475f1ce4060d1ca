"""Scaling by a power of ten."""

import quizgen.authoring as q


def _digits(size: q.Number) -> int:
    return next(j for j in range(400) if abs(size) < 10**j)


smallest_exponent = q.function(r"\min\left\{j \ge 0 : \frac{#1}{10^{j}} < 1\right\}", _digits)


def solve(work: q.Working, x: q.Var) -> None:
    size = work.show("size", "M", q.largest(abs(x)))
    j = work.ask(
        "j",
        "j",
        smallest_exponent(size),
        domain=q.Domain(0, 50, whole=True),
        mistakes=lambda: {"one-short": smallest_exponent(size) - 1, "largest-value": smallest_exponent(q.largest(x))},
    )
    work.ask(
        "scaled",
        "x'_i",
        x / 10**j,
        mistakes=lambda: {
            "one-short": x / 10 ** (j - 1),
            "largest-value": x / 10 ** smallest_exponent(q.largest(x)),
            "divided-by-size": x / size,
        },
    )


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    length, j = {"easy": (3, 3), "normal": (4, dice.integer(3, 4)), "hard": (6, dice.integer(4, 5))}[level]

    def with_digits(digits: int) -> int:
        return dice.integer(10 ** (digits - 1) + 1, 10**digits - 1)

    # The extreme is negative and two digits longer than the largest value, so each mistake shows.
    others = [-with_digits(dice.integer(j - 2, j)) for _ in range(length // 2)]
    others += [with_digits(j - 2) for _ in range(length - 1 - len(others))]
    return {"x": dice.shuffled([-with_digits(j), *others])}


TOPIC = q.Topic("decimal-scaling", inputs={"x": q.Numbers("x_i")}, needs=["x"], solve=solve, draw=draw, minutes=2)
