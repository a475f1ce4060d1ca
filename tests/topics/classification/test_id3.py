from itertools import product

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

import quizgen
from quizgen.practice.session import Medium, Move, Posed
from quizgen.practice.tutor import Tutor
from quizgen.problems.exam import Item, Slot
from quizgen.problems.problem import Problem
from quizgen.wording import ENGLISH
from tests.support.oracles import assert_same
from tests.support.problems import LIBRARY, drawn, marked, solved
from tests.support.tables import MELONS, TENNIS


def oracle(table, labels, names=None, query=None, setting=None, splits=(), asks="all"):
    """``splits`` forces the attribute of some nodes, by number."""
    X, y, classes = np.array(table), np.array(labels), list(dict.fromkeys(labels))
    names = names or [f"x{j + 1}" for j in range(X.shape[1])]
    found, k = {"leaves": 0}, 0
    queue = [(np.full(len(y), True), list(range(len(names))), None, query is not None)]
    for rows, unused, label, has_query in queue:
        label = max(classes, key=list(y[rows]).count) if rows.any() else label
        varying = [j for j in unused if len(set(X[rows, j])) > 1]
        if len(set(y[rows])) < 2 or not varying:
            found |= {"leaves": found["leaves"] + 1, "depth": len(names) - len(unused)}
            found |= {"class": label} if has_query else {}
            continue
        k += 1
        gains = {j: round(mutual_info_score(X[rows, j], y[rows]) / np.log(2), 12) for j in unused}
        best = names.index(splits[k]) if k in splits else max(varying, key=gains.get)
        found |= {f"gains_{k}": list(gains.values()), f"split_{k}": names[best]}
        for value in dict.fromkeys(X[:, best]):
            rest = [j for j in unused if j != best]
            queue.append((rows & (X[:, best] == value), rest, label, has_query and query[best] == value))
    return found


def homework():
    table = np.random.default_rng(2).choice(["rather low", "middling", "very high indeed"], (400, 10))
    labels = np.where((table[:, 0] == table[:, 3]) | (table[:, 0] == "middling"), "accepted", "turned down")
    return {"table": table, "labels": labels, "query": table[0]}


MELON = MELONS | {"query": ["浅白", "稍蜷", "浊响", "清晰", "稍凹", "硬滑"]}


def script(given, splits):
    """What a student writes who makes these splits, and no other slip."""
    parts, own = solved("id3", **given), oracle(**given, splits=splits)
    return {
        name: ", ".join(f"{gain:.4f}" for gain in value) if isinstance(value, list) else str(value)
        for name, value in own.items()
        if name in parts
    }


def test_play_tennis():
    """Mitchell, Machine Learning, section 3.4.2."""
    found = solved("id3", **TENNIS, query="sunny,cool,high,strong")
    assert [found[f"split_{k}"] for k in (1, 2, 3)] == ["outlook", "humidity", "wind"]
    assert np.round(found["gains_2"], 2).tolist() == [0.57, 0.97, 0.02]
    assert (found["leaves"], found["depth"], found["class"]) == (5, 2, "no")


def test_watermelons_with_ties_and_an_empty_branch():
    """周志华, 机器学习, figure 4.4."""
    found = solved("id3", **MELON)
    assert [found[f"split_{k}"] for k in range(1, 6)] == ["纹理", "根蒂", "触感", "色泽", "触感"]
    assert (found["leaves"], found["depth"], found["class"]) == (9, 4, "是")


@pytest.mark.parametrize("seed", range(12))
def test_small_tables_full_of_ties_and_contradictions(seed):
    cells = np.random.default_rng(seed).choice(list("abc"), (1 + 2 * seed, 4), p=[0.5, 0.4, 0.1]).tolist()
    given = {"table": [row[1:] for row in cells], "labels": [row[0] for row in cells], "query": cells[-1][1:]}
    found, expected = solved("id3", **given), oracle(**given)
    assert found.keys() == expected.keys()
    for name in found:
        assert_same(found[name], expected[name], name)


