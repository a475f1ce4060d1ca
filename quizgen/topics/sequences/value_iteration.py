"""Value iteration on a Markov decision process, or the values of a given policy."""

from collections.abc import Sequence
from typing import Any

import quizgen.authoring as q
from quizgen.topics.sequences import processes
from quizgen.topics.sequences.processes import Outcome, Process
from quizgen.topics.sequences.states import DECISION_INPUTS, SETTINGS, draw_names, names_of, settled


def solve(work: q.Working, gamma: q.Var, steps: int, v: q.Var, policy: q.Var | None, **given: Any) -> None:
    process = processes.read(given["transitions"])
    states, actions = names_of(given["states"], "s", len(process)), names_of(given["actions"], "a", len(process[0]))
    if policy:
        if policy.size("k") != len(states) or max(policy.value) > len(actions):
            raise q.UnsolvableError("policy", count=len(states), most=len(actions))
        _ask_policy_values(work, [row[at - 1] for row, at in zip(process, policy.value, strict=True)], gamma, states)
        return
    if v.size("k") not in (1, len(states)):
        raise q.UnsolvableError("v", count=len(states))
    v = q.Var(v.base + "_k", v.value * (len(states) // v.size("k")), "v")
    for n in range(1, steps + 1):
        table, v = _ask_sweep(work, n, process, gamma, v, {"k": states, "l": actions})
        v = settled(v, n)
    work.ask("greedy", r"\pi_k", q.place_of_largest(table, "l"), kind=q.AsWords(actions, numbered=True))


def _ask_sweep(
    work: q.Working, n: int, process: Process, gamma: q.Var, v: q.Var, labels: dict[str, list[str]]
) -> tuple[q.Var, q.Var]:
    old = [q.pick(v, "k", state) for state in range(len(process))]

    def slips() -> dict[str, q.Expr]:
        newest, rows = list(old), []
        for state, row in enumerate(process):
            rows.append(_backed_up(row, gamma, newest))
            newest[state] = q.largest(rows[-1], "l")
        found = {"in-place": q.stack("k", rows, "")}
        if gamma.value != 1:
            found["gamma-lost"] = undiscounted = q.stack("k", [_backed_up(row, 1, old) for row in process], "")
            found["reward-discounted"] = gamma * undiscounted
        if any(len(outcomes) > 1 for row in process for outcomes in row):
            certain = [[[each._replace(chance=1) for each in outcomes] for outcomes in row] for row in process]
            found["probabilities-ignored"] = q.stack("k", [_backed_up(row, gamma, old) for row in certain], "")
        return found

    formula = rf"\sum_{{s'}} p\,(r + \gamma\,V^{{({n - 1})}}_{{s'}})"
    table = q.labelled(q.stack("k", [_backed_up(row, gamma, old) for row in process], formula), **labels)
    asked = work.ask(f"q_{n}", f"Q^{{({n})}}_{{kl}}", table, mistakes=slips)
    best = q.labelled(q.largest(asked, "l"), k=labels["k"])
    return asked, work.ask(f"v_{n}", f"V^{{({n})}}_k", best, mistakes=lambda: {"mean": q.mean(asked, "l")})


def _backed_up(row: Sequence[Sequence[Outcome]], gamma: q.Var | int, values: Sequence[q.Expr]) -> q.Expr:
    """The expected return of each action in one state."""

    def term(after: int, chance: Any, reward: Any) -> q.Expr:
        earned = q.Var("r", reward, "transitions")
        gain = earned + gamma * values[after - 1] if after else earned
        return gain if chance == 1 else chance * gain

    return q.stack("l", [q.total(q.stack("i", [term(*each) for each in outcomes], "")) for outcomes in row], "")


def _ask_policy_values(work: q.Working, chosen: list[list[Outcome]], gamma: q.Var, states: list[str]) -> None:
    expected = [
        q.total(q.stack("i", [q.Var("p", p, "transitions") * r for _, p, r in outcomes], "")) for outcomes in chosen
    ]
    rewards = work.show("rewards", r"\bar{r}_k", q.labelled(q.stack("k", expected, r"\sum_{s'} p\,r"), k=states))
    shares = [[processes.chance_of(outcomes, state + 1) for state in range(len(states))] for outcomes in chosen]
    moves = work.show("moves", "P_{kj}", q.labelled(q.found("", shares, "kj"), k=states, j=states))
    identity = q.Var("I_{kj}", [[int(row == column) for column in states] for row in states])
    values = q.labelled(
        q.solution(identity - gamma * moves, rewards, r"\left[(I - \gamma P)^{-1} \bar{r}\right]_k"), k=states
    )
    slips = {"rewards-only": rewards, "reward-discounted": gamma * values}
    work.ask("v_pi", r"V^{\pi}_k", values, mistakes=lambda: slips)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    gamma = q.Fraction(5 if level == "easy" else exam.choice([5, 8, 9]), 10)
    task = {"steps": 3 if level == "hard" else 2, "has_policy": level == "hard" and exam.integer(1, 3) == 1}
    return task | {"gamma": gamma, "setting": sheet.choice(SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    if "transitions" in fixed:
        return {"setting": "none"}
    lists = [fixed[name] for name in ("states", "policy", "v") if isinstance(fixed.get(name), list)]
    states = len(lists[0]) if lists else 2 if level == "easy" else 3
    actions = len(fixed.get("actions", [])) or max([2, *fixed.get("policy", [])])
    rows: list[list[Any]] = []
    for state in range(1, states + 1):
        risky = dice.integer(1, actions) if level != "easy" or state == 1 else None
        for action in range(1, actions + 1):
            chance = q.Fraction(5 if level == "easy" else dice.choice([2, 4, 5, 6, 8]), 10)
            chances = [chance, 1 - chance] if action == risky else [1]
            ends = dice.sample(range(state < states, states + 1), len(chances))
            rows += [[state, action, end, p, dice.integer(-3, 9)] for end, p in zip(ends, chances, strict=True)]
    policy = {"policy": dice.integers(1, actions, states)} if fixed["has_policy"] else {}
    return {"transitions": rows} | policy | draw_names(dice, fixed["setting"], states=states, actions=actions)


def is_telling(values: q.Values) -> bool:
    if "policy" in values:
        return all(values["rewards"]) and any(0 < chance < 1 for row in values["moves"] for chance in row)
    rows = [row for n in range(values["steps"]) for row in values[f"q_{n + 1}"]]
    return all(row.count(max(row)) == 1 for row in rows)


TOPIC = q.Topic(
    "value-iteration",
    inputs={
        "transitions": q.Numbers("t_{ij}"),
        **DECISION_INPUTS,
        "steps": q.Whole(1, 100, default=2),
        "v": q.Numbers("V^{(0)}_k", default=0),
        "policy": q.Numbers(r"\pi_k", domain=q.Domain(1, whole=True)),
    },
    needs=["transitions gamma"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    results="v_n greedy v_pi",
    minutes=10,
)
