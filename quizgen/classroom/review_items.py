"""What waits for the teacher's decision."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizgen.classroom.misfits import Misfit
from quizgen.classroom.quotes import problem_answers, quote
from quizgen.classroom.scripts import Script, ScriptPart, Status
from quizgen.classroom.submissions import Submission
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Item
from quizgen.wording import QuizgenError

TOTAL = "total"
"""The label of an item about a script's total."""


@dataclass(frozen=True)
class ReviewItem:
    submission: Submission
    who: str
    name: str
    sheet: str
    label: str
    """A part's label, a problem's number, ``TOTAL``, or nothing for a whole submission."""
    typed: str
    reason: QuizgenError
    part: ScriptPart | None = None
    is_error: bool = False
    """The input was unusable, and not merely open to judgement."""
    file_reference: str = ""
    """For an item about a whole file."""
    parts: Sequence[ScriptPart] = ()
    """For an item about a whole problem."""
    is_lasting: bool = False
    """Its decision, such as a penalty, stands even if the answers change."""

    @property
    def place(self) -> str:
        return self.submission.batch if self.file_reference else self.submission.place


def misfit_item(misfit: Misfit) -> ReviewItem:
    reason = QuizgenError("class.misfit", count=len(misfit.submissions), percent=misfit.percent_right)
    first = misfit.submissions[0]
    return ReviewItem(first, misfit.name, "", "", "", "", reason, is_error=True, file_reference=misfit.reference)


def unplaced_item(submission: Submission, cause: QuizgenError) -> ReviewItem:
    who, name, sheet = submission.who, submission.name, submission.sheet
    return ReviewItem(submission, who, name, sheet, "", submission.origin, cause, is_error=True)


def items_of_script(script: Script) -> Iterator[ReviewItem]:
    if script.is_misfit or not script.is_provisional:  # one item stands for a misfit's whole file
        return
    unread = (part for part in script.parts if part.status == Status.UNREAD and part.mark.cause)
    yield from (part_item(script, part) for part in unread if not part.awaits_reading)
    held = [part.item for part in script.parts if part.status == Status.HELD]
    waiting = {item.number: item for item in (*held, *script.unusable_hand_marks)}
    yield from (problem_item(script, item) for item in waiting.values())


def part_item(script: Script, part: ScriptPart) -> ReviewItem:
    """Any part can be decided, whether or not it waits. So can any problem, and the total."""
    reason = part.mark.cause or QuizgenError("class.changed")
    if part.is_written:
        reason = QuizgenError("class.to_mark", number=part.item.number, most=trimmed(part.slot.points, 2))
    return ReviewItem(*_whose(script), part.slot.label, quote(part.typed, is_written=part.is_written), reason, part)


def problem_item(script: Script, item: Item) -> ReviewItem:
    submission, parts, label = script.entry.submission, script.parts_of(item), str(item.number)
    if item in script.unusable_hand_marks:
        typed = quote(submission.hand_marks[label])
        key = "class.bad_mark" if submission.is_teachers else "class.unofficial_mark"
        reason = QuizgenError(key, typed=typed[:20], most=trimmed(item.points, 2))
        return ReviewItem(*_whose(script), label, typed, reason, is_error=True)
    is_held = any(part.status == Status.HELD for part in parts)
    reason = _why_held(script, item) if is_held else QuizgenError("class.changed")
    typed = quote(problem_answers(item, submission) or submission.hand_marks.get(label, ""))
    return ReviewItem(*_whose(script), label, typed, reason, parts=parts)


def total_item(script: Script) -> ReviewItem:
    return ReviewItem(*_whose(script), TOTAL, "", QuizgenError("class.changed"))


def _whose(script: Script) -> tuple[Submission, str, str, str]:
    entry = script.entry
    return entry.submission, entry.handle, entry.student.name, entry.sheet


def _why_held(script: Script, item: Item) -> QuizgenError:
    parts = script.parts_of(item)
    held = [part for part in parts if part.status == Status.HELD]
    doubted = {name for part in held for name in part.mark.rests_on}
    return QuizgenError(
        "class.held_reason",
        sheet=script.likeness.sheet if script.likeness and script.seems_copied(item) else None,
        held=[part.slot.label for part in held],
        doubted=[part.slot.label for part in parts if part.slot.part.name in doubted],
        now=trimmed(script.score_of(item), 2),
        then=trimmed(script.score_of(item) + sum(part.held_points for part in held), 2),
    )
