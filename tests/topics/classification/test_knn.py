from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

import quizgen
from quizgen.maths import nearest
from tests.support.oracles import assert_has_oracle_answers
from tests.support.problems import marked, solved

RIGHT, FOLLOWED = ("correct", 1, None), ("follow-through", 1, None)


def oracle(X, labels, k, query=None, metric="euclidean", **story):
    model = KNeighborsClassifier(k, metric=metric).fit(X, labels)
    if query is None:
        predicted = cross_val_predict(model, X, labels, cv=LeaveOneOut())
        return {"predicted": predicted, "error": np.mean(predicted != labels)}
    shares = dict(zip(model.classes_, model.predict_proba([query])[0], strict=True))
    return {
        "d": pairwise_distances([query], X, metric=metric)[0] ** (2 if metric == "euclidean" else 1),
        "neighbors": model.kneighbors([query])[1][0] + 1,
        "votes": [k * shares[label] for label in dict.fromkeys(labels)],
        "class": model.predict([query])[0],
    }


def homework():
    X = np.random.default_rng(1).normal(500, 200, (101, 6)).round(2)
    return {"X": X[1:], "labels": ["a", "b"] * 50, "k": 7, "query": X[0]}


def test_real_data():
    assert_has_oracle_answers("knn", homework())
    assert_has_oracle_answers(
        "knn", {"X": homework()["X"][:30], "labels": ["a", "b"] * 15, "k": 5, "metric": "manhattan"}
    )


TISSUE = {"X": "7,7;7,4;3,4;1,4", "labels": "Bad,Bad,Good,Good", "k": 3, "query": "3,7"}


def test_teknomos_paper_tissue():
    """K. Teknomo, KNN Numerical Example."""
    assert solved("knn", **TISSUE) == {"d": [16, 25, 9, 13], "neighbors": [3, 4, 1], "votes": [1, 2], "class": "Good"}


def test_later_parts_follow_wrong_distances():
    typed = {"d": "16, 25, 9, 31", "neighbors": "3 1 2", "votes": "2 1", "class": "bad"}
    assert marked("knn", TISSUE, **typed)[1:] == [FOLLOWED] * 3


def test_the_right_neighbours_in_row_order_earn_half():
    assert marked("knn", TISSUE, neighbors="1, 3, 4") == [("partial", 0.5, "order")]


def test_equal_distances_may_go_either_way_but_no_row_twice():
    given = {"X": "0,1;1,0;0,-1;-1,0;5,5", "labels": "a,a,b,b,b", "k": 3, "query": "0,0"}
    assert solved("knn", **given)["neighbors"] == [1, 2, 3]
    assert marked("knn", given, neighbors="4 1 3", votes="1 2", **{"class": "b"}) == [RIGHT] * 3
    assert marked("knn", given, **{"class": "b"}) == [RIGHT]
    assert marked("knn", given, neighbors="1 1 2")[0][1] < 1


def test_a_tied_vote_goes_to_the_nearest_but_either_is_right():
    given = {"X": "3;1;9", "labels": "a,b,a", "k": 2, "query": "0"}
    assert solved("knn", **given)["class"] == "b"
    assert marked("knn", given, **{"class": "a"}) == [RIGHT]


def test_leave_one_out_accepts_either_of_two_equally_near_rows():
    given = {"X": "0;1;2", "labels": "a,a,b", "k": 1}
    assert solved("knn", **given)["predicted"] == ["a", "a", "a"]
    assert marked("knn", given, predicted="a b a", error="2/3") == [RIGHT] * 2


@pytest.mark.parametrize("seed", range(20))
def test_possible_winners_are_those_of_some_order_of_the_rows(seed):
    x, labels = np.random.default_rng(seed).integers(0, 3, (2, 6))
    table, k = abs(x[:, None] - x).tolist(), seed % 4 + 1
    for own, found in enumerate(zip(*nearest.other_winners(table, labels, k), strict=True)):
        winners = set()
        for order in permutations(set(range(6)) - {own}):
            votes = Counter(labels[sorted(order, key=table[own].__getitem__)[:k]])
            winners |= {label for label in votes if votes[label] == max(votes.values())}
        assert set(found) == winners


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (TISSUE | {"k": 5}, "at most 4"),
        ({"X": "1;2", "labels": "a,b", "k": 2}, "at most 1"),
        ({"X": [[1]] * 201, "labels": ["a"] * 201, "k": 1}, "at most 200"),
    ],
)
def test_data_with_no_answer_are_explained(given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("knn", **given)
