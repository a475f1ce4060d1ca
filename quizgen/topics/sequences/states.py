"""What the topics on states share: names, tables of moves, and long chains of steps."""

from typing import Any

import quizgen.authoring as q

SETTINGS = ("robot", "taxi", "boat")
DECISION_INPUTS: dict[str, q.Numbers | q.Words | q.OneOf] = {
    "gamma": q.Numbers(r"\gamma", domain=q.PROBABILITY),
    "states": q.Words("s_k"),
    "actions": q.Words("a_l"),
    "setting": q.OneOf("none", *SETTINGS),
}
MOST = 20  # states, and actions
_MOST_MOVES = 500
_LONGEST_CHAIN = 10


def names_of(names: q.Var | None, stem: str, count: int) -> list[str]:
    chosen: list[str] = names.value if names else [f"{stem}{at + 1}" for at in range(count)]
    if not len(chosen) == len(set(chosen)) == count:
        raise q.UnsolvableError("names", count=count)
    return chosen


def draw_names(dice: q.Dice, setting: str, **counts: int) -> q.Given:
    """So many names of each sort from the setting, or none if it has too few."""
    words = dice.vocabulary("states")
    names = {sort: words.get(f"{setting}.{sort}", [])[:count] for sort, count in counts.items()}
    return names if all(len(names[sort]) == count for sort, count in counts.items()) else {"setting": "none"}


def moves_of(table: q.Var, width: int) -> list[list[Any]]:
    """The rows of a table. One row typed alone is read as a column."""
    rows: list[list[Any]] = [table.entries] if table.shape == (width, 1) else table.value
    if len(rows[0]) != width or len(rows) > _MOST_MOVES:
        raise q.UnsolvableError("rows", most=_MOST_MOVES)
    return rows


def check_move(row: int, state: q.Number, action: q.Number, after: q.Number, shape: tuple[int, ...]) -> None:
    states, actions = shape
    if state not in range(1, states + 1) or action not in range(1, actions + 1) or after not in range(states + 1):
        raise q.UnsolvableError("move", row=row, most_states=states, most_actions=actions)


def settled(var: q.Var, step: int) -> q.Var:
    """Works a step out now, and now and then forgets how, so that a long chain does not exhaust Python's stack."""
    value = var.value
    if step % _LONGEST_CHAIN:
        return var
    return q.Var(f"{var.base}_{var.axes}", q.found("", value, var.axes), var.name)
