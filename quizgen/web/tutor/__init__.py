"""The tutor: the terminal's sessions, lessons and history, for one learner or for each student of a class."""

from quizgen.web.tutor import choosing, records, sessions, starting
from quizgen.web.tutor.learner import blueprint

__all__ = ["blueprint", "choosing", "records", "sessions", "starting"]
