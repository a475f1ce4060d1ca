"""The lasso: by soft thresholding where the features are orthogonal, and otherwise on its active set."""

from fractions import Fraction
from itertools import combinations

import quizgen.authoring as q
from quizgen.topics.regression.active_set import interchangeable, lasso_weights
from quizgen.topics.regression.fitting import MOST_ROWS_SEARCHED, SXX, SXY, draw_residuals, draw_whole_mean, gram


def _shrunk(value: q.Number, by: q.Number) -> q.Number:
    return value - by if value > by else value + by if value < -by else 0


soft = q.function(r"\operatorname{soft}\left(#1, #2\right)", _shrunk)


def solve(work: q.Working, X: q.Var, y: q.Var, lambda_: q.Var, intercept: str) -> None:
    is_free = intercept == "free"
    x_mean, y_mean = q.mean(X), q.mean(y)
    if is_free:
        x_mean, y_mean = work.show("x_mean", r"\bar{x}_j", x_mean), work.show("y_mean", r"\bar{y}", y_mean)
    centred, raw = (X - x_mean, y - y_mean), (X, y)
    (features, target), (other_features, other_target) = (centred, raw) if is_free else (raw, centred)
    rival = "not-centred" if is_free else "centred"
    other_sxx, other_sxy = q.total(other_features**2), q.total(other_features * other_target)
    products = gram(features)
    if is_orthogonal := work.pin("is_orthogonal", lambda: _is_diagonal(products.value)):
        sxx = work.ask("sxx", f"{SXX}_j", q.total(features**2), domain=q.NON_NEGATIVE, mistakes={rival: other_sxx})
    else:
        products = work.show("products", "S_{jk}", products, brief=True)
    sxy = work.ask("sxy", f"{SXY}_j", q.total(features * target), mistakes={rival: other_sxy})
    t = work.show("threshold", "t", lambda_ / 2)
    w = _by_threshold(work, sxx, sxy, t) if is_orthogonal else _on_active_set(work, products, sxy, t)
    b = None
    if is_free:
        explained = q.total(w * x_mean, "j")
        b = work.ask("b", "b", y_mean - explained, mistakes={"sign": y_mean + explained if any(w.entries) else None})
    else:
        work.report("b", q.Var("b", 0))
    work.note("model", w=w, b=b)


def _is_diagonal(S: list[list[q.Number]]) -> bool:
    return all(S[j][j] for j in range(len(S))) and not any(S[j][k] for j, k in combinations(range(len(S)), 2))


def _by_threshold(work: q.Working, sxx: q.Var, sxy: q.Var, t: q.Var) -> q.Var:
    sizes = [abs(entry) for entry in sxy.value]
    slips = {
        "no-penalty": sxy / sxx,
        "ridge": sxy / (sxx + 2 * t),
        # Each of these is a mistake only on one side of the threshold.
        "threshold-lambda": soft(sxy, 2 * t) / sxx if max(sizes) > t.value else None,
        "past-zero": (sxy - q.sign(sxy) * t) / sxx if any(0 < size < t.value for size in sizes) else None,
    }
    w = work.ask("w", "w_j", soft(sxy, t) / sxx, mistakes=slips)
    work.note("orthogonal")
    return w


