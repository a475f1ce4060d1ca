"""Finds answers that are wrong for a student's own sheet but right for another, beyond what chance explains.

Each answer moves the odds of "copied from that sheet" against "has nothing to do with it". Unrelated work reaches
odds of N to 1 at most once in N tries, so the odds needed grow with the number of sheets compared.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import NamedTuple, SupportsFloat

from quizgen.classroom.answer_key import Figures
from quizgen.marking.marks import Mark, Verdict
from quizgen.problems.exam import Item

_SCRIPTS_FOR_ONE_FALSE_FLAG = 1000
_CLASSES_FOR_ONE_FALSE_FLAG = 25
_MOST_LOOKED_AT = 40  # an answer that more sheets share says nothing about any of them
_FAITHFUL = 0.85  # the chance that a copied answer is its sheet's key, and not a slip
_PROBLEM_COPIED = 0.5  # the chance that a copier copied any one problem
_GUESS_COUNTS_AS = 20  # sheets

Rounded = tuple[float, ...]


@dataclass(frozen=True)
class Likeness:
    sheet: str
    problems: tuple[int, ...]


class _Answer(NamedTuple):
    label: str
    figures: Rounded
    is_right: bool
    is_odd: bool
    """Neither the student's own sheet nor their own work explains it."""
    sheets: set[str]
    """Those whose key it is."""


class OtherSheets:
    """An index of every sheet's answers, so that a look-up does not grow with the class."""

    def __init__(self, figures: Mapping[str, Sequence[Figures]], decimals: int) -> None:
        self._figures, self._decimals = figures, decimals

    @cached_property
    def _index(self) -> dict[Hashable, set[str]]:
        """The sheets that have each answer, and each whole problem's answers."""
        index: dict[Hashable, set[str]] = {}
        for sheet, problems in self._figures.items():
            for problem in problems:
                answers = tuple((label, self._rounded(figures)) for label, figures in problem.items() if figures)
                for answer in (*answers, answers):
                    index.setdefault(answer, set()).add(sheet)
        return index

    def likeness(self, sheet: str, marked: Sequence[tuple[Item, Sequence[Mark]]]) -> Likeness | None:
        """The other sheet that the answers fit best, if they fit one beyond chance."""
        if not (suspects := self._suspects(marked) - {sheet}):
            return None
        problems = {item.number: self._answers(item, marks) for item, marks in marked}
        odds = {
            other: prod(self._odds(answers, other) for answers in problems.values())
            for other in sorted(self._candidates(problems.values()) & suspects)
        }
        best = max(odds, key=odds.__getitem__, default=None)
        if best is None or odds[best] < self._odds_needed:
            return None
        return Likeness(best, tuple(number for number, answers in problems.items() if self._leans_to(answers, best)))

    @property
    def _odds_needed(self) -> int:
        """Every script is tried against every other sheet."""
        sheets = len(self._figures)
        return (sheets - 1) * max(_SCRIPTS_FOR_ONE_FALSE_FLAG, _CLASSES_FOR_ONE_FALSE_FLAG * sheets)

    def _suspects(self, marked: Sequence[tuple[Item, Sequence[Mark]]]) -> set[str]:
        """The sheets that fit two or more odd answers. One alone never reaches the odds needed."""
        odd = [
            (slot.label, self._rounded(mark.entries))
            for item, marks in marked
            for slot, mark in zip(item.slots, marks, strict=True)
            if _is_odd(mark)
        ]
        fits: Counter[str] = Counter()
        for answer in odd if len(odd) > 1 else ():
            fits.update(self._index.get(answer, ()))
        return {sheet for sheet, count in fits.items() if count > 1}

    def _answers(self, item: Item, marks: Sequence[Mark]) -> list[_Answer]:
        answers = []
        for slot, mark in zip(item.slots, marks, strict=True):
            if figures := self._rounded(mark.entries):
                sheets = self._index.get((slot.label, figures), set())
                answers.append(_Answer(slot.label, figures, mark.verdict == Verdict.CORRECT, _is_odd(mark), sheets))
        return answers

    def _candidates(self, problems: Iterable[Sequence[_Answer]]) -> set[str]:
        candidates: set[str] = set()
        for answers in problems:
            odd = [answer.sheets for answer in answers if answer.is_odd]
            whole = self._index.get(tuple((answer.label, answer.figures) for answer in answers), set())
            for sheets in (*odd, whole) if odd else ():
                if len(sheets) <= _MOST_LOOKED_AT:
                    candidates |= sheets
        return candidates

    def _odds(self, answers: Sequence[_Answer], other: str) -> float:
        """How much likelier one problem's answers are from someone who copies that sheet than from anyone else."""
        fitting = [answer for answer in answers if answer.is_odd and other in answer.sheets]
        unlike = sum(other not in answer.sheets for answer in answers if answer.is_odd or answer.is_right)
        if_copied = _FAITHFUL ** len(fitting) * (1 - _FAITHFUL) ** unlike
        return 1 - _PROBLEM_COPIED + _PROBLEM_COPIED * if_copied / self._chance(fitting)

    def _chance(self, answers: Sequence[_Answer]) -> float:
        """That a sheet has all of these answers to one problem. The sheet under suspicion is not counted."""
        rest = len(self._figures) - 1
        apart = prod(
            (len(answer.sheets) - 1 + _GUESS_COUNTS_AS * _guessed_chance(answer.figures)) / (rest + _GUESS_COUNTS_AS)
            for answer in answers
        )
        if len(answers) < 2:
            return apart
        together = set.intersection(*sorted((answer.sheets for answer in answers), key=len))
        return max(apart, (len(together) - 1) / rest)  # one answer may bring the others with it

    def _leans_to(self, answers: Sequence[_Answer], other: str) -> bool:
        """A copy has the original's slips, so one fitting answer will do where nothing is the student's own."""
        fitting = [answer for answer in answers if other in answer.sheets]
        has_own_work = any(answer.is_right and answer not in fitting for answer in answers)
        return self._odds(answers, other) > 1 or (not has_own_work and any(not answer.is_right for answer in fitting))

    def _rounded(self, entries: Iterable[SupportsFloat]) -> Rounded:
        # The nudge rounds a half away from zero, as students do.
        return tuple([round(float(entry) * (1 + 1e-12), self._decimals) for entry in entries])


def _is_odd(mark: Mark) -> bool:
    return mark.verdict in (Verdict.WRONG, Verdict.PARTIAL) and bool(mark.entries) and not mark.mistake


def _guessed_chance(figures: Rounded) -> float:
    """That a sheet has this answer, going by its look alone: a small class is too few sheets to count from."""

    def of(number: float) -> float:
        if number in (-1, 0, 1):
            return 1 / 3
        return 1 / 8 if (2 * number).is_integer() and abs(number) <= 10 else 1 / 25

    return max(prod(map(of, set(figures))), 1 / 500)
