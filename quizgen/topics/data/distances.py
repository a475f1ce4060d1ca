"""Distances and similarities between two records."""

import quizgen.authoring as q

_PATTERNS = [(1, 1), (1, 0), (0, 1), (0, 0)]


def solve(work: q.Working, a: q.Var, b: q.Var, p: q.Var | None, setting: str) -> None:
    is_binary = {*a.value, *b.value} <= {0, 1}
    gaps = work.show("gaps", "g_i", a - b, brief=True)
    slips = {"signs-kept": abs(q.total(gaps))}
    work.ask("manhattan", "d_1", q.total(abs(gaps)), domain=q.NON_NEGATIVE, mistakes=slips)
    squares = q.total(gaps**2)
    work.ask("euclidean", "d_2", q.sqrt(squares), domain=q.NON_NEGATIVE, mistakes={"no-root": squares})
    signed = {"signs-kept": q.largest(gaps)}
    work.ask("chebyshev", r"d_{\infty}", q.largest(abs(gaps)), domain=q.NON_NEGATIVE, mistakes=signed)
    if p:
        powers = q.total(abs(gaps) ** p)
        roots = {"no-root": powers if p.value != 1 else None, "square-root": q.sqrt(powers) if p.value != 2 else None}
        work.ask("minkowski", "d_p", powers ** (1 / p), domain=q.NON_NEGATIVE, mistakes=roots)
    _ask_cosine(work, a, b, is_binary)
    if is_binary:
        _ask_matching(work, a, b)


def _ask_cosine(work: q.Working, a: q.Var, b: q.Var, is_binary: bool) -> None:
    step = work.show if is_binary else work.ask  # with ones and zeros these are too slight to earn marks
    dot = step("dot", r"a \cdot b", q.total(a * b))
    length_a = step("length_a", r"\|a\|", q.sqrt(q.total(a**2)))
    length_b = step("length_b", r"\|b\|", q.sqrt(q.total(b**2)))
    cosine = dot / (length_a * length_b)
    work.ask("cosine", r"\cos\theta", cosine, mistakes={"one-minus": 1 - cosine})


def _ask_matching(work: q.Working, a: q.Var, b: q.Var) -> None:
    pairs, n = list(zip(a.value, b.value, strict=True)), q.count(a)
    both, only_a, only_b, neither = (
        work.show(f"count_{u}{v}", f"f_{{{u}{v}}}", q.found("", pairs.count((u, v)))) for u, v in _PATTERNS
    )
    smc, jaccard = (both + neither) / n, both / (both + only_a + only_b)
    slips = {"one-minus": 1 - smc, "zeros-ignored": jaccard}
    work.ask("smc", r"\text{SMC}", smc, domain=q.PROBABILITY, mistakes=slips)
    others = {"one-minus": 1 - jaccard, "zeros-counted": smc, "over-all": both / n}
    work.ask("jaccard", "J", jaccard, domain=q.PROBABILITY, mistakes=others)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    if level == "normal" and exam.choice([True, False, False]):
        return {"binary": True, "setting": sheet.choice(["baskets", "symptoms"])}
    power = {"p": exam.choice([3, 4])} if level == "hard" else {}
    return {"binary": False, "setting": sheet.choice(["words", "ratings"]), **power}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    length, most = (10, 1) if fixed["binary"] else {"easy": (3, 6), "normal": (4, 9), "hard": (6, 10)}[level]
    if known := fixed.get("a") or fixed.get("b"):
        a, b = dice.table(0, 1 if set(known) <= {0, 1} else 9, 2, len(known))
        return {"a": a, "b": b, "setting": "none"}
    a, b = dice.table(0, most, 2, length)
    return {"a": a, "b": b} if fixed["binary"] or max(a + b) > 1 else None


def is_telling(values: q.Values) -> bool:
    is_plain = "smc" not in values and min(values["chebyshev"], values["length_a"], values["length_b"]) <= 2
    return bool(0 < values["cosine"] < q.Fraction(96, 100) and values["manhattan"] > 2 and not is_plain)


TOPIC = q.Topic(
    "distances",
    inputs={
        "a": q.Numbers("a_i"),
        "b": q.Numbers("b_i"),
        "p": q.Numbers("p", domain=q.Domain(1, 100)),
        "setting": q.OneOf("none", "words", "ratings", "baskets", "symptoms"),
    },
    needs=["a b"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    results="manhattan euclidean chebyshev minkowski cosine smc jaccard",
    minutes=7,
)
