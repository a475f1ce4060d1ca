from itertools import combinations
from random import Random

import pytest

from quizgen.documents.feedback import feedback, final_feedback
from quizgen.marking.marker import mark_problem
from quizgen.problems.problem import Problem
from quizgen.topics.library import Library
from quizgen.wording import ENGLISH
from tests.support.classes import write
from tests.support.problems import marked, solved


def oracle(transactions, min_count, rule=None, setting=None):
    """By trying every itemset, with no joining."""

    def count(itemset):
        return sum(set(itemset) <= set(basket) for basket in transactions)

    items, found = sorted({item for basket in transactions for item in basket}), {}
    for k in range(1, len(items) + 1):
        sets = [list(each) for each in combinations(items, k)]
        candidates = [each for each in sets if k == 1 or min(map(count, combinations(each, k - 1))) >= min_count]
        found[f"candidates_{k}"], found[f"counts_{k}"] = candidates, list(map(count, candidates))
        found[f"frequent_{k}"] = [each for each in sets if count(each) >= min_count]
    if rule:
        both, left, right = (count(side) / len(transactions) for side in (rule[0] + rule[1], *rule))
        found |= {"support": both, "confidence": both / left, "lift": both / (left * right)}
    return found


def homework():
    goods = [f"product {number}" for number in range(9)]
    return {"transactions": [Random(seed).sample(goods, 5) for seed in range(200)], "min_count": 25}


# Agrawal and Srikant's example (1994), with letters for its numbers: L2 is AC, BC, BE and CE, and L3 is BCE.
BASKETS = {"transactions": "A,C,D; B,C,E; A,B,C,E; B,E", "min_count": 2}
RIGHT = ("correct", 1, None)


@pytest.mark.parametrize(
    "typed",
    [
        "AC BC BE CE",
        "{E, C}, {A, C}, {B, E}, {C, B}",
        "L2 = {{A,C},{B,C},{B,E},{C,E}}",
        "ac, cb, eb, ec",
        "｛A，C｝、｛B，C｝、｛B，E｝、｛C，E｝",
        "A,C; B,C; B,E; C,E",
        "{AC, BC, BE, CE}",
        "(A C) (B C) (B E) (C E)",
        "A C, B C, B E, C E",
    ],
)
def test_one_set_of_sets_however_it_is_typed(typed):
    assert marked("apriori", BASKETS, frequent_2=typed) == [RIGHT]


def test_braces_round_single_items_and_round_one_set():
    for typed in ("{A, B, C, E}", "A B C E", "{A}, {B}, {C}, {E}", "ECBA"):
        assert marked("apriori", BASKETS, frequent_1=typed) == [RIGHT]
    for typed in ("{B, C, E}", "BCE", "{{B, C, E}}", "B, C, E"):
        assert marked("apriori", BASKETS, frequent_3=typed) == [RIGHT]


def test_a_share_for_some_and_nothing_for_everything():
    def points(typed):
        return marked("apriori", BASKETS, frequent_2=typed)[0][1]

    assert [points("AC BC BE"), points("AC BC BE CE AB"), points("∅")] == [0.75, 0.75, 0]
    assert points("AB AC AD AE BC BD BE CD CE DE") == 0
    assert [
        verdict for typed in ("AX", "A C B C B E") for verdict, *_ in marked("apriori", BASKETS, frequent_2=typed)
    ] == ["unreadable"] * 2


def test_counts_may_follow_the_order_in_which_the_candidates_were_listed():
    candidates = "BE AB AC AE BC CE"
    for counts in ("3, 1, 2, 1, 2, 2", "1, 2, 1, 2, 3, 2"):
        assert (
            marked("apriori", BASKETS, candidates_2=candidates, counts_2=counts, frequent_2="AC BC BE CE")
            == [RIGHT] * 3
        )


def test_a_miscount_is_followed_through_every_level():
    typed = {"counts_1": "1, 3, 3, 1, 3", "frequent_1": "B C E", "candidates_2": "BC BE CE", "counts_2": "2, 3, 2"}
    assert marked("apriori", BASKETS, **typed) == [("partial", 0.8, None), *[("follow-through", 1, None)] * 3]


def test_the_size_of_a_set_is_not_given_away(run):
    shown = run("quiz", "apriori", "--seed", 1, typed="skip\n" * 4).stdout
    assert ("(each set in braces, in any order)" in shown, "(a list)" in shown) == (True, True)


def test_the_textbook_example():
    """Han, Kamber and Pei, Data Mining: Concepts and Techniques, Table 6.1."""
    rows = ["125", "24", "23", "124", "13", "23", "13", "1235", "123"]
    baskets = [[f"I{digit}" for digit in row] for row in rows]
    found = solved("apriori", transactions=baskets, min_count=2, rule="I1, I2 -> I5")
    assert (found["counts_1"], found["counts_3"], found["confidence"]) == ([6, 7, 6, 2, 2], [2, 2], 0.5)
    assert found["candidates_3"] == [["I1", "I2", "I3"], ["I1", "I2", "I5"]]
    assert "candidates_4" not in found


@pytest.mark.parametrize(
    "text",
    [
        "bread,milk\nbread,eggs,milk\nmilk\n",
        'TID,Items\n1,"bread, milk"\n2,"bread, eggs, milk"\n3,milk\n',
        "T1: bread, milk\nT2: bread, eggs, milk\nT3: milk\n",
        "id,bread,eggs,milk\n1,1,0,1\n2,1,1,1\n3,0,0,1\n",
        "TID,item\n1,bread\n1,milk\n2,bread\n2,eggs\n2,milk\n3,milk\n",
        "| TID | Items |\n|---|---|\n| 1 | {bread, milk} |\n| 2 | {bread, eggs, milk} |\n| 3 | {milk} |\n",
    ],
)
def test_baskets_from_a_file(run_json, text):
    found = run_json("solve", "apriori", "min_count=2", "--data", write("baskets.csv", text))
    assert found["given"]["transactions"] == [["bread", "milk"], ["bread", "eggs", "milk"], ["milk"]]


def test_feedback_on_counts_when_the_students_own_work_leaves_no_candidates():
    problem = Problem.from_raw(Library().find("apriori"), BASKETS)
    mark = mark_problem(problem, {"counts_1": "[2, 3, 3, 1, 3]", "frequent_1": "{B}", "counts_2": "none"})["counts_2"]
    assert (mark.verdict, mark.own_result) == ("unreadable", None)
    assert final_feedback(problem, mark, ENGLISH) == feedback(problem, mark, ENGLISH)
