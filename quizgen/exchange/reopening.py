"""Jobs that change an exam which was printed: adding sheets to it, and redrawing one of its problems."""

from __future__ import annotations

import json
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from quizgen.exchange.exams.exam_folder import has_class_set
from quizgen.exchange.exams.jobs import Job
from quizgen.exchange.exams.key_file import Key, key_path
from quizgen.exchange.hand_ins.traces import first_answers
from quizgen.exchange.plain.files import locked
from quizgen.topics.library import Library
from quizgen.wording import QuizgenError


def alone_in(folder: Path) -> AbstractContextManager[None]:
    """Two additions at once would each write the key without the other's sheets."""
    return locked(key_path(folder)) if key_path(folder).exists() else nullcontext()


def addition(folder: Path, key: Key, library: Library) -> Job:
    job = _reopened(folder, key, library)
    job.earlier = [json.dumps(record, ensure_ascii=False) for record in key.records.values()]
    return job


def redrawing(folder: Path, key: Key, library: Library, number: int) -> Job:
    """Refused once anyone has answered."""
    job, last = _reopened(folder, key, library), len(key.exam.requests)
    if number > last:
        raise QuizgenError("input.outside", number=number, low=1, high=last, whole=True).at("--redraw")
    if path := first_answers(folder, key):
        raise QuizgenError("files.already_sat", number=number).at(path)
    job.redraw = number
    return job


def _reopened(folder: Path, key: Key, library: Library) -> Job:
    if key.has_own_templates and not library.has_own_templates:
        raise QuizgenError("files.templates_again").at(folder)
    is_class_set = bool(key.owners) or has_class_set(folder)
    job = Job(folder, key.exam, key.settings, key.seed, key.format, is_class_set, printed=key.sheets())
    if key.exam.versions:
        job.roster, job.seated = list(key.owners.values()), len(key.owners)
    return job
