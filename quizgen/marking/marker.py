"""Marks a problem: each answer in turn, and then whether its follow-through can be believed."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence

from quizgen.answers.kind import Nearness
from quizgen.marking import belief
from quizgen.marking.judging import Judgement, judge
from quizgen.marking.marks import Mark, Verdict
from quizgen.marking.own_work import Carried, OwnWork
from quizgen.maths.numbers import Rational
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part


def mark_problem(
    problem: Problem,
    typed: Mapping[str, str],
    follow_through: Rational = 1,
    *,
    more: Iterable[Part] = (),
    shown: Container[str] = (),
) -> dict[str, Mark]:
    """A mark for every part, and for any ``more``, by name. ``follow_through`` is the share that it earns.

    The answers named in ``shown`` were given to the student, so they are no sign that the data were read.
    """
    own = OwnWork(problem)
    judgements: list[Judgement] = []
    for part in (*problem.parts.values(), *more):
        judgement = judge(own, part, typed.get(part.name, ""), follow_through)
        judgement.is_near_key &= part.name not in shown
        is_carried = part.name in problem.parts and not _is_void(judgement, judgements)
        own.add(part, judgement.mark.reading, _carried(judgement) if is_carried else None)
        judgements.append(judgement)
    if any(judgement.error for judgement in judgements):
        _hold_doubtful(problem, judgements, follow_through)
    return {judgement.mark.part.name: judgement.mark for judgement in judgements}


def _carried(judgement: Judgement) -> Carried | None:
    mark, reading = judgement.mark, judgement.mark.reading
    if not reading or len(reading.shape) != len(mark.part.var.axes) or not mark.part.kind.can_carry(reading.entries):
        return None
    return Carried(reading, judgement.meant or reading.entries, mark.verdict == Verdict.CORRECT)


def _is_void(judgement: Judgement, earlier: Sequence[Judgement]) -> bool:
    """Wrong zeros with nothing to show before them make the rest trivial, so nothing follows from them."""
    reading = judgement.mark.reading
    if judgement.error != Nearness.ABSURD or not reading or any(reading.entries):
        return False
    return not any(map(belief.shows_contact, earlier))


def _hold_doubtful(problem: Problem, judgements: Sequence[Judgement], follow_through: Rational) -> None:
    """Whatever an answer would not earn without the doubted ones before it is held."""
    is_credible = belief.is_credible(judgements)
    trusted = OwnWork(problem)
    doubted: list[str] = []
    for judgement in judgements:
        mark, part = judgement.mark, judgement.mark.part
        sure = mark.share
        if doubted and mark.is_by_own_answers:
            sure = min(sure, judge(trusted, part, mark.typed, follow_through).mark.share)
        if doubted and not is_credible and belief.may_be_luck(judgement):
            sure = 0
        if sure < mark.share:
            mark.share, mark.held, mark.rests_on = sure, mark.share - sure, tuple(doubted)
        if is_doubted := belief.is_doubted(judgement, in_credible_work=is_credible):
            doubted.append(part.name)
        is_trusted = part.name in problem.parts and not is_doubted and not mark.held
        trusted.add(part, mark.reading, _carried(judgement) if is_trusted else None)
