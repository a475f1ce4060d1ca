"""Marks a whole sheet, with the teacher's decisions having the last word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from quizgen.classroom.confirming import awaits_reading, marks_of
from quizgen.classroom.copying import Likeness, OtherSheets
from quizgen.classroom.questions import question_id
from quizgen.classroom.quotes import excerpt, problem_answers, quotes
from quizgen.classroom.register import Entry
from quizgen.classroom.submissions import Decision, Decisions, Submission
from quizgen.marking.marks import Mark, Verdict
from quizgen.maths.numbers import Irrational, Rational
from quizgen.problems.exam import Item, Sheet, Slot, problem_of
from quizgen.reading.answers import value_of
from quizgen.wording import QuizgenError


class Status(StrEnum):
    MARKED = "marked"
    UNREAD = "unread"  # waits for the teacher
    HELD = "held"  # waits too: follow-through on answers that may be invented or copied
    DECIDED = "decided"
    DROPPED = "dropped"
    BY_HAND = "by-hand"


@dataclass(slots=True)
class ScriptPart:
    item: Item
    slot: Slot
    mark: Mark
    typed: str
    """As the student typed it; the mark may be for the teacher's correction."""
    points: Rational
    status: Status = Status.MARKED
    decision: Decision | None = None
    held_points: Rational = 0
    crops: Sequence[str] = ()
    """The files of its boxes' pictures, if it was scanned."""

    @property
    def awaits_reading(self) -> bool:
        return self.status == Status.UNREAD and awaits_reading(self.mark)

    @property
    def note(self) -> str:
        return self.decision.note if self.decision else ""

    @property
    def is_written(self) -> bool:
        return self.mark.verdict == Verdict.UNMARKED

    @property
    def out_of(self) -> Rational:
        return 0 if self.status == Status.DROPPED else self.slot.points

    @property
    def shown(self) -> str:
        """The answer for people to read: all of a written one, and the start of any other."""
        return self.typed.strip() if self.is_written else excerpt(self.typed)

    @property
    def is_open(self) -> bool:
        return self.status in (Status.UNREAD, Status.HELD)


@dataclass
class Script:
    entry: Entry
    sheet: Sheet
    parts: list[ScriptPart] = field(default_factory=list)
    hand_marks: dict[int, Rational] = field(default_factory=dict)
    on_problems: dict[int, Decision] = field(default_factory=dict)
    unusable_hand_marks: list[Item] = field(default_factory=list)
    likeness: Likeness | None = None
    decisions_used: Sequence[int] = ()
    on_whole: Sequence[Decision] = ()
    """Penalties, totals and notes for the whole script."""
    is_misfit: bool = False
    """It came in a file that seems to be for another exam."""

    def parts_of(self, item: Item) -> list[ScriptPart]:
        return [part for part in self.parts if part.item is item]

    def counted_parts_of(self, item: Item) -> list[ScriptPart]:
        return [part for part in self.parts_of(item) if part.status != Status.DROPPED]

    def seems_copied(self, item: Item) -> bool:
        return self.likeness is not None and item.number in self.likeness.problems

    def note_on(self, item: Item) -> str:
        return decision.note if (decision := self.on_problems.get(item.number)) else ""

    def score_of(self, item: Item) -> Rational:
        return self.hand_marks.get(item.number, 0) + sum(part.points for part in self.parts_of(item))

    def most_for(self, item: Item) -> Rational:
        return sum(part.out_of for part in self.parts_of(item))

    @property
    def earned(self) -> Rational:
        return sum(self.hand_marks.values()) + sum(part.points for part in self.parts)

    @property
    def given_total(self) -> Rational | None:
        return next((row.total for row in reversed(self.on_whole) if row.total is not None), None)

    @property
    def score(self) -> Rational:
        if (total := self.given_total) is not None:
            return min(total, self.out_of)
        return max(0, self.earned - sum(row.penalty + row.penalty_share * self.out_of for row in self.on_whole))

    @property
    def out_of(self) -> Rational:
        return sum(part.out_of for part in self.parts)

    @property
    def is_provisional(self) -> bool:
        is_doubted = self.is_misfit or self.entry.has_rivals
        is_open = is_doubted or bool(self.unusable_hand_marks) or any(part.is_open for part in self.parts)
        return is_open and self.given_total is None


