"""Sessions put on the shelf, for pages to carry on."""

import pytest

from quizgen.practice import shelf
from quizgen.practice.history import History
from quizgen.practice.home import history_path
from quizgen.practice.plans import Plan
from quizgen.topics.library import Library
from quizgen.web.tutor import learner

NORMS = {"topic": "norms", "given": {"x": [3, -4]}}  # its norms are 7 and 5
CARD = {"text": "Compare ridge and lasso.", "rubric": [{"text": "Penalties"}, {"text": "Sparsity"}]}
NAME = "0123456789abcdef"


def shelve(*problems, **plan):
    plan = Plan(NAME, 1, "en", {"problem": list(problems)}, is_page=True, **plan)
    shelf.Shelf(history_path(), Library()).start(plan, learner.now())
    return f"/practice/sessions/{NAME}"


def answers():
    attempts = History(history_path(), pytest.fail).attempts()
    return [(answer.try_number, answer.share) for attempt in attempts for answer in attempt.answers]
