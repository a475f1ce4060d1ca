"""A key, submissions and decisions go in; scripts and review items come out. Nothing is read, written or changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from quizgen.classroom.answer_key import AnswerKey
from quizgen.classroom.copying import OtherSheets
from quizgen.classroom.intake import Intake, take_in
from quizgen.classroom.late_work import MarkedWork, still_standing
from quizgen.classroom.misfits import FILE_REFERENCE, Misfit, may_be_misfit, misfits
from quizgen.classroom.register import Entry, Person, Register
from quizgen.classroom.review_items import ReviewItem, items_of_script, misfit_item, unplaced_item
from quizgen.classroom.scripts import Script, mark_script, rows_about
from quizgen.classroom.submissions import Decision, Decisions, Submission
from quizgen.problems.exam import sheet_at
from quizgen.reading.keyboards import plain_words
from quizgen.wording import QuizgenError


class Grader:
    """Settles whose work each submission is. Scripts can then be marked one by one, in any thread or process."""

    def __init__(
        self,
        key: AnswerKey,
        submissions: Sequence[Submission],
        decisions: Decisions,
        repeats: str = "last",
        earlier: MarkedWork | None = None,
    ) -> None:
        self._key, self._decisions, self._repeats = key, decisions, repeats
        self._others = OtherSheets(key.figures, key.exam.decimals)
        self._register = Register(key.figures, key.owners)
        self._misfits: list[Misfit] = []
        self._set_aside: set[str] = set()
        self._find_misfits(submissions)
        fresh = [submission for submission in submissions if not self._is_misfit(submission)]
        self.kept = still_standing(earlier or MarkedWork(), fresh)
        """Earlier work that is marked along with these submissions."""
        self._fitting = [*self.kept, *fresh]
        counted = [*self._fitting, *self._misfits_with_no_rival()]
        self.intake = take_in(counted, self._register, decisions, repeats, lambda entry: self.script(entry).score)
        # A row about a whole file has done its job even when that file is not named again.
        self.intake.decisions_used += [row.row for row in decisions.rows if row.reference.startswith(FILE_REFERENCE)]
        self._enter_absentees()

    def script(self, entry: Entry) -> Script:
        share, is_misfit = self._decisions.follow_through, self._is_misfit(entry.submission)
        follow_through = self._key.exam.follow_through if share is None else share
        others = None if is_misfit else self._others
        script = mark_script(entry, self._key.sheet(entry.sheet), follow_through, self._decisions, others)
        script.is_misfit = is_misfit
        return script

    def decisions_on(self, entry: Entry) -> list[Decision]:
        return rows_about(entry, self._decisions)

    def basis(self, entry: Entry) -> object:
        """All that a script depends on besides the key. While this stays equal, so does the script."""
        policy = self._decisions.dropped, self._decisions.follow_through
        return entry, self.decisions_on(entry), policy, self._is_misfit(entry.submission)

    def intake_items(self) -> list[ReviewItem]:
        """Whole files and submissions that wait for the teacher."""
        unplaced = [pair for pair in self.intake.unplaced if not self._is_misfit(pair[0])]
        rivals = [
            replace(unplaced_item(*pair), is_error=False) for pair in self.intake.rivals if not self._is_misfit(pair[0])
        ]
        return [*map(misfit_item, self._misfits), *(unplaced_item(*pair) for pair in unplaced), *rivals]

    @property
    def marked_work(self) -> MarkedWork:
        """What to give as ``earlier`` when late work comes."""
        filled = [submission for submission in self._fitting if not submission.is_empty]
        return MarkedWork(filled, [submission.reference for submission, _ in self.intake.unplaced], self._repeats)

    def _find_misfits(self, submissions: Sequence[Submission]) -> None:
        for misfit in misfits(submissions, self._key, self._register, self._others):
            if not (decision := self._decisions.on_file(misfit.reference)):
                self._misfits.append(misfit)
            if not (decision and decision.use):
                self._set_aside.add(misfit.batch)

    def _is_misfit(self, submission: Submission) -> bool:
        return submission.batch in self._set_aside and may_be_misfit(submission)

    def _misfits_with_no_rival(self) -> list[Submission]:
        """Work that may be for another exam never replaces a student's work on this one."""
        if not self._misfits:
            return []
        present = {self._person(submission) for submission in self._fitting if not submission.is_empty}
        doubted = [submission for misfit in self._misfits for submission in misfit.submissions]
        return [submission for submission in doubted if self._person(submission) not in present]

    def _person(self, submission: Submission) -> Person | None:
        with suppress(QuizgenError):
            return self._register.enter(submission).person
        return None

    def _enter_absentees(self) -> None:
        """A student who sent nothing, and whom the teacher gave a total such as 0, has an empty script."""
        intake, owners = self.intake, self._key.owners
        missing = set(map(id, intake.missing))
        names = Counter(plain_words(student.name) for student in owners.values())
        for seat, student in owners.items() if self._decisions.rows else ():
            if id(student) in missing:
                sheet = sheet_at(seat)
                has_namesake = names[plain_words(student.name)] > 1
                entry = Entry(Submission("", ""), sheet, student, Person("roster", seat), has_namesake=has_namesake)
                if any(row.total is not None for row in self.decisions_on(entry)):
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
