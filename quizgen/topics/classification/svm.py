"""The hard-margin support vector machine, with a linear or polynomial kernel."""

from functools import cache
from itertools import product

import quizgen.authoring as q
from quizgen.maths.hard_margin import MOST_TIED, NoMarginError, multipliers_for, widest_margin
from quizgen.topics.classification import measurements
from quizgen.topics.sizes import size_of

_MOST_ROWS = {"linear": 200, "poly": 20}
_MOST_WRITTEN = 4  # support vectors
_GRID = list(product(range(1, 9), repeat=2))


def solve(
    work: q.Working, X: q.Var, y: q.Var, kernel: str, degree: int, coef: q.Var, query: q.Var | None, **story: object
) -> None:
    n, is_linear = X.size("i"), kernel == "linear"
    if n > _MOST_ROWS[kernel]:
        raise q.UnsolvableError("rows", most=_MOST_ROWS[kernel])

    def K(z: q.Expr) -> q.Expr:
        return q.total(X * z, "j") if is_linear else (q.total(X * z, "j") + coef) ** degree

    true_row = work.pin("gram", lambda: cache(lambda row: K(q.pick(X, "i", row)).value))
    try:
        key = work.pin("margin", lambda: widest_margin(true_row, y.value))
    except NoMarginError as error:
        raise q.UnsolvableError(error.cause, most=MOST_TIED) from None
    if not is_linear:
        slip = {"coef-dropped": q.total(X * q.renamed(X, "i", "l"), "j") ** degree} if coef.value else {}
        gram = work.ask("gram", "K_{il}", K(q.renamed(X, "i", "l")), brief=True, mistakes=slip)
    support = q.found(r"\{i : y_i f(x_i) = 1\}", frozenset(row + 1 for row in key.support))
    chosen = work.ask("support", "S", support, kind=q.AsSet(range(1, n + 1))).value
    work.note("support")
    rows = sorted(row - 1 for row in chosen) or key.support
    gram_row = true_row if is_linear else gram.value.__getitem__
    is_key = rows == key.support and (is_linear or "gram" not in work.carried)
    multipliers = q.found("", lambda: key.alpha if is_key else multipliers_for(gram_row, y.value, rows), "i")
    from_w = _multipliers_from(q.Var("w_j", work.carried["w"]), multipliers, X, y) if "w" in work.carried else []
    ties, ahead = [key.sparse_alpha] * is_key, ["w"] * is_linear
    alpha = work.ask(
        "alpha", r"\alpha_i", multipliers, domain=q.NON_NEGATIVE, ties=ties.copy, also=from_w, reads_ahead=ahead
    )
    equations = [[y.value[at] * gram_row(row)[at] for at in rows] for row in rows if len(rows) <= _MOST_WRITTEN]
    work.note("equations", rows=rows, equations=equations, is_unique=key.alpha == key.sparse_alpha)

    def over_support(terms: q.Expr) -> q.Expr:
        return q.total(q.pick(terms, "i", [row for row in range(n) if row in rows or alpha.value[row]]))

    if is_linear:
        normal = over_support(alpha * y * X)
        unscaled = q.found("", lambda: q.in_whole_numbers(normal.value), "j")
        slips = {"y-left-out": over_support(alpha * X), "not-scaled": unscaled}
        w = work.ask("w", "w_j", normal, mistakes=slips)
        sums = [q.total(w * q.Var("x^{(s)}_j", q.pick(X, "i", row)), "j") for row in rows]
    else:
        sums = [over_support(alpha * y * q.Var("K^{(s)}_i", q.pick(gram, "l", row))) for row in rows]
    first, *others = (q.Var("y^{(s)}", q.pick(y, "i", row)) - each for row, each in zip(rows, sums, strict=True))
    b = work.ask("b", "b", first, also=others[:_MOST_WRITTEN], mistakes={"sign": -first})
    work.note("bias", row=rows[0] + 1)
    by_alpha = 2 / q.sqrt(over_support(alpha))
    width = 2 / q.sqrt(q.total(w**2, "j")) if is_linear else by_alpha
    work.ask("margin", r"\gamma", width, domain=q.NON_NEGATIVE, also=[by_alpha], mistakes={"half": width / 2})
    if query:
        reach = q.total(w * query, "j") if is_linear else over_support(alpha * y * K(query))
        score = work.ask("score", "f(q)", reach + b, mistakes={"b-left-out": reach})
        measurements.ask_sign(work, "class", r"\hat{y}", score)


