"""Whose work a submission is, and on which sheet. It never guesses."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from quizgen.classroom.submissions import Decision, Submission
from quizgen.problems.exam import Student, sheet_at
from quizgen.reading.keyboards import plain_words
from quizgen.wording import QuizgenError

EMAIL = "Email address"
_NOT_IDS = ("Student", "LastName", "FirstName", "ID", "Root Account", "Section")  # of Canvas's columns
_NO_ID = {"n/a", "na", "none", "-", "?", "无"}


class Person(NamedTuple):
    """The same for all of one student's submissions."""

    known_by: Literal["roster", "id", "name", "email", "sender", "place"]
    key: str
    """For someone on the roster, their seat."""

    @property
    def is_on_roster(self) -> bool:
        return self.known_by == "roster"


@dataclass(frozen=True, slots=True)
class Entry:
    """A submission with its sheet and student settled."""

    submission: Submission
    sheet: str
    student: Student
    person: Person
    is_decided: bool = False
    """The teacher said whose it is."""
    has_namesake: bool = False
    is_from_own_account: bool = False
    """The platform or the email says that this student sent it."""
    is_chosen: bool = False
    """The teacher said that it counts, of the student's several."""
    has_rivals: bool = False
    """It stands in until the teacher says which of several counts."""

    @property
    def handle(self) -> str:
        """What the review table calls the student."""
        return self.student.id or self.student.name or self.submission.origin

    @property
    def who(self) -> str:
        return str(self.student) or self.submission.origin


