"""Marks a list or matrix with empty cells. They earn nothing, and later parts use their right values."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, islice

from quizgen.answers.kind import Nearness
from quizgen.marking.judging import Judgement, judge
from quizgen.marking.marks import Mark, Verdict
from quizgen.marking.own_work import OwnWork
from quizgen.maths.expressions import Var
from quizgen.maths.numbers import Rational
from quizgen.problems.working import Part
from quizgen.reading.gaps import cells_around_gaps

_MOST_FILLINGS = 6


def judge_around_gaps(own: OwnWork, part: Part, typed: str, follow_through: Rational) -> Judgement:
    """As ``judge``. Only an answer that cannot be read whole is searched for gaps."""
    whole = judge(own, part, typed, follow_through)
    if whole.mark.verdict != Verdict.UNREADABLE or not own.problem.form(part).shape:
        return whole
    if (cells := cells_around_gaps(typed, part.var.shape)) is None:
        return whole
    if not any(cells):
        return Judgement(Mark(part, typed, Verdict.BLANK))
    gaps = part.kind.lost_with([at for at, cell in enumerate(cells) if not cell], part.var.shape)
    if len(gaps) == len(cells):
        return whole
    routes = chain(islice(own.right_routes(part), _MOST_FILLINGS), islice(own.error_routes(part), 1))
    results = (result for route in routes for result in route.results[:2] if result.shape == part.var.shape)
    fillings = dict.fromkeys(_filled(own, part, cells, gaps, result) for result in results)
    judgements = [judge(own, part, filling, follow_through) for filling in fillings]
    readable = [_without_gaps(each, gaps, typed, follow_through) for each in judgements if each.mark.reading]
    return max(readable, key=lambda each: each.mark.share, default=whole)


def _filled(own: OwnWork, part: Part, cells: Sequence[str], gaps: set[int], result: Var) -> str:
    right = result.entries
    filled = [own.problem.as_asked(part, Var("", right[at])) if at in gaps else cell for at, cell in enumerate(cells)]
    return own.problem.form(part).joined(filled)


def _without_gaps(judgement: Judgement, gaps: set[int], typed: str, follow_through: Rational) -> Judgement:
    """Takes back what the filled-in cells earned, and what they seemed to show about the student's work."""
    mark = judgement.mark
    assert mark.reading
    written = [entry for at, entry in enumerate(mark.reading.entries) if at not in gaps]
    worth = follow_through if mark.is_by_own_answers else 1
    mark.share = max(Fraction(mark.share) - worth * Fraction(len(gaps), len(mark.reading.entries)), Fraction(0))
    mark.typed, mark.verdict = typed, Verdict.PARTIAL if mark.share else Verdict.WRONG
    mark.wrong_entries, mark.has_gaps = sorted({*mark.wrong_entries, *gaps}), True
    is_plain = mark.part.kind.is_plain(written)
    judgement.is_near_key &= bool(mark.share) and not is_plain
    if judgement.error and not mark.share:
        judgement.error = Nearness.ABSURD if is_plain else max(judgement.error, Nearness.FAR)
    return judgement
