"""Principal component analysis, from points or from their covariance matrix."""

from math import isqrt

import quizgen.authoring as q

_UNIT_VECTOR = r"\left[v_k / \|v_k\|\right]_j"


def solve(work: q.Working, X: q.Var | None, cov: q.Var, k: int, divisor: str, setting: str) -> None:
    if X:
        centred, cov = _ask_covariance(work, X, divisor)
    rows, columns = cov.shape
    if rows != columns or k > rows:
        raise q.UnsolvableError("eigenvalues" if rows != columns else "k", most=rows)
    spectrum = q.eigenvalues(cov, r"\operatorname{eig}(C)_k")
    variances = q.found("", lambda: sorted(cov.array.diagonal(), reverse=True), "k")
    slips = {"diagonal": variances, "ascending": q.pick(spectrum, "k", range(rows)[::-1])}
    values = work.ask("eigenvalues", r"\lambda_k", spectrum, domain=q.NON_NEGATIVE, mistakes=slips)
    if work.pin("is_indefinite", lambda: min(values.value) < 0):
        raise q.UnsolvableError("indefinite")
    work.ask("explained", "r_k", values / q.total(values, "k"), domain=q.PROBABILITY)
    order = sorted(range(rows), key=values.value.__getitem__, reverse=True)
    kept, smallest = (q.eigenvectors(cov, q.pick(values, "k", at[:k]), _UNIT_VECTOR) for at in (order, order[::-1]))
    components = work.ask(
        "components", "u_{kj}", kept, kind=q.AsDirection(), mistakes={"smallest": smallest if k < rows else None}
    )
    if X:
        raw = q.total(X * components, "j")
        work.ask("scores", "z_{ik}", q.total(centred * components, "j"), brief=True, mistakes={"not-centred": raw})


def _ask_covariance(work: q.Working, X: q.Var, divisor: str) -> tuple[q.Var, q.Var]:
    n = q.count(X)
    chosen, other = (n, n - 1) if divisor == "n" else (n - 1, n)
    mean = work.ask("mean", r"\bar{x}_j", q.mean(X), mistakes=lambda: {"sum-not-divided": q.total(X)})
    centred = work.show("centred", "d_{ij}", X - mean, brief=True)
    scatter, raw = (q.total(each * q.renamed(each, "j", "l")) for each in (centred, X))
    slips = {"other-divisor": scatter / other, "not-centred": raw / chosen, "no-divisor": scatter}
    return centred, work.ask("cov", "C_{jl}", scatter / chosen, mistakes=slips)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"divisor": exam.choice(["n", "n-1"]), "setting": sheet.choice(["none", "marks", "leaves"])}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    k = {"k": 2 if level == "hard" else 1}
    if level == "easy":
        # Along (a, b) and across it, with eigenvalues that differ by a multiple of a² + b².
        (a, b), low, gap = dice.choice([(1, 1), (1, 2), (2, 1), (1, 3), (3, 1)]), dice.integer(1, 6), dice.integer(1, 3)
        across = dice.choice([1, -1]) * gap * a * b
        return {"cov": [[low + gap * a * a, across], [across, low + gap * b * b]], "setting": "none", **k}
    count, reach = (5, 3) if level == "normal" else (6, 5)
    x, y = ([*start, -sum(start)] for start in dice.table(-reach, reach, 2, count - 1))
    sxx, sxy, syy = (sum(a * b for a, b in zip(u, v, strict=True)) for u, v in ((x, x), (x, y), (y, y)))
    discriminant = (sxx - syy) ** 2 + 4 * sxy**2
    if not sxy or max(map(abs, x + y)) > reach + 1 or (level == "normal" and isqrt(discriminant) ** 2 != discriminant):
        return None
    left, bottom = dice.integers(reach + 2, reach + 6, 2)
    return {"X": [[left + a, bottom + b] for a, b in zip(x, y, strict=True)], **k}


def is_telling(values: q.Values) -> bool:
    points = values.get("X", [])
    return len(set(map(tuple, points))) == len(points) and bool(0.6 < float(values["explained"][0]) < 0.97)


def plots(values: q.Values) -> list[q.Plot]:
    if "X" not in values or len(values["mean"]) != 2:
        return []
    (x, y), (u, v) = (map(float, pair) for pair in (values["mean"], values["components"][0]))
    feet = [(x + float(row[0]) * u, y + float(row[0]) * v) for row in values["scores"]]
    drops = [q.Line(ends, dashed=True) for ends in zip(values["X"], feet, strict=True)][:50]
    dots = q.grouped_dots(values["X"], [0] * len(feet))
    return [q.Plot("axis", "x_1", "x_2", [q.Line([min(feet), max(feet)]), *drops, *dots], same_scale=True)]


TOPIC = q.Topic(
    "pca",
    inputs={
        "X": q.Numbers("x_{ij}"),
        "cov": q.Numbers("C_{jl}"),
        "k": q.Whole(1, 20, default=1),
        "divisor": q.OneOf("n", "n-1"),
        "setting": q.OneOf("none", "marks", "leaves"),
    },
    needs=["X", "cov"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="eigenvalues components scores",
    minutes=14,
)
