"""The machine only confirms: its reading counts if it is right, and a person reads everything else."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from quizgen.classroom.submissions import Sureness
from quizgen.marking.marker import mark_problem
from quizgen.marking.marks import Mark, Verdict
from quizgen.maths.numbers import Rational
from quizgen.problems.exam import Item
from quizgen.wording import QuizgenError

_RIGHT = (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)
_TO_READ, _AFTER_READING = "scan.to_read", "scan.after_reading"


def marks_of(
    item: Item, answers: Mapping[str, str], follow_through: Rational, unconfirmed: Mapping[str, Sureness] | None = None
) -> list[Mark]:
    """A mark for each slot. ``answers`` and ``unconfirmed`` are by label."""
    if not unconfirmed:
        typed = {slot.part.name: answers.get(slot.label, "") for slot in item.slots}
        by_name = mark_problem(item.problem, typed, follow_through)
        return [by_name[slot.part.name] for slot in item.slots]
    waiting = to_confirm(item, answers, unconfirmed)
    marks: list[Mark] = []
    unknown: list[str] = []
    for slot, mark in zip(item.slots, marks_of(item, _without(answers, waiting), follow_through), strict=True):
        sureness, cause = unconfirmed.get(slot.label), None
        if slot.label in waiting or sureness == Sureness.MISSING:
            cause = QuizgenError(_TO_READ if slot.label in waiting else "scan.not_scanned")
            unknown.append(slot.label)
        elif sureness == Sureness.BLANK and mark.verdict == Verdict.UNMARKED:
            mark = Mark(slot.part, "", Verdict.BLANK)
        elif unknown and (mark.held or mark.verdict in (Verdict.WRONG, Verdict.PARTIAL)):  # it may follow from those
            is_readable = all(label in waiting for label in unknown)
            cause = QuizgenError(_AFTER_READING if is_readable else "scan.after_missing", labels=list(unknown))
        marks.append(Mark(slot.part, mark.typed, Verdict.UNREADABLE, cause=cause) if cause else mark)
    return marks


def to_confirm(item: Item, answers: Mapping[str, str], unconfirmed: Mapping[str, Sureness]) -> list[str]:
    """The parts that a person has to read. Nothing follows from them meanwhile."""
    labels = [slot.label for slot in item.slots]
    waiting = [label for label in labels if unconfirmed.get(label) == Sureness.DOUBTFUL]
    confident = [label for label in labels if unconfirmed.get(label) == Sureness.CONFIDENT]
    while confident:
        marks = dict(zip(labels, marks_of(item, _without(answers, waiting), 1), strict=True))
        if not (refused := next((label for label in confident if marks[label].verdict not in _RIGHT), None)):
            break
        waiting.append(refused)
        confident = confident[confident.index(refused) + 1 :]
    return waiting


def awaits_reading(mark: Mark) -> bool:
    """Whether confirming readings will settle it."""
    return mark.cause is not None and mark.cause.key in (_TO_READ, _AFTER_READING)


def _without(answers: Mapping[str, str], labels: Sequence[str]) -> dict[str, str]:
    return {label: typed for label, typed in answers.items() if label not in labels}
