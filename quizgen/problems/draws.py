"""Draws data until it makes a problem that is neat and tells right methods from wrong ones."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from quizgen.answers.tolerance import half_unit
from quizgen.maths.numbers import Rational
from quizgen.problems.dice import Dice
from quizgen.problems.inputs import Given, read_given
from quizgen.problems.problem import DECIMALS, Problem, is_complete
from quizgen.problems.topic import Level, Steps, Topic
from quizgen.wording import QuizgenError

_ATTEMPTS = 3000
_ATTEMPTS_WITH_OWN_DATA = 150  # solved ones
_REPEATS_PASSED_OVER = 12


@dataclass(frozen=True)
class Request:
    """A problem wanted on every sheet."""

    topic: Topic
    level: Level = "normal"
    fixed: Given = field(default_factory=dict)
    points: Rational | None = None
    steps: Steps = "all"


def draw(
    request: Request,
    dice: Dice,
    exam_dice: Dice,
    *,
    decimals: int = DECIMALS,
    never: Container[Hashable] = (),
    rather_not: Container[Hashable] = (),
    like: Problem | None = None,
) -> Problem:
    """A good problem, with the same parts as ``like``. ``never`` and ``rather_not`` hold identities of others."""
    topic, level, fixed = request.topic, request.level, request.fixed
    if is_complete(topic, fixed):
        return Problem(topic, fixed, decimals, request.steps)
    settled = topic.options(dice, exam_dice, level) | fixed
    if topic.shortlists:
        settled |= _pick(topic, topic.shortlists(dice, exam_dice, level), never, rather_not)
        rather_not = ()
    fallback, failure, repeats, tried = None, None, 0, 0
    for _ in range(_ATTEMPTS):
        drawn = topic.draw(dice, level, settled)
        if drawn is None:
            continue
        tried += 1
        if fixed and (fallback or failure) and tried > _ATTEMPTS_WITH_OWN_DATA:
            break
        given = {name: value for name, value in (settled | drawn | fixed).items() if name in topic.inputs}
        try:
            problem = Problem(topic, read_given(topic.inputs, given) if fixed else given, decimals, request.steps)
        except QuizgenError as error:
            failure = error
            continue
        if problem.identity in never or (like and list(problem.parts) != list(like.parts)):
            continue
        if fixed and not fallback:
            fallback = problem  # the teacher's own numbers may rule out a good draw
        if flaw(problem, level):
            continue
        fallback, repeats = problem, repeats + 1
        if problem.identity not in rather_not or repeats > _REPEATS_PASSED_OVER:
            break
    if fallback is None and like and tried and not never:
        raise QuizgenError("input.unlike_parts", topic=topic.name)
    if fallback is None:
        raise QuizgenError("input.no_draw", topic=topic.name, cause=failure if fixed else None, fixed=list(fixed))
    return fallback


def _pick(
    topic: Topic, shortlists: Iterable[Sequence[Given]], never: Container[Hashable], rather_not: Container[Hashable]
) -> Given:
    for shortlist in shortlists:
        if free := [given for given in shortlist if topic.identity(given) not in never]:
            return next((given for given in free if topic.identity(given) not in rather_not), free[0])
    raise QuizgenError("input.no_draw", topic=topic.name, cause=None, fixed=[])


def flaw(problem: Problem, level: Level) -> str | None:
    """Why a problem is not a good draw, if it is not."""
    parts = problem.parts.values()
    if level != "hard" and not all(part.rough or part.kind.is_neat(part.var) for part in parts):
        return "awkward numbers"
    if not problem.topic.is_telling(problem.values):
        return "not telling"
    costly: dict[str, bool] = {}
    for part in parts:
        places, is_apart = problem.places(part), part.kind.is_apart
        if places and places > max(problem.decimals, 4) and not problem.form(part).is_stated:
            return "a tiny answer"
        margin = half_unit(places) if places else 0
        slips = {name: slip for name, slip in part.mistakes.items() if is_apart(slip, part.var, 0)}
        # Far enough that no rounding of a mistake earns half marks, or passes for another mistake.
        if not all(is_apart(slip, part.var, 6 * margin) for slip in slips.values()):
            return "a mistake close to the key"
        if not all(is_apart(a, b, 2 * margin) for a, b in combinations(slips.values(), 2)):
            return "two mistakes with one result"
        for name in part.mistakes:
            costly[name] = costly.get(name, False) or name in slips
    return None if all(costly.values()) else "a mistake that costs nothing"