class Register:
    def __init__(self, sheets: Collection[str], owners: Mapping[str, Student]) -> None:
        self._sheets, self.owners = sheets, owners
        # Canvas's own user numbers are not ids that students know.
        self._has_ids = any(student.id not in ("", student.identity.get("ID")) for student in owners.values())
        self._index: dict[tuple[str, str], list[str]] = {}
        for sheet, student in owners.items():
            others = [cell for column, cell in student.identity.items() if column not in _NOT_IDS]
            keys = {("id", plain_words(student.id)), ("digits", plain_words(student.id).lstrip("0"))}
            keys |= {("name", name_key(student.name)), *(("other", plain_words(other)) for other in others)}
            keys.add(("login", plain_words(student.identity.get(EMAIL, "")).partition("@")[0]))
            keys |= {("sender", name) for name in _run_together(student.name)}
            for key in keys:
                if key[1]:
                    self._index.setdefault(key, []).append(sheet)

    def enter(self, submission: Submission, decision: Decision | None = None) -> Entry:
        """Raises ``QuizgenError`` if the teacher has to say whose it is."""
        if (seat := submission.seat) in self.owners and not (decision and (decision.right_id or decision.right_sheet)):
            entry = Entry(submission, sheet_at(seat), self.owners[seat], Person("roster", seat))
            return replace(entry, is_from_own_account=True, is_chosen=bool(decision and decision.use))
        senders = self._senders(submission.sender)
        signed = submission
        if len(senders) == 1 and not submission.is_signed:
            signed = replace(submission, name=self.owners[senders[0]].name, id=self.owners[senders[0]].id)
        entry = self._entry(signed, decision)
        is_own = entry.person.is_on_roster and entry.person.key in senders
        if senders and not is_own and not decision:
            raise QuizgenError("class.sent_by_another", sender=_label(self.owners[senders[0]]), who=entry.who)
        if not submission.sender:
            is_own = entry.person.key in self._index.get(("other", plain_words(submission.email)), ())
        return replace(
            entry, submission=submission, is_from_own_account=is_own, is_chosen=bool(decision and decision.use)
        )

    def _senders(self, sender: Student | None) -> list[str]:
        """The seats of those on the roster whose account that could be."""
        if not sender:
            return []
        account = plain_words(sender.id)
        keys = [("id", account), ("other", account), ("login", account)]
        keys += [("name", name_key(sender.name)), ("sender", plain_words(sender.name))]
        return self._first_found(keys)

    def _entry(self, submission: Submission, decision: Decision | None) -> Entry:
        claimed = replace(submission, id="") if plain_words(submission.id) in _NO_ID else submission
        if decision and decision.right_id:
            claimed = replace(submission, id=decision.right_id)
        sheet = plain_words((decision and decision.right_sheet) or submission.sheet).upper()
        sheet = sheet if sheet in self._sheets else re.sub("^(VERSION|PAPER)|卷$", "", sheet) or sheet
        if sheet and sheet not in self._sheets:
            raise QuizgenError("class.unknown_sheet", sheet=sheet[:20])
        named = self._named(claimed)
        sheet = sheet or self._own_sheet(claimed, named)
        owner = self.owners.get(sheet)
        if owner and not (decision and len(named) == 1):
            if not decision and not self._is_owner(claimed, named, sheet):
                raise QuizgenError("class.anothers_sheet", sheet=sheet, owner=_label(owner), who=_label(claimed))
            if decision and decision.right_id and self._has_ids:
                raise QuizgenError("class.not_on_roster", who=decision.right_id)
            named = [sheet]
        if not decision:
            self._check_against_roster(claimed, named)
        if len(named) == 1:
            return Entry(submission, sheet, self.owners[named[0]], Person("roster", named[0]), bool(decision))
        student = Student(claimed.name or claimed.email, claimed.id)
        return Entry(submission, sheet, student, _guest(claimed), bool(decision))

    def _named(self, submission: Submission) -> list[str]:
        """The seats of those on the roster whom a submission could be from."""
        typed = plain_words(submission.id)
        keys = [("id", typed), ("other", typed), ("digits", typed.lstrip("0"))]  # a spreadsheet drops zeros
        if not (typed and self._has_ids):
            keys += _signatures(submission)
        return self._first_found(keys)

    def _first_found(self, keys: Iterable[tuple[str, str]]) -> list[str]:
        return next((self._index[key] for key in keys if key in self._index), [])

    def _own_sheet(self, submission: Submission, named: list[str]) -> str:
        if len(named) == 1:
            return sheet_at(named[0])
        if len(self._sheets) == 1 and not named:
            return next(iter(self._sheets))
        if named:
            raise QuizgenError("class.several_students", who=_label(submission))
        is_named = self.owners and (submission.id or submission.name)
        raise QuizgenError("class.not_on_roster" if is_named else "class.no_sheet", who=_label(submission))

    def _is_owner(self, submission: Submission, named: list[str], sheet: str) -> bool:
        if sheet in named:
            return True
        can_be_checked = (submission.id and self._has_ids) or (submission.name and self.owners[sheet].name)
        return not named and not can_be_checked

    def _check_against_roster(self, submission: Submission, named: list[str]) -> None:
        """A name or email may be spelt another way, but may not be some other student's."""
        for signature in _signatures(submission):
            if (sheets := self._index.get(signature)) and not (len(named) == 1 and named[0] in sheets):
                key = "class.several_students" if named[1:] else "class.name_and_id"
                raise QuizgenError(key, who=_label(submission), owner=_label(self.owners[sheets[0]]))


def _guest(submission: Submission) -> Person:
    """Someone who is on no roster goes by the surest thing that they gave."""
    sender = str(submission.sender) if submission.sender and submission.time else ""
    candidates = [
        Person("id", plain_words(submission.id)),
        Person("name", plain_words(submission.name)),
        Person("email", plain_words(submission.email)),
        Person("sender", sender),
    ]
    return next((person for person in candidates if person.key), Person("place", submission.place))


def _signatures(submission: Submission) -> list[tuple[str, str]]:
    return [("other", plain_words(submission.email)), ("name", name_key(submission.name))]


def name_key(name: str) -> str:
    """The same for "Family, Given" and "Given Family"."""
    joined = re.sub(r"(?<=[\u3400-\u9fff])[\s,，]+", "", name)
    return " ".join(sorted(filter(None, map(plain_words, re.split(r"[\s,，]+", joined)))))


def _run_together(name: str) -> set[str]:
    """As Canvas names a file: family name first, letters only."""
    words = re.findall(r"[^\W\d_]+", name.casefold())
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def _label(who: Student | Submission) -> str:
    return f"{who.name} {who.id}".strip()[:80]