def _multipliers_from(w: q.Expr, right: q.Expr, X: q.Var, y: q.Var) -> list[q.Expr]:
    """For a student who finds w first: by the sum of α being ‖w‖², or by one coordinate of w = Σ α y x."""
    by_length = right * q.total(w**2, "j") / q.total(right)
    try:
        normal = q.total(right * y * X).value
    except q.UndefinedError:
        return []
    scales = [q.Fraction(1) * own / true for own, true in zip(w.value, normal, strict=True) if true]
    # Where w is in turn what such an α leads to, w earns the follow-through, and both cannot.
    leads_back = len(set(scales)) == 1 and all(true or not own for own, true in zip(w.value, normal, strict=True))
    return [by_length, *(right * scale for scale in scales if not leads_back)]


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    kernel = exam.choice(["linear", "poly"]) if level == "hard" else "linear"
    has_three = level == "hard" or (level == "normal" and exam.choice([True, False]))
    return {"kernel": kernel, "has_three": has_three, "setting": sheet.choice(measurements.SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    usual = 4 if fixed["kernel"] == "poly" else {"easy": 4, "normal": 6, "hard": 7}[level]
    rows, columns = size_of(fixed, usual, 0)
    sign, is_own = dice.choice([1, -1]), bool(columns) or "y" in fixed or fixed.get("degree") == 1
    if is_own:
        data = measurements.draw_separable(dice, fixed, rows, columns or 2, 4)
        return data | {"query": dice.integers(0, 5, columns or 2), "setting": "none"}
    if fixed["kernel"] == "poly":
        new, *x = dice.sample(range(-3, 4), 5)
        y = [sign if min(x) < value < max(x) else -sign for value in x]
        return {"X": [[value] for value in x], "y": y, "query": [new], "setting": "none"}
    if not (sides := _two_sides(dice, rows, fixed["has_three"])):
        return None
    X = dice.shuffled([*sides[0], *sides[1]])
    y, query = [sign if p in sides[0] else -sign for p in X], dice.choice([p for p in _GRID if p not in X])
    return {"X": list(map(list, X)), "y": y, "query": list(query)} | measurements.setting_of(dice, fixed, 2)


def _two_sides(dice: q.Dice, rows: int, has_three: bool) -> list[list[tuple[int, ...]]]:
    """One support vector faces either another or the gap between two, and the other rows lie outside the margin."""
    a, b = dice.choice([(1, 1), (1, -1), (1, 2), (2, -1), (3, 1), (1, -3)])
    (u, v), (right, up), step = dice.integers(2, 7, 2), dice.integers(-3, 3, 2), dice.integer(1, 3)
    near = [(u, v), (u - step * b, v + step * a)] if has_three else [(u, v)]
    far = (u + right, v + up) if has_three else (u + step * a, v + step * b)
    low, high = a * u + b * v, a * far[0] + b * far[1]
    if high - low < 3 or (has_three and not 0 < a * up - b * right < step * (a * a + b * b)):
        return []
    below = [p for p in _GRID if low - 5 <= a * p[0] + b * p[1] < low]
    above = [p for p in _GRID if high < a * p[0] + b * p[1] <= high + 5]
    if not {*near, far} <= set(_GRID) or min(len(below), len(above)) < rows:
        return []
    return [[*near, *dice.sample(below, rows // 2 - len(near))], [far, *dice.sample(above, (rows - 1) // 2)]]


def is_telling(values: q.Values) -> bool:
    """In two features, or x and x², more than three support vectors leave the multipliers a choice."""
    multipliers = [values["alpha"][row - 1] for row in values["support"]]
    return bool(values["score"]) and all(multipliers) and len(multipliers) <= 3


def plots(values: q.Values) -> list[q.Plot]:
    if "w" not in values or len(values["w"]) != 2:
        return []
    X, w, b = values["X"], values["w"], values["b"]
    lines = [line for side in (-1, 0, 1) for line in measurements.line_across(X, w, side - b, dashed=bool(side))]
    rings = q.Dots([X[row - 1] for row in sorted(values["support"])], hollow=True)
    to_draw_on = measurements.plane("points", values, [], on_sheet=True)
    return [to_draw_on, measurements.plane("margin", values, [*lines, rings])]


TOPIC = q.Topic(
    "svm",
    inputs={
        **measurements.INPUTS,
        "y": q.Numbers("y_i", domain=q.SIGN),
        "kernel": q.OneOf("linear", "poly"),
        "degree": q.Whole(1, 6, default=2),
        "coef": q.Numbers("c", default=1, domain=q.NON_NEGATIVE),
        "query": q.Numbers("q_j"),
    },
    needs=["X y"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="support w b margin class",
    minutes=12,
)
