"""Gives one answer the verdict that is worth most, given the student's earlier ones."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from quizgen.answers.kind import ORDER, ROUNDING, Match, Nearness, Reading
from quizgen.answers.tolerance import Precision
from quizgen.marking.marks import Mark, Verdict
from quizgen.marking.own_work import OwnWork, Route
from quizgen.maths.expressions import Var
from quizgen.maths.numbers import Rational
from quizgen.problems.working import Part
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError


@dataclass(slots=True)
class Judgement:
    mark: Mark
    meant: list[Any] | None = None
    """The exact entries that the written ones stand for."""
    error: Nearness | None = None
    """How far off it is, if it brings in an error of its own. A named mistake is a slip."""
    is_near_key: bool = False
    """It is right, a named mistake or one slip from right, by the data and not by other wrong answers."""


def judge(own: OwnWork, part: Part, typed: str, follow_through: Rational) -> Judgement:
    if part.kind.is_marked_by_hand:  # even with nothing typed, since it may be on paper
        return Judgement(Mark(part, typed, Verdict.UNMARKED, cause=QuizgenError("answers.by_hand")))
    if own.is_spared(part):  # left blank, or filled with a dash or a remark
        return Judgement(Mark(part, typed, Verdict.CORRECT, 1))
    if not visible(typed):
        return Judgement(Mark(part, typed, Verdict.BLANK))
    try:
        return _Answer(own, part, typed, part.var.shape).judge(follow_through)
    except QuizgenError as cause:
        # An answer in the shape of a named mistake is that mistake, or else unreadable.
        for shape in dict.fromkeys(slip.shape for slip in part.mistakes.values()):
            with suppress(QuizgenError):
                judgement = _Answer(own, part, typed, shape).judge(follow_through)
                if judgement.mark.mistake or judgement.mark.verdict != Verdict.WRONG:
                    return judgement
        followed = (result for route in own.error_routes(part) for result in route.results)
        return Judgement(Mark(part, typed, Verdict.UNREADABLE, cause=cause, own_result=_unlike_key(followed, part)))


def _unlike_key(results: Iterable[Var], part: Part) -> Var | None:
    """An empty list, as when no candidate is left to count, is nothing to be compared with."""
    return next((result for result in results if result.entries not in ([], part.var.entries)), None)


class _Comparison:
    """An answer against some routes, which are tried until it matches one whole."""

    def __init__(self, part: Part, reading: Reading, precision: Precision, routes: Iterable[Route]) -> None:
        self._kind, self._reading, self._precision = part.kind, reading, precision
        self._parts: dict[Part, None] = {}
        self._families: dict[Hashable, list[Var]] = {}
        self.match = Match(0, reading.entries)
        for route in routes:
            self._parts[route.part] = None
            if fitting := [result for result in route.results if result.shape == reading.shape]:
                family = self._families.setdefault(route.family, [])
                family += fitting
                match = self._kind.compare(reading, family, precision)
                if match.share and match.share >= self.match.share:
                    self.match = match
                if match.share == 1:
                    break

    @property
    def results(self) -> list[Var]:
        """The first of each family."""
        return [family[0] for family in self._families.values()]

    def named_mistake(self) -> str | None:
        for part in self._parts:
            for name, slip in part.mistakes.items():
                if slip.shape != self._reading.shape:
                    continue
                is_made = self._kind.is_written(self._reading, slip, self._precision)
                if is_made and all(self._kind.is_apart(slip, result, 0) for result in part.methods()):
                    return name
        names = (self._kind.own_mistake(self._reading, result, self._precision) for result in self.results)
        return next(filter(None, names), None)

    def is_rounded_early(self) -> bool:
        return any(
            self._kind.is_rounded_early(self._reading, each, self._precision) for each in self._families.values()
        )

    def nearness(self) -> list[Nearness]:
        return [self._kind.nearness(self._reading, result, self._precision) for result in self.results]

    def clue(self) -> QuizgenError | None:
        clues = (self._kind.clue(self._reading, result, self._precision) for result in self.results)
        return next(filter(None, clues), None)


class _Answer:
    def __init__(self, own: OwnWork, part: Part, typed: str, shape: tuple[int, ...]) -> None:
        self._own, self._part, self._typed = own, part, typed
        self._reading = part.kind.read(typed, shape)
        self._precision = Precision(own.problem.places(part), own.problem.decimals)

    def judge(self, follow_through: Rational) -> Judgement:
        by_key = self._against(self._own.right_routes(self._part))
        if by_key.match.share == 1:
            return Judgement(self._mark(Verdict.CORRECT, 1), by_key.match.meant, is_near_key=True)
        by_own = self._against(self._own.error_routes(self._part, self._reading.entries))
        if by_own.match.share == 1 and follow_through >= by_key.match.share:
            return self._followed(by_own.match, follow_through)
        return self._short_of_full(by_key, by_own, follow_through)

    def _against(self, routes: Iterable[Route]) -> _Comparison:
        return _Comparison(self._part, self._reading, self._precision, routes)

    def _mark(self, verdict: Verdict, share: Rational = 0, mistake: str | None = None) -> Mark:
        return Mark(self._part, self._typed, verdict, share, mistake, reading=self._reading)

    def _followed(self, match: Match, share: Rational) -> Judgement:
        mark = self._mark(Verdict.FOLLOW_THROUGH, share)
        mark.own_result = self._reading.as_var(match.meant)
        mark.is_by_own_answers = True
        return Judgement(mark, match.meant)

    def _partial(self, match: Match, worth: Rational, *, is_by_key: bool) -> Mark:
        mark = self._mark(Verdict.PARTIAL, match.share * worth, match.flaw)
        mark.wrong_entries, mark.is_by_own_answers = match.wrong_entries, not is_by_key
        return mark

    def _mistaken(self, name: str, *, is_by_key: bool) -> Mark:
        """A list that is wholly a mistake earns nothing for its lucky entries, but rows out of order earn half."""
        if name == ORDER and is_by_key and name not in self._part.mistakes:
            return self._mark(Verdict.PARTIAL, Fraction(1, 2), name)
        return self._mark(Verdict.WRONG, 0, name)

    def _short_of_full(self, by_key: _Comparison, by_own: _Comparison, follow_through: Rational) -> Judgement:
        is_by_key = by_key.match.share >= by_own.match.share * follow_through
        best, worth = (by_key, 1) if is_by_key else (by_own, follow_through)
        partial = self._partial(best.match, worth, is_by_key=is_by_key)
        if best.match.flaw:
            return Judgement(partial, best.match.meant, is_near_key=is_by_key)
        for each in (by_key, by_own):
            if mistake := each.named_mistake():
                mark = self._mistaken(mistake, is_by_key=each is by_key)
                return Judgement(mark, error=Nearness.SLIP, is_near_key=each is by_key)
        for each, each_worth in ((by_key, 1), (by_own, follow_through)):
            half = each.match._replace(share=Fraction(each.match.share + 1, 2), flaw=ROUNDING)
            if half.share * each_worth > best.match.share * worth and each.is_rounded_early():
                mark = self._partial(half, each_worth, is_by_key=each is by_key)
                return Judgement(mark, is_near_key=each is by_key)
        judgement = self._unexplained(by_key, by_own, partial, best.match)
        self._name_early_mistake(judgement)
        return judgement

    def _name_early_mistake(self, judgement: Judgement) -> None:
        """It explains the answer, and takes no marks from it."""
        kind, mark = self._part.kind, judgement.mark
        if kind.is_guessable(self._part.var):
            return
        for name, step, result in self._own.early_mistakes(self._part):
            if result.shape == self._reading.shape and kind.is_written(self._reading, result, self._precision):
                mark.mistake, mark.mistaken_step = name, step
                judgement.error, judgement.is_near_key = Nearness.SLIP, True
                return

    def _unexplained(self, by_key: _Comparison, by_own: _Comparison, partial: Mark, match: Match) -> Judgement:
        near_key = by_key.nearness()
        error = min([*near_key, *by_own.nearness()], default=Nearness.FAR)
        is_lucky = error == Nearness.ABSURD and self._part.kind.is_plain(self._reading.entries)
        is_lucky |= bool(self._precision.places) and not any(self._reading.entries)  # zeros suit any sparse key
        mark = partial if partial.share and not is_lucky else self._mark(Verdict.WRONG)
        mark.clue = by_own.clue() or by_key.clue()
        mark.own_result = _unlike_key(by_own.results, self._part)
        return Judgement(mark, match.meant if mark.share else None, error, Nearness.SLIP in near_key)
