"""The visitor as a learner: their history, their course and their sessions."""

from __future__ import annotations

from datetime import datetime
from functools import cached_property

from flask import Blueprint, abort

from quizgen.practice.attempts import Attempt
from quizgen.practice.history import History
from quizgen.practice.home import remembered_course
from quizgen.practice.progress import Progress
from quizgen.practice.shelf import Shelf
from quizgen.topics.library import Library
from quizgen.web.pages import language
from quizgen.web.sites import current_site, current_visitor
from quizgen.wording import QuizgenError

blueprint = Blueprint("tutor", __name__, url_prefix="/practice")


class Learner:
    """Made anew for each request, so that it sees work done in the terminal."""

    def __init__(self) -> None:
        self._path = current_visitor().history or abort(403)
        library = current_site().library
        # A teacher's own questions and exams may be on the class's paper, so students get only their topics.
        self._library = Library(added=library.added) if current_visitor().seat else library
        self.shelf = Shelf(self._path, self._library)
        self._troubles: list[QuizgenError] = []

    @cached_property
    def history(self) -> History:
        return History(self._path, self._troubles.append)

    @cached_property
    def attempts(self) -> list[Attempt]:
        return self.history.attempts()

    @cached_property
    def marked(self) -> list[Attempt]:
        """Those that may be looked at again. A mock gives nothing away until it is handed in."""
        running = tuple(each["id"] for each in self.shelf.unfinished() if each.get("is_mock"))
        return [each for each in self.attempts if not each.id.startswith(running)]

    @cached_property
    def library(self) -> Library:
        """With the remembered course, unless its file has gone."""
        try:
            return self._library.with_course(remembered_course(self._path))
        except QuizgenError:
            return self._library

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.library, self.attempts, self.history.exam_date(), now())

    def courses(self) -> dict[str, str]:
        """The titles of those that may be chosen."""
        courses = [*map(self._library.find_course, self._library.course_files()), self.library.course]
        return {course.name: course.title(language()) for course in courses}

    @property
    def warning(self) -> str:
        return not_saving(self._troubles)


def not_saving(troubles: list[QuizgenError]) -> str:
    """Empty if all is well. A student is not told where the server keeps its files."""
    if not troubles:
        return ""
    lang = language()
    cause = lang.say("learning.history_trouble") if current_visitor().seat else troubles[0].text(lang)
    return lang.say("practice.not_saving", cause=cause)


def now() -> datetime:
    """In the server's zone, as in the terminal, since the schedule goes by days."""
    return datetime.now().astimezone()
