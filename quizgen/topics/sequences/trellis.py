"""The trellis of a hidden Markov model: a column of states for each observation, and the best ways between them."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import quizgen.authoring as q

_MOST_STATES, _MOST_COLUMNS = 5, 4  # that fit on a page


def columns_of(values: q.Values, name: str) -> list[list[Any]]:
    return [values[f"{name}_{t + 1}"] for t in range(len(values["observations"]))] if f"{name}_1" in values else []


def best_states(column: Sequence[Any], transition: Sequence[Sequence[Any]], after: int | None) -> list[int]:
    """The states of a column from which the state ``after`` is best reached, all counted from 0."""
    scores = column if after is None else [own * row[after] for own, row in zip(column, transition, strict=True)]
    best = max(scores)
    return [state for state, score in enumerate(scores) if score == best]


def pictures(values: q.Values) -> list[q.Network]:
    if len(values["start"]) > _MOST_STATES or len(values["observations"]) > _MOST_COLUMNS:
        return []
    return [_picture(values, name) for name in ("forward", "delta") if f"{name}_1" in values]


def _picture(values: q.Values, name: str) -> q.Network:
    columns, transition, states = columns_of(values, name), values["transition"], range(len(values["start"]))
    names = values.get("states") or [f"s{state + 1}" for state in states]
    layers = [[rf"{q.text(names[state])}\;{q.written(column[state])}" for state in states] for column in columns]
    seen = [values["symbols"][at - 1] if "symbols" in values else f"v{at}" for at in values["observations"]]
    links = []
    for t, source, target in product(range(len(columns) - 1), states, states):
        if name == "forward" or source == best_states(columns[t], transition, target)[0]:
            is_on_path = name == "delta" and values["path"][t : t + 2] == [source + 1, target + 1]
            links.append(q.Link(t, source, target, q.written(transition[source][target]), is_on_path))
    headings = [f"o_{t} = {q.text(word)}" for t, word in enumerate(seen, start=1)]
    return q.Network(name, layers, links, headings, beside="probability" if name == "forward" else "path")
