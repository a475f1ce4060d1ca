"""Marks a whole sheet, with the teacher's decisions having the last word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from quizgen.marking.copying import Likeness, OtherSheets
from quizgen.marking.marker import mark_problem
from quizgen.marking.marks import Mark, Verdict
from quizgen.marking.register import Entry
from quizgen.marking.submissions import Decision, Decisions
from quizgen.maths.numbers import Irrational, Rational
from quizgen.problems.exam import Item, Sheet, Slot
from quizgen.reading.answers import value_of
from quizgen.wording import QuizgenError


class Status(StrEnum):
    MARKED = "marked"
    UNREAD = "unread"  # waits for the teacher
    HELD = "held"  # waits too: follow-through on answers that fit another sheet
    DECIDED = "decided"
    DROPPED = "dropped"
    BY_HAND = "by-hand"


@dataclass(slots=True)
class Line:
    item: Item
    slot: Slot
    mark: Mark
    typed: str
    """As the student typed it; the mark may be for the teacher's correction."""
    points: Rational
    status: Status = Status.MARKED
    note: str = ""

    @property
    def out_of(self) -> Rational:
        return 0 if self.status == Status.DROPPED else self.slot.points

    @property
    def is_open(self) -> bool:
        return self.status in (Status.UNREAD, Status.HELD)


@dataclass
class Script:
    entry: Entry
    sheet: Sheet
    lines: list[Line] = field(default_factory=list)
    hand_marks: dict[int, Rational] = field(default_factory=dict)
    unusable_hand_marks: list[Item] = field(default_factory=list)
    likeness: Likeness | None = None
    decisions_used: Sequence[int] = ()

    def lines_of(self, item: Item) -> list[Line]:
        return [line for line in self.lines if line.item is item]

    def score_of(self, item: Item) -> Rational:
        return self.hand_marks.get(item.number, 0) + sum(line.points for line in self.lines_of(item))

    def most_for(self, item: Item) -> Rational:
        return sum(line.out_of for line in self.lines_of(item))

    @property
    def score(self) -> Rational:
        return sum(self.hand_marks.values()) + sum(line.points for line in self.lines)

    @property
    def out_of(self) -> Rational:
        return sum(line.out_of for line in self.lines)

    @property
    def is_provisional(self) -> bool:
        return bool(self.unusable_hand_marks) or any(line.is_open for line in self.lines)


def mark_script(
    entry: Entry, sheet: Sheet, follow_through: Rational, decisions: Decisions, others: OtherSheets
) -> Script:
    submission = entry.submission
    rows = decisions.for_student(entry.handle, entry.student.name, sheet.id)
    given = submission.answers | submission.hand_marks
    # A decision about an answer lapses if the student has since sent another.
    ruled = {
        row.label: row
        for row in rows
        if row.label
        and (row.answer or row.note or row.marks is not None)
        and row.typed in ("", excerpt(given.get(row.label, "")))
    }
    answers = submission.answers | {label: row.answer for label, row in ruled.items() if row.answer}

    def marks_of(item: Item, share: Rational) -> list[Mark]:
        typed = {slot.part.name: answers.get(slot.label, "") for slot in item.slots}
        by_name = {mark.part.name: mark for mark in mark_problem(item.problem, typed, share)}
        return [by_name[slot.part.name] for slot in item.slots]

    marked = [(item, marks_of(item, follow_through)) for item in sheet.items]
    script = Script(entry, sheet, likeness=others.likeness(sheet.id, marked))
    script.decisions_used = [row.row for row in ruled.values()]
    for item, marks in marked:
        is_held = script.likeness and item.number in script.likeness.problems
        for slot, mark, unaided in zip(item.slots, marks, marks_of(item, 0) if is_held else marks, strict=True):
            line = Line(item, slot, mark, submission.answers.get(slot.label, ""), unaided.share * slot.points)
            _settle(
                line,
                ruled.get(slot.label),
                is_held=unaided.share < mark.share,
                is_dropped=slot.label in decisions.dropped,
            )
            script.lines.append(line)
        _enter_hand_mark(script, item, ruled.get(str(item.number)))
    return script


def excerpt(typed: str) -> str:
    """An answer as it stands in the review table."""
    return " ".join(typed[:500].split())[:200].strip()


def _settle(line: Line, decision: Decision | None, *, is_held: bool, is_dropped: bool) -> None:
    if is_dropped:
        line.points, line.status = 0, Status.DROPPED
    elif decision and decision.marks is not None:
        line.points, line.status = decision.marks, Status.DECIDED
    elif line.mark.verdict == Verdict.UNREADABLE:
        line.status = Status.UNREAD
    elif is_held:
        line.status = Status.HELD
    elif decision and decision.answer:
        line.status = Status.DECIDED
    line.note = decision.note if decision else ""


def _enter_hand_mark(script: Script, item: Item, decision: Decision | None) -> None:
    submission = script.entry.submission
    typed = submission.hand_marks.get(str(item.number))
    if decision and decision.marks is not None:
        mark: Rational | None = decision.marks
    elif typed:
        mark = read_marks(typed, item.points) if submission.is_teachers else None
    else:
        return
    if mark is None:
        script.unusable_hand_marks.append(item)
        return
    lines = [line for line in script.lines_of(item) if line.status != Status.DROPPED]
    script.hand_marks[item.number] = min(mark, script.most_for(item))
    for line in lines:
        line.points, line.status = 0, Status.BY_HAND


def read_marks(typed: str, most: Rational) -> Rational | None:
    """A teacher's mark: a number from 0 to ``most``, or "7/8" for 7 out of 8. None if it is neither."""
    earned, slash, out_of = typed.partition("/")
    try:
        value = value_of(earned)
        if slash and value_of(out_of) != most:
            if most != 1:
                return None  # 3/4 of the marks, or three quarters of one mark?
            value = value_of(typed)
    except QuizgenError:
        return None
    return value if not isinstance(value, Irrational) and 0 <= value <= most and "%" not in typed else None