@pytest.mark.parametrize("splits", [{2: "脐部"}, {2: "触感"}, {4: "触感"}])
def test_a_tie_broken_another_way_is_right_throughout(splits):
    typed = script(MELON, splits)
    assert {verdict for verdict, *_ in marked("id3", MELON, **typed)} == {"correct"}
    results = {name: typed[name] for name in ("leaves", "depth", "class")}
    assert {verdict for verdict, *_ in marked("id3", MELON, **results)} == {"correct"}


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_wrong_root_costs_only_its_own_mark(level):
    for item in drawn("id3", level)[:3]:
        given = item.problem.given
        for root in set(given["names"]) - {oracle(**given)["split_1"]}:
            typed = script(given, {1: root})
            assert typed.keys() == item.problem.parts.keys()
            lost = [name for name, mark in zip(typed, marked("id3", given, **typed), strict=True) if mark[1] < 1]
            assert lost == ["split_1"], (given, root)


def test_a_split_follows_ones_own_gains():
    typed = {"gains_1": "0.047, 0.029, 0.152, 0.048", "split_1": "humidity"}
    assert marked("id3", TENNIS, **typed)[1] == ("follow-through", 1, None)


def test_an_attribute_used_twice_spoils_nothing_else():
    typed = script(TENNIS, {}) | {"split_2": "outlook"}
    assert [verdict for verdict, *_ in marked("id3", TENNIS, **typed)].count("correct") == len(typed) - 1


def test_either_class_of_a_tied_leaf_is_right():
    tie = {"table": "a;a;b", "labels": "p,q,r", "query": "a"}
    assert [marked("id3", tie, **{"class": word})[0][0] for word in "pqr"] == ["correct", "correct", "wrong"]


def test_an_unseen_value_and_a_huge_tree_are_explained():
    with pytest.raises(quizgen.QuizgenError, match="no branch for outlook = foggy"):
        quizgen.solve("id3", **TENNIS, query="foggy,cool,high,weak")
    noise = np.random.default_rng(1).choice(list("ab"), (300, 9))
    with pytest.raises(quizgen.QuizgenError, match="more than 60 nodes"):
        quizgen.solve("id3", table=noise[:, 1:], labels=noise[:, 0])


def test_the_nodes_that_a_smaller_tied_tree_lacks_cost_nothing():
    """The class is x2 xor x3, so every gain at the root is 0, and starting with x1 wastes a level."""
    rows = list(product("ab", "cd", "ef"))
    given = {"table": rows, "labels": ["p" if (y == "c") == (z == "e") else "q" for _, y, z in rows]}
    typed, problem = script(given, {1: "x2"}), quizgen.solve("id3", **given)
    assert "split_7" in solved("id3", **given)
    assert ("split_4" in typed, typed["leaves"]) == (False, "4")
    assert problem.mark(typed).score == len(solved("id3", **given))
    assert problem.mark({"split_1": "x1"}).score == 1


def test_gains_may_list_the_used_attributes_as_0():
    typed = {"gains_2": "0, 0.571, 0.971, 0.020", "split_2": "humidity"}
    assert marked("id3", TENNIS, **typed) == [("correct", 1, None)] * 2


def test_the_nodes_that_a_slip_takes_away_follow_through():
    """As above, but the class is mostly x1, so the key starts there. Starting with x2 needs fewer nodes."""
    rows = [*product("ab", "cd", "ef"), ("a", "c", "e"), ("b", "c", "f")]
    given = {"table": rows, "labels": ["p" if (y == "c") == (z == "e") else "q" for _, y, z in rows]}
    typed = script(given, {1: "x2"})
    result = quizgen.solve("id3", **given).mark(typed)
    assert "split_7" not in typed
    assert (result["split_1"].verdict, result["split_7"].verdict) == ("wrong", "follow-through")
    assert result.score == result.max - 1


def test_skipping_a_node_that_the_own_tree_lacks_earns_its_mark_in_the_quiz():
    rows = list(product("ab", "cd", "ef"))
    given = {"table": rows, "labels": ["p" if (y == "c") == (z == "e") else "q" for _, y, z in rows]}
    typed, names = script(given, {1: "x2"}), list(solved("id3", **given))
    problem = Problem.from_raw(LIBRARY.find("id3"), given)
    item = Item("1", problem, [Slot(name, problem.parts[name], 1) for name in names])
    tutor = Tutor(Posed(item, "ID3"), None, Medium(ENGLISH))
    tutor.start(None)
    for name in names:
        tutor.take(Move("answer", typed[name]) if name in typed else Move("skip"), None)
    assert [turn.points for turn in tutor.scored] == [1] * len(names)
