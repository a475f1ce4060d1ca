"""The practice history, in SQLite. Answers are only ever added, so two quizzes at once cannot clash."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from threading import RLock

from quizgen.practice.attempts import Attempt, PastAnswer, Sitting, Try
from quizgen.wording import QuizgenError

SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS problems (
    id TEXT PRIMARY KEY, topic TEXT NOT NULL, level TEXT NOT NULL, given TEXT NOT NULL,
    parts INTEGER NOT NULL, time TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS answers (
    problem TEXT NOT NULL REFERENCES problems, part TEXT NOT NULL, try INTEGER NOT NULL, typed TEXT NOT NULL,
    verdict TEXT NOT NULL, mistake TEXT, share REAL NOT NULL, hints INTEGER NOT NULL,
    PRIMARY KEY (problem, part, try)
);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_SAVE_PROBLEM = "INSERT INTO problems VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET parts = excluded.parts"
_LONGEST_KEPT = 2000


class History:
    """If the file cannot be used, ``on_trouble`` is told once, and practice goes on in memory.

    Several threads may use one history.
    """

    def __init__(self, path: Path, on_trouble: Callable[[QuizgenError], None]) -> None:
        self._path, self._on_trouble = path, on_trouble
        self._lock = RLock()
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.executescript(_SCHEMA)
        self._is_saving = True
        self._read: list[Attempt] | None = None  # until the next change
        try:
            if path.exists():
                self._load()
        except QuizgenError as error:
            self._give_up(error)
        except (sqlite3.Error, OSError, ValueError, TypeError) as error:
            self._give_up(QuizgenError("practice.damaged", cause=error))

    def _load(self) -> None:
        """Everything is read into memory, and only whole changes go back to the file."""
        with closing(sqlite3.connect(self._path, timeout=30)) as stored, closing(sqlite3.connect(":memory:")) as copy:
            stored.backup(copy)
            version = copy.execute("PRAGMA user_version").fetchone()[0]
            if version > SCHEMA_VERSION:
                raise QuizgenError("practice.newer", version=version)
            if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            if version or copy.execute("SELECT 1 FROM sqlite_master").fetchone():
                # These fail unless it is a history that can be read whole.
                attempts = _attempts(copy)
                copy.execute("SELECT name, value FROM settings")
                copy.backup(self._database)
                self._read = attempts

    def attempts(self) -> list[Attempt]:
        with self._lock:
            if self._read is None:
                self._read = _attempts(self._database)
            return list(self._read)

    def typed_at(self, attempt: Attempt) -> dict[str, list[str]]:
        """For each part, the answers that fell short."""
        typed: dict[str, list[str]] = {}
        query = "SELECT part, typed FROM answers WHERE problem = ? AND share < 1 ORDER BY try"
        with self._lock:
            for part, text in self._database.execute(query, (attempt.id,)):
                typed.setdefault(part, []).append(text)
        return typed

    def setting(self, name: str) -> str | None:
        with self._lock:
            row = self._database.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else None

    def exam_date(self) -> date | None:
        try:
            return date.fromisoformat(self.setting("exam_date") or "")
        except ValueError:
            return None

    def remember(self, name: str, value: str) -> None:
        self._write([("REPLACE INTO settings VALUES (?, ?)", (name, value))])

    def save(self, tries: Sequence[Try]) -> None:
        changes: list[tuple[str, Sequence[object]]] = []
        for each in tries:
            changes.append((_SAVE_PROBLEM, _problem_row(each.sitting)))
            changes.append(("REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", _answer_row(each)))
        if changes:
            self._write(changes)

    def _write(self, changes: Sequence[tuple[str, Sequence[object]]]) -> None:
        with self._lock:
            _apply(self._database, changes)
            self._read = None
            if self._is_saving:
                self._store(changes)

    def _store(self, changes: Sequence[tuple[str, Sequence[object]]]) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=30)) as stored:
                if not stored.execute("PRAGMA user_version").fetchone()[0]:
                    stored.executescript(_SCHEMA)
                _apply(stored, changes)
        except (sqlite3.Error, OSError) as error:
            self._give_up(QuizgenError("practice.unwritable", cause=getattr(error, "strerror", None) or error))

    def _give_up(self, error: QuizgenError) -> None:
        self._is_saving = False
        self._on_trouble(error.at(self._path))


def _problem_row(sitting: Sitting) -> tuple[str, str, str, str, int, str]:
    time = sitting.time.astimezone(UTC).isoformat()
    return sitting.id, sitting.problem.topic.name, sitting.level, sitting.given_json, sitting.parts, time


def _answer_row(each: Try) -> tuple[object, ...]:
    mark = each.mark
    typed = mark.typed[:_LONGEST_KEPT].encode(errors="replace").decode()
    return (
        each.sitting.id,
        mark.part.name,
        each.number,
        typed,
        mark.verdict.value,
        mark.mistake,
        float(mark.share),
        each.hints,
    )


def _apply(database: sqlite3.Connection, changes: Sequence[tuple[str, Sequence[object]]]) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")
        for statement, values in changes:
            database.execute(statement, values)


def _attempts(database: sqlite3.Connection) -> list[Attempt]:
    """Oldest first."""
    attempts: dict[str, Attempt] = {}
    rows = database.execute(
        "SELECT id, topic, level, given, parts, time, part, try, mistake, share, hints FROM problems"
        " JOIN answers ON problem = id ORDER BY time, answers.rowid"
    )
    for key, topic, level, given, parts, time, *answer in rows:
        if key not in attempts:
            attempts[key] = Attempt(topic, level, given, parts, datetime.fromisoformat(time).astimezone(UTC), id=key)
        attempts[key].answers.append(PastAnswer(*answer))
    return list(attempts.values())
