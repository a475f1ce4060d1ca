"""k nearest neighbours: the class of a new point, or the leave-one-out error."""

import numpy as np

import quizgen.authoring as q
from quizgen.maths import nearest
from quizgen.topics.classification import measurements, word_tables
from quizgen.topics.sizes import size_of

_MOST_LEFT_OUT = 200  # rows
_LARGEST_SHOWN = 10


def solve(work: q.Working, X: q.Var, labels: q.Var, k: int, query: q.Var | None, metric: str, **story: object) -> None:
    classes, n = word_tables.classes_of(labels), X.size("i")
    y = [classes.index(label) + 1 for label in labels.value]
    if k > n - (not query):
        raise q.UnsolvableError("k", most=n - (not query))
    gaps = X - (query or q.renamed(X, "i", "l"))
    chosen, other = q.total(gaps**2, "j"), q.total(abs(gaps), "j")
    if metric == "manhattan":
        chosen, other = other, chosen
    if not query:
        _leave_one_out(work, chosen, other, y, k, classes)
        return
    slips = {"other-metric": other} | ({"root": q.sqrt(chosen)} if metric == "euclidean" else {})
    d = work.ask("d", "d_i", chosen, domain=q.NON_NEGATIVE, mistakes=slips)
    ranking = q.found("", [row + 1 for row in nearest.in_order(d.value)[:k]], "j")
    kind = q.AsRanking(q.Domain(1, n, whole=True))
    rows = work.ask("neighbors", "N_j", q.tied(ranking, lambda: nearest.other_rankings(d.value, k)), kind=kind).value
    voters = [y[row - 1] for row in rows]
    work.note("voters", rows=[(row, labels.value[row - 1]) for row in rows])

    def tally(ballots: list[int]) -> q.Expr:
        return q.labelled(q.found("", [ballots.count(at + 1) for at in range(len(classes))], "l"), l=classes)

    slips = {"nearest-only": tally(voters[:1])} if k > 1 else {}
    votes = work.ask("votes", "V_l", tally(voters), domain=q.COUNT, mistakes=slips)
    first, *others = nearest.leaders(dict(enumerate(votes.value, start=1)), voters)
    best = q.found(r"\operatorname{argmax}_l V_l", first)
    slip = {"nearest-only": voters[0]} if k > 1 else {}
    work.ask("class", r"\hat{y}", best, kind=q.AsWords(classes), mistakes=slip, ties=lambda: others)


def _leave_one_out(work: q.Working, chosen: q.Expr, other: q.Expr, y: list[int], k: int, classes: list[str]) -> None:
    if len(y) > _MOST_LEFT_OUT:
        raise q.UnsolvableError("rows", most=_MOST_LEFT_OUT)
    chosen, other = work.pin("distances", lambda: (chosen, other))  # so that marking does not work them out again
    if len(y) <= _LARGEST_SHOWN:
        work.show("distances", "d_{il}", chosen, brief=True)
    neighbors = work.pin("neighbors", lambda: nearest.of_each_row(chosen.value, k))

    def slips() -> dict[str, q.Expr]:
        with_own = [[row, *rows[:-1]] for row, rows in enumerate(neighbors)]
        voters = {"own-neighbour": with_own, "other-metric": nearest.of_each_row(other.value, k)}
        return {name: q.found("", nearest.votes(each, y), "i") for name, each in voters.items()}

    votes = q.tied(q.found("", nearest.votes(neighbors, y), "i"), lambda: nearest.other_winners(chosen.value, y, k))
    predicted = work.ask("predicted", r"\hat{y}_i", votes, kind=q.AsWords(classes), mistakes=slips)
    if k <= _LARGEST_SHOWN:
        work.note("neighbors", rows=[", ".join(str(row + 1) for row in rows) for rows in neighbors])
    wrong = q.counted(r"|\{i : \hat{y}_i \ne y_i\}|", 1 - q.is_equal(predicted, q.Var("y_i", y)))
    error = wrong / q.count(predicted)
    work.ask("error", "E", error, domain=q.PROBABILITY, mistakes={"accuracy": 1 - error})


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    metric = "euclidean" if level == "easy" else exam.choice(["euclidean", "manhattan"])
    leaves_out = level == "hard" and exam.choice([True, False])
    k = exam.choice([1, 3]) if leaves_out else 5 if level == "hard" else 3
    return {"metric": metric, "usual_k": k, "leaves_out": leaves_out, "setting": sheet.choice(measurements.SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    leaves_out = fixed["leaves_out"] and "query" not in fixed
    k: int = fixed.get("k") or fixed["usual_k"]
    rows, columns = (7, 2) if leaves_out else {"easy": (5, 2), "normal": (7, 2), "hard": (9, 3)}[level]
    rows, columns = size_of(fixed, max(rows, k + 2), columns)
    k = fixed.get("k", max(1, min(k, rows - 1)))
    query, *X = (
        [entry + 1 for entry in point] for point in dice.points(rows + 1, 6 if level == "easy" else 8, columns)
    )
    labels = measurements.draw_labels(dice, fixed, rows, columns if columns == 3 else 2)
    if (
        leaves_out
        and not fixed.keys() & {"X", "labels", "k", "names"}
        and not _tells_metrics_apart(X, labels, k, fixed["metric"])
    ):
        return None
    given = {"X": X, "labels": labels, "k": k} | measurements.setting_of(dice, fixed, columns)
    return given if leaves_out else given | {"query": query}


def _tells_metrics_apart(X: list[list[int]], labels: list[str], k: int, metric: str) -> bool:
    """With no tie for last place and at most half the rows wrong. This is rare, so it is checked before solving."""
    gaps = np.array(X)[:, None] - np.array(X)
    squared, absolute = (gaps**2).sum(2), abs(gaps).sum(2)
    tables = (squared, absolute) if metric == "euclidean" else (absolute, squared)
    if any(row[k] == row[k + 1] for row in np.sort(tables[0])):
        return False
    one, other = (nearest.votes(nearest.of_each_row(table.tolist(), k), labels) for table in tables)
    return one != other and 2 * sum(a != b for a, b in zip(one, labels, strict=True)) <= len(X)


def is_telling(values: q.Values) -> bool:
    if "query" not in values:
        return bool(0 < values["error"] <= 0.5)
    closest = sorted(values["d"])[: values["k"] + 1]
    most = max(values["votes"])
    is_contested = values["k"] == 1 or most < values["k"]
    return len(set(closest)) == len(closest) and is_contested and values["votes"].count(most) == 1


def plots(values: q.Values) -> list[q.Plot]:
    if len(values["X"][0]) != 2:
        return []
    spokes = [q.Line([values["query"], values["X"][row - 1]], dashed=True) for row in values.get("neighbors", [])]
    return [measurements.plane("neighbors", values, spokes)]


TOPIC = q.Topic(
    "knn",
    inputs={
        **measurements.INPUTS,
        "labels": q.Words("y_i"),
        "k": q.Whole(1, 99),
        "query": q.Numbers("q_j"),
        "metric": q.OneOf("euclidean", "manhattan"),
    },
    needs=["X labels k"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="neighbors class predicted error",
    minutes=6,
)
