"""The perceptron's updates, one misclassified row at a time."""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import mul
from typing import Any

import quizgen.authoring as q
from quizgen.topics.classification import measurements
from quizgen.topics.sizes import size_of

_MOST_UPDATES = 1000
_MOST_ASKED = 12


def solve(
    work: q.Working,
    X: q.Var,
    y: q.Var,
    alpha: q.Var,
    w: q.Var,
    b: q.Var,
    updates: int | None,
    scan: str,
    **story: object,
) -> None:
    if alpha.value <= 0:
        raise q.UnsolvableError("alpha")
    rows = work.pin("rows", lambda: _signed_rows(X.value, y.value))
    run = _run(X.value, y.value, alpha.value, [*w.value, b.value], scan)
    path = work.pin("path", lambda: list(islice(run, (updates or _MOST_UPDATES) + 1)))
    if len(path) > _MOST_UPDATES and not updates:
        raise q.UnsolvableError("endless", most=_MOST_UPDATES)
    is_finished, path, last = len(path) <= (updates or _MOST_UPDATES), path[:updates], 0
    for t in range(1, min(len(path), _MOST_ASKED) + 1):
        last = _ask_row(work, t, y * (q.total(w * X, "j") + b), rows, [*w.value, b.value], last, scan)
        x, label = q.Var("x_j", q.pick(X, "i", last - 1)), q.Var("y", q.pick(y, "i", last - 1))
        w, b = _ask_update(work, t, w, b, alpha, x, label)
    for t, (row, v) in enumerate(path[_MOST_ASKED:], start=_MOST_ASKED + 1):
        w, b = q.Var("w_j", v[:-1]), q.Var("b", v[-1])
        for name, value in {"row": q.Var("i", row + 1), "w": w, "b": b}.items():
            work.report(f"{name}_{t}", value)
    work.report("w", w)
    work.report("b", b)
    if path:
        work.report("updates", q.Var("T", len(path)))
    else:
        work.ask("updates", "T", 0, domain=q.COUNT)
    work.note("end", w=w, b=b, count=len(path), unwritten=len(path) > _MOST_ASKED, is_finished=is_finished)


def _ask_row(
    work: q.Working, t: int, margins: q.Expr, rows: list[list[int]], v: list[Any], last: int, scan: str
) -> int:
    start, other_start = (last, 0) if scan == "cyclic" else (0, last)
    wrong = next(_wrong_rows(rows, v, start), None)
    visited = [
        (start + step) % len(rows) for step in range(len(rows) if wrong is None else (wrong - start) % len(rows) + 1)
    ]
    work.show(f"margins_{t}", "m_i", q.pick(margins, "i", visited))

    def slips() -> dict[str, int]:
        below = next((row for row in _wrong_rows(rows, v, start) if q.pick(margins, "i", row).value), wrong)
        names = {
            next(_wrong_rows(rows, v, other_start), wrong): "other-scan",
            below: "zero-is-right",
            visited[0]: "right-row",
        }
        return {name: row + 1 for row, name in names.items() if row is not None and row != wrong}

    # From a student's own weights no row may be wrong. Then the key's row is all that there is to go on.
    row = q.found("", (work.pinned["path"][t - 1][0] if wrong is None else wrong) + 1)
    return int(work.ask(f"row_{t}", "i", row, domain=q.Domain(1, len(rows), whole=True), mistakes=slips).value)


def _ask_update(work: q.Working, t: int, w: q.Var, b: q.Var, alpha: q.Var, x: q.Expr, y: q.Expr) -> tuple[q.Var, q.Var]:
    new_w = work.ask(f"w_{t}", f"w^{{({t})}}_j", w + alpha * y * x, mistakes={"y-left-out": w + alpha * x})
    slips = {"y-left-out": b + alpha, "b-not-updated": b}
    return new_w, work.ask(f"b_{t}", f"b^{{({t})}}", b + alpha * y, mistakes=slips)


def _signed_rows(X: list[list[Any]], y: list[int]) -> list[list[int]]:
    """y(x, 1). Only the signs of margins matter, and whole numbers are many times faster than fractions."""
    return [q.in_whole_numbers(label * entry for entry in [*x, 1]) for x, label in zip(X, y, strict=True)]


def _wrong_rows(rows: list[list[int]], v: Sequence[q.Number], start: int) -> Iterator[int]:
    """In the order of one pass from ``start``, where v is (w, b)."""
    whole = q.in_whole_numbers(v)
    return (row for row in [*range(start, len(rows)), *range(start)] if sum(map(mul, rows[row], whole)) <= 0)


def _run(X: list[list[Any]], y: list[int], alpha: Any, v: list[Any], scan: str) -> Iterator[tuple[int, list[Any]]]:
    """Each update's row, and (w, b) after it."""
    rows, start = _signed_rows(X, y), 0
    while (row := next(_wrong_rows(rows, v, start), None)) is not None:
        v = [q.divide(weight + alpha * y[row] * entry, 1) for weight, entry in zip(v, [*X[row], 1], strict=True)]
        start = row + 1 if scan == "cyclic" else 0
        yield row, v


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {
        "updates": {"easy": 2, "normal": 3, "hard": 4}[level],
        "alpha": q.Fraction(1, 2) if level == "hard" else 1,
        "scan": "cyclic" if level == "easy" else exam.choice(["cyclic", "restart"]),
        "from_zero": level == "normal" and exam.integer(1, 3) == 1,  # two updates from 0 always leave b = 0
        "setting": sheet.choice(measurements.SETTINGS),
    }


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    rows, columns = size_of(fixed, 5 if level == "hard" else 4)
    data, alpha, count = measurements.draw_separable(dice, fixed, rows, columns, 5), fixed["alpha"], fixed["updates"]
    v = [0 if fixed["from_zero"] else q.divide(alpha * dice.integer(-3, 3), 1) for _ in range(columns + 1)]
    is_free = 1 < count <= 6 and not fixed.keys() & {"X", "y", "w", "b"}  # to end with the last update asked for
    if is_free and len(list(islice(_run(data["X"], data["y"], alpha, v, fixed["scan"]), count + 1))) != count:
        return None
    return data | {"w": v[:-1], "b": v[-1]} | measurements.setting_of(dice, fixed, columns)


def plots(values: q.Values) -> list[q.Plot]:
    if len(values["w"]) != 2:
        return []
    run = _run(values["X"], values["y"], values["alpha"], [*values["w"], values["b"]], values["scan"])
    *_, (*w, b) = [*values["w"], values["b"]], *(v for _, v in islice(run, values.get("updates")))
    return [measurements.plane("boundary", values, measurements.line_across(values["X"], w, -b))]


TOPIC = q.Topic(
    "perceptron",
    inputs={
        **measurements.INPUTS,
        "y": q.Numbers("y_i", domain=q.SIGN),
        "alpha": q.Numbers(r"\alpha", default=1),
        "w": q.Numbers("w_j", default=0),
        "b": q.Numbers("b", default=0),
        "updates": q.Whole(1, _MOST_UPDATES),
        "scan": q.OneOf("cyclic", "restart"),
    },
    needs=["X y"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=lambda values: f"row_{min(values['updates'], _MOST_ASKED)}" in values,
    plots=plots,
    results="w_n b_n",
    minutes=8,
)
