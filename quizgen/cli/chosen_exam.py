"""The exam that a command line asks for."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from quizgen.cli import console
from quizgen.cli.options import named_folders, usage, use_course
from quizgen.topics.library import SUBJECTS_TOPIC
from quizgen.wording import Language


def _agrees(key: str, path: Path) -> bool:
    """Whether an exam file may use a path: the user named it too, or says so now."""
    if (key, path) in named_folders():
        return True
    if key != "topics" and any(("templates", folder) in named_folders() for folder in path.parents):
        return True  # such as the logo of a ready exam
    lang = Language(console.current_language().code)  # built in, so that no template can reword the question
    return console.confirms(
        lang.say("files.run_topics" if key == "topics" else "files.read_outside", name=key, path=path)
    )


def chosen_settings(
    topics: Sequence[str],
    exam_name: str | None,
    questions: Path | None = None,
    usual_lang: str | None = None,
    course: str | None = None,
    is_mock: bool = False,
    **overrides: Any,
) -> dict[str, Any]:
    """An exam from a file, from topics, from both, or from neither; options override the file."""
    from quizgen.exchange.exams import course_papers, exam_file
    from quizgen.exchange.exams.exam_settings import problem_tables, problems_named, settle

    if course or not exam_name:  # a remembered course leaves an exam that is named as it is
        use_course(course)
    chosen = console.library().chosen_course
    settings: dict[str, Any] = {"problem": []}
    if not topics and not exam_name:
        paper = course_papers.usual_paper(console.library().course, is_mock=is_mock)
        if questions:
            topics = [SUBJECTS_TOPIC]
        elif isinstance(paper, str):
            exam_name = paper
        else:
            settings["problem"] = paper
    if exam_name:
        settings, library = exam_file.load_exam_file(exam_name, console.library(), _agrees)
        console.use_library(library)
    settings |= {name: value for name, value in overrides.items() if value is not None}
    settings["lang"] = console.language(settings.get("lang"), usual_lang).code
    with usage():
        settings["problem"] = settings.get("problem", []) + problems_named(topics, console.library())
    own_questions = exam_file.load_questions(questions) if questions else None
    for problem in problem_tables(settings):
        if own_questions and problem.get("topic") == SUBJECTS_TOPIC and "text" not in problem:
            problem.setdefault("questions", own_questions)
    if chosen:  # in the heading, it also shows that a remembered course was used
        settings.setdefault("course", dict(chosen.titles))
    settle(settings, console.library())
    return settings
