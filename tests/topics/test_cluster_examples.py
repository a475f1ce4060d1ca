"""K-means++, fuzzy c-means, multiclass F1 and the example of an own topic."""

from pathlib import Path

import numpy as np
import pytest

import quizgen
from quizgen.problems.topic import LEVELS
from tests.support.oracles import ORACLES
from tests.support.problems import LIBRARY, drawn

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "topics"

SEEDING = {"points": [0, 1, 8, 10, 13], "centers": [0, 10], "u": 0.3}
FUZZY = {"points": [1, 3, 6], "centers": [0, 4]}
CLASSES = {"matrix": [[8, 0, 0], [6, 2, 0], [0, 1, 3]], "extra": "weighted"}


def solved(topic, form="value", **given):
    return {part["name"]: part[form] for part in quizgen.solve(LIBRARY.find(topic), **given).to_json()["parts"]}


def assert_agrees(topic, **given):
    expected = ORACLES[topic](**given)
    for name, value in solved(topic, **given).items():
        np.testing.assert_allclose(value, expected[name], rtol=1e-8, atol=1e-12, err_msg=name)


def test_seeding_on_a_line_from_stack_overflow():
    """Question 5466323, "How could one implement the k-means++ algorithm?"."""
    found = solved("k-means++", "exact", points=[0, 1, 2, 3, 4], centers=[0])
    assert found["probability"] == ["0", "1/30", "2/15", "3/10", "8/15"]


def test_seeding_nine_points_from_cross_validated():
    """Post 135403."""
    found = solved("k-means++", points="7,1;3,4;1,5;5,8;1,3;7,8;8,2;5,9;8,0", centers="8,0")
    assert (found["d2"], found["total"]) == ([2, 41, 74, 73, 58, 65, 4, 90, 0], 407)


@pytest.mark.parametrize(("u", "taken"), [(0, 2), (0.19, 2), (0.2, 3), (0.999, 3)])
def test_a_chosen_point_is_never_taken_again(u, taken):
    assert solved("k-means++", points=[0, 1, 8, 10], centers=[0, 10], u=u)["next"] == taken


def test_six_fuzzy_points_from_han_kamber_and_pei():
    """Data Mining: Concepts and Techniques. The book's centre, (8.47, 5.12), comes from its rounded memberships."""
    given = {"points": "3,3;4,10;9,6;14,8;18,11;21,7", "centers": "3,3;4,10"}
    found = solved("fuzzy-c-means", **given)
    assert [round(row[0], 2) for row in found["membership"]] == [1, 0, 0.48, 0.42, 0.41, 0.47]
    assert found["centers_1"][0] == pytest.approx([8.4178, 5.0946], abs=5e-5)
    book = {"membership": "1,0;0,1;.48,.52;.42,.58;.41,.59;.47,.53", "centers_1": "8.47,5.12;10.42,8.99"}
    assert quizgen.solve("fuzzy-c-means", **given).mark(book)["centers_1"].verdict == "correct"


def test_the_classification_report_from_scikit_learn():
    found = solved("multiclass-f1", "exact", matrix="1,0,0;1,0,0;0,1,2", extra="weighted")
    assert list(found.values()) == [["1/2", "0", "1"], ["1", "0", "2/3"], ["2/3", "0", "4/5"], "22/45", "3/5", "46/75"]


@pytest.mark.parametrize("m", [1.01, 1.25, 1.7, 2, 3, 100])
def test_any_fuzzifier_on_real_data_with_points_on_the_centres(m):
    points = np.random.default_rng(0).normal(5, 3, (60, 4)).round(3)
    assert_agrees("fuzzy-c-means", points=points, centers=points[:3], m=m)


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
    ("topic", "given", "cause"),
    [
        ("k-means++", {"points": [1, 1], "centers": [1]}, "Every point lies on a chosen centre"),
        ("k-means++", {**SEEDING, "u": 1}, "less than 1"),
        ("fuzzy-c-means", {**FUZZY, "m": 1}, "from 1.01 to 100"),
        ("fuzzy-c-means", {**FUZZY, "m": 1000}, "from 1.01 to 100"),
        ("fuzzy-c-means", {"points": [0, 0], "centers": [0, 4]}, "one centre has no point"),
        ("multiclass-f1", {"matrix": "1,2,3;4,5,6"}, "2 by 3"),
        ("multiclass-f1", {"matrix": "0,0;0,0"}, "Every count is 0"),
        ("multiclass-f1", {"matrix": "1,-2;3,4"}, "whole number"),
    ],
)
def test_data_with_no_answer_are_explained(topic, given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(topic, **given)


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


def test_the_example_topic_passes_its_checks(run):
    run("check-topic", EXAMPLE, "--sheets", 8)


@pytest.mark.parametrize("level", LEVELS)
def test_the_example_topic_agrees_with_scipy(level):
    for item in drawn("information-gain", level):
        assert_agrees("information-gain", **item.to_json()["given"])


def test_the_example_topic_on_the_weather_data():
    """Fourteen days, split by outlook into sunny, overcast and rainy."""
    found = solved("information-gain", counts="2,3;4,0;3,2")
    assert (round(found["entropy"], 3), round(found["remainder"], 3)) == (0.94, 0.694)


def test_the_guide_quotes_the_example_and_names_the_whole_api():
    from quizgen import authoring

    guide = (ROOT / "docs" / "adding-a-topic.md").read_text(encoding="utf-8")
    source = (EXAMPLE / "information_gain.py").read_text(encoding="utf-8")
    assert len(source.splitlines()) < 100
    assert [name for name in authoring.__all__ if f"`{name}" not in guide] == []
    for block in guide.split("```python\n")[1:]:
        assert block.partition("```")[0] in source
