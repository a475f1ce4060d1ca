"""Marks an exam's folder: reads the answers and the review table, and yields a result for each student."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import filterfalse
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from quizgen.classroom.grades import Grade
from quizgen.classroom.grading import Grader
from quizgen.classroom.late_work import MarkedWork
from quizgen.classroom.register import Entry
from quizgen.classroom.review_items import items_of_script
from quizgen.classroom.scripts import Script
from quizgen.documents.pages.script import grade_of
from quizgen.exchange import parallel
from quizgen.exchange.exams.blanks import answer_file, is_untouched
from quizgen.exchange.exams.exam_folder import class_workbooks
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.hand_ins.inbox import Inbox
from quizgen.exchange.hand_ins.review import ReviewTable, row_of
from quizgen.exchange.hand_ins.review_rows import Row
from quizgen.exchange.online.work import is_online, online_work
from quizgen.exchange.scans.work import scanned_work
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import points_json
from quizgen.reading.keyboards import plain_words
from quizgen.wording import Language, QuizgenError

T = TypeVar("T")


@dataclass
class Findings:
    """All that marking one entry brings to light."""

    grade: Grade | None = None
    presented: Any = None
    for_review: list[Row] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    decisions_used: Sequence[int] = ()
    awaits_reading: bool = False


Mapper = Callable[[Callable[[Entry], Findings], Sequence[Entry]], Iterable[Findings]]
"""Like ``map``."""


class FolderGrading:
    """``errors`` (unusable input) and ``notices`` are complete once ``results`` has run to its end."""

    def __init__(self, key: Key, folder: Path, lang: Language) -> None:
        self.key, self.folder, self.lang = key, folder, lang
        self.review = ReviewTable(folder, lang)
        self.errors: list[str] = []
        self.notices: list[str] = []
        self.open_reviews = 0
        self.papers_to_read = 0
        """Scanned papers with readings that the teacher has yet to confirm."""

    def collect(
        self, sources: Sequence[Path], repeats: str | None, earlier: MarkedWork, marks: Sequence[Path] = ()
    ) -> None:
        """``earlier`` is what the report was last made from. It is marked afresh, along with the sources."""
        key, repeats = self.key, repeats or earlier.repeats
        inbox = Inbox(key.sizes, self._blank, {path.resolve() for path in class_workbooks(self.folder)})
        for path in marks:
            inbox.add_marks(path)
        ours = [self.folder / "key", self.folder / "handout", self.review.path, self.review.backup_path]
        for source in sources:
            inbox.add(source, ours)
        if not sources:
            if (self.folder / "answers").exists():  # an empty folder is often lost in copying
                inbox.add(self.folder / "answers")
            inbox.notices += self._filled_in_handout()
        for is_from, read in (
            (is_online, partial(online_work, self.folder, key.owners)),
            (attrgetter("is_scanned"), partial(scanned_work, self.folder, key)),
        ):
            if not sources or any(map(is_from, earlier.submissions)):
                earlier = replace(earlier, submissions=list(filterfalse(is_from, earlier.submissions)))
                submissions, notices = read()
                inbox.submissions += submissions
                inbox.notices += notices
        if not (earlier.submissions or inbox.submissions or inbox.errors):
            inbox.errors.append(QuizgenError("class.nothing_to_mark").at([*sources, self.folder / "answers"][0]))
        self.decisions = self.review.decisions(key.points, key.questions, inbox.errors)
        self.grader = Grader(key.answers, inbox.submissions, self.decisions, repeats, earlier)
        self.intake = self.grader.intake
        if kept := self.grader.kept:
            files = list(dict.fromkeys(Path(submission.file).name for submission in kept))
            inbox.notices.append(QuizgenError("class.kept", count=len(kept), files=files[:5], more=len(files) > 5))
        if (share := self.decisions.follow_through) not in (None, key.exam.follow_through):
            inbox.notices.append(QuizgenError("class.follow_through", share=trimmed(share or 0, 4)))
        for item in self.grader.intake_items():
            (inbox.errors if item.is_error else inbox.notices).append(item.reason.at(item.place))
            self._ask_teacher([row_of(item, self.lang)])
        self.errors += [error.text(self.lang) for error in inbox.errors]
        self.notices += [notice.text(self.lang) for notice in (*inbox.notices, *self.intake.notices)]

    @property
    def marked_work(self) -> MarkedWork:
        return self.grader.marked_work

    @property
    def out_of(self) -> float:
        """The marks on a sheet that has no dropped question."""
        dropped = self.decisions.dropped
        return points_json(sum(points for label, points in self.key.points.items() if label not in dropped))

    def results(self, present: Callable[[Script], T], mapped: Mapper = parallel.mapped) -> Iterator[tuple[Grade, T]]:
        """Each student's result, with whatever ``present`` made of the whole script."""
        used = set(self.intake.decisions_used)
        for findings in mapped(partial(self._findings, present), self.intake.entries):
            self.errors += findings.errors
            self.papers_to_read += findings.awaits_reading
            self._ask_teacher(findings.for_review)
            used.update(findings.decisions_used)
            if grade := findings.grade:
                if other := grade.likeness:
                    notice = QuizgenError("class.fits", sheet=other.sheet, problems=other.problems)
                    self.notices.append(notice.at(grade.entry.submission.place).text(self.lang))
                yield grade, findings.presented
        for decision in self.decisions.rows:
            if decision.row not in used:
                self.notices.append(
                    self.review.at_row(decision.row, QuizgenError("class.unused_decision")).text(self.lang)
                )

    def _findings(self, present: Callable[[Script], object], entry: Entry) -> Findings:
        lang, submission = self.lang, entry.submission
        try:
            script = self.grader.script(entry)
        except QuizgenError as error:
            return Findings(errors=[error.text(lang)])
        findings = Findings(grade_of(script, lang), present(script), decisions_used=script.decisions_used)
        findings.awaits_reading = any(part.awaits_reading for part in script.parts)
        for item in items_of_script(script):
            findings.for_review.append(row_of(item, lang))
            if item.is_error:
                findings.errors.append(item.reason.at(submission.place).text(lang))
        return findings

    def _blank(self, sheet_id: str) -> str:
        """Another sheet's does for an unknown id, since most of their lines are the same."""
        key, sheet_id = self.key, plain_words(sheet_id).upper()
        return answer_file(
            key.exam, key.sheet(sheet_id if sheet_id in key.records else next(iter(key.records)))
        ).decode()

    def _filled_in_handout(self) -> list[QuizgenError]:
        handout = Inbox(self.key.sizes, self._blank)
        for path in sorted((self.folder / "handout").glob("*.txt")):
            if not is_untouched(path):
                handout.add(path)
        filled = [submission.place for submission in handout.submissions if not submission.is_empty]
        return [QuizgenError("class.filled_in_handout", files=filled[:3], count=len(filled))] if filled else []

    def _ask_teacher(self, rows: Sequence[Row]) -> None:
        self.open_reviews += len(rows)
        for row in rows:
            self.review.add(row)
