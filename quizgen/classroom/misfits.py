"""Finds a file of answers to some other exam, such as last week's download."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

from quizgen.classroom.answer_key import AnswerKey
from quizgen.classroom.confirming import marks_of
from quizgen.classroom.copying import OtherSheets
from quizgen.classroom.register import Register
from quizgen.classroom.submissions import Submission
from quizgen.marking.marks import Verdict
from quizgen.problems.exam import Sheet
from quizgen.wording import QuizgenError

FILE_REFERENCE = "F"
"""How the reference of a review row about a whole file begins."""

_FEWEST_SCRIPTS, _MOST_SCRIPTS, _FEWEST_ANSWERS = 3, 60, 20
_LEAST_LEAD, _CLEAR_LEAD = 0.1, 0.4
_MOST_RIGHT_BY_LUCK = 0.6  # a paper of true-or-false questions gives about half


@dataclass(frozen=True)
class Misfit:
    batch: str
    submissions: list[Submission]
    percent_right: int

    @property
    def name(self) -> str:
        return PurePath(self.batch).name or self.batch

    @property
    def reference(self) -> str:
        return FILE_REFERENCE + hashlib.sha256(self.name.encode(errors="replace")).hexdigest()[:8].upper()


@dataclass
class _Tally:
    """Answers, and how many are right for the student's own sheet and for another, which only luck can do."""

    answers: int = 0
    right: int = 0
    lucky: int = 0

    def add(self, is_right: bool, is_lucky: bool) -> None:
        self.answers += 1
        self.right += is_right
        self.lucky += is_lucky

    @property
    def lead(self) -> float | None:
        """How far the work is from luck towards all right. None while there is too little to tell."""
        room = self.answers - self.lucky
        return (self.right - self.lucky) / room if room >= _FEWEST_ANSWERS else None


def may_be_misfit(submission: Submission) -> bool:
    """A sheet's id shows which exam the work is for."""
    return bool(submission.batch) and not submission.sheet and any(submission.answers.values())


def misfits(
    submissions: Sequence[Submission], key: AnswerKey, register: Register, others: OtherSheets
) -> Iterator[Misfit]:
    """The batches that do no better on the students' own sheets than luck would."""
    batches: dict[str, list[Submission]] = {}
    for submission in submissions:
        if may_be_misfit(submission):
            batches.setdefault(submission.batch, []).append(submission)
    for name, batch in batches.items():
        if len(batch) >= _FEWEST_SCRIPTS and (right := _right_by_luck(batch, key, register, others)) is not None:
            yield Misfit(name, batch, round(100 * right))


def _right_by_luck(
    batch: Sequence[Submission], key: AnswerKey, register: Register, others: OtherSheets
) -> float | None:
    """The share of the answers that are right, if luck explains it."""
    ids = list(key.figures)
    neighbours = dict(zip(ids, [*ids[1:], ids[0]], strict=True))
    differing, every = _Tally(), _Tally()
    for submission in batch[:: math.ceil(len(batch) / _MOST_SCRIPTS)]:
        with suppress(QuizgenError):  # marking reports work that cannot be placed or solved
            own = key.sheet(register.enter(submission).sheet)
            for is_right, is_lucky in _tried(submission, own, key.sheet(neighbours[own.id]), others):
                every.add(is_right, False)
                if is_lucky is not None:
                    differing.add(is_right, is_lucky)
        if (differing.lead or 0) >= _CLEAR_LEAD:
            return None
    lead = differing.lead if differing.answers else every.lead
    if lead is None or lead >= _LEAST_LEAD or every.right >= _MOST_RIGHT_BY_LUCK * every.answers:
        return None
    return every.right / every.answers


def _tried(submission: Submission, own: Sheet, other: Sheet, others: OtherSheets) -> Iterator[tuple[bool, bool | None]]:
    """For each answer, whether it is right on each of two sheets. The second is None where their keys agree."""
    marked = [(item, marks_of(item, submission.answers, 1)) for item in own.items]
    is_copied = others.likeness(own.id, marked) is not None  # so it is about this exam
    for (item, marks), twin in zip(marked, other.items, strict=True):
        keys = zip(item.to_json()["parts"], twin.to_json()["parts"], strict=True)
        for mark, luck, (first, second) in zip(marks, marks_of(twin, submission.answers, 1), keys, strict=True):
            if mark.verdict != Verdict.BLANK:
                is_lucky = luck.verdict == Verdict.CORRECT and not is_copied
                yield is_copied or mark.verdict == Verdict.CORRECT, None if first == second else is_lucky
