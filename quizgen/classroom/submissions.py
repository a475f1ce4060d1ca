"""What students hand in, and what the teacher decides about it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from quizgen.maths.numbers import Rational
from quizgen.problems.exam import Student
from quizgen.reading.keyboards import plain_words


class Sureness(StrEnum):
    """Of the machine's reading of a part."""

    CONFIDENT = "confident"
    DOUBTFUL = "doubtful"
    BLANK = "blank"
    MISSING = "missing"  # its page has not been scanned


@dataclass(slots=True)
class Submission:
    place: str
    """The file and row, for messages."""
    origin: str
    """The same without the folder, so that it stays the same from one regrade to the next."""
    sheet: str = ""
    name: str = ""
    id: str = ""
    email: str = ""
    time: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    hand_marks: dict[str, str] = field(default_factory=dict)
    """By problem number, for a paper that was marked by hand."""
    is_teachers: bool = False
    """From the class workbook or the teacher's file of marks: only those may give marks."""
    sender: Student | None = None
    """Whose account it came from, where a platform's download says so."""
    saved: datetime | None = None
    """The time on it in a zip file."""
    file: str = ""
    """The full path of the file that it was read from."""
    batch: str = ""
    """The download or folder that it came in with others."""
    seat: str = ""
    """Where a student's own link or answer sheet leaves no doubt whose it is."""
    is_scanned: bool = False
    unconfirmed: dict[str, Sureness] = field(default_factory=dict)
    """The parts that only the machine has read, by label."""
    crops: dict[str, list[str]] = field(default_factory=dict)
    """The files of each part's scanned boxes, by label."""

    def enter(self, label: str, typed: str) -> bool:
        """False if the label already has another answer; both are kept, for the teacher to choose."""
        into = self.hand_marks if label.isdigit() else self.answers
        earlier = into.get(label, "")
        is_clash = bool(earlier and typed and earlier != typed)
        into[label] = f"{earlier[:500]} or {typed}" if is_clash else earlier or typed
        return not is_clash

    @property
    def who(self) -> str:
        return self.id or self.name or self.email or self.origin

    @property
    def is_signed(self) -> bool:
        return bool(self.id or self.name or self.email)

    @property
    def reference(self) -> str:
        """A short code for this content, by which a review row finds its submission in whatever file."""
        # A scanned paper is still the same one when its readings have been corrected.
        answers = self.origin if self.is_scanned else sorted(pair for pair in self.answers.items() if pair[1])
        content = json.dumps([self.sheet, self.name, self.id, self.email, answers])
        return "R" + hashlib.sha256(content.encode()).hexdigest()[:8].upper()

    @property
    def is_empty(self) -> bool:
        return not (self.is_scanned or any(self.answers.values()) or any(self.hand_marks.values()))


@dataclass(frozen=True)
class Decision:
    """A row of the review table."""

    row: int
    who: str
    sheet: str = ""
    label: str = ""
    typed: str = ""
    marks: Rational | None = None
    answer: str = ""
    right_sheet: str = ""
    right_id: str = ""
    ignore: bool = False
    use: bool = False
    """Of a student's several submissions, this one counts. Or a file that seems not to fit the exam does."""
    note: str = ""
    reference: str = ""
    pays_held: bool | None = None
    """For a problem, whether its held marks are given."""
    total: Rational | None = None
    """In place of whatever the whole script earned."""
    penalty: Rational = 0
    penalty_share: Rational = 0
    """Of the marks that the sheet is out of."""
    ticked: tuple[int, ...] = ()
    """The lines of a rubric that the answer met, from 1."""
    is_about_blank: bool = False
    """It was made while there was no answer."""


class Decisions:
    def __init__(
        self, rows: Iterable[Decision] = (), dropped: Iterable[str] = (), follow_through: Rational | None = None
    ) -> None:
        self.dropped = frozenset(dropped)
        """Labels of parts, and ids of questions."""
        self.follow_through = follow_through
        """In place of the exam's own share."""
        self.rows = list(rows)
        self._index: dict[str, list[Decision]] = {}
        for decision in self.rows:
            for key in {plain_words(decision.who), plain_words(decision.reference)} - {""}:
                self._index.setdefault(key, []).append(decision)

    def placing(self, submission: Submission, *, is_only_one: bool) -> list[Decision]:
        """The rows that say whose a submission is. A row with no reference needs it to be its sender's only one."""
        if not self.rows:
            return []
        by_name = [row for row in self._about(submission.who, submission.sheet) if is_only_one and not row.reference]
        rows = [*by_name, *self._index.get(plain_words(submission.reference), ())]
        return [row for row in rows if row.right_sheet or row.right_id or row.ignore or row.use]

    def on_file(self, reference: str) -> Decision | None:
        return next((row for row in self._index.get(plain_words(reference), ()) if row.use or row.ignore), None)

    def for_student(self, handle: str, name: str, sheet: str, *, has_namesake: bool) -> list[Decision]:
        """By id, or by a name that nobody else has; a shared name needs the row to give the sheet too."""
        by_name = [row for row in self._about(name, sheet) if row.sheet or not has_namesake]
        return by_name if handle == name else sorted([*self._about(handle, sheet), *by_name], key=lambda row: row.row)

    def _about(self, who: str, sheet: str) -> list[Decision]:
        rows = self._index.get(plain_words(who), ()) if self.rows else ()
        return [row for row in rows if plain_words(row.sheet) in ("", plain_words(sheet))]
