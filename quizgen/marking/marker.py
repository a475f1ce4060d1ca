"""Gives each part of a problem its verdict."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from quizgen.marking.choices import mark_choice
from quizgen.marking.comparing import Match, compare
from quizgen.marking.marks import ROUNDING, Mark, Verdict
from quizgen.marking.own_work import Answer, OwnWork, Run
from quizgen.maths.expressions import Var, symbol_for
from quizgen.maths.numbers import Number, Rational
from quizgen.problems.problem import Problem
from quizgen.problems.tolerance import is_within
from quizgen.problems.working import Part
from quizgen.reading.answers import Chain, read_answer
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

_EARLY_ROUNDING_UNITS = 10  # of the last place asked


def mark_problem(problem: Problem, typed: Mapping[str, str], follow_through: Rational = 1) -> list[Mark]:
    """A mark for every part. ``typed`` is by part name; ``follow_through`` is the share that it earns."""
    marker = Marker(problem, follow_through)
    return [marker.enter(part, typed.get(name, "")) for name, part in problem.parts.items()]


class _Reading(NamedTuple):
    """A typed answer, read in one shape."""

    part: Part
    typed: str
    places: int | None
    shape: tuple[int, ...]
    entries: Sequence[Chain]
    written: list[Number]

    def against(self, results: Sequence[Var]) -> Match | None:
        fitting = [result for result in results if result.shape == self.shape]
        return compare(self.entries, fitting, self.places) if fitting else None

    def is_all_of(self, results: Sequence[Var]) -> bool:
        match = self.against(results)
        return match is not None and match.share == 1

    def mark(self, verdict: Verdict, share: Rational = 0, mistake: str | None = None) -> Mark:
        return Mark(self.part, self.typed, verdict, share, mistake, entries=self.written)


class Marker:
    """Takes a problem's answers in order."""

    def __init__(self, problem: Problem, follow_through: Rational = 1) -> None:
        self.problem, self.follow_through = problem, follow_through
        self._own = OwnWork(problem)

    def check(self, part: Part, typed: str) -> Mark:
        """The mark that an answer would get, without entering it."""
        return self._judge(part, typed)[0]

    def enter(self, part: Part, typed: str) -> Mark:
        mark, answer = self._judge(part, typed)
        if answer:
            self._own.add(part, answer)
        return mark

    def _judge(self, part: Part, typed: str) -> tuple[Mark, Answer | None]:
        if not visible(typed):
            return Mark(part, typed, Verdict.BLANK), None
        if part.options:
            return mark_choice(part, typed), None
        try:
            return self._decide(self._read(part, typed, part.var.shape))
        except QuizgenError as cause:
            for shape in dict.fromkeys(slip.shape for slip in part.mistakes.values()):
                with contextlib.suppress(QuizgenError):
                    mark, answer = self._decide(self._read(part, typed, shape))
                    if mark.mistake or mark.verdict != Verdict.WRONG:
                        return mark, answer
            return Mark(part, typed, Verdict.UNREADABLE, cause=cause), None

    def _read(self, part: Part, typed: str, shape: tuple[int, ...]) -> _Reading:
        entries = read_answer(typed, shape)
        return _Reading(part, typed, self.problem.places(part), shape, entries, [entry[-1].value for entry in entries])

    def _decide(self, reading: _Reading) -> tuple[Mark, Answer]:
        """The verdict that is worth most."""
        if _is_plainly_the_key(reading):
            return reading.mark(Verdict.CORRECT, 1), Answer(reading.shape, reading.written, is_accepted=True)
        runs: list[Run] = []
        by_key = _best_match(reading, self._own.from_roundings(reading.part), runs)
        if by_key and by_key.share == 1:
            return reading.mark(Verdict.CORRECT, 1), _as_answer(reading, by_key, is_accepted=True)
        by_own = _best_match(reading, self._own.from_errors(reading.part, reading.written), runs)
        key_share, own_share = by_key.share if by_key else 0, by_own.share * self.follow_through if by_own else 0
        if by_own and by_own.share == 1 and own_share >= key_share:
            mark, answer = reading.mark(Verdict.FOLLOW_THROUGH, own_share), _as_answer(reading, by_own)
            mark.own_result = Var(symbol_for("ij"[: len(reading.shape)]), answer.value(unrounded=True))
            return mark, answer
        match = by_own if own_share > key_share else by_key if key_share else None
        mark = self._short_of_full(reading, match, max(key_share, own_share), runs)
        mark.is_by_own_answers = own_share > key_share and mark.verdict == Verdict.PARTIAL
        return mark, _as_answer(reading, match if mark.verdict == Verdict.PARTIAL else None)

    def _short_of_full(self, reading: _Reading, match: Match | None, share: Rational, runs: Sequence[Run]) -> Mark:
        flaw = match.flaw if match else None
        mistake = None if flaw else _named_mistake(reading, runs)
        if not (flaw or mistake) and self._was_rounded_early(reading, runs):
            worth = self.follow_through if self._own.has_errors else 1
            flaw, share = ROUNDING, max(share, Fraction(share + worth, 2))
        if mistake or not share:  # a list that is wholly a named mistake earns nothing for its lucky entries
            return reading.mark(Verdict.WRONG, 0, mistake)
        mark = reading.mark(Verdict.PARTIAL, share, flaw)
        mark.wrong_entries = match.wrong_entries if match else range(len(reading.written))
        return mark

    def _was_rounded_early(self, reading: _Reading, runs: Sequence[Run]) -> bool:
        if not (places := reading.places):
            return False
        is_near = any(
            all(
                is_within(*pair, _EARLY_ROUNDING_UNITS, places)
                for pair in zip(reading.written, result.entries, strict=True)
            )
            for run in runs
            for result in run.results[:1]
            if result.shape == reading.shape
        )
        return is_near and reading.is_all_of(self._own.rounding_every_step(reading.part))


def _is_plainly_the_key(reading: _Reading) -> bool:
    """The commonest answer by far, which needs no comparing."""
    is_plain = not any(entry[1:] or entry[0].unfinished for entry in reading.entries)
    return is_plain and reading.written == reading.part.var.entries


def _best_match(reading: _Reading, runs: Iterable[Run], tried: list[Run]) -> Match | None:
    """Against the results of all the runs, stopping once it is whole. The runs used are added to ``tried``."""
    results: list[Var] = []
    match = None
    for run in runs:
        tried.append(run)
        results += run.results
        if (match := reading.against(results)) and match.share == 1:
            break
    return match


def _named_mistake(reading: _Reading, runs: Sequence[Run]) -> str | None:
    for part, _ in runs:
        for name, slip in part.mistakes.items():
            if reading.is_all_of([slip]) and all(result.entries != slip.entries for result in part.methods()):
                return name
    return None


def _as_answer(reading: _Reading, match: Match | None, *, is_accepted: bool = False) -> Answer:
    unrounded = [entry.target for entry in match.entries] if match else reading.written
    return Answer(reading.shape, reading.written, unrounded if unrounded != reading.written else None, is_accepted)
