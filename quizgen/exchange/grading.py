"""Marks an exam's folder: reads the answers and the review table, and yields a result for each student."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from quizgen.documents.script import reason, result_of
from quizgen.documents.solution import answer
from quizgen.exchange import parallel
from quizgen.exchange.blanks import is_untouched
from quizgen.exchange.inbox import Inbox
from quizgen.exchange.key_file import Key
from quizgen.exchange.review import ReviewTable, Row
from quizgen.marking.classroom import take_in
from quizgen.marking.copying import OtherSheets
from quizgen.marking.register import Entry, Register
from quizgen.marking.results import Result
from quizgen.marking.scripts import Script, Status, excerpt, mark_script
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import trimmed
from quizgen.wording import QuizgenError, say

T = TypeVar("T")


@dataclass
class _Outcome:
    """All that marking one entry brings to light."""

    result: Result | None = None
    presented: Any = None
    for_review: list[Row] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    decisions_used: Sequence[int] = ()


class Grading:
    """``errors`` (unusable input) and ``notices`` are complete once ``results`` has run to its end."""

    def __init__(self, key: Key, folder: Path, lang: str) -> None:
        self.key, self.folder, self.lang = key, folder, lang
        self.review = ReviewTable(folder, lang)
        self.errors: list[str] = []
        self.notices: list[str] = []
        self.open_reviews = 0
        self._others = OtherSheets(key.values, key.exam.decimals)

    def collect(self, sources: Sequence[Path], repeats: str) -> None:
        key = self.key
        inbox = Inbox(key.sizes, workbooks={path.resolve() for path in (self.folder / "answers").glob("class*.xlsx")})
        ours = [self.folder / "key", self.folder / "handout", self.review.path, self.review.backup_path]
        for source in sources:
            inbox.add(source, ours)
        if not sources:
            inbox.add(self.folder / "answers")
            inbox.notices += self._filled_in_handout()
        if not inbox.submissions and not inbox.errors:
            inbox.errors.append(QuizgenError("class.nothing_to_mark").at([*sources, self.folder / "answers"][0]))
        self._decisions = self.review.decisions(key.points, inbox.errors)
        register = Register(key.records, key.owners)
        self.intake = take_in(
            inbox.submissions, register, self._decisions, repeats, lambda entry: self._mark(entry).score
        )
        for submission, error in self.intake.unplaced:
            inbox.errors.append(error.at(submission.place))
            who = {"student": submission.who, "name": submission.name, "sheet": submission.sheet}
            why = {"typed": submission.origin, "reason": error.text(self.lang), "reference": submission.reference}
            self._ask_teacher([who | why])
        self.errors += [error.text(self.lang) for error in inbox.errors]
        self.notices += [notice.text(self.lang) for notice in (*inbox.notices, *self.intake.notices)]

    def results(self, present: Callable[[Script], T]) -> Iterator[tuple[Result, T]]:
        """Each student's result, with whatever ``present`` made of the whole script."""
        used = set(self.intake.decisions_used)
        for outcome in parallel.mapped(partial(self._outcome, present), self.intake.entries):
            self.errors += outcome.errors
            self._ask_teacher(outcome.for_review)
            used.update(outcome.decisions_used)
            if result := outcome.result:
                if other := result.likeness:
                    notice = QuizgenError("class.fits", sheet=other.sheet, problems=other.problems)
                    self.notices.append(notice.at(result.entry.submission.place).text(self.lang))
                yield result, outcome.presented
        for decision in self._decisions.rows:
            if decision.row not in used:
                self.notices.append(
                    self.review.at_row(decision.row, QuizgenError("class.unused_decision")).text(self.lang)
                )

    def _mark(self, entry: Entry) -> Script:
        sheet = self.key.sheet(entry.sheet)
        return mark_script(entry, sheet, self.key.exam.follow_through, self._decisions, self._others)

    def _outcome(self, present: Callable[[Script], object], entry: Entry) -> _Outcome:
        lang, submission = self.lang, entry.submission
        try:
            script = self._mark(entry)
        except QuizgenError as error:
            return _Outcome(errors=[error.text(lang)])
        outcome = _Outcome(result_of(script, lang), present(script), decisions_used=script.decisions_used)
        who = {
            "student": entry.handle,
            "name": entry.student.name,
            "sheet": entry.sheet,
            "reference": submission.reference,
        }
        for line in (line for line in script.lines if line.is_open):
            why = plain_text(reason(line, lang))
            if line.status == Status.HELD and script.likeness:
                points = trimmed(line.mark.share * line.out_of, 2)
                why = say(lang, "class.held_reason", sheet=script.likeness.sheet, points=points)
            key = plain_text(answer(line.item.problem, line.slot.part))
            outcome.for_review.append(
                who | {"part": line.slot.label, "typed": excerpt(line.typed), "key": key, "reason": why}
            )
        for item in script.unusable_hand_marks:
            typed = excerpt(submission.hand_marks.get(str(item.number), ""))
            cause = "class.bad_mark" if submission.is_teachers else "class.unofficial_mark"
            bad_mark = QuizgenError(cause, typed=typed[:20], most=trimmed(item.points, 2))
            outcome.errors.append(bad_mark.at(submission.place).text(lang))
            outcome.for_review.append(who | {"part": str(item.number), "typed": typed, "reason": bad_mark.text(lang)})
        return outcome

    def _filled_in_handout(self) -> list[QuizgenError]:
        handout = Inbox(self.key.sizes)
        for path in sorted((self.folder / "handout").glob("*.txt")):
            if not is_untouched(path):
                handout.add(path)
        filled = [submission.place for submission in handout.submissions if not submission.is_empty]
        return [QuizgenError("class.filled_in_handout", files=filled[:3], count=len(filled))] if filled else []

    def _ask_teacher(self, rows: Sequence[Row]) -> None:
        self.open_reviews += len(rows)
        for row in rows:
            self.review.add(row)
