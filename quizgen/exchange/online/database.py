"""``key/online.sqlite3``. A change is on the disk before the call that made it returns."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from urllib.parse import quote

from quizgen.wording import QuizgenError, about

FORMAT_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seats (
    id TEXT PRIMARY KEY, secret TEXT NOT NULL UNIQUE, name TEXT NOT NULL, student_id TEXT NOT NULL,
    started TEXT, handed_in TEXT, extension TEXT
);
CREATE TABLE IF NOT EXISTS answers (
    seat TEXT NOT NULL REFERENCES seats, label TEXT NOT NULL, revision INTEGER NOT NULL,
    cells TEXT NOT NULL, typed TEXT NOT NULL, tab TEXT NOT NULL, turn INTEGER NOT NULL, time TEXT NOT NULL,
    PRIMARY KEY (seat, label, revision)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


def database_path(folder: Path) -> Path:
    return folder / "key" / "online.sqlite3"


def _address(path: Path) -> str:
    """SQLite cannot make its log in a read-only folder, and reads without one only if told that nothing changes."""
    is_archived = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return f"file:{quote(os.fsencode(path))}{'?immutable=1' if is_archived else ''}"


class Database:
    """Several threads and processes may use it."""

    def __init__(self, folder: Path) -> None:
        self.path, self._lock = database_path(folder), RLock()
        with about(self.path):
            if not self.path.exists():
                self.path.touch(0o600)  # it holds the links
            self._opened = self.path.stat()
            try:
                self._connection = sqlite3.connect(
                    _address(self.path), 30, isolation_level=None, check_same_thread=False, uri=True
                )
                self._set_up()
            except sqlite3.Error as error:
                raise QuizgenError("files.damaged", cause=error) from None

    def _set_up(self) -> None:
        (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise QuizgenError("files.newer_key", version=version)
        self._connection.execute("PRAGMA synchronous = FULL")
        if not version:
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.executescript(_SCHEMA)

    def rows(self, statement: str, *values: object) -> list[tuple[str, ...]]:
        try:
            with self._lock:
                return self._connection.execute(statement, values).fetchall()
        except sqlite3.OperationalError as error:  # such as a full or read-only disk
            raise QuizgenError("files.system", cause=error).at(self.path) from None

    def check_in_place(self) -> None:
        """SQLite would go on writing to a file that was deleted or replaced, where nobody will look."""
        if not (self.path.exists() and os.path.samestat(self._opened, self.path.stat())):
            raise QuizgenError("online.folder_moved")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Nobody else changes anything meanwhile."""
        with self._lock, self._connection:
            self.check_in_place()
            self.rows("BEGIN IMMEDIATE")
            yield

    def close(self) -> None:
        self._connection.close()
