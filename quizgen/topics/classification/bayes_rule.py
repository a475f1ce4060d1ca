"""Bayes' rule, and the decision with the least expected loss."""

import quizgen.authoring as q
from quizgen.topics.classification.priors import check_prior, labelled_by, one_of

_SETTINGS = {2: ("cell", "mail", "payment"), 3: ("fruit", "engine")}  # by the number of classes


def solve(
    work: q.Working,
    prior: q.Var,
    likelihood: q.Var,
    loss: q.Var | None,
    classes: q.Var | None,
    actions: q.Var | None,
    setting: str,
) -> None:
    check_prior(prior)
    joint = work.ask("joint", "J_k", labelled_by(prior * likelihood, "k", classes), domain=q.NON_NEGATIVE)
    plain_sum = q.total(likelihood, "k")
    evidence = work.ask(
        "evidence", "p(x)", q.total(joint, "k"), domain=q.NON_NEGATIVE, mistakes={"prior-ignored": plain_sum}
    )
    slips = {"prior-ignored": likelihood / plain_sum, "not-normalised": joint}
    posterior = work.ask("posterior", "p_k", joint / evidence, domain=q.PROBABILITY, mistakes=slips)
    best, by_joint = (q.place_of_largest(each, "k") for each in (posterior, joint))
    work.ask("class", r"\hat{y}", best, kind=one_of(classes, prior.size("k")), also=[by_joint])
    if loss:
        _ask_action(work, loss, posterior, actions)


def _ask_action(work: q.Working, loss: q.Var, posterior: q.Var, actions: q.Var | None) -> None:
    rows, columns = loss.shape
    transposed = q.total(q.Var("v_{kl}", loss.value) * posterior, "k") if rows == columns else None
    slips = {"transposed": transposed, "not-weighted": q.total(loss, "k")}
    risk = work.ask("risk", "R_l", labelled_by(q.total(loss * posterior, "k"), "l", actions), mistakes=slips)
    least, most = q.place_of_smallest(risk, "l"), q.place_of_largest(risk, "l")
    work.ask("action", "a", least, kind=one_of(actions, rows), mistakes={"largest-risk": most})


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    lists = [fixed[name] for name in ("prior", "likelihood", "classes") if name in fixed] + fixed.get("loss", [])
    named = [count for count, settings in _SETTINGS.items() if fixed.get("setting") in settings]
    count = [*map(len, lists), *named, 3 if level == "hard" else 2][0]
    steps = 20 if count <= 10 else 100
    cuts = sorted(dice.sample(range(1, steps), count - 1))
    shares = sorted((b - a for a, b in zip([0, *cuts], [*cuts, steps], strict=True)), reverse=True)
    # The rarer a class, the more it shows the sign, so that the prior and the evidence pull apart.
    unit = 100 if level == "hard" else dice.choice([20, 50])
    likelihood = [q.Fraction(part, unit) for part in sorted(dice.integers(1, unit - 1, count))]
    given: q.Given = {"prior": [q.Fraction(share, steps) for share in shares], "likelihood": likelihood}
    joint = [a * b for a, b in zip(*given.values(), strict=True)]
    is_awkward = level != "hard" and not q.is_neat(joint[0] / sum(joint))
    if not lists and (is_awkward or joint.index(max(joint)) != fixed["winner"] % count):
        return None
    if level != "easy" or "actions" in fixed:
        rows = len(fixed.get("actions", [])) or count + (level == "hard" and fixed["may_defer"])
        given["loss"] = [_losses(dice, action, count) for action in range(rows)]
    setting = fixed.get("setting", "none" if lists or "actions" in fixed else dice.choice(_SETTINGS[count]))
    if setting == "none":
        return given
    words = dice.vocabulary("decisions")
    given |= {"setting": setting, "classes": words[f"{setting}.classes"]}
    loss = fixed.get("loss", given.get("loss"))
    return given | ({"actions": words[f"{setting}.actions"][: len(loss)]} if loss else {})


def _losses(dice: q.Dice, action: int, count: int) -> list[int]:
    """Missing a rarer class tends to cost more than a false alarm. An extra action costs the same for every class."""
    if action >= count:
        return [dice.integer(1, 4)] * count
    return [0 if true == action else dice.integer(*((2, 9) if true > action else (1, 8))) for true in range(count)]


def is_telling(values: q.Values) -> bool:
    posterior, risk = sorted(values["posterior"], reverse=True), sorted(values.get("risk", []))
    is_close = any(abs(each[0] - each[1]) <= 0.05 for each in (posterior, risk) if each[1:])
    return len(set(values["prior"])) > 1 and posterior[0] < 0.96 and not is_close


TOPIC = q.Topic(
    "bayes-rule",
    inputs={
        "prior": q.Numbers("P_k", domain=q.PROBABILITY),
        "likelihood": q.Numbers("L_k", domain=q.NON_NEGATIVE),
        "loss": q.Numbers(r"\lambda_{lk}"),
        "classes": q.Words("c_k"),
        "actions": q.Words("a_l"),
        "setting": q.OneOf("none", *_SETTINGS[2], *_SETTINGS[3]),
    },
    needs=["prior likelihood"],
    solve=solve,
    options=lambda sheet, exam, level: {"may_defer": exam.choice([True, False]), "winner": sheet.integer(0, 5)},
    draw=draw,
    is_telling=is_telling,
    results="posterior class action",
    minutes=7,
)
