"""The submissions that a report was made from, kept in its folder so that a late file can join them."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from quizgen.classroom.submissions import Submission
from quizgen.exchange.plain.files import MEGABYTE, parse_json, read_bytes
from quizgen.problems.exam import Student
from quizgen.wording import QuizgenError, about

FILE_NAME = ".submissions.json"
_LARGEST = 1000 * MEGABYTE


@dataclass(frozen=True)
class MarkedWork:
    submissions: list[Submission] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    """The references of those whose sender was not known."""
    repeats: str = "last"

    @classmethod
    def read(cls, report: Path) -> MarkedWork:
        if not (path := report / FILE_NAME).exists():
            return cls()
        with about(path):
            stored = parse_json(read_bytes(path, _LARGEST))
            try:
                return cls([*map(_submission, stored["submissions"])], stored["unplaced"], stored["repeats"])
            except (KeyError, TypeError, ValueError) as error:
                raise QuizgenError("files.damaged", cause=repr(error)) from None

    def content(self) -> bytes:
        return json.dumps(asdict(self), default=datetime.isoformat).encode()


def _submission(fields: dict[str, Any]) -> Submission:
    sender, saved = fields["sender"], fields["saved"]
    return Submission(
        **fields | {"sender": sender and Student(**sender), "saved": saved and datetime.fromisoformat(saved)}
    )
