"""Marks a problem part by part, following the student's own earlier answers."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice

import numpy as np

from quizgen.marking.choices import mark_choice
from quizgen.marking.comparing import Match, compare
from quizgen.marking.marks import ROUNDING, Mark, Verdict
from quizgen.maths.expressions import Expr, Value, Var, symbol_for
from quizgen.maths.numbers import Number, Rational, UndefinedError
from quizgen.problems.problem import Problem
from quizgen.problems.tolerance import is_within
from quizgen.problems.working import Part
from quizgen.reading.answers import Entry, read_answer
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

MOST_COMBINATIONS = 32


def mark_problem(problem: Problem, typed: Mapping[str, str], follow_through: Rational = 1) -> list[Mark]:
    """A mark for every part. ``typed`` is by part name; ``follow_through`` is the share that it earns."""
    marker = Marker(problem, follow_through)
    return [marker.enter(part, typed.get(name, "")) for name, part in problem.parts.items()]


@dataclass(slots=True)
class _Carried:
    """An earlier answer, as later parts may have used it."""

    name: str
    shape: tuple[int, ...]
    written: list[Number]
    unrounded: list[Number] | None  # what it was a rounding of, if it was one
    is_accepted: bool

    def value(self, *, unrounded: bool) -> Value:
        entries = self.unrounded if unrounded and self.unrounded else self.written
        return _shaped(entries, self.shape)


class Marker:
    """Takes a problem's answers in order."""

    def __init__(self, problem: Problem, follow_through: Rational = 1) -> None:
        self.problem, self.follow_through = problem, follow_through
        self._carried: list[_Carried] = []
        self._numbers_typed: set[Number] = set()

    def check(self, part: Part, typed: str) -> Mark:
        """The mark that an answer would get, without entering it."""
        return self._judge(part, typed)[0]

    def enter(self, part: Part, typed: str) -> Mark:
        mark, carried = self._judge(part, typed)
        if carried:
            self._numbers_typed.update(carried.written)
            # An impossible count or cluster number cannot be worked with, so it is treated as blank.
            if not part.domain.whole or part.domain.holds(carried.written):
                self._carried.append(carried)
        return mark

    def _judge(self, part: Part, typed: str) -> tuple[Mark, _Carried | None]:
        if not visible(typed):
            return Mark(part, typed, Verdict.BLANK), None
        if part.options:
            return mark_choice(part, typed), None
        try:
            readings, cause = [(part.var.shape, read_answer(typed, part.var.shape))], None
        except QuizgenError as error:
            readings, cause = _in_other_shapes(part, typed), error
        for shape, entries in readings:
            written = [entry[-1].value for entry in entries]
            if not cause and _is_the_key(part, entries, written):
                return Mark(part, typed, Verdict.CORRECT, 1, entries=written), _Carried(
                    part.name, shape, written, None, True
                )
            mark, match = self._decide(part, typed, shape, entries, written)
            if not cause or mark.mistake or match:
                break
        else:
            return Mark(part, typed, Verdict.UNREADABLE, cause=cause), None
        unrounded = match and [e.target if e.share else own for e, own in zip(match.entries, written, strict=True)]
        is_accepted = mark.verdict == Verdict.CORRECT
        return mark, _Carried(part.name, shape, written, unrounded if unrounded != written else None, is_accepted)

    def _decide(
        self, part: Part, typed: str, shape: tuple[int, ...], entries: Sequence[Entry], written: list[Number]
    ) -> tuple[Mark, Match | None]:
        places = self.problem.places(part)
        runs: list[Part] = []
        is_near = False
        best: tuple[Rational, Match | None, Var | None] = (0, None, None)
        for verdict, worth, family in (
            (Verdict.CORRECT, 1, self._runs_on_roundings(part)),
            (Verdict.FOLLOW_THROUGH, self.follow_through, self._runs_on_errors(part, written)),
        ):
            results: list[Var] = []
            match = None
            for run, methods in family:
                runs.append(run)
                results += [result for result in methods if result.shape == shape]
                match = compare(entries, results, places) if results else None
                if match and match.share == 1:
                    break
            if not match:
                continue
            if match.share == 1 and worth >= best[0]:
                matched = _shaped([entry.target for entry in match.entries], shape)
                own = Var(symbol_for("ij"[: len(shape)]), matched) if verdict != Verdict.CORRECT else None
                return Mark(part, typed, verdict, worth, own_result=own, entries=written), match
            if match.share * worth > best[0]:
                best = (match.share * worth, match, results[0] if verdict != Verdict.CORRECT else None)
            is_near = is_near or _is_near(written, results[0], places)
        share, match, own = best
        mistake = _named_mistake(runs, shape, entries, places)
        if (
            is_near
            and not mistake
            and not (match and match.flaw)
            and (worth := self._rounded_early(part, entries, written))
        ):
            wrong = match.wrong_entries if match else range(len(written))
            return Mark(
                part,
                typed,
                Verdict.PARTIAL,
                max(share, Fraction(share + worth, 2)),
                ROUNDING,
                own,
                wrong,
                entries=written,
            ), None
        if not match or (mistake and shape and not match.flaw):
            return Mark(part, typed, Verdict.WRONG, 0, mistake, entries=written), None
        return Mark(part, typed, Verdict.PARTIAL, share, match.flaw, own, match.wrong_entries, entries=written), match

    def _rounded_early(self, part: Part, entries: Sequence[Entry], written: list[Number]) -> Rational:
        """What the answer would be worth, if rounding the steps that are not asked for is all that spoilt it."""
        places, is_own = self.problem.places(part), not all(answer.is_accepted for answer in self._carried)
        carried = {answer.name: answer.value(unrounded=False) for answer in self._carried}
        run = self.problem.rework(part.name, carried, self.problem.decimals)
        results = [result for result in run.methods() if len(result.entries) == len(written)] if run and places else []
        if not results or compare(entries, results, places).share < 1 or any(map(self._reads_wrong_zeros, results)):
            return 0
        return self.follow_through if is_own else 1

    def _runs_on_roundings(self, part: Part) -> Iterator[tuple[Part, list[Var]]]:
        yield part, [part.var]
        accepted = [answer for answer in self._carried if answer.is_accepted]
        if any(answer.unrounded for answer in accepted):
            yield from ((run, run.methods()) for run in self._runs(part, accepted))

    def _runs_on_errors(self, part: Part, written: list[Number]) -> Iterator[tuple[Part, list[Var]]]:
        if all(answer.is_accepted for answer in self._carried) or len(self._numbers_typed.union(written)) == 1:
            return
        for run in self._runs(part, self._carried):
            yield run, [result for result in run.methods() if not self._reads_wrong_zeros(result)]

    def _runs(self, part: Part, answers: Sequence[_Carried]) -> Iterator[Part]:
        """The part reworked from these answers, with each rounding taken as written or unrounded."""
        roundings = [answer.name for answer in reversed(answers) if answer.unrounded]
        for unrounded in islice(_subsets(roundings), MOST_COMBINATIONS):
            carried = {answer.name: answer.value(unrounded=answer.name in unrounded) for answer in answers}
            if run := self.problem.rework(part.name, carried):
                yield run

    def _reads_wrong_zeros(self, formula: Expr) -> bool:
        """Zeros make later parts trivial, so they earn no follow-through."""
        pending, seen = list(formula.variables()), set()
        while pending:
            var = pending.pop()
            if key := self.problem.parts.get(var.name):
                try:
                    if not any(entry != 0 for entry in var.entries) and var.entries != key.var.entries:
                        return True
                except UndefinedError:
                    continue
            elif var.source and id(var) not in seen:
                seen.add(id(var))
                pending += var.source.variables()
        return False


