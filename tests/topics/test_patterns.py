"""Drawn problems have no habit that a student could learn instead of the method."""

from collections import Counter
from functools import cache

import pytest

from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.topics.library import Library

DRAWS = 40


@cache
def drawn_values(name, level):
    request = Request(Library().find(name), level)
    return [draw(request, Dice(seed, 1), Dice(seed, 0)).values for seed in range(DRAWS)]


def place_of_largest(numbers):
    return numbers.index(max(numbers)) + 1


@pytest.mark.parametrize(
    ("name", "level", "part"),
    [
        ("adaboost", "easy", "error_1"),
        ("adaboost", "normal", "error_1"),
        ("apriori", "easy", "support"),
        ("apriori", "normal", "confidence"),
        ("bayes-rule", "easy", "class"),
        ("bayes-rule", "normal", "action"),
        ("id3", "normal", "leaves"),
        ("perceptron", "easy", "row_1"),
        ("perceptron", "easy", "b_2"),
        ("roc", "easy", "auc"),
        ("tree-split", "normal", "impurity"),
    ],
)
def test_an_answer_is_not_nearly_always_the_same(name, level, part):
    assert max(Counter(values[part] for values in drawn_values(name, level)).values()) <= 0.75 * DRAWS


def nearest_row_wins(values):
    winner = list(dict.fromkeys(values["labels"]))[values["class"] - 1]
    return values["labels"][values["neighbors"][0] - 1] == winner


@pytest.mark.parametrize(
    ("name", "habit"),
    [
        ("knn", nearest_row_wins),
        ("q-learning", lambda values: values["greedy"] == list(map(place_of_largest, values["q"]))),
        ("q-learning", lambda values: len(set(values["greedy"])) == 1),
        ("value-iteration", lambda values: len(set(values["greedy"])) == 1),
    ],
)
def test_a_short_cut_neither_always_works_nor_always_fails(name, habit):
    assert 0.2 * DRAWS <= sum(map(habit, drawn_values(name, "easy"))) <= 0.8 * DRAWS


def test_a_short_viterbi_path_may_start_at_either_state():
    paths = [values for values in drawn_values("hmm", "easy") if "path" in values]
    assert {values["path"][0] == place_of_largest(values["delta_1"]) for values in paths} == {True, False}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_last_frequent_itemsets_cannot_be_copied_from_the_candidates(level):
    deep = [values for values in drawn_values("apriori", level) if "frequent_3" in values]
    assert deep
    assert all(values["frequent_3"] < values["candidates_3"] for values in deep)
