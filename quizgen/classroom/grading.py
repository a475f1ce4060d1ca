"""A key, submissions and decisions go in; scripts and review items come out. Nothing is read, written or changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from quizgen.classroom.answer_key import AnswerKey
from quizgen.classroom.copying import OtherSheets
from quizgen.classroom.intake import Intake, take_in
from quizgen.classroom.misfits import Misfit, may_be_misfit, misfits
from quizgen.classroom.register import Entry, Register
from quizgen.classroom.review_items import ReviewItem, items_of_script, misfit_item, unplaced_item
from quizgen.classroom.scripts import Script, mark_script
from quizgen.classroom.submissions import Decisions, Submission
from quizgen.reading.keyboards import plain_words
from quizgen.wording import QuizgenError


class Grader:
    """Settles whose work each submission is. Scripts can then be marked one by one, in any thread or process."""

    def __init__(
        self, key: AnswerKey, submissions: Sequence[Submission], decisions: Decisions, repeats: str = "last"
    ) -> None:
        self._key, self._decisions = key, decisions
        self._others = OtherSheets(key.figures, key.exam.decimals)
        self._register = Register(key.figures, key.owners)
        self._misfits: list[Misfit] = []
        self._set_aside: set[str] = set()
        rows_used = self._find_misfits(submissions)
        self.fitting = [submission for submission in submissions if not self._is_misfit(submission)]
        """The submissions that are for this exam."""
        counted = [*self.fitting, *self._misfits_with_no_rival()]
        self.intake = take_in(counted, self._register, decisions, repeats, lambda entry: self.script(entry).score)
        self.intake.decisions_used += rows_used
        self._enter_absentees()

    def script(self, entry: Entry) -> Script:
        share, is_misfit = self._decisions.follow_through, self._is_misfit(entry.submission)
        follow_through = self._key.exam.follow_through if share is None else share
        others = None if is_misfit else self._others
        script = mark_script(entry, self._key.sheet(entry.sheet), follow_through, self._decisions, others)
        script.is_misfit = is_misfit
        return script

    def intake_items(self) -> list[ReviewItem]:
        """Whole files and submissions that wait for the teacher."""
        unplaced = [pair for pair in self.intake.unplaced if not self._is_misfit(pair[0])]
        rivals = [
            replace(unplaced_item(*pair), is_error=False) for pair in self.intake.rivals if not self._is_misfit(pair[0])
        ]
        return [*map(misfit_item, self._misfits), *(unplaced_item(*pair) for pair in unplaced), *rivals]

    def _find_misfits(self, submissions: Sequence[Submission]) -> list[int]:
        """Returns the review rows that settled any."""
        rows_used = []
        for misfit in misfits(submissions, self._key, self._register, self._others):
            if decision := self._decisions.on_file(misfit.reference):
                rows_used.append(decision.row)
            else:
                self._misfits.append(misfit)
            if not (decision and decision.use):
                self._set_aside.add(misfit.batch)
        return rows_used

    def _is_misfit(self, submission: Submission) -> bool:
        return submission.batch in self._set_aside and may_be_misfit(submission)

    def _misfits_with_no_rival(self) -> list[Submission]:
        """Work that may be for another exam never replaces a student's work on this one."""
        if not self._misfits:
            return []
        present = {self._person(submission) for submission in self.fitting if not submission.is_empty}
        doubted = [submission for misfit in self._misfits for submission in misfit.submissions]
        return [submission for submission in doubted if self._person(submission) not in present]

    def _person(self, submission: Submission) -> tuple[str, str] | None:
        with suppress(QuizgenError):
            return self._register.enter(submission).person
        return None

    def _enter_absentees(self) -> None:
        """A student who sent nothing, and whom the teacher gave a total such as 0, has an empty script."""
        intake, owners = self.intake, self._key.owners
        missing = set(map(id, intake.missing))
        names = Counter(plain_words(student.name) for student in owners.values())
        for sheet, student in owners.items() if self._decisions.rows else ():
            if id(student) in missing:
                has_namesake = names[plain_words(student.name)] > 1
                entry = Entry(Submission("", ""), sheet, student, ("roster", sheet), has_namesake=has_namesake)
                rows = self._decisions.for_student(entry.handle, student.name, sheet, has_namesake=has_namesake)
                if any(row.total is not None for row in rows):
                    intake.entries.append(entry)
                    missing.remove(id(student))
        intake.missing = [student for student in intake.missing if id(student) in missing]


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
    items = grader.intake_items() + [item for script in scripts for item in items_of_script(script)]
    return GradedClass(scripts, items, grader.intake)
