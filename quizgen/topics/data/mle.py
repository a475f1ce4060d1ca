"""Maximum likelihood estimates for five families, and Bayesian estimates for two of them."""

import quizgen.authoring as q

_FAMILIES = ("bernoulli", "gaussian", "poisson", "exponential", "uniform")
_THETA = r"\hat{\theta}"
_MAP, _POSTERIOR_MEAN = r"\hat{\theta}_{\text{MAP}}", r"E(\theta \mid x)"


def solve(work: q.Working, x: q.Var, family: str, prior: q.Var | None, sigma2: q.Var | None, setting: str) -> None:
    _check(x.value, family, prior, sigma2)
    n = q.count(x)
    work.note("likelihood")
    if family == "uniform":
        slips = {"twice-the-mean": 2 * q.mean(x), "range": q.largest(x) - q.smallest(x)}
        top = work.ask("theta", _THETA, q.largest(x), domain=q.NON_NEGATIVE, mistakes=slips)
        work.show("peak", r"\ell", -(n * q.ln(top)))
        return
    total = work.show("total", "S", q.total(x))
    if family == "bernoulli":
        slips = {"zeros-counted": (n - total) / n, "odds": total / (n - total)}
        theta = work.ask("theta", _THETA, total / n, domain=q.PROBABILITY, mistakes=slips)
        if prior:
            _ask_beta(work, theta, total, n, prior)
    elif family == "poisson":
        slips = {"mean-inverted": n / total, "sum-not-divided": total}
        work.ask("theta", _THETA, total / n, domain=q.NON_NEGATIVE, mistakes=slips)
    elif family == "exponential":
        slips = {"rate-inverted": total / n, "n-lost": 1 / total}
        work.ask("theta", _THETA, n / total, domain=q.NON_NEGATIVE, mistakes=slips)
    else:
        mean = work.ask("mean", r"\hat{\mu}", total / n)
        squares = work.show("squares", "Q", q.total((x - mean) ** 2))
        slips = {"n-1": squares / (n - 1), "sd-for-variance": q.sqrt(squares / n)}
        work.ask("variance", r"\hat{\sigma}^2", squares / n, domain=q.NON_NEGATIVE, mistakes=slips)
        if prior and sigma2:
            _ask_normal(work, mean, n, prior, sigma2)


def _ask_beta(work: q.Working, theta: q.Var, total: q.Var, n: q.Var, prior: q.Var) -> None:
    a, b = map(q.Var, "ab", prior.value)
    work.note("beta", a=a.value + total.value, b=b.value + n.value - total.value)
    # Someone who miscounted the ones carries the same count on.
    modes, means = (
        [(ones + a - 1) / (n + a + b - 2) for ones in (total, n * theta)],
        [(ones + a) / (n + a + b) for ones in (total, n * theta)],
    )
    work.ask("map", _MAP, modes[0], domain=q.PROBABILITY, also=modes[1:], mistakes={"mean-for-mode": means[0]})
    slips = {"mode-for-mean": modes[0]}
    work.ask("posterior_mean", _POSTERIOR_MEAN, means[0], domain=q.PROBABILITY, also=means[1:], mistakes=slips)


def _ask_normal(work: q.Working, mean: q.Var, n: q.Var, prior: q.Var, sigma2: q.Var) -> None:
    m, v = map(q.Var, "mv", prior.value)
    work.note("normal")
    mode = (n * v * mean + sigma2 * m) / (n * v + sigma2)
    slips = {"prior-ignored": mean, "one-observation": (v * mean + sigma2 * m) / (v + sigma2)}
    peak = work.ask("map", r"\hat{\mu}_{\text{MAP}}", mode, mistakes=slips)
    work.ask("posterior_mean", r"E(\mu \mid x)", peak)


def _check(x: list[q.Number], family: str, prior: q.Var | None, sigma2: q.Var | None) -> None:
    domains = {"bernoulli": q.Domain(0, 1, whole=True), "gaussian": q.Domain(), "poisson": q.Domain(0, whole=True)}
    if not domains.get(family, q.NON_NEGATIVE).holds(x):
        raise q.UnsolvableError("x")
    if family in ("exponential", "uniform") and not any(x):
        raise q.UnsolvableError("zeros")
    if sigma2 and family != "gaussian":
        raise q.UnsolvableError("sigma2")
    if prior:
        is_beta = family == "bernoulli" and min(prior.value) >= 1
        is_normal = family == "gaussian" and prior.value[-1] > 0 and sigma2 is not None and sigma2.value > 0
        if len(prior.value) != 2 or not (is_beta or is_normal):
            raise q.UnsolvableError("prior")


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    families = {"easy": ["bernoulli", "poisson", "uniform"], "normal": _FAMILIES, "hard": ["gaussian"]}
    return {"any_family": exam.choice(families[level]), "setting": "everyday"}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    implied = "gaussian" if "sigma2" in fixed else "bernoulli" if "prior" in fixed else None
    family = fixed.get("family") or implied or fixed["any_family"]
    count = dice.choice({"easy": [5, 6, 8], "normal": [5, 6, 8, 10], "hard": [7, 9, 11]}[level])
    given: q.Given = {"family": family}
    if family == "bernoulli":
        if level == "easy" or "prior" in fixed:
            return given | {"x": dice.integers(0, 1, count + 4)}
        # Few and lopsided, or the posterior's mode could not be told from its mean.
        usual, few, prior = dice.integer(0, 1), dice.integer(1, 2), [dice.integer(2, 5), dice.integer(1, 2)]
        x = dice.shuffled([usual] * count + [1 - usual] * few)
        return given | {"x": x, "prior": prior if usual else prior[::-1]}
    if family != "gaussian":
        low, high = {"poisson": (0, 7), "exponential": (1, 9), "uniform": (1, 25)}[family]
        return given | {"x": dice.integers(low, high, count)}
    mean, deviations = dice.integer(20, 60), dice.integers(-4, 4, count - 1)
    given["x"] = [mean + deviation for deviation in dice.shuffled([*deviations, -sum(deviations)])]
    if level == "hard" or implied:
        given |= {"prior": [mean + dice.nonzero(6), dice.integer(1, 4)], "sigma2": dice.choice([4, 6, 8, 9])}
    return given if abs(sum(deviations)) <= 5 else None


TOPIC = q.Topic(
    "mle",
    inputs={
        "x": q.Numbers("x_i"),
        "family": q.OneOf(*_FAMILIES),
        "prior": q.Numbers("h_j"),
        "sigma2": q.Numbers(r"\sigma^2", domain=q.NON_NEGATIVE),
        "setting": q.OneOf("none", "everyday"),
    },
    needs=["x"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=lambda values: values.get("theta", values.get("variance")) not in (0, 1, 2),
    results="theta mean variance map posterior_mean",
    minutes=5,
)
