"""Q-learning: updating a table of action values from a list of moves."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import quizgen.authoring as q
from quizgen.topics.sequences.states import DECISION_INPUTS, MOST, SETTINGS, check_move, draw_names, moves_of, names_of

Table = list[list[q.Expr]]
Move = list[Any]  # state, action, reward, next
_SIZES = {"easy": (2, 2), "normal": (3, 3), "hard": (3, 5)}  # states, moves
_MOST_APART = 20  # moves that have parts of their own


def solve(work: q.Working, experience: q.Var, alpha: q.Var, gamma: q.Var, asks: str, **given: Any) -> None:
    moves, (rows, columns) = moves_of(experience, 4), given["q"].shape
    states, actions = names_of(given["states"], "s", rows), names_of(given["actions"], "a", columns)
    for number, (state, action, _, after) in enumerate(moves, start=1):
        check_move(number, state, action, after, (rows, columns))
    start = [[q.pick(q.pick(given["q"], "k", row), "l", column) for column in range(columns)] for row in range(rows)]
    is_apart = asks == "moves" and len(moves) <= _MOST_APART
    table = [list(row) for row in start]
    if is_apart:
        for n, move in enumerate(moves, start=1):
            table[move[0] - 1][move[1] - 1] = _ask_move(work, n, move, table, start, alpha, gamma)
    else:
        updated = _ask_lists(work, moves, start, alpha, gamma)
        for at, (state, action, _, _) in enumerate(moves):
            table[state - 1][action - 1] = q.pick(updated, "i", at)
    cells = q.labelled(q.stack("k", [q.stack("l", row, "") for row in table], ""), k=states, l=actions)
    final = (work.show if is_apart else work.ask)("q_final", "Q'_{kl}", cells)
    work.ask("greedy", r"\pi_k", q.place_of_largest(final, "l"), kind=q.AsWords(actions, numbered=True))


def _target(move: Move, table: Table, gamma: q.Var | int, *, from_here: bool = False) -> q.Expr:
    state, _, reward, after = move
    row = table[(state if from_here else after) - 1]
    earned = q.Var("r", reward, "experience")
    return earned + gamma * q.largest(q.stack("l", row, "Q(s',l)"), "l") if after else earned


def _blend(move: Move, table: Table, alpha: q.Expr, target: q.Expr) -> q.Expr:
    old = q.pick(q.stack("l", [table[move[0] - 1][move[1] - 1]], "Q(s,a)"), "l", 0)
    return (1 - alpha) * old + alpha * target


def _ask_move(work: q.Working, n: int, move: Move, table: Table, start: Table, alpha: q.Var, gamma: q.Var) -> q.Var:
    slips = {"old-table": _target(move, start, gamma), "current-state": _target(move, table, gamma, from_here=True)}
    slips |= {"gamma-lost": _target(move, table, 1)} if gamma.value != 1 else {}
    target = work.ask(f"target_{n}", f"y^{{({n})}}", _target(move, table, gamma), mistakes=lambda: slips)
    wrong = {"old-table": _blend(move, start, alpha, target)}
    wrong |= {"swapped": _blend(move, table, 1 - alpha, target)} if 2 * alpha.value != 1 else {}
    return work.ask(f"updated_{n}", f"u^{{({n})}}", _blend(move, table, alpha, target), mistakes=lambda: wrong)


def _ask_lists(work: q.Working, moves: list[Move], start: Table, alpha: q.Var, gamma: q.Var) -> q.Var:
    def replay(aim: Callable[[int, Table], q.Expr], rate: q.Expr = alpha, kept: Any = None) -> tuple[q.Expr, q.Expr]:
        """The targets and the new entries. ``aim`` gives a move's target from the table, which gets any ``kept``."""
        table, targets, updated = [list(row) for row in start], [], []
        for at, move in enumerate(moves):
            targets.append(aim(at, table))
            updated.append(_blend(move, table, rate, targets[-1]))
            table[move[0] - 1][move[1] - 1] = q.found("", updated[-1].value if kept is None else kept[at])
        formulas = r"r + \gamma \max_l Q(s', l)", r"(1 - \alpha)\,Q(s, a) + \alpha\,y_i"
        return q.stack("i", targets, formulas[0]), q.stack("i", updated, formulas[1])

    def target_slips() -> dict[str, q.Expr]:
        return {
            "old-table": replay(lambda at, table: _target(moves[at], start, gamma))[0],
            "current-state": replay(lambda at, table: _target(moves[at], table, gamma, from_here=True))[0],
            "gamma-lost": replay(lambda at, table: _target(moves[at], table, 1))[0],
            "swapped": replay(lambda at, table: _target(moves[at], table, gamma), 1 - alpha)[0],
        }

    def own(at: int, table: Table) -> q.Expr:
        return q.pick(targets, "i", at)

    def update_slips() -> dict[str, q.Expr]:
        stale = q.stack("i", [_blend(move, start, alpha, own(at, start)) for at, move in enumerate(moves)], "")
        return {"old-table": stale, "swapped": replay(own, 1 - alpha)[1]}

    def as_taught(at: int, table: Table) -> q.Expr:
        return _target(moves[at], table, gamma)

    # A student works move by move, so a slip in one update is in the table for the later moves of both lists.
    written, ahead = work.carried.get("updated"), ["updated"]
    also = [] if written is None else [replay(as_taught, kept=written)[0]]
    targets = work.ask("targets", "y_i", replay(as_taught)[0], mistakes=target_slips, also=also, reads_ahead=ahead)
    also = [] if written is None else [replay(own, kept=written)[1]]
    return work.ask("updated", "u_i", replay(own)[1], mistakes=update_slips, also=also, reads_ahead=ahead)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    alpha, gamma = {"easy": ([4, 5], [5]), "normal": ([2, 4, 5], [5, 8, 9]), "hard": ([2, 3, 4], [8, 9])}[level]
    rates = {"alpha": q.Fraction(exam.choice(alpha), 10), "gamma": q.Fraction(exam.choice(gamma), 10)}
    return rates | {"asks": "moves", "setting": sheet.choice(SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    states, count = _SIZES[level]
    actions = 2
    for state, action, _, after in (move for move in fixed.get("experience", []) if len(move) == 4):
        states, actions = min(int(max(states, state, after)), MOST), min(int(max(actions, action)), MOST)
    states, actions = len(fixed.get("states", [])) or states, len(fixed.get("actions", [])) or actions
    table = fixed.get("q") or [dice.sample(range(max(actions, 5)), actions) for _ in range(states)]
    states, actions = len(table), len(table[0])
    # A walk that comes back to where it began, so that a later target must use an earlier update.
    walk = dice.shuffled(range(1, states + 1)) * (count + 1)
    moves = [[walk[at], dice.integer(1, actions), dice.integer(-3, 12), walk[at + 1]] for at in range(count)]
    moves[0][1] = table[walk[0] - 1].index(max(table[walk[0] - 1])) + 1
    moves[-1][3] = 0 if level == "hard" else moves[-1][3]
    return {"q": table, "experience": moves} | draw_names(dice, fixed["setting"], states=states, actions=actions)


def is_telling(values: q.Values) -> bool:
    target = values["target_1"] if "target_1" in values else values["targets"][0]
    state, action, *_ = chain(*values["experience"])
    if 4 * abs(target - values["q"][state - 1][action - 1]) <= abs(target):
        return False  # the first update hardly moves, and a small slip would undo it
    return all(row.count(max(row)) == 1 for row in values["q_final"])


TOPIC = q.Topic(
    "q-learning",
    inputs={
        "q": q.Numbers("Q_{kl}"),
        "experience": q.Numbers("e_{ij}"),
        "alpha": q.Numbers(r"\alpha", domain=q.PROBABILITY),
        **DECISION_INPUTS,
        "asks": q.OneOf("lists", "moves"),
    },
    needs=["q experience alpha gamma"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    results="updated_* updated greedy",
    minutes=7,
)
