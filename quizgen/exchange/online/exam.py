"""Who may still answer, and who may see feedback. Every change goes through here."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from quizgen.exchange.online import answers
from quizgen.exchange.online.answers import Draft
from quizgen.exchange.online.database import Database
from quizgen.problems.exam import Student
from quizgen.wording import QuizgenError


@dataclass(frozen=True)
class Seat:
    """One student's place, with its link's secret."""

    id: str
    secret: str
    name: str
    student_id: str
    """This and the name are what the student typed, where there is no roster."""
    started: datetime | None
    handed_in: datetime | None
    extension: datetime | None

    def student(self, owners: Mapping[str, Student]) -> Student:
        return owners.get(self.id) or Student(self.name, self.student_id)


@dataclass(frozen=True)
class Rules:
    deadline: datetime | None = None
    is_released: bool = False
    has_tutor: bool = False

    def deadline_for(self, seat: Seat) -> datetime | None:
        """An extension never shortens the time."""
        return max(self.deadline, seat.extension) if self.deadline and seat.extension else self.deadline

    def is_open(self, seat: Seat, now: datetime) -> bool:
        deadline = self.deadline_for(seat)
        return not seat.handed_in and (deadline is None or now < deadline)

    def shows_feedback(self, seat: Seat, now: datetime) -> bool:
        return self.is_released and not self.is_open(seat, now)


class ClosedError(QuizgenError):
    def __init__(self) -> None:
        super().__init__("online.closed")


def new_secret() -> str:
    """128 bits, with no sign that a mail program would take for the end of the link."""
    return secrets.token_hex(16)


class OnlineExam:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)

    def setting(self, name: str) -> str:
        return next((value for (value,) in self.database.rows("SELECT value FROM settings WHERE name = ?", name)), "")

    def remember(self, name: str, value: str) -> None:
        self.database.rows("REPLACE INTO settings VALUES (?, ?)", name, value)

    # The teacher

    def rules(self) -> Rules:
        stored = json.loads(self.setting("rules") or "{}")
        return Rules(**stored | {"deadline": _time(stored.get("deadline"))})

    def change_rules(self, now: datetime, **changes: Any) -> None:
        """Releasing closes the exam, except for extensions. Opening it again takes the feedback back."""
        with self.database.transaction():
            rules = replace(self.rules(), **changes)
            if rules.is_released and (rules.deadline is None or rules.deadline > now):
                rules = replace(rules, deadline=now) if "is_released" in changes else replace(rules, is_released=False)
            self.remember("rules", json.dumps(asdict(rules), default=datetime.isoformat))

    def add_seats(self, ids: Iterable[str]) -> None:
        with self.database.transaction():
            for seat in ids:
                self.database.rows(
                    "INSERT OR IGNORE INTO seats VALUES (?, ?, '', '', NULL, NULL, NULL)", seat, new_secret()
                )

    def reissue(self, seat: str) -> None:
        self._set(seat, "secret", new_secret())

    def extend(self, seat: str, until: datetime | None) -> None:
        self._set(seat, "extension", until.isoformat() if until else None)

    def reopen(self, seat: str) -> None:
        self._set(seat, "handed_in", None)

    def seats(self) -> list[Seat]:
        return [_seat(row) for row in self.database.rows("SELECT * FROM seats ORDER BY rowid")]

    def seat(self, seat: str) -> Seat | None:
        return next(map(_seat, self.database.rows("SELECT * FROM seats WHERE id = ?", seat)), None)

    def seat_with(self, secret: str) -> Seat | None:
        return next(map(_seat, self.database.rows("SELECT * FROM seats WHERE secret = ?", secret)), None)

    def work_state(self) -> object:
        """It changes whenever the work to mark does."""
        last_save = self.database.rows("SELECT max(rowid) FROM answers")
        return last_save, self.database.rows("SELECT id, name, student_id, handed_in FROM seats")

    # A student

    def start(self, seat: str, now: datetime, name: str = "", student_id: str = "") -> None:
        with self.database.transaction():
            self._begin(seat, now)
            if name or student_id:
                self._set(seat, "name", name)
                self._set(seat, "student_id", student_id)

    def save(self, seat: str, label: str, draft: Draft, now: datetime) -> Draft:
        with self.database.transaction():
            self._begin(seat, now)
            return answers.save(self.database, seat, label, draft, now)

    def hand_in(self, seat: str, seen: Mapping[str, int], now: datetime) -> None:
        """Only if the revisions that the student has ``seen`` are those that stand. A second time changes nothing."""
        with self.database.transaction():
            standing = answers.latest(self.database, seat)
            if any(draft.revision != seen.get(label) for label, draft in standing.items()):
                raise QuizgenError("online.changed_elsewhere")
            if (found := self.seat(seat)) and not found.handed_in:
                self._begin(seat, now)
                self._set(seat, "handed_in", now.isoformat())

    def _begin(self, seat: str, now: datetime) -> None:
        found = self.seat(seat)
        if not found or not self.rules().is_open(found, now):
            raise ClosedError
        if not found.started:
            self._set(seat, "started", now.isoformat())

    def _set(self, seat: str, column: str, value: str | None) -> None:
        self.database.rows(f"UPDATE seats SET {column} = ? WHERE id = ?", value, seat)


def _seat(row: tuple[str, ...]) -> Seat:
    seat, secret, name, student_id, started, handed_in, extension = row
    return Seat(seat, secret, name, student_id, _time(started), _time(handed_in), _time(extension))


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
