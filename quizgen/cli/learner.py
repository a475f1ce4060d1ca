"""What commands need from the practice history."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

from quizgen.cli import console, options
from quizgen.wording import Language, QuizgenError

if TYPE_CHECKING:
    from quizgen.classroom.scripts import Script
    from quizgen.exchange.hand_ins.folder_grading import FolderGrading
    from quizgen.practice.history import History
    from quizgen.practice.progress import Progress


_MOST_OWN_SHEETS = 30


def remembered_language(lang: str | None) -> Language:
    """For a command that can do without the history."""
    return learner_language(open_history(lambda error: None), lang)


def weak_problems(lang: str | None, level: str | None, course: str | None) -> tuple[list[dict[str, Any]], str]:
    """The problems of a sheet aimed at weak topics, and the student's language."""
    history = open_history()
    code = learner_language(history, lang).code
    problems = progress_in(history, course).weak_problems()
    return [problem | {"level": level or problem["level"]} for problem in problems], code


def past_errors(names: Sequence[str], lang: str | None) -> tuple[list[dict[str, Any]], Language]:
    """The problems that are still to be put right, and the student's language."""
    from quizgen.practice.missed import missed_problems

    history = open_history()
    language = learner_language(history, lang)
    with options.usage():
        problems = missed_problems(history.attempts(), console.library(), names)
    if not problems:
        raise QuizgenError("practice.nothing_missed")
    return problems, language


def recorder(grading: FolderGrading) -> Callable[[Script], None]:
    """Counts a marked sheet towards the history. Marking it again replaces the first record."""
    from quizgen.practice.attempts import Sitting, Try

    entries = grading.intake.entries
    people = {entry.person for entry in entries if entry.person.known_by != "place"}
    if len(people) > 1 or len(entries) > _MOST_OWN_SHEETS:
        raise QuizgenError("practice.record_one")
    history, key = open_history(), grading.key

    def record(script: Script) -> None:
        for item, request in zip(script.sheet.items, key.exam.requests, strict=True):
            marks = [line.mark for line in script.parts_of(item) if not line.mark.cause]
            if any(mark.typed for mark in marks):
                sitting = Sitting(f"{key.seed}/{script.sheet.id}/{item.number}", item.problem, request.level, now())
                history.save([Try(sitting, mark) for mark in marks])

    return record


def now() -> datetime:
    return datetime.now().astimezone()


def _stop(error: QuizgenError) -> None:
    raise error


def open_history(on_trouble: Callable[[QuizgenError], None] = _stop) -> History:
    from quizgen.practice.history import History
    from quizgen.practice.home import history_path

    return History(history_path(), on_trouble)


def learner_language(history: History, lang: str | None) -> Language:
    return console.language(lang, os.environ.get("QUIZGEN_LANG"), history.setting("lang"))


def progress_in(history: History, course: str | None) -> Progress:
    from quizgen.practice.progress import Progress

    return Progress(options.use_course(course), history.attempts(), history.exam_date(), now())
