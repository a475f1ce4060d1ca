"""What waits for the teacher's decision."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizgen.classroom.misfits import Misfit
from quizgen.classroom.scripts import Script, ScriptPart, Status, excerpt, problem_excerpt
from quizgen.classroom.submissions import Submission
from quizgen.marking.marks import Verdict
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Item
from quizgen.wording import QuizgenError


@dataclass(frozen=True)
class ReviewItem:
    submission: Submission
    who: str
    name: str
    sheet: str
    label: str
    """A part's label, a problem's number, or nothing for a whole submission."""
    typed: str
    reason: QuizgenError
    part: ScriptPart | None = None
    is_error: bool = False
    """The input was unusable, and not merely open to judgement."""
    file_reference: str = ""
    """For an item about a whole file."""
    parts: Sequence[ScriptPart] = ()
    """For an item about a whole problem."""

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
    entry, submission = script.entry, script.entry.submission
    whose = submission, entry.handle, entry.student.name, entry.sheet
    for part in script.parts:
        if part.status == Status.UNREAD and part.mark.cause:
            yield ReviewItem(*whose, part.slot.label, part.shown, _why_unread(part, part.mark.cause), part)
    held = {part.item.number: part.item for part in script.parts if part.status == Status.HELD}
    for number, item in held.items():
        yield ReviewItem(
            *whose, str(number), problem_excerpt(item, submission), _why_held(script, item), parts=script.parts_of(item)
        )
    for item in script.unusable_hand_marks:
        typed = excerpt(submission.hand_marks.get(str(item.number), ""))
        key = "class.bad_mark" if submission.is_teachers else "class.unofficial_mark"
        reason = QuizgenError(key, typed=typed[:20], most=trimmed(item.points, 2))
        yield ReviewItem(*whose, str(item.number), typed, reason, is_error=True)


def _why_unread(part: ScriptPart, cause: QuizgenError) -> QuizgenError:
    if part.mark.verdict != Verdict.UNMARKED:
        return cause
    return QuizgenError("class.to_mark", number=part.item.number, most=trimmed(part.slot.points, 2))


def _why_held(script: Script, item: Item) -> QuizgenError:
    parts = script.parts_of(item)
    held = [part for part in parts if part.status == Status.HELD]
    doubted = {name for part in held for name in part.mark.rests_on}
    is_like_another = script.likeness and item.number in script.likeness.problems
    return QuizgenError(
        "class.held_reason",
        sheet=script.likeness.sheet if script.likeness and is_like_another else None,
        held=[part.slot.label for part in held],
        doubted=[part.slot.label for part in parts if part.slot.part.name in doubted],
        now=trimmed(script.score_of(item), 2),
        then=trimmed(script.score_of(item) + sum(part.held_points for part in held), 2),
    )
