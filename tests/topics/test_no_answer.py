"""Data with no answer are refused with the cause."""

import pytest

import quizgen

SEEDING = {"points": [0, 1, 8, 10, 13], "centers": [0, 10], "u": 0.3}
FUZZY = {"points": [1, 3, 6], "centers": [0, 4]}
NOTES = {"X": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5], "alpha": 0.1}
LINE = {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]}
PLANE = {"X": [[1, 2], [2, 3], [3, 1]], "y": [3, 5, 4], "lambda_": 1}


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
        ("gradient-descent", NOTES | {"alpha": 1, "steps": 500}, "diverges"),
        ("gradient-descent", NOTES | {"w": [1, 2]}, "entries"),
        ("logistic", {"X": [1, -50_000], "w": 1, "b": 0}, "In row 2, z is below"),
        ("logistic-step", {"X": [50_000], "y": [1], "w": 1, "alpha": 1}, "In row 1, z is above"),
        ("logistic-step", {"X": [1, 2], "y": [1, -1], "alpha": 1}, "whole number"),
        ("cross-entropy", {"y": [1, 0], "p": [0.5, 1]}, "Sample 2 .* infinite"),
        ("cross-entropy", {"y": [1], "p": [0]}, "Sample 1 .* infinite"),
        ("correlation", {"x": [1], "y": [2]}, "All the x values are equal"),
        ("correlation", {"x": [1, 2], "y": [3, 3]}, "All the y values are equal"),
        ("r-squared", {"x": [2, 2], "y": [1, 3]}, "All the x values are equal"),
        ("r-squared", {"y": [3, 3], "y_hat": [1, 2]}, "SST is 0"),
        ("r-squared", LINE | {"y_hat": LINE["x"]}, "not a mixture"),
        ("ridge", {"X": "1,2;2,4;3,6", "y": [1, 2, 4], "lambda_": 0}, "singular"),
        ("ridge", PLANE | {"lambda_": -1}, "lambda"),
        ("lasso", {"X": "1,0,1;2,1,2;4,0,4", "y": [1, 2, 5], "lambda_": 1}, "features 1, 3 are linearly dependent"),
        ("lasso", {"X": "1,7;2,7;4,7", "y": [1, 2, 5], "lambda_": 0}, "feature 2 is constant"),
        ("cross-validation", LINE | {"k": 6}, "only 5 rows"),
        ("cross-validation", LINE | {"k": 1}, "k"),
        ("cross-validation", {"x": [1, 1, 2], "y": [1, 2, 3], "k": 3}, "With fold 3 held out"),
    ],
)
def test_data_with_no_answer_are_explained(topic, given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(topic, **given)
