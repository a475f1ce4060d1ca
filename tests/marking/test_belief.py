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


COUNTS = ("f1", {"tp": 9, "fp": 8, "fn": 2, "tn": 5})  # precision 9/17, recall 9/11


def test_answers_may_all_be_the_same_by_honest_coincidence():
    assert outcome(COUNTS, {"precision": "9/11", "recall": "9/11", "f1": "9/11"}) == (2, [])
    assert outcome(COUNTS, {"precision": "0.2", "recall": "0.2", "f1": "0.2"}) == (0, [])


def test_a_named_mistake_is_believed_even_if_it_is_plain():
    """The bias is left out of z, which gives 1 and 0."""
    problem = ("logistic", {"X": [[1], [0]], "w": [1], "b": 3})
    assert outcome(problem, {"z": "1, 0", "p": "0.73, 0.5"}) == (1, [])


def test_a_slip_in_an_update_carries_into_the_later_moves():
    """By the key the targets are 3, 3 and 2.5, and the updates 2, 3.5 and 2.25."""
    moves = [[1, 1, 1, 2], [2, 1, 2, 1], [1, 1, 0.75, 2]]
    problem = ("q-learning", {"q": [[1, 0], [4, 0]], "experience": moves, "alpha": 0.5, "gamma": 0.5})
    assert outcome(problem, {"targets": "3, 3, 2.5", "updated": "2, 3.5, 2.25"}) == (2, [])
    score, held = outcome(problem, {"targets": "3, 3.2, 2.55", "updated": "2.4, 3.6, 2.475"})
    assert (score, held) == (pytest.approx(5 / 3, abs=0.005), [])


@pytest.mark.parametrize(
    ("w", "alpha", "score"),
    [
        ("7, 7", "49, 49, 0", 1 / 3),  # perhaps invented, so held
        ("1, 1", "1, 1, 0", 1),  # α = ‖w‖²/2
        ("0.64, 0.64", "0.32, 0.32, 0", 4 / 3),  # each follows from the other, and only one is paid
        ("0.64, 0.4", "0.32, 0.32, 0", 1.5),  # from the first coordinate, which then agrees with α
    ],
)
def test_multipliers_may_follow_from_a_wrong_normal(w, alpha, score):
    """The key is w = (0.5, 0.5) and α = (0.25, 0.25, 0). The zero earns a third by itself."""
    problem = quizgen.solve("svm", X=[[1, 1], [3, 3], [4, 5]], y=[-1, 1, 1])
    assert problem.mark({"support": "1, 2", "alpha": alpha, "w": w}).score == pytest.approx(1 + score, abs=0.005)


def test_a_wrong_value_may_be_carried_with_more_places_than_are_written():
    """The means are 30 and 40, so a w between 0.745 and 0.755 gives a b between 17.35 and 17.65."""
    problem = ("least-squares", {"x": [10, 20, 30, 40, 50], "y": [20, 40, 50, 40, 50]})
    scores = [
        outcome(problem, {"x_mean": "30", "w": "0.75", "b": b})[0] for b in ("17.5", "17.36", "17.64", "17.25", "17.75")
    ]
    assert scores == [2, 2, 2, 1, 1]


def test_zeros_earn_nothing_where_the_key_is_mostly_zeros():
    problem = ("logistic", {"X": [[0], [0], [2]], "w": [1], "b": 0})  # z = 0, 0, 2
    assert outcome(problem, {"z": "0, 0, 0"}) == (0, [])
    assert outcome(problem, {"z": "0, 0, 3"})[0] == pytest.approx(2 / 3, abs=0.005)
