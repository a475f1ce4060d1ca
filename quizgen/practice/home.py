"""Where the practice history is, and a quick look at it for commands that need nothing else from it."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing
from pathlib import Path


def history_path() -> Path:
    if home := os.environ.get("QUIZGEN_HOME"):
        return Path(home).expanduser() / "history.sqlite3"
    import platformdirs

    return platformdirs.user_data_path("quizgen", appauthor=False) / "history.sqlite3"


def remembered_course(history: Path | None = None) -> str:
    """Empty if there is none, or no history that can be read."""
    path = history or history_path()
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as stored:
            row = stored.execute("SELECT value FROM settings WHERE name = 'course'").fetchone()
    except sqlite3.Error:
        return ""
    return str(row[0]) if row else ""
