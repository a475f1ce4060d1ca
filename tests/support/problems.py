import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np

import quizgen
from quizgen.problems.draws import Request
from quizgen.problems.exam import Exam
from quizgen.problems.sheet_draws import draw_sheets
from quizgen.problems.topic import LEVELS
from quizgen.topics import own
from quizgen.topics.library import UNIT_OF, Library

LIBRARY = Library().with_topics(own.load_folder(Path(__file__).parents[2] / "examples" / "topics"))
COMPUTATIONAL = [name for name in UNIT_OF if UNIT_OF[name] != "concepts"]
EVERY_LEVEL = [(name, level) for name in COMPUTATIONAL for level in LEVELS]


@cache
def drawn(name, level, count=12):
    """Items from as many different exams, so that every form of a topic comes up."""
    exam = Exam(requests=[Request(LIBRARY.find(name), level)])
    return [next(draw_sheets(exam, seed, [None])).items[0] for seed in range(count)]


def as_floats(given):
    """Given data for an oracle: fractions such as "1/3" become floats, and lambda becomes lambda_."""

    def plain(value):
        if isinstance(value, list):
            return [plain(entry) for entry in value]
        return float(Fraction(value)) if isinstance(value, str) and re.fullmatch(r"-?\d+/\d+", value) else value

    return {"lambda_" if name == "lambda" else name: plain(value) for name, value in given.items()}


def large_table():
    """Homework of a size and precision that no sheet has."""
    random = np.random.default_rng(2)
    X = random.normal(50_000, 20_000, (400, 10)).round(3)
    y, labels = random.normal(0, 900, 400).round(2), random.integers(0, 2, 400)
    return SimpleNamespace(X=X, x=X[:, 0], y=y, labels=labels, w=[0.000012, -0.000013] * 5)


def parts_json(topic, **given):
    """Each part by name, as ``solve --json`` gives it."""
    return {part["name"]: part for part in quizgen.solve(LIBRARY.find(topic), **given).to_json()["parts"]}


def solved(topic, form="value", **given):
    return {name: part[form] for name, part in parts_json(topic, **given).items()}


def marked(topic, given, **typed):
    """The verdict, points and mistake of each typed part."""
    result = quizgen.solve(LIBRARY.find(topic), **given).mark(typed)
    return [(result[name].verdict, result[name].points, result[name].mistake) for name in typed]
