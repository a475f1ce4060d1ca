import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import quizgen
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(points=None, distances=None, linkage="single", metric="euclidean", k=1, setting=None):
    gaps = squareform(distances) if points is None else pdist(points, metric.replace("manhattan", "cityblock"))
    tree = hierarchy.linkage(gaps, linkage)
    lowest, merges = list(range(1, len(tree) + 2)), []
    for a, b in tree[:, :2].astype(int):
        merges.append(sorted([lowest[a], lowest[b]]))
        lowest.append(merges[-1][0])
    labels = hierarchy.fcluster(tree, k, "maxclust").tolist()
    order = list(dict.fromkeys(labels))
    return {"merges": merges, "heights": tree[:, 2], "assign": [order.index(label) + 1 for label in labels]}


def homework():
    return {"points": np.random.default_rng(2).normal(50, 20, (30, 4)).round(3), "linkage": "average", "k": 3}


# 李航, 统计学习方法 (second edition), example 14.1
LI = {"distances": "0,7,2,9,3; 7,0,5,4,6; 2,5,0,8,1; 9,4,8,0,5; 3,6,1,5,0", "k": 2}
RIGHT = ("correct", 1, None)


def test_li_hangs_example():
    merges = [[3, 5], [1, 3], [2, 4], [1, 2]]
    assert solved("hierarchical", **LI) == {"merges": merges, "heights": [1, 2, 4, 5], "assign": [1, 2, 1, 2, 1]}


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_real_data(linkage, metric):
    given = homework() | {"linkage": linkage, "metric": metric}
    expected = oracle(**given)
    for name, value in solved("hierarchical", **given).items():
        assert_same(value, expected[name], name)


@pytest.mark.parametrize(
    "typed",
    [
        *["{1, 3, 5}, {2, 4}", "{4,2}{5,3,1}", "{{1,3,5},{2,4}}", "(1 3 5) (2 4)", "｛1，3，5｝，｛2，4｝", "135 24"],
        *["1,3,5; 2,4", "1 3 5, 2 4", "1,3,5 2,4", "1, 3, 5 and 2, 4", "1 3 5 | 2 4", "1、3、5和2、4", "1、3、5，2、4"],
        *[
            "C1 = {1,3,5}, C2 = {2,4}",
            "cluster 1: 1, 3, 5; cluster 2: 2, 4",
            "{x1, x3, x5}, {x2, x4}",
            "{P1,P3,P5},{P2,P4}",
        ],
        *["1 2 1 2 1", "(2, 1, 2, 1, 2)", "c = [0, 1, 0, 1, 0]", "ababa", "12121", r"\{1,3,5\},\{2,4\}", "1;2;1;2;1"],
    ],
)
def test_a_grouping_however_it_is_written(typed):
    assert marked("hierarchical", LI, assign=typed) == [RIGHT]


@pytest.mark.parametrize("typed", ["{1, 3, 5}, 2, 4", "2, {1, 3, 5}, 4", "1 3 5; 2; 4"])
def test_an_item_outside_the_braces_is_alone(typed):
    assert marked("hierarchical", LI | {"k": 3}, assign=typed) == [RIGHT]


@pytest.mark.parametrize("typed", ["{1, 3}, {2, 4}", "{1, 3, 5}, {2, 4, 5}", "1 2 1", "{1, 3, 6}, {2, 4}", "{}", "?"])
def test_what_is_no_grouping_is_unreadable(typed):
    assert marked("hierarchical", LI, assign=typed)[0][0] == "unreadable"


def test_a_pair_in_either_order_and_by_any_member():
    assert marked("hierarchical", LI, merges="(5, 3), (5, 1), (4, 2), (4, 5)") == [RIGHT]


def test_later_parts_follow_wrong_merges():
    marks = marked("hierarchical", LI, merges="3 5; 1 3; 1 2; 1 4", heights="1 2 5 4", assign="{1,2,3,5},{4}")
    assert [verdict for verdict, _, _ in marks] == ["partial", "follow-through", "follow-through"]


@pytest.mark.parametrize(
    "typed", ["1 1; 1 1; 1 1; 1 1", "0 9; 2.5 3; -1 2; 7 7", "1 2; 1 2; 2 1; 1 2", "√2 1; 1 2; 3 4; 4 5"]
)
def test_impossible_merges_leave_the_rest_alone(typed):
    assert marked("hierarchical", LI, merges=typed, heights="1 2 4 5", assign="135 24")[1:] == [RIGHT, RIGHT]


def test_any_way_through_many_ties_is_right():
    row = {"points": [[at] for at in range(8)], "linkage": "complete", "k": 3}
    typed = {"merges": "7 8; 2 3; 5 6; 4 5; 1 2; 4 7; 1 4", "heights": "1 1 1 2 2 4 7", "assign": "123 456 78"}
    assert marked("hierarchical", row, **typed) == [RIGHT] * 3
    assert marked("hierarchical", row, merges="7 8; 2 3; 1 2; 5 6; 4 5; 4 7; 1 4")[0][1] < 1
    assert marked("hierarchical", {"points": "0;1;2", "k": 2}, assign="{1}, {2, 3}") == [RIGHT]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"distances": "0,1;2,0"}, "symmetric"),
        ({"distances": "0,1,2;1,0,3"}, "square"),
        ({"distances": "1,2;2,1"}, "diagonal"),
        ({"points": [[1, 2]]}, "from 2 to"),
        ({"points": [[at] for at in range(151)]}, "to 150"),
        ({"points": "1,2;3,5", "k": 3}, "at most 2"),
    ],
)
def test_data_with_no_answer_are_explained(given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("hierarchical", **given)


def test_the_dendrogram_puts_each_cluster_together():
    lines = str(quizgen.solve("hierarchical", **LI)).splitlines()
    assert ["1", "3", "5", "2", "4"] in [line.split() for line in lines]