def _on_active_set(work: q.Working, S: q.Expr, sxy: q.Var, t: q.Var) -> q.Var:
    best = lasso_weights(S.value, sxy.value, t.value)
    if columns := interchangeable(S.value, sxy.value, t.value, best):
        raise q.UnsolvableError("not_unique", columns=[j + 1 for j in columns])
    active = [j for j, weight in enumerate(best) if weight]
    signs = q.Var("s_j", q.sign(q.Var("w_j", best)))
    work.note("active", active=[j + 1 for j in active], signs=["+" if best[j] > 0 else "-" for j in active])
    entries: list[q.Expr | int] = [0] * len(best)
    if active:
        right = work.show("shrunk", "u_j", q.pick(sxy - t * signs, "j", active))
        system = q.solution(q.pick(q.pick(S, "j", active), "k", active), right, r"\left[S_A^{-1} u\right]_j")
        solved = work.show("active_weights", "v_j", system)
        for at, j in enumerate(active):
            entries[j] = q.pick(solved, "j", at)
    slips = {
        "threshold-lambda": q.found("", lambda: lasso_weights(S.value, sxy.value, 2 * t.value), "j"),
        "no-penalty": q.solution(S, sxy, ""),
        "one-at-a-time": soft(sxy, t) / q.Var("S_j", S.array.diagonal()),
    }
    w = work.ask("w", "w_j", q.stack("j", entries, r"\left|s_j\right| v_j" if active else "0"), mistakes=slips)
    work.show("slopes", "g_j", sxy - q.total(S * q.renamed(w, "j", "k"), "k"), brief=True)
    work.note("optimal", t=t, active=[j + 1 for j in active], inactive=[j + 1 for j in range(len(best)) if not best[j]])
    return w


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"intercept": exam.choice(["free", "free", "none"]), "is_dropped": exam.integer(1, 4) == 1}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    rows, features = {"easy": (4, 1), "normal": (5, 2), "hard": (6, 3)}[level]
    rows, is_free = len(fixed.get("X") or fixed.get("y") or range(rows)), fixed["intercept"] == "free"
    X = fixed.get("X") or _draw_orthogonal(dice, rows, min(features, rows - 1), is_free)
    if not X:
        return None
    y = fixed.get("y") or draw_whole_mean(dice, dice.integers(0, 14 if level == "hard" else 8, rows))
    if fixed.keys() & {"X", "y", "lambda"}:
        return {"X": X, "y": y, "lambda": 2 * dice.integer(1, 10)}
    columns = [[a - is_free * sum(column) // rows for a in column] for column in zip(*X, strict=True)]
    sums = [(sum(a * c for a, c in zip(column, y, strict=True)), sum(a * a for a in column)) for column in columns]
    sizes = sorted(abs(sxy) for sxy, _ in sums)
    # Some weights reach 0 and some do not; a lone weight may do either.
    low, high = (sizes[0], sizes[-1]) if features > 1 else (sizes[0], 11) if fixed["is_dropped"] else (0, sizes[0])
    neat = [t for t in range(low + 1, min(high, 16)) if all(20 * max(abs(sxy) - t, 0) % sxx == 0 for sxy, sxx in sums)]
    return {"X": X, "y": y, "lambda": 2 * dice.choice(neat)} if neat else None


def _draw_orthogonal(dice: q.Dice, rows: int, features: int, is_free: bool) -> list[list[int]] | None:
    if not features:
        return dice.table(1, 3, 1, 1)
    X: list[list[int]] = [[] for _ in range(min(rows, MOST_ROWS_SEARCHED))]
    for _ in range(features):
        if not (column := draw_residuals(dice, X)):
            return None
        X = [[*row, a] for row, a in zip(X, column, strict=True)]
    X += [[0] * features] * (rows - len(X))
    # Without centring, the columns stay orthogonal only if at most one of them is shifted.
    shifts = dice.integers(1, 3, features) if is_free else dice.shuffled([1] + [0] * (features - 1))
    return [[a + shift for a, shift in zip(row, shifts, strict=True)] for row in dice.shuffled(X)]


def is_telling(values: q.Values) -> bool:
    weights, sums = values["w"], values["sxy"]
    # No whole sum but 0 is below a threshold of 1, so such a small λ is let off dropping a feature.
    is_mixed = len(weights) == 1 or (any(weights) and (not all(weights) or values["threshold"] <= 1))
    return is_mixed and all(abs(sxy) not in (0, values["threshold"]) for sxy in sums)


def plots(values: q.Values) -> list[q.Plot]:
    t, inputs = values["threshold"], values["sxy"]
    if is_general := "slopes" in values:
        inputs = [g + values["products"][j][j] * values["w"][j] for j, g in enumerate(values["slopes"])]
    reach = Fraction(5, 4) * max(t, *map(abs, inputs)) or 1
    curve = q.Line([(z, _shrunk(z, t)) for z in (-reach, -t, t, reach)])
    labels = [str(j + 1) for j in range(len(inputs))] if len(inputs) > 1 else []
    layers: list[q.Line | q.Dots] = [q.Line([(-reach, -reach), (reach, reach)], dashed=True), curve]
    layers.append(q.Dots([(z, _shrunk(z, t)) for z in inputs], labels=labels))
    return [q.Plot("threshold", "z", r"\operatorname{soft}(z, t)", layers, {"is_general": is_general}, beside="w")]


TOPIC = q.Topic(
    "lasso",
    inputs={
        "X": q.Numbers("x_{ij}"),
        "y": q.Numbers("y_i"),
        "lambda": q.Numbers(r"\lambda", domain=q.NON_NEGATIVE),
        "intercept": q.OneOf("free", "none"),
    },
    needs=["X y lambda"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="w b",
    minutes=10,
)
