"""Simulated students. They rerun a topic's solver on what they wrote, and share no code with the marker."""

from contextlib import suppress
from fractions import Fraction

import numpy as np

from quizgen.answers.groups import AsGroups
from quizgen.answers.numbers import AsNumbers
from quizgen.answers.sets import AsSet
from quizgen.answers.words import AsWords
from quizgen.maths import expressions, functions
from quizgen.maths.expressions import Var, map_entries, symbol_for
from quizgen.maths.numbers import Irrational, UndefinedError, tidy
from quizgen.maths.rounding import rounded
from quizgen.problems.topic import UnsolvableError
from quizgen.problems.working import Working


def to_places(entry, places):
    return tidy(Fraction(rounded(entry, places))) if places and isinstance(entry, Fraction | Irrational) else entry


def result_from(problem, name, carried):
    """What a part comes to from these earlier answers; None if they lead nowhere."""
    work = Working(dict(carried), dict(problem.working.pinned))
    with suppress(UndefinedError, UnsolvableError):
        problem.topic.solve(work, **problem.arguments)
    try:
        var = work.parts[name].var
        return var.value if var.entries and problem.parts[name].kind.is_possible(var.entries) else None
    except (KeyError, UndefinedError):
        return None


def work_on(problem, own=(), keep=None):
    """The answers of a student who writes ``own`` for some parts, and works each other one from what came before.

    They write each as the sheet asks, and carry it as written, or else to ``keep`` places.
    """
    carried, typed = {}, {}
    for name, part in problem.parts.items():
        value = own[name] if name in own else result_from(problem, name, carried)
        if value is None:
            break
        places = problem.places(part)
        carried[name] = map_entries(lambda entry, places=places: to_places(entry, keep or places), value)
        typed[name] = part.kind.typed(Var(symbol_for(part.var.axes), value), places)
    return typed


def rounding_every_operation(problem, places, monkeypatch):
    """The answers of a student who rounds each product, quotient and function to so many places."""
    for part in problem.parts.values():
        problem.places(part)  # what the sheet asks is settled before arithmetic changes
    cut = np.frompyfunc(lambda entry: to_places(entry, places), 1, 1)
    with monkeypatch.context() as patch:
        for node in (expressions.Apply, functions.Reduce):
            patch.setattr(node, "evaluate", lambda self, exact=node.evaluate: cut(exact(self)))
        return work_on(problem, keep=places)


def slipped(problem, part):
    """The key with one believable slip in it; None if the part has no numbers to slip in."""
    if not problem.places(part) or problem.form(part).advice or not any(part.var.entries):
        return None
    return map_entries(lambda entry: Fraction(rounded(entry * Fraction(4, 5), 6)), part.var.value)


def inventing(problem, number):
    """The answers of a student who makes up whatever needs the data, and works on from that where it is easy."""
    inputs = {name for name, argument in problem.arguments.items() if isinstance(argument, Var) and argument.axes}

    def needs_data(formula):
        if not formula.operands and not isinstance(formula, Var):
            return type(formula).__name__ == "_Found"
        if isinstance(formula, Var):
            return formula.name in inputs or (
                formula.name not in problem.parts and bool(formula.source) and needs_data(formula.source)
            )
        return any(map(needs_data, formula.operands))

    def follows(var):
        return var.name in problem.parts or (bool(var.source) and any(map(follows, var.source.variables())))

    def made_up(entry):
        return frozenset() if isinstance(entry, frozenset) else "A" if isinstance(entry, str) else number

    own = {}
    for at, (name, part) in enumerate(problem.parts.items()):
        value = map_entries(made_up, part.var.value)
        if not part.kind.can_carry(np.ravel(value).tolist() if part.var.axes else [value]):
            value = map_entries(lambda entry: 1, part.var.value)
        if not at or needs_data(part.formula) or not any(map(follows, part.formula.variables())):
            own[name] = value
    return work_on(problem, own)


def one_entry_slips(part, dice):
    """The key with one entry, word or member wrong, in ways that suit the kind of answer."""
    entries, kind = list(part.var.entries), part.kind
    at = dice.randrange(len(entries))
    entry = entries[at]
    if isinstance(kind, AsWords):
        changed = [entry % len(kind.words) + 1]
    elif isinstance(kind, AsSet):
        changed = [entry ^ {dice.choice(kind.candidates())}]
    elif isinstance(kind, AsGroups):
        changed = [entry % max(entries) + 1]
    elif isinstance(kind, AsNumbers):
        near = [1, -1] if kind.domain.whole else [Fraction(rounded(entry, 6)) * by for by in (Fraction(1, 7), -2, 1)]
        start = entry if kind.domain.whole else Fraction(rounded(entry, 6))
        changed = [tidy(start + dice.choice(near))]
    else:
        changed = []
    for value in changed:
        slipped = [*entries[:at], value, *entries[at + 1 :]]
        if value != entry and kind.is_possible(slipped):
            yield np.array(slipped, dtype=object).reshape(part.var.shape).tolist() if part.var.axes else value
