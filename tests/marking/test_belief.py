"""Follow-through is paid on believable slips, and held on inventions."""

import pytest

import quizgen

LINE = ("least-squares", {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]})  # means 3 and 4, Sxx 10, Sxy 6, w 0.6, b 2.2
MEANS = {"x_mean": "3", "y_mean": "4"}
SCORES = ("logistic", {"X": [[1], [2], [4]], "w": [1], "b": -2.5})  # z = −1.5, −0.5, 1.5


def outcome(problem, typed):
    result = quizgen.solve(problem[0], **problem[1]).mark(typed)
    return result.score, [part.name for part in result if part.status == "held"]


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ({"sxy": "-6", "w": "-0.6", "b": "5.8"}, 2),  # a sign
        ({"sxx": "20", "w": "0.3", "b": "3.1"}, 2),  # a factor of 2
        ({"x_mean": "3.5", "sxx": "11.25"}, 1),  # close
        ({"w": "5/3", "b": "-1"}, 1),  # a named mistake
        (MEANS | {"sxy": "37", "w": "3.7", "b": "-7.1"}, 4),  # far off, after right answers
        (MEANS | {"sxx": "16", "sxy": "24", "w": "1.5", "b": "-0.5"}, 4),  # twice, but not in round figures
    ],
)
def test_a_believable_slip_costs_only_its_own_mark(typed, score):
    assert outcome(LINE, typed) == (score, [])


@pytest.mark.parametrize(
    ("typed", "score", "held"),
    [
        (MEANS | {"sxx": "1", "sxy": "1", "w": "1", "b": "1"}, 2, ["w", "b"]),
        (MEANS | {"sxx": "4", "sxy": "80", "w": "20", "b": "-56"}, 2, ["w", "b"]),
        (MEANS | {"sxy": "0", "w": "0", "b": "4"}, 2, ["w", "b"]),
        (MEANS | {"sxy": "610", "w": "61", "b": "-179"}, 2, ["w", "b"]),
        ({"sxy": "37", "w": "3.7"}, 0, ["w"]),  # perhaps honest, but with nothing else to show
    ],
)
def test_what_rests_on_an_invention_is_held(typed, score, held):
    assert outcome(LINE, typed) == (score, held)


def test_only_what_rests_on_the_invention_is_held():
    typed = {"x_mean": "3.5", "y_mean": "4", "sxx": "11.25", "sxy": "1", "w": "0.089"}
    assert outcome(LINE, typed) == (2, ["w"])


def test_a_list_with_one_lost_term_shows_that_the_data_were_read():
    assert outcome(SCORES, {"z": "2.5, 3.5, 5.5", "p": "0.92, 0.97, 1.00", "class": "1, 1, 1"}) == (2, [])
    assert outcome(SCORES, {"z": "9, 9, 9", "p": "1.00, 1.00, 1.00", "class": "1, 1, 1"}) == (0, ["p", "class"])


def test_check_says_that_the_method_is_right_and_what_to_redo(run):
    shown = run("solve", "least-squares", "x=1,2,3,4,5", "y=2,4,5,4,5", "--check", "sxy=37", "--check", "w=3.7").stdout
    assert "The method is right" in shown
    assert "Redo: " in shown
