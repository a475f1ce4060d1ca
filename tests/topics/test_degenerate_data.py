"""Ties, empty classes and points on their centres, in the topics where they arise."""

from pathlib import Path

import numpy as np
import pytest

import quizgen
from tests.support.oracles import assert_agrees
from tests.support.problems import drawn

SEEDING = {"points": [0, 1, 8, 10, 13], "centers": [0, 10], "u": 0.3}
FUZZY = {"points": [1, 3, 6], "centers": [0, 4]}
CLASSES = {"matrix": [[8, 0, 0], [6, 2, 0], [0, 1, 3]], "extra": "weighted"}


def test_four_hundred_rows():
    points = np.random.default_rng(1).normal(5, 3, (400, 10)).round(3)
    assert_agrees("k-means++", points=points, centers=points[:5], u=0.4)
    assert_agrees("fuzzy-c-means", points=points, centers=points[:6])


@pytest.mark.parametrize(
    ("topic", "given"),
    [
        ("k-means++", {"points": [[1, 2]], "centers": [[0, 0]], "u": 0.5}),
        ("fuzzy-c-means", {"points": [[1, 2]], "centers": [[0, 0]]}),
        ("fuzzy-c-means", {"points": [[0], [2], [5]], "centers": [[0], [0], [4]]}),
        ("multiclass-f1", {"matrix": [[4]]}),
        ("multiclass-f1", {"matrix": [[0, 3], [2, 0]]}),
        ("multiclass-f1", {"matrix": [[3, 0, 1], [2, 0, 2], [0, 0, 5]], "extra": "weighted"}),
        ("multiclass-f1", {"matrix": [[3, 1, 0], [0, 0, 0], [1, 0, 5]]}),
        ("multiclass-f1", {"matrix": [[3, 0, 1], [0, 0, 0], [1, 0, 5]], "setting": "news"}),
        ("multiclass-f1", {"matrix": np.arange(100).reshape(10, 10).tolist(), "setting": "animals"}),
    ],
)
def test_degenerate_data_are_solved_and_printed(run, topic, given):
    assert_agrees(topic, **given)
    for lang in ("en", "zh"):
        run("solve", topic, *(f"{name}={value}" for name, value in given.items()), "--lang", lang)


@pytest.mark.parametrize(
    ("arguments", "remark"),
    [
        (["multiclass-f1", "matrix=3,0,1;2,0,2;0,0,5"], "Nothing is predicted to be in class 2"),
        (["fuzzy-c-means", "points=0,2,5", "centers=0,4"], "Point 1 lies on a centre"),
    ],
)
def test_the_working_says_where_a_formula_breaks_down(run, arguments, remark):
    assert remark in " ".join(run("solve", *arguments).stdout.split())


@pytest.mark.parametrize(
    ("topic", "given", "mistake", "typed"),
    [
        (
            "k-means++",
            SEEDING,
            "not-squared",
            {"d2": "0,1,2,0,3", "total": "6", "probability": "0, 1/6, 1/3, 0, 1/2"},
        ),
        (
            "k-means++",
            SEEDING,
            "last-centre-only",
            {"d2": "100,81,4,0,9", "total": "194", "probability": "50/97, 81/194, 2/97, 0, 9/194", "next": "1"},
        ),
        (
            "fuzzy-c-means",
            FUZZY,
            "not-squared",
            {"d2": "1,3;3,1;6,2", "membership": "3/4,1/4;1/4,3/4;1/4,3/4", "centers_1": "18/11;82/19"},
        ),
        (
            "fuzzy-c-means",
            FUZZY,
            "ratio-inverted",
            {"membership": "0.1,0.9;0.9,0.1;0.9,0.1", "centers_1": "730/163;90/83"},
        ),
        (
            "multiclass-f1",
            CLASSES,
            "plain-mean",
            {"f1": "11/14, 11/24, 7/8", "macro_f1": "89/126", "weighted_f1": "113/168"},
        ),
    ],
)
def test_a_mistake_is_named_and_followed_through(topic, given, mistake, typed):
    marks = quizgen.solve(topic, **given).mark(typed)
    first, *later = typed
    assert (marks[first].verdict, marks[first].mistake) == ("wrong", mistake)
    assert {marks[name].verdict for name in later} == {"follow-through"}


@pytest.mark.parametrize(
    ("topic", "given"),
    [
        ("k-means++", "centers = [[1, 2, 3], [4, 0, 1]]"),
        ("k-means++", "points = [0, 2, 3, 7, 9]"),
        ("k-means++", "u = 0.5"),
        ("fuzzy-c-means", "m = 1.5"),
        ("fuzzy-c-means", "centers = [[0, 0], [5, 5], [0, 5]]"),
        ("fuzzy-c-means", "points = [[1, 2], [3, 1], [6, 5], [7, 7]]"),
        ("multiclass-f1", "extra = 'weighted'"),
    ],
)
def test_the_rest_is_drawn_around_what_an_exam_fixes(run, topic, given):
    Path("exam.toml").write_text(f"[[problem]]\ntopic = '{topic}'\ngiven.{given}\n")
    run("worksheet", "--exam", "exam.toml", "--format", "md", "--seed", 1, "-o", "out")


@pytest.mark.parametrize("name", ["k-means++", "fuzzy-c-means"])
def test_points_in_a_plane_are_plotted(name):
    problem = drawn(name, "normal")[0].problem
    assert [plot.on_sheet for plot in problem.topic.plots(problem.values)] == [True, False]