def mark_script(
    entry: Entry, sheet: Sheet, follow_through: Rational, decisions: Decisions, others: OtherSheets | None
) -> Script:
    submission = entry.submission
    rows = rows_about(entry, decisions)
    ruled = {
        row.label: row
        for row in rows
        if row.label
        and (row.answer or row.note or row.marks is not None or row.pays_held is not None)
        and _is_about_these_answers(row, sheet, submission)
    }
    corrected = {label: row.answer for label, row in ruled.items() if row.answer}
    answers = submission.answers | corrected
    unconfirmed = {label: sureness for label, sureness in submission.unconfirmed.items() if label not in corrected}
    marked = [(item, marks_of(item, answers, follow_through, unconfirmed)) for item in sheet.items]
    script = Script(entry, sheet, likeness=others.likeness(sheet.id, marked) if others else None)
    script.on_whole = [row for row in rows if _is_on_whole(row, submission)]
    script.decisions_used = [row.row for row in (*ruled.values(), *script.on_whole)]
    for item, marks in marked:
        unaided_marks = marks_of(item, answers, 0, unconfirmed) if script.seems_copied(item) else marks
        question, on_problem = question_id(item.problem.given), ruled.get(str(item.number))
        for slot, mark, unaided in zip(item.slots, marks, unaided_marks, strict=True):
            part = ScriptPart(item, slot, mark, submission.answers.get(slot.label, ""), unaided.share * slot.points)
            part.crops = submission.crops.get(slot.label, ())
            part.held_points = (mark.share + mark.held) * slot.points - part.points
            is_dropped = slot.label in decisions.dropped or question in decisions.dropped
            _settle(part, ruled.get(slot.label), on_problem, is_dropped=is_dropped)
            script.parts.append(part)
        _enter_hand_mark(script, item, on_problem)
        if on_problem:
            script.on_problems[item.number] = on_problem
    return script


def rows_about(entry: Entry, decisions: Decisions) -> list[Decision]:
    return decisions.for_student(entry.handle, entry.student.name, entry.sheet, has_namesake=entry.has_namesake)


def _is_on_whole(row: Decision, submission: Submission) -> bool:
    """A row with a reference is about that submission, which may have turned out to be someone else's."""
    says_something = row.note or row.total is not None or row.penalty or row.penalty_share
    return not row.label and bool(says_something) and row.reference in ("", submission.reference)


def _is_about_these_answers(row: Decision, sheet: Sheet, submission: Submission) -> bool:
    """A decision lapses if the student has since sent another answer. A row that quotes none is about any."""
    if not row.typed:
        return True
    item = sheet.items[int(problem_of(row.label)) - 1]
    if slot := next((slot for slot in item.slots if slot.label == row.label), None):
        given = [submission.answers.get(row.label, "")]
    else:
        given = [problem_answers(item, submission), *filter(None, [submission.hand_marks.get(row.label)])]
    if row.is_about_blank and not any(given):
        return True
    is_written = slot is not None and slot.part.kind.is_marked_by_hand
    return any(row.typed in quotes(typed, is_written=is_written) for typed in given)


def _settle(part: ScriptPart, decision: Decision | None, on_problem: Decision | None, *, is_dropped: bool) -> None:
    if is_dropped:
        part.points, part.status = 0, Status.DROPPED
    elif decision and decision.marks is not None:
        part.points, part.status = decision.marks, Status.DECIDED
    elif part.mark.verdict in (Verdict.UNREADABLE, Verdict.UNMARKED):
        part.status = Status.UNREAD
    elif part.held_points and on_problem and on_problem.pays_held is not None:
        part.points += part.held_points if on_problem.pays_held else 0
        part.status = Status.DECIDED
    elif part.held_points:
        part.status = Status.HELD
    elif decision and decision.answer:
        part.status = Status.DECIDED
    part.decision = decision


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
    parts = script.counted_parts_of(item)
    if len(item.slots) == 1 and parts and parts[0].is_written:
        if parts[0].is_open or (decision and decision.marks is not None):  # the review table outranks the workbook
            parts[0].points, parts[0].status = mark, Status.DECIDED
        return
    script.hand_marks[item.number] = min(mark, script.most_for(item))
    for part in parts:
        part.points, part.status = 0, Status.BY_HAND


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
