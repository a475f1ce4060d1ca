import numpy as np
import pytest
from scipy.stats import entropy
from scipy.stats.contingency import crosstab

import quizgen
from tests.support.classes import write
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved
from tests.support.tables import MELONS, TENNIS


def oracle(table, labels, names=None, criterion="gain", setting=None):
    def impurity(counts):
        shares = counts / counts.sum()
        return {"gini": 1 - shares @ shares, "error": 1 - shares.max()}.get(criterion, entropy(shares, base=2))

    tables = [crosstab(column, labels).count for column in np.transpose(table)]
    before = impurity(tables[0].sum(axis=0))
    after = np.array([np.average(list(map(impurity, counts)), weights=counts.sum(axis=1)) for counts in tables])
    spread = np.array([entropy(counts.sum(axis=1), base=2) for counts in tables])
    ratio = (before - after) / np.where(spread, spread, np.inf)
    best = np.argmax(np.round(ratio if criterion == "ratio" else before - after, 12))
    found = {"impurity": before, "remainder": after, "gain": before - after, "split_info": spread, "ratio": ratio}
    return found | {"best": names[best] if names else f"x{best + 1}"}


def homework():
    table = np.random.default_rng(2).choice(["rather low", "middling", "very high indeed"], (400, 11))
    return {"table": table[:, 1:], "labels": table[:, 0], "criterion": "ratio"}


def test_watermelons():
    """周志华, 机器学习, section 4.2, which has 0.109 for the first gain from rounded entropies."""
    found = solved("tree-split", **MELONS)
    assert np.round(found["gain"], 3).tolist() == [0.108, 0.143, 0.141, 0.381, 0.289, 0.006]
    assert (round(found["impurity"], 3), found["best"]) == (0.998, "纹理")


@pytest.mark.parametrize("criterion", ["gain", "ratio", "gini", "error"])
@pytest.mark.parametrize("labels", [TENNIS["labels"], ["yes"] * 14, list("abcabcaabbccab")])
def test_a_constant_column_and_any_number_of_classes(criterion, labels):
    given = {"table": [["same", *row] for row in TENNIS["table"]], "labels": labels, "criterion": criterion}
    for name, value in solved("tree-split", **given).items():
        assert_same(value, oracle(**given)[name], name)


def test_either_attribute_of_a_tie_is_right():
    tie = {"table": "a,c,e;a,c,f;b,d,e;b,d,f;b,d,f", "labels": "p,p,q,q,p"}
    assert solved("tree-split", **tie)["best"] == "x1"
    assert [marked("tree-split", tie, best=f"x{j}")[0][0] for j in (1, 2, 3)] == ["correct", "correct", "wrong"]


def test_a_column_of_measurements_is_explained():
    with pytest.raises(quizgen.QuizgenError, match="x1 has more than 100 values"):
        quizgen.solve("tree-split", table=[[str(n)] for n in range(102)], labels=["a", "b"] * 51)


@pytest.mark.parametrize("separator", [",", "，", " ", "\t"])
def test_numbered_watermelons_from_a_file(run_json, separator):
    rows = [[str(at + 1), *row, MELONS["labels"][at]] for at, row in enumerate(MELONS["table"])]
    text = "\n".join(map(separator.join, [["编号", *MELONS["names"], "好瓜"], *rows]))
    found = run_json("solve", "tree-split", "--data", write("melons.txt", text))
    assert {name: found["given"][name] for name in MELONS} == MELONS
