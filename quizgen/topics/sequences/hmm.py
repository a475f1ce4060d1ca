"""The forward algorithm and the Viterbi algorithm for a hidden Markov model."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import quizgen.authoring as q
from quizgen.topics.sequences import trellis
from quizgen.topics.sequences.states import draw_names, names_of, settled
from quizgen.topics.sizes import length_of

_SETTINGS = ("weather", "health", "machine")
_LONGEST, _MOST_TIES = 100, 4096
_LARGEST_SUM = q.Fraction(102, 100)  # of probabilities that were rounded
_BACKTRACK = r"\operatorname{argmax}_k \delta^{(i)}_k\,a_{k,q_{i+1}}"
_SIZES = {"easy": (2, 2, 2), "normal": (2, 3, 3), "hard": (3, 2, 3)}  # states, symbols, observations


def solve(work: q.Working, states: q.Var | None, symbols: q.Var | None, algorithm: str, **model: Any) -> None:
    start, transition, emission, seen = (model[name] for name in ("start", "transition", "emission", "observations"))
    names = names_of(states, "s", start.size("k"))
    if transition.size("j") != len(names):
        raise q.UnsolvableError("square")
    if max(seen.value) > len(names_of(symbols, "v", emission.size("l"))) or seen.size("i") > _LONGEST:
        raise q.UnsolvableError("observations", count=emission.size("l"), most=_LONGEST)
    sums = [sum(row) for row in (start.value, *transition.value, *emission.value)]
    if max(sums) > _LARGEST_SUM:
        raise q.UnsolvableError("sums")
    if min(sums) < 2 - _LARGEST_SUM:
        work.note("short")
    emitted = [q.labelled(q.pick(emission, "l", symbol - 1), k=names) for symbol in seen.value]
    if algorithm != "viterbi":
        last = _ask_columns(work, "forward", start, transition, emitted)[-1]
        work.ask("probability", "P", q.total(q.Var(r"\alpha^{(T)}_k", last), "k"), domain=q.NON_NEGATIVE)
        work.note("last")
    if algorithm != "forward":
        deltas = _ask_columns(work, "delta", start, transition, emitted)
        if work.pin("is_impossible", lambda: not any(deltas[-1].value)):
            raise q.UnsolvableError("impossible")
        best = q.largest(q.Var(r"\delta^{(T)}_k", deltas[-1]), "k")
        work.ask("path_probability", r"P_{\max}", best, domain=q.NON_NEGATIVE)
        work.note("last")
        _ask_path(work, deltas, transition, names)
        work.note("backtracking")


def _ask_columns(work: q.Working, name: str, start: q.Var, transition: q.Var, emitted: list[q.Expr]) -> list[q.Var]:
    """The two algorithms differ only in whether they add the ways into a state or keep the best."""
    letter, join, other = (r"\alpha", q.total, q.largest) if name == "forward" else (r"\delta", q.largest, q.total)
    transposed = q.found("", transition.array.T.tolist(), "jk")
    columns: list[q.Var] = []

    def ask(t: int, emission: q.Expr) -> q.Var:
        arriving: q.Expr = start
        slips = {}
        if columns:
            before = q.renamed(columns[-1], "k", "j")
            arriving = join(before * transition, "j")
            slips["transposed"] = join(before * transposed, "j") * emission
            slips["max-for-sum" if name == "forward" else "sum-for-max"] = other(before * transition, "j") * emission
        slips["no-emission"] = arriving
        formula = q.labelled(arriving * emission, k=emission.labels("k"))
        return work.ask(f"{name}_{t}", f"{letter}^{{({t})}}_k", formula, domain=q.NON_NEGATIVE, mistakes=lambda: slips)

    for t, emission in enumerate(emitted, start=1):
        columns.append(settled(ask(t, emission), t))
    return columns


def _ask_path(work: q.Working, deltas: list[q.Var], transition: q.Var, names: Sequence[str]) -> None:
    columns = [delta.value for delta in deltas]
    path = next(_best_paths(columns, transition.value))
    into = [q.renamed(q.pick(transition, "k", state - 1), "j", "k") for state in path[1:]]
    scores = [*(delta * column for delta, column in zip(deltas, into, strict=False)), deltas[-1]]
    peaks = q.stack("i", [q.place_of_largest(delta, "k") for delta in deltas], "")
    # If a path of two steps always had to leave the peaks, it would always start at the lower one.
    slip = None if len(path) == 2 and peaks.value == path else peaks
    work.ask(
        "path",
        "q_i",
        q.stack("i", [q.place_of_largest(score, "k") for score in scores], _BACKTRACK),
        kind=q.AsWords(names, numbered=True),
        ties=lambda: islice(_best_paths(columns, transition.value), 1, _MOST_TIES),
        mistakes={"no-backtracking": slip},
    )


def _best_paths(columns: list[list[Any]], transition: list[list[Any]], later: Sequence[int] = ()) -> Iterator[Any]:
    """Every way to backtrack, starting with the one that takes the first state at each tie."""
    if not columns:
        yield later
        return
    for state in trellis.best_states(columns[-1], transition, later[0] - 1 if later else None):
        yield from _best_paths(columns[:-1], transition, [state + 1, *later])


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"algorithm": exam.choice(["forward", "viterbi"]), "setting": sheet.choice(_SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    states, symbols, length = _SIZES[level]
    states = length_of(fixed, "start", "transition", "emission", "states") or states
    symbols = len(fixed.get("emission", [fixed.get("symbols", [])])[0]) or max(
        [symbols, *fixed.get("observations", [])]
    )
    # With fifths and quarters, a product of six probabilities still ends within four decimals.
    parts, moves = (5, 4) if level == "normal" else (10, 10)

    def shares(count: int, whole: int) -> list[q.Number]:
        whole = whole if count < whole else 100
        cuts = [0, *sorted(dice.sample(range(1, whole), count - 1)), whole]
        return [q.divide(cuts[at + 1] - cuts[at], whole) for at in range(count)]

    start, seen = shares(states, parts), dice.integers(1, symbols, length)
    transition, emission = ([shares(*row) for _ in range(states)] for row in ((states, moves), (symbols, parts)))
    if min(states, symbols) > 1 and (
        len(set(seen)) == 1 or any(rows[0] in rows[1:] for rows in (transition, emission))
    ):
        return None
    # With two observations, backtracking matters only if the first nearly leaves the states level.
    first = [chance * row[seen[0] - 1] for chance, row in zip(start, emission, strict=True)]
    if level == "easy" and fixed["algorithm"] != "forward" and max(first) > 2 * min(first):
        return None
    model = {"start": start, "transition": transition, "emission": emission, "observations": seen}
    return model | draw_names(dice, fixed["setting"], states=states, symbols=symbols)


def is_telling(values: q.Values) -> bool:
    columns = trellis.columns_of(values, "delta")
    return not columns or len(list(islice(_best_paths(columns, values["transition"]), 2))) == 1


TOPIC = q.Topic(
    "hmm",
    inputs={
        "start": q.Numbers(r"\pi_k", domain=q.PROBABILITY),
        "transition": q.Numbers("a_{jk}", domain=q.PROBABILITY),
        "emission": q.Numbers("b_{kl}", domain=q.PROBABILITY),
        "observations": q.Numbers("o_i", domain=q.Domain(1, whole=True)),
        "states": q.Words("s_k"),
        "symbols": q.Words("v_l"),
        "algorithm": q.OneOf("both", "forward", "viterbi"),
        "setting": q.OneOf("none", *_SETTINGS),
    },
    needs=["start transition emission observations"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=trellis.pictures,
    results="probability path_probability path",
    minutes=9,
)