def _shaped(entries: Sequence[Number], shape: tuple[int, ...]) -> Value:
    return np.array(entries, dtype=object).reshape(shape) if shape else entries[0]


def _is_near(written: Sequence[Number], result: Var, places: int | None) -> bool:
    """Within ten units of the last place asked, as rounding early may leave an answer."""
    if not places:
        return False
    return all(is_within(own, right, 10, places) for own, right in zip(written, result.entries, strict=True))


def _is_the_key(part: Part, entries: Sequence[Entry], written: list[Number]) -> bool:
    """The commonest answer by far, which needs no comparing."""
    return written == part.var.entries and not any(entry[1:] or entry[0].unfinished for entry in entries)


def _in_other_shapes(part: Part, typed: str) -> list[tuple[tuple[int, ...], tuple[Entry, ...]]]:
    """The answer as read in the shape of each named mistake."""
    readings: list[tuple[tuple[int, ...], tuple[Entry, ...]]] = []
    for shape in dict.fromkeys(slip.shape for slip in part.mistakes.values()):
        with contextlib.suppress(QuizgenError):
            readings.append((shape, read_answer(typed, shape)))
    return readings


def _named_mistake(
    runs: Sequence[Part], shape: tuple[int, ...], entries: Sequence[Entry], places: int | None
) -> str | None:
    for run in runs:
        for name, slip in run.mistakes.items():
            if slip.shape != shape or compare(entries, [slip], places).share < 1:
                continue
            if all(result.entries != slip.entries for result in run.methods()):
                return name
    return None


def _subsets(names: Sequence[str]) -> Iterator[set[str]]:
    """None, all, then ever more mixed: the likeliest ways to carry roundings come first."""
    for size in range(len(names) // 2 + 1):
        for few in combinations(names, size):
            yield set(few)
            if 2 * size < len(names):
                yield set(names) - set(few)
