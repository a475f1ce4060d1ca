"""Follow-through from a wrong answer that was written rounded, but carried with more places, as the sheet advises."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np

from quizgen.answers.kind import Reading
from quizgen.answers.tolerance import half_unit
from quizgen.marking.own_work import OwnWork
from quizgen.maths.expressions import Value, Var
from quizgen.problems.working import Part

_MOST_NUDGES = 24
_FARTHEST = 0.2  # of the result's size


def unrounded_result(own: OwnWork, part: Part, reading: Reading) -> Var | None:
    """What the student's answers lead to, if their unwritten digits can explain how far this one is from that."""
    places = own.problem.places(part)
    nudges = list(islice(_nudges(own), _MOST_NUDGES)) if places and reading.numbers else []
    if not places or not nudges or any(chain[-1].is_exact_form or chain[1:] for chain in reading.chains):
        return None
    route = next(own.error_routes(part, reading.entries), None)
    if not route or not route.results or route.results[0].shape != reading.shape:
        return None
    carried = {name: each.reading.value(each.meant if each.is_accepted else None) for name, each in own.answers.items()}
    if (centre := _result(own, part, carried)) is None or centre.shape != reading.shape:
        return None
    gaps = abs(np.array(reading.numbers, dtype=float) - _floats(centre)) - float(half_unit(places))
    if gaps.max() > _FARTHEST * abs(_floats(centre)).max() + 10.0**-places:
        return None
    for nudge in nudges:
        if (moved := _result(own, part, carried | nudge)) is not None and moved.shape == centre.shape:
            gaps -= 1.05 * abs(_floats(moved) - _floats(centre))  # a little more, since formulas are curved
        if gaps.max() <= 1e-12:
            return centre
    return None


def _nudges(own: OwnWork) -> Iterator[dict[str, Value]]:
    """Each decimal of an answer that is not right, moved by as much as rounding can hide. The latest come first."""
    for name, (reading, _, is_accepted, _) in reversed(list(own.answers.items())):
        if is_accepted or not (asked := own.problem.places(own.problem.parts[name])):
            continue
        written = reading.entries
        for at, chain in enumerate(reading.chains):
            if (places := chain[-1].places or 0) >= asked:
                yield {name: reading.value([*written[:at], written[at] + half_unit(places), *written[at + 1 :]])}


def _result(own: OwnWork, part: Part, carried: Mapping[str, Value]) -> Var | None:
    again = own.problem.rework(part.name, carried)
    return next(iter(again.methods()), None) if again else None


def _floats(result: Var) -> Any:
    return np.array(result.entries, dtype=float)
