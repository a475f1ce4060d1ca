"""A Markov decision process, read from its table of transitions."""

from typing import Any, NamedTuple

import quizgen.authoring as q
from quizgen.topics.sequences.states import MOST, check_move, moves_of

_SLACK = q.Fraction(1, 10**6)  # for thirds that came as floats


class Outcome(NamedTuple):
    after: int  # 0 ends the episode
    chance: Any
    reward: Any


Process = list[list[list[Outcome]]]
"""What can follow, by state and action."""


def read(transitions: q.Var) -> Process:
    rows = moves_of(transitions, 5)
    for number, (state, action, after, _, _) in enumerate(rows, start=1):
        check_move(number, state, action, after, (MOST, MOST))
    states, actions = max(max(row[0], row[2]) for row in rows), max(row[1] for row in rows)
    process: Process = [[[] for _ in range(actions)] for _ in range(states)]
    for state, action, *outcome in rows:
        process[state - 1][action - 1].append(Outcome(*outcome))
    for state, row in enumerate(process, start=1):
        for action, outcomes in enumerate(row, start=1):
            chances = [outcome.chance for outcome in outcomes]
            if abs(sum(chances) - 1) > _SLACK or min(chances) < 0:
                raise q.UnsolvableError("chances" if outcomes else "missing", state=state, action=action)
    return process


def chance_of(outcomes: list[Outcome], state: int) -> q.Number:
    """As a share of their sum, so that slack does not pass for a chance of ending."""
    return q.divide(sum(each.chance for each in outcomes if each.after == state), sum(each.chance for each in outcomes))
