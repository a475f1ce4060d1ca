"""A key, submissions and decisions go in; scripts and review items come out. Nothing is read, written or changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quizgen.classroom.answer_key import AnswerKey
from quizgen.classroom.copying import OtherSheets
from quizgen.classroom.intake import Intake, take_in
from quizgen.classroom.register import Entry, Register
from quizgen.classroom.review_items import ReviewItem, items_of_script, unplaced_item
from quizgen.classroom.scripts import Script, mark_script
from quizgen.classroom.submissions import Decisions, Submission


class Grader:
    """Settles whose work each submission is. Scripts can then be marked one by one, in any thread or process."""

    def __init__(
        self, key: AnswerKey, submissions: Sequence[Submission], decisions: Decisions, repeats: str = "last"
    ) -> None:
        self._key, self._decisions = key, decisions
        self._others = OtherSheets(key.figures, key.exam.decimals)
        register = Register(key.figures, key.owners)
        self.intake = take_in(submissions, register, decisions, repeats, lambda entry: self.script(entry).score)

    def script(self, entry: Entry) -> Script:
        sheet = self._key.sheet(entry.sheet)
        return mark_script(entry, sheet, self._key.exam.follow_through, self._decisions, self._others)

    def unplaced_items(self) -> list[ReviewItem]:
        rivals = [replace(unplaced_item(*rival), is_error=False) for rival in self.intake.rivals]
        return [unplaced_item(submission, cause) for submission, cause in self.intake.unplaced] + rivals


@dataclass(frozen=True)
class GradedClass:
    scripts: list[Script]
    review_items: list[ReviewItem]
    intake: Intake


def grade_class(
    key: AnswerKey, submissions: Sequence[Submission], decisions: Decisions, repeats: str = "last"
) -> GradedClass:
    grader = Grader(key, submissions, decisions, repeats)
    scripts = [grader.script(entry) for entry in grader.intake.entries]
    items = grader.unplaced_items() + [item for script in scripts for item in items_of_script(script)]
    return GradedClass(scripts, items, grader.intake)
