"""One learner's latest sessions, each in a file beside their history, so that any request can carry one on."""

from __future__ import annotations

import json
import re
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

from quizgen.exchange.plain.files import locked, write_whole
from quizgen.practice.history import History
from quizgen.practice.plans import Plan, Practice
from quizgen.practice.session import Move
from quizgen.topics.library import Library
from quizgen.wording import QuizgenError, about

MOST_SESSIONS = 12
MOST_MOVES = 2000
MOST_CHARACTERS = 200_000
"""Of all that is typed in one session."""
_MOST_IN_MEMORY = 64
_SAME_TAP = timedelta(seconds=20)
_FORMAT = 1
_UNUSABLE = (OSError, ValueError, LookupError, TypeError, AttributeError)


@dataclass
class Shelved:
    """A session whose every move goes to the history."""

    practice: Practice
    history: History
    troubles: list[QuizgenError] = field(default_factory=list)
    """Why the history is not being saved."""

    def take(self, move: Move, now: datetime) -> None:
        moves = [*(each.move for each in self.practice.played), move]
        typed = sum(len(each.text) + sum(map(len, each.cells)) + len(each.cells) for each in moves)
        if move != Move("quit") and (len(moves) > MOST_MOVES or typed > MOST_CHARACTERS):
            raise QuizgenError("practice.too_long")
        self.history.save(self.practice.take(move, now).tries)


# Replaying a session takes time, so the latest are kept, by their file, its content and the language.
_in_memory: OrderedDict[Path, tuple[bytes, str, Shelved]] = OrderedDict()
_memory_lock = Lock()


class Shelf:
    def __init__(self, history: Path, library: Library) -> None:
        self._history, self._folder, self._library = history, history.with_suffix(".sessions"), library

    def start(self, plan: Plan, now: datetime) -> str:
        """The session's id. Asking for the same thing twice in a moment gives one session."""
        with self._locked():
            records = self._records()
            if twin := next((name for name, record in records.items() if _is_twin(record, plan, now)), None):
                return twin
            troubles: list[QuizgenError] = []
            history = History(self._history, troubles.append)
            practice = Practice(plan, self._library.with_course(plan.course), history.attempts(), now)
            self._put_back(Shelved(practice, history, troubles), plan.lang, b"")
            for name in sorted(records, key=lambda name: not records[name].get("at"))[MOST_SESSIONS - 1 :]:
                self._path(name).unlink(missing_ok=True)
            return plan.id

    def unfinished(self) -> list[dict[str, Any]]:
        """The id, heading and is_mock of each, the latest first."""
        return [{**record, "id": name} for name, record in self._records().items() if record.get("at")]

    @contextmanager
    def opened(self, name: str, lang: str) -> Iterator[Shelved]:
        """Nobody else has it meanwhile. After an error it is as its file says, and the same moves can be made again."""
        path = self._path(name)
        with self._locked():
            try:
                content = path.read_bytes()
            except OSError:
                raise QuizgenError("practice.session_gone") from None
            with _memory_lock:
                kept = _in_memory.pop(path, None)
            shelved = kept[2] if kept and kept[:2] == (content, lang) else self._resumed(path, content, lang)
            yield shelved
            self._put_back(shelved, lang, content)

    def _resumed(self, path: Path, content: bytes, lang: str) -> Shelved:
        troubles: list[QuizgenError] = []
        history = History(self._history, troubles.append)
        with suppress(*_UNUSABLE):
            record = json.loads(content)
            stored = record["practice"] | {"plan": record["practice"]["plan"] | {"lang": lang}}
            practice = Practice.resume(stored, self._library.with_course(stored["plan"]["course"]), history.attempts())
            # A topic that has changed since may lead the same moves somewhere else.
            if (record["format"], record["at"], practice.plan.id) == (_FORMAT, _place(practice), path.stem):
                return Shelved(practice, history, troubles)
        raise QuizgenError("practice.cannot_resume")

    def discard(self, name: str) -> None:
        """Its answers stay in the history."""
        with self._locked():
            self._path(name).unlink(missing_ok=True)

    def _put_back(self, shelved: Shelved, lang: str, before: bytes) -> None:
        practice = shelved.practice
        path, content = self._path(practice.plan.id), json.dumps(_record(practice)).encode()
        if content != before:
            write_whole(path, content, is_private=True)
        with _memory_lock:
            _in_memory[path] = content, lang, shelved
            if len(_in_memory) > _MOST_IN_MEMORY:
                _in_memory.popitem(last=False)

    def _records(self) -> dict[str, dict[str, Any]]:
        found = []
        for path in self._folder.glob("*.json"):
            with suppress(*_UNUSABLE):
                found.append((-path.stat().st_mtime_ns, path.stem, dict(json.loads(path.read_bytes()))))
        return {name: record for _, name, record in sorted(found)}

    def _path(self, name: str) -> Path:
        if not re.fullmatch("[0-9a-f]{16}", name):
            raise QuizgenError("practice.session_gone")
        return self._folder / f"{name}.json"

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with about(self._folder.name):
            self._folder.mkdir(parents=True, exist_ok=True)
        with locked(self._folder / "sessions"):
            yield


def _record(practice: Practice) -> dict[str, Any]:
    return {
        "format": _FORMAT,
        "at": _place(practice),
        "heading": practice.prompt.posed.heading if practice.prompt else "",
        "is_mock": practice.plan.is_mock,
        "wish": _wish(practice.plan),
        "practice": practice.stored(),
    }


def _place(practice: Practice) -> str:
    return practice.prompt.label if practice.prompt else ""


def _wish(plan: Plan) -> str:
    return sha256(repr(asdict(replace(plan, id="", seed=0))).encode()).hexdigest()


def _is_twin(record: dict[str, Any], plan: Plan, now: datetime) -> bool:
    if record.get("wish") != _wish(plan) or record["practice"]["moves"]:
        return False
    return now - datetime.fromisoformat(record["practice"]["started"]) < _SAME_TAP
