"""Published worked examples of the core topics, and data that have no answer."""

import numpy as np
import pytest

import quizgen


def parts(topic, **given):
    return {part["name"]: part for part in quizgen.solve(topic, **given).to_json()["parts"]}


def test_the_course_notes_line():
    found = parts("least-squares", x=[1, 2, 3, 4, 5], y=[2, 4, 5, 4, 5])
    assert [found[name]["exact"] for name in ("w", "b", "mse")] == ["3/5", "11/5", "12/25"]


def test_the_course_notes_plane_and_norms():
    found = parts("normal-equations", X=[[1, 2], [2, 3], [3, 1]], y=[3, 5, 4])
    assert (found["b"]["exact"], found["w"]["exact"]) == ("0", ["1", "1"])
    assert [part["exact"] for part in parts("norms", x=[1, -2, 3]).values()] == ["6", "sqrt(14)"]


def test_exam_scores_from_openstax():
    """Illowsky and Dean, Introductory Statistics, "The Regression Equation"."""
    third = [65, 67, 71, 71, 66, 75, 67, 70, 71, 69, 69]
    final = [175, 133, 185, 163, 126, 198, 153, 163, 159, 151, 159]
    found = parts("least-squares", x=third, y=final)
    assert (round(found["w"]["value"], 2), round(found["b"]["value"], 3)) == (4.83, -173.513)


def test_line_and_plane_from_interactive_linear_algebra():
    """Margalit and Rabinoff, "The Method of Least Squares"."""
    line = parts("least-squares", x=[0, 1, 2], y=[6, 0, 0])
    assert [line[name]["value"] for name in ("w", "b", "mse")] == [-3, 5, 2]
    plane = parts("normal-equations", X=[[1, 0], [0, 1], [-1, 0], [0, -1]], y=[0, 1, 3, 4])
    assert [plane[name]["value"] for name in ("xty", "w", "b")] == [[8, -3, -3], [-1.5, -1.5], 2]


def test_longley_to_every_certified_digit():
    """NIST Statistical Reference Datasets: a design so ill-conditioned that floats lose half their digits."""
    columns = """
        83.0 88.5 88.2 89.5 96.2 98.1 99.0 100.0 101.2 104.6 108.4 110.8 112.6 114.2 115.7 116.9
        234289 259426 258054 284599 328975 346999 365385 363112 397469 419180 442769 444546 482704 502601 518173 554894
        2356 2325 3682 3351 2099 1932 1870 3578 2904 2822 2936 4681 3813 3931 4806 4007
        1590 1456 1616 1650 3099 3594 3547 3350 3048 2857 2798 2637 2552 2514 2572 2827
        107608 108632 109773 110929 112075 113270 115094 116219 117388 118734 120445 121950 123366 125368 127852 130081
        1947 1948 1949 1950 1951 1952 1953 1954 1955 1956 1957 1958 1959 1960 1961 1962
        60323 61122 60171 61187 63221 63639 64989 63761 66019 67857 68169 66513 68655 69564 69331 70551
    """
    table = np.array(columns.split(), float).reshape(7, 16).T
    found = parts("normal-equations", X=table[:, :6], y=table[:, 6])
    certified = [15.0618722713733, -0.0358191792925910, -2.02022980381683, -1.03322686717359, -0.0511041056535807]
    assert found["w"]["value"] == pytest.approx([*certified, 1829.15146461355], rel=1e-14)
    assert found["b"]["value"] == pytest.approx(-3482258.63459582, rel=1e-14)


def test_eight_points_from_han_kamber_and_pei():
    """Data Mining: Concepts and Techniques, exercise 10.2."""
    found = parts("k-means", points="2,10;2,5;8,4;5,8;7,5;6,4;1,2;4,9", centers="2,10;5,8;1,2")
    assert found["assign_1"]["value"] == [1, 3, 2, 2, 2, 2, 3, 2]
    assert found["centers_1"]["value"] == [[2, 10], [6, 6], [1.5, 3.5]]
    assert found["assign"]["value"] == [1, 3, 2, 1, 2, 2, 3, 1]
    assert (found["assign"]["label"], found["assign"]["points"], found["sse"]["exact"]) == (None, 0, "43/3")


@pytest.mark.parametrize(
    ("topic", "given", "name", "exact"),
    [
        # From the scikit-learn reference and user guide.
        ("min-max", {"x": [-1, -0.5, 0, 1]}, "scaled", ["0", "1/4", "1/2", "1"]),
        ("min-max", {"x": [0.5, -0.1, 1.1], "low": 1, "high": 2}, "scaled", ["3/2", "1", "2"]),
        ("z-score", {"x": [0, 0, 1, 1]}, "scaled", ["-1", "-1", "1", "1"]),
        ("f1", {"actual": [0, 1, 0, 1], "predicted": [0, 1, 0, 0]}, "f1", "2/3"),
        # The stated conventions, at their edges.
        ("decimal-scaling", {"x": [1000, 5]}, "j", "4"),
        ("decimal-scaling", {"x": [-9900, 9877]}, "j", "4"),
        ("decimal-scaling", {"x": [0.02, 0]}, "j", "0"),
        ("f1", {"tp": 0, "fp": 2, "fn": 3}, "f1", "0"),
        ("k-means", {"points": [0, 2, 4], "centers": [0, 4], "iterations": 1}, "assign_1", ["1", "1", "2"]),
        ("k-means", {"points": [0, 2], "centers": [1, 50], "iterations": 1}, "centers_1", [["1"], ["50"]]),
    ],
)
def test_small_examples(topic, given, name, exact):
    assert parts(topic, **given)[name]["exact"] == exact


@pytest.mark.parametrize(
    ("topic", "given", "cause"),
    [
        ("least-squares", {"x": [2, 2, 2], "y": [1, 2, 3]}, "All the x values are equal"),
        ("least-squares", {"x": [1, 2, 3], "y": [1, 2]}, "y: It has 2 entries but x has 3"),
        ("normal-equations", {"X": [[1, 2], [2, 4], [3, 6], [5, 10]], "y": [1, 2, 3, 3]}, "features 1, 2 are linearly"),
        ("normal-equations", {"X": [[1, 7], [2, 7], [4, 7]], "y": [1, 2, 3]}, "feature 2 is constant"),
        ("normal-equations", {"X": [[1, 7], [2, 5]], "y": [1, 2]}, "3 unknowns but only 2 rows"),
        ("min-max", {"x": [4, 4]}, "range is 0"),
        ("min-max", {"x": [4, 5], "low": 1, "high": 1}, "low must be less"),
        ("z-score", {"x": [4, 4]}, "standard deviation is 0"),
        ("z-score", {"x": [4], "divisor": "n-1"}, "at least two values"),
        ("f1", {"tp": 0, "fp": 0, "fn": 3}, "Nothing was predicted positive"),
        ("f1", {"tp": 1.5, "fp": 0, "fn": 3}, "whole number"),
        ("f1", {"actual": [1, 0], "predicted": [1, 1], "tp": 1}, "not a mixture"),
        ("k-means", {"points": [[1, 2], [3, 4]], "centers": [[1, 2, 3]]}, "3 entries a row but points has 2"),
    ],
)
def test_data_with_no_answer_are_explained(topic, given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(topic, **given)
