"""The submissions that a report was made from, kept in its folder so that a late file can join them."""

from __future__ import annotations

import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from quizgen.classroom.late_work import MarkedWork
from quizgen.classroom.submissions import Submission
from quizgen.exchange.plain.files import MEGABYTE, parse_json, read_bytes
from quizgen.problems.exam import Student
from quizgen.wording import QuizgenError, about

FILE_NAME = ".submissions.json"
_LARGEST = 1000 * MEGABYTE


def read_work(report: Path) -> MarkedWork:
    if not (path := report / FILE_NAME).exists():
        return MarkedWork()
    with about(path):
        stored = parse_json(read_bytes(path, _LARGEST))
        try:
            return MarkedWork(list(map(_submission, stored["submissions"])), stored["unplaced"], stored["repeats"])
        except (KeyError, TypeError, ValueError) as error:
            raise QuizgenError("files.damaged", cause=repr(error)) from None


def work_content(work: MarkedWork) -> bytes:
    return json.dumps(asdict(work), default=datetime.isoformat).encode()


def _submission(fields: dict[str, Any]) -> Submission:
    fields["sender"] = fields["sender"] and Student(**fields["sender"])
    fields["saved"] = fields["saved"] and datetime.fromisoformat(fields["saved"])
    fields["crops"] = {}  # scans are read afresh from the exam's folder, so a report never names a file to open
    return Submission(**fields)
