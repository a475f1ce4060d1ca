"""Finds answers that are wrong for a student's own sheet but right for another."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import SupportsFloat

from quizgen.marking.marks import Mark, Verdict
from quizgen.problems.exam import Item

_MOST_LOOKED_AT = 40  # an answer that more sheets share says nothing about any of them
_ENOUGH_EVIDENCE = 3

Rounded = tuple[float, ...]


@dataclass(frozen=True)
class Likeness:
    sheet: str
    problems: tuple[int, ...]


class OtherSheets:
    """An index of every sheet's answers, so that a look-up does not grow with the class."""

    def __init__(self, values: Mapping[str, Sequence[Mapping[str, Sequence[float]]]], decimals: int) -> None:
        self._values, self._decimals = values, decimals

    @cached_property
    def _keys(self) -> dict[str, list[dict[str, Rounded]]]:
        return {
            sheet: [{label: self._rounded(value) for label, value in problem.items()} for problem in problems]
            for sheet, problems in self._values.items()
        }

    @cached_property
    def _index(self) -> dict[Hashable, list[str]]:
        index: dict[Hashable, list[str]] = {}
        for sheet, problems in self._keys.items():
            for problem in problems:
                for answer in (*problem.items(), tuple(problem.items())):
                    index.setdefault(answer, []).append(sheet)
        return index

    def likeness(self, sheet: str, marked: Sequence[tuple[Item, Sequence[Mark]]]) -> Likeness | None:
        """The other sheet that the answers fit best, if they fit one beyond chance."""
        problems = {
            item.number: {slot.label: mark for slot, mark in zip(item.slots, marks, strict=True) if mark.entries}
            for item, marks in marked
        }
        if len(self._values) < 2 or sum(_weight(mark) for marks in problems.values() for mark in marks.values()) < 2:
            return None
        typed = {
            number: {label: self._rounded(mark.entries) for label, mark in marks.items()}
            for number, marks in problems.items()
            if marks
        }
        candidates: set[str] = set()
        for number, answers in typed.items():
            odd = [answer for answer in answers.items() if _weight(problems[number][answer[0]])]
            for answer in (*odd, tuple(answers.items())) if odd else ():
                if len(sheets := self._index.get(answer, ())) <= _MOST_LOOKED_AT:
                    candidates.update(sheets)
        best: tuple[int, Likeness | None] = (0, None)
        for other in sorted(candidates - {sheet}):
            evidence, touched = {}, []
            for number, answers in typed.items():
                key, marks = self._keys[other][number - 1], problems[number]
                fitting = [marks[label] for label, answer in answers.items() if key.get(label) == answer]
                if any(mark.verdict != Verdict.CORRECT for mark in fitting):
                    touched.append(number)
                    if len(fitting) >= 0.7 * len(answers):
                        evidence[number] = sum(map(_weight, fitting))
            # Two odd answers can be chance, unless they come with nothing that fits the student's own sheet.
            enough = _ENOUGH_EVIDENCE - (len(evidence) == len(typed))
            if (total := sum(evidence.values())) >= enough and total > best[0]:
                best = total, Likeness(other, tuple(touched))  # a copy has the original's slips, so fits only in part
        return best[1]

    def _rounded(self, entries: Iterable[SupportsFloat]) -> Rounded:
        # The nudge rounds a half away from zero, as students do.
        return tuple([round(float(entry) * (1 + 1e-12), self._decimals) for entry in entries])


def _weight(mark: Mark) -> int:
    """How much it means that this answer fits another sheet: nothing, if the student's own work explains it."""
    if mark.verdict not in (Verdict.WRONG, Verdict.PARTIAL) or mark.mistake:
        return 0
    wrong = len(mark.wrong_entries or mark.entries)
    return 2 if wrong > 2 and not mark.part.domain.whole else 1
