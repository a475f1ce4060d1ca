"""Small examples that span several topics."""

import pytest

from tests.support.problems import parts_json


def test_the_course_notes_plane_and_norms():
    found = parts_json("normal-equations", X=[[1, 2], [2, 3], [3, 1]], y=[3, 5, 4])
    assert (found["b"]["exact"], found["w"]["exact"]) == ("0", ["1", "1"])
    assert [part["exact"] for part in parts_json("norms", x=[1, -2, 3]).values()] == ["6", "sqrt(14)"]


def test_line_and_plane_from_interactive_linear_algebra():
    """Margalit and Rabinoff, "The Method of Least Squares"."""
    line = parts_json("least-squares", x=[0, 1, 2], y=[6, 0, 0])
    assert [line[name]["value"] for name in ("w", "b", "mse")] == [-3, 5, 2]
    plane = parts_json("normal-equations", X=[[1, 0], [0, 1], [-1, 0], [0, -1]], y=[0, 1, 3, 4])
    assert [plane[name]["value"] for name in ("xty", "w", "b")] == [[8, -3, -3], [-1.5, -1.5], 2]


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
    assert parts_json(topic, **given)[name]["exact"] == exact
