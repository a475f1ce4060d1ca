"""Follow-through from a wrong answer that was written rounded, but carried with more places, as the sheet advises."""

from collections.abc import Iterator, Mapping
from itertools import dropwhile, islice
from typing import Any

import numpy as np

from quizgen.answers.kind import Reading
from quizgen.answers.tolerance import half_unit
from quizgen.marking.own_work import OwnWork
from quizgen.maths.expressions import Value, Var
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part

_MOST_NUDGES = 24
_FARTHEST = 0.2  # of the result's size


def unrounded_result(own: OwnWork, part: Part, reading: Reading) -> Var | None:
    """What the student's answers lead to, if their unwritten digits can explain how far this one is from that."""
    places = own.problem.places(part)
    uncertain = _uncertain(own) if places and reading.numbers else {}
    can_nudge = any(_nudges(own.problem, uncertain))
    if not places or not can_nudge or any(chain[-1].is_exact_form or chain[1:] for chain in reading.chains):
        return None
    route = next(own.error_routes(part, reading.entries), None)
    if not route or not route.results or route.results[0].shape != reading.shape:
        return None
    certain = own.answers.keys() - uncertain.keys()
    if (centre := _result(own.reworked(part, own.answers, certain))) is None or centre.shape != reading.shape:
        return None
    distances = abs(np.array(reading.numbers, dtype=float) - _floats(centre)) - float(half_unit(places))
    if distances.max() > _FARTHEST * abs(_floats(centre)).max() + 10.0**-places:
        return None
    carried = {name: each.value(is_unrounded=name in certain) for name, each in own.answers.items()}
    for nudge in islice(_nudges(own.problem, uncertain), _MOST_NUDGES):
        moved = _result(own.problem.rework(part.name, carried | nudge))
        if moved is not None and moved.shape == centre.shape:
            distances -= 1.05 * abs(_floats(moved) - _floats(centre))  # a little more, since formulas are curved
        if distances.max() <= 1e-12:
            return centre
    return None


def _uncertain(own: OwnWork) -> dict[str, Reading]:
    """The answers that are not right, and later ones that may round to the key only by chance."""
    since_an_error = dropwhile(lambda named: named[1].is_accepted, own.answers.items())
    return {name: answer.reading for name, answer in since_an_error if not answer.is_accepted or answer.is_rounding}


def _nudges(problem: Problem, readings: Mapping[str, Reading]) -> Iterator[dict[str, Value]]:
    """Each decimal, moved by as much as rounding can hide. The latest come first."""
    for name, reading in reversed(list(readings.items())):
        asked, written = problem.places(problem.parts[name]), reading.entries
        for at, chain in enumerate(reading.chains):
            if asked and (places := chain[-1].places or 0) >= asked:
                yield {name: reading.value([*written[:at], written[at] + half_unit(places), *written[at + 1 :]])}


def _result(again: Part | None) -> Var | None:
    return next(iter(again.methods()), None) if again else None


def _floats(result: Var) -> Any:
    return np.array(result.entries, dtype=float)
