"""Marks a problem: each answer in turn, and then whether its follow-through can be believed."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress

from quizgen.answers.kind import UNFINISHED, Nearness
from quizgen.marking import belief
from quizgen.marking.gaps import judge_around_gaps
from quizgen.marking.judging import Judgement
from quizgen.marking.marks import Mark, Verdict
from quizgen.marking.own_work import Carried, OwnWork
from quizgen.marking.unrounded import unrounded_result
from quizgen.maths.numbers import Rational
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part
from quizgen.wording import QuizgenError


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
        judgement = _judge(_looking_ahead(own, part, typed), part, typed.get(part.name, ""), follow_through)
        judgement.is_near_key &= part.name not in shown
        is_carried = part.name in problem.parts and not _is_void(judgement, judgements)
        own.add(part, judgement.mark.reading, _carried(judgement) if is_carried else None)
        judgements.append(judgement)
    if any(judgement.error for judgement in judgements):
        _hold_doubtful(problem, judgements, follow_through)
    return {judgement.mark.part.name: judgement.mark for judgement in judgements}


def _judge(own: OwnWork, part: Part, typed: str, follow_through: Rational) -> Judgement:
    judgement = judge_around_gaps(own, part, typed, follow_through)
    mark = judgement.mark
    if mark.share >= follow_through:
        return judgement
    followed = Mark(part, typed, Verdict.FOLLOW_THROUGH, follow_through, is_by_own_answers=True)
    if own.is_spared(part, by_errors=True):
        return Judgement(followed)
    is_complete = mark.mistake != UNFINISHED and not mark.has_gaps
    if is_complete and mark.reading and (result := unrounded_result(own, part, mark.reading)):
        followed.reading, followed.own_result = mark.reading, result
        return Judgement(followed)
    return judgement


def _looking_ahead(own: OwnWork, part: Part, typed: Mapping[str, str]) -> OwnWork:
    """With the answers that the student may have worked out before this one, though they are asked later."""
    readings = {}
    for name in part.reads_ahead:
        later = own.problem.parts[name]
        with suppress(QuizgenError):
            readings[name] = later.kind.read(typed.get(name, ""), later.var.shape)
    return own.with_answers(readings) if readings else own


def _carried(judgement: Judgement) -> Carried | None:
    mark, reading = judgement.mark, judgement.mark.reading
    if not reading or len(reading.shape) != len(mark.part.var.axes) or not mark.part.kind.can_carry(reading.entries):
        return None
    is_accepted = mark.verdict == Verdict.CORRECT
    may_repeat = is_accepted or bool(mark.mistake) or not mark.part.kind.is_stock(reading.entries)
    return Carried(reading, judgement.meant or reading.entries, is_accepted, may_repeat)


def _is_void(judgement: Judgement, earlier: Sequence[Judgement]) -> bool:
    """Wrong zeros with nothing to show before them make the rest trivial, so nothing follows from them."""
    reading = judgement.mark.reading
    if judgement.error != Nearness.ABSURD or not reading or any(reading.entries):
        return False
    return not any(map(belief.shows_contact, earlier))


def _hold_doubtful(problem: Problem, judgements: Sequence[Judgement], follow_through: Rational) -> None:
    """Whatever an answer would not earn without the doubted ones before it is held."""
    is_credible = belief.is_credible(judgements)
    all_doubted = {each.mark.part.name for each in judgements if belief.is_doubted(each, in_credible_work=is_credible)}
    trusted = OwnWork(problem)
    doubted: list[str] = []
    for judgement in judgements:
        mark, part = judgement.mark, judgement.mark.part
        sure = mark.share
        rests_on = [*doubted, *(name for name in part.reads_ahead if name in all_doubted and name != part.name)]
        if rests_on and mark.is_by_own_answers:
            sure = min(sure, _judge(trusted, part, mark.typed, follow_through).mark.share)
        if doubted and not is_credible and belief.may_be_luck(judgement):
            sure = 0
        if sure < mark.share:
            mark.share, mark.held, mark.rests_on = sure, mark.share - sure, tuple(rests_on)
        if is_doubted := part.name in all_doubted:
            doubted.append(part.name)
        is_trusted = part.name in problem.parts and not is_doubted and not mark.held
        trusted.add(part, mark.reading, _carried(judgement) if is_trusted else None)
