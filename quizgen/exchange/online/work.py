"""What was saved in the browser, as submissions to mark. It counts whether or not it was handed in."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from datetime import UTC
from pathlib import Path

from quizgen.classroom.submissions import Submission
from quizgen.exchange.online.answers import standing_answers
from quizgen.exchange.online.database import database_path
from quizgen.exchange.online.exam import OnlineExam
from quizgen.problems.exam import Student, sheet_at
from quizgen.wording import QuizgenError

_ORIGIN = "online"


def online_work(folder: Path, owners: Mapping[str, Student]) -> tuple[list[Submission], list[QuizgenError]]:
    """The submissions, and a notice if some were not handed in."""
    if not database_path(folder).exists():
        return [], []
    exam = OnlineExam(folder)
    with closing(exam.database) as database:
        seats, saved = exam.seats(), standing_answers(database)
    submissions, not_handed_in = [], []
    for seat in seats:
        work = saved.get(seat.id)
        if not (time := seat.handed_in or (work and work.saved)):
            continue
        student = seat.student(owners)
        place = f"{_ORIGIN}, {seat.id}"
        submission = Submission(place, place, sheet_at(seat.id), student.name, student.id, file=_ORIGIN)
        submission.seat = seat.id
        submission.sender = Student(id=place)  # so that typing a classmate's name never replaces their work
        submission.time = f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        submission.answers = work.typed if work else {}
        submissions.append(submission)
        if not seat.handed_in:
            not_handed_in.append(str(student) or seat.id)
    notice = QuizgenError("online.not_handed_in", count=len(not_handed_in), names=not_handed_in[:10])
    return submissions, [notice] if not_handed_in else []


def is_online(submission: Submission) -> bool:
    return submission.file == _ORIGIN


def has_begun(folder: Path) -> bool:
    if not database_path(folder).exists():
        return False
    exam = OnlineExam(folder)
    with closing(exam.database):
        return any(seat.started for seat in exam.seats())
