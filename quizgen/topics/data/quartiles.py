"""The median and quartiles, the fences that mark outliers, and the box plot."""

from math import floor

import quizgen.authoring as q

_is_outside = q.function(r"I(#1 \notin [#2, #3])", lambda value, low, high: int(not low <= value <= high))
_METHODS = ("halves", "linear", "n+1")
_HALVES = r"\left(\frac{m + 1}{2},\; \frac{n + 1}{2},\; n - m + \frac{m + 1}{2}\right)_k"
_REACH = q.Fraction(3, 2)


def solve(work: q.Working, x: q.Var, method: str, setting: str) -> None:
    n = x.size("i")
    if n == 1 and method == "halves":
        raise q.UnsolvableError("one_value")
    ordered = work.show("sorted", "s_i", q.found("", sorted(x.value), "i"))
    positions = work.show("positions", "h_k", _positions(n, method)).value
    # Two methods often agree, and then they are one mistake, or none.
    rivals = {tuple(_positions(n, other).value): other for other in reversed(_METHODS)}

    def ask(name: str, symbol: str, k: int) -> q.Var:
        slips = {
            f"by-{other}": _at(ordered, places[k]) for places, other in rivals.items() if places[k] != positions[k]
        }
        slips["not-sorted"] = _at(x, positions[k])
        return work.ask(name, symbol, _at(ordered, positions[k]), mistakes=slips)

    median, q1, q3 = ask("median", "Q_2", 1), ask("q1", "Q_1", 0), ask("q3", "Q_3", 2)
    iqr = work.ask("iqr", r"\text{IQR}", q3 - q1, mistakes={"range": q.largest(x) - q.smallest(x)})
    slips = {"from-median": _fences(median, median, _REACH * iqr), "factor-lost": _fences(q1, q3, iqr)}
    fences = work.ask("fences", "f_k", _fences(q1, q3, _REACH * iqr), mistakes=slips)
    outside = _is_outside(x, q.pick(fences, "k", 0), q.pick(fences, "k", 1))
    count = q.counted(r"\sum_i I(x_i \notin [f_1, f_2])", outside)
    work.ask("outliers", "N", count, domain=q.Domain(0, n, whole=True))
    work.note("outliers", values=sorted(value for value, out in zip(x.value, outside.value, strict=True) if out))


def _positions(size: int, method: str) -> q.Expr:
    """Of the three quartiles among the sorted values, counted from 1."""
    n, half = q.Var("n", size), q.Var("m", size // 2)
    if method == "halves":
        return q.stack("k", [(half + 1) / 2, (n + 1) / 2, n - half + (half + 1) / 2], _HALVES)
    shares = q.Var("p_k", [q.Fraction(k, 4) for k in (1, 2, 3)])
    return 1 + (n - 1) * shares if method == "linear" else (n + 1) * shares


def _at(values: q.Var, position: q.Fraction) -> q.Expr:
    position = min(max(position, q.Fraction(1)), q.Fraction(values.size("i")))
    whole, rest = floor(position), position % 1
    below = q.pick(values, "i", whole - 1)
    if not rest:
        return below
    above = q.pick(values, "i", whole)
    return (below + above) / 2 if rest == q.Fraction(1, 2) else below + rest * (above - below)


def _fences(low: q.Expr, high: q.Expr, reach: q.Expr) -> q.Expr:
    return q.stack("k", [low - reach, high + reach], r"(Q_1 - 1.5\,\text{IQR},\; Q_3 + 1.5\,\text{IQR})_k")


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {
        "method": exam.choice(_METHODS[: {"easy": 1, "normal": 2, "hard": 3}[level]]),
        "size": exam.choice({"easy": [7], "normal": [9, 10, 11], "hard": [12, 13]}[level]),
        "setting": sheet.choice(["commute", "orders", "ages"]),
    }


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    """A bunch of values, and a few strays above and below it."""
    high, low = dice.choice([(0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (2, 1)][: 4 if level == "easy" else 6])
    start, spread = dice.integer(32, 45), fixed["size"] + 6
    x = dice.sample(range(start, start + spread), fixed["size"] - high - low)
    x += dice.sample(range(start + 2 * spread, start + 2 * spread + 12), high) + dice.sample(range(3, 14), low)
    return {"x": dice.shuffled(x)}


def is_telling(values: q.Values) -> bool:
    return not set(values["fences"]) & set(values["x"])


def plots(values: q.Values) -> list[q.Plot]:
    q1, median, q3, (low, high) = (values[name] for name in ("q1", "median", "q3", "fences"))
    inside = [value for value in values["x"] if low <= value <= high]
    ends = min(*inside, q1), max(*inside, q3)
    layers: list[q.Dots | q.Line] = [q.Line([(fence, 0), (fence, 4)], dashed=True) for fence in (low, high)]
    layers += [q.Line([(ends[0], 2), (q1, 2)]), q.Line([(q3, 2), (ends[1], 2)])]
    layers += [q.Line([(end, 1.6), (end, 2.4)]) for end in ends]
    layers += [q.Line([(q1, 1), (q3, 1), (q3, 3), (q1, 3), (q1, 1)]), q.Line([(median, 1), (median, 3)])]
    layers.append(q.Dots([(value, 2) for value in values["x"] if not low <= value <= high]))
    return [q.Plot("box", "x", "", layers, y_names=[])]


TOPIC = q.Topic(
    "quartiles",
    inputs={
        "x": q.Numbers("x_i"),
        "method": q.OneOf(*_METHODS),
        "setting": q.OneOf("none", "commute", "orders", "ages"),
    },
    needs=["x"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="median q1 q3 outliers",
    minutes=7,
)
