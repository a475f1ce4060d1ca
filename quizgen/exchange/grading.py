"""Marks an exam's folder: reads the answers and the review table, and yields a script for each student."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from quizgen.documents.script import reason
from quizgen.documents.solution import answer
from quizgen.exchange.inbox import Inbox
from quizgen.exchange.key_file import Key
from quizgen.exchange.review import ReviewTable
from quizgen.marking.classroom import take_in
from quizgen.marking.copying import OtherSheets
from quizgen.marking.register import Entry, Register
from quizgen.marking.scripts import Script, Status, excerpt, mark_script
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import points_json, student_json
from quizgen.wording import QuizgenError, say


class Grading:
    """``errors`` (unusable input) and ``notices`` are complete once ``scripts`` has run to its end."""

    def __init__(self, key: Key, folder: Path, lang: str) -> None:
        self.key, self.folder, self.lang = key, folder, lang
        self.review = ReviewTable(folder, lang)
        self.errors: list[QuizgenError] = []
        self.notices: list[QuizgenError] = []
        self.open_reviews = 0
        self._others = OtherSheets(key.values, key.exam.decimals)

    def collect(self, sources: Sequence[Path], repeats: str) -> None:
        key, inbox = self.key, Inbox(self.key.points, errors=self.errors, notices=self.notices)
        ours = [self.folder / "key", self.folder / "handout", self.review.path, self.folder / "review-previous.xlsx"]
        for source in sources:
            inbox.add(source, ours)
        if not sources:
            inbox.add(self.folder / "answers")
            self._look_in_handout()
        self._decisions = self.review.decisions(key.points, self.errors)
        register = Register(key.records, key.owners)
        self.intake = take_in(
            inbox.submissions, register, key.owners, self._decisions, repeats, lambda entry: self._mark(entry).score
        )
        self.notices += self.intake.notices
        for submission, error in self.intake.unplaced:
            self.errors.append(error.at(submission.place))
            row = {"student": submission.who, "name": submission.name, "sheet": submission.sheet}
            self._ask_teacher(row | {"part": "", "typed": submission.origin, "reason": error.text(self.lang)})
        if not inbox.submissions and not self.errors:
            self.errors.append(
                QuizgenError("class.nothing_to_mark").at(sources[0] if sources else self.folder / "answers")
            )

    def scripts(self) -> Iterator[Script]:
        for entry in self.intake.entries:
            try:
                script = self._mark(entry)
            except QuizgenError as error:
                self.errors.append(error)
                continue
            self._note_open_reviews(script)
            yield script
        for decision in self._decisions.rows:
            if decision.row not in self._decisions.used:
                self.notices.append(self.review.at_row(decision.row, QuizgenError("class.unused_decision")))

    def _mark(self, entry: Entry) -> Script:
        return mark_script(
            entry, self.key.sheet(entry.sheet), self.key.exam.follow_through, self._decisions, self._others
        )

    def _look_in_handout(self) -> None:
        handout = Inbox(self.key.points)
        written = self.key.path.stat().st_mtime
        # Only files touched since the exam was printed can have answers in them.
        for path in sorted((self.folder / "handout").glob("*.txt")):
            if len(self.key.records) < 50 or path.stat().st_mtime >= written:
                handout.add(path)
        if filled := [submission.place for submission in handout.submissions if not submission.is_empty]:
            self.notices.append(QuizgenError("class.filled_in_handout", files=filled[:3], count=len(filled)))

    def _note_open_reviews(self, script: Script) -> None:
        submission, lang = script.entry.submission, self.lang
        who = {
            "student": submission.who,
            "name": script.entry.student.name,
            "sheet": submission.sheet or script.sheet.id,
        }
        if script.likeness:
            self.notices.append(
                QuizgenError("class.fits", sheet=script.likeness.sheet, problems=script.likeness.problems).at(
                    submission.place
                )
            )
        for line in script.lines:
            if line.is_open:
                why = plain_text(reason(line, lang))
                if line.status == Status.HELD and script.likeness:
                    why = say(
                        lang,
                        "class.held_reason",
                        sheet=script.likeness.sheet,
                        points=trimmed(line.mark.share * line.out_of, 2),
                    )
                key = plain_text(answer(line.item.problem, line.slot.part))
                self._ask_teacher(
                    who | {"part": line.slot.label, "typed": excerpt(line.typed), "key": key, "reason": why}
                )
        for item in script.unusable_hand_marks:
            typed = excerpt(submission.hand_marks.get(str(item.number), ""))
            error = QuizgenError("class.bad_mark", typed=typed[:20], most=trimmed(item.points, 2))
            self.errors.append(error.at(submission.place))
            self._ask_teacher(who | {"part": str(item.number), "typed": typed, "reason": error.text(lang)})

    def _ask_teacher(self, row: dict[str, str]) -> None:
        self.open_reviews += 1
        self.review.add(row)


def script_json(script: Script, lang: str) -> dict[str, Any]:
    student = script.entry.student
    parts = [
        {
            "label": line.slot.label,
            "name": line.slot.part.name,
            "typed": line.typed,
            "verdict": line.mark.verdict.value,
            "points": points_json(line.points),
            "max": points_json(line.out_of),
            "mistake": line.mark.mistake,
            "feedback": plain_text(reason(line, lang)),
            "status": line.status.value,
        }
        for line in script.lines
    ]
    return {
        "id": script.sheet.id,
        "student": student_json(student) if student.name or student.id else None,
        "source": script.entry.submission.place,
        "score": points_json(script.score),
        "max": points_json(script.out_of),
        "provisional": script.is_provisional,
        "fits_sheet": script.likeness.sheet if script.likeness else None,
        "hand_marks": {str(number): points_json(mark) for number, mark in script.hand_marks.items()},
        "parts": parts,
    }
