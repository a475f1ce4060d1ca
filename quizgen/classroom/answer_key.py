"""What grading needs to know of an exam, wherever it is kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from quizgen.problems.exam import Exam, Sheet, Student

Figures = Mapping[str, tuple[float, ...]]
"""The numbers in the answers to one problem, by label."""


@dataclass(frozen=True)
class AnswerKey:
    exam: Exam
    sheet: Callable[[str], Sheet]
    """The sheet with an id. A large class solves each only when it is needed."""
    owners: Mapping[str, Student]
    """The roster, by seat."""
    figures: Mapping[str, Sequence[Figures]]
    """For every sheet's id, problem by problem."""

    @classmethod
    def of(cls, exam: Exam, sheets: Iterable[Sheet]) -> AnswerKey:
        by_id = {sheet.id: sheet for sheet in sheets}
        owners = {sheet.id: sheet.student for sheet in by_id.values() if sheet.student}
        return cls(exam, by_id.__getitem__, owners, {sheet.id: figures_of(sheet.to_json()) for sheet in by_id.values()})


def figures_of(sheet_json: Mapping[str, Any]) -> list[Figures]:
    return [
        {part["label"]: numbers_in(part["value"]) for part in problem["parts"]} for problem in sheet_json["problems"]
    ]


def numbers_in(value: Any) -> tuple[float, ...]:
    """The numbers of an answer in JSON, row by row. Words and letters have none."""
    if isinstance(value, list):
        return tuple([number for inner in value for number in numbers_in(inner)])
    return () if isinstance(value, str) else (float(value),)
