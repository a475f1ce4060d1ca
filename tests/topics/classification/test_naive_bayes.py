import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.naive_bayes import CategoricalNB

import quizgen
from tests.support.classes import write
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved
from tests.support.tables import TENNIS


def oracle(table, labels, query, smoothing=0, prior_rule="smoothed", names=None, setting=None):
    codes = np.transpose([np.unique(column, return_inverse=True)[1] for column in np.transpose([*table, query])])
    classes = list(dict.fromkeys(labels))
    y = [classes.index(label) for label in labels]
    prior = np.bincount(y) + smoothing * (prior_rule == "smoothed")
    prior = prior / prior.sum()
    model = CategoricalNB(alpha=smoothing or 1e-12, class_prior=prior, min_categories=codes.max(axis=0) + 1)
    model.fit(codes[:-1], y)
    return {
        "prior": prior,
        "likelihood": np.exp([logs[:, code] for logs, code in zip(model.feature_log_prob_, codes[-1], strict=True)]).T,
        "joint": np.exp(model.predict_joint_log_proba(codes[-1:])[0]),
        "posterior": model.predict_proba(codes[-1:])[0],
        "class": classes[model.predict(codes[-1:])[0]],
    }


def homework():
    table = np.random.default_rng(2).choice(["rather low", "middling", "very high indeed"], (400, 11))
    return {"table": table[:, 1:], "labels": table[:, 0], "query": table[0, 1:], "smoothing": 1}


DAY = TENNIS | {"query": ["sunny", "cool", "high", "strong"]}


def test_play_tennis():
    """Mitchell, Machine Learning, section 6.9.1."""
    found = solved("naive-bayes", **DAY)
    assert (np.round(found["joint"], 4).tolist(), round(found["posterior"][0], 3)) == ([0.0206, 0.0053], 0.795)
    assert found["class"] == "no"


@pytest.mark.parametrize("rule", ["smoothed", "plain"])
def test_smoothing_counts_a_value_that_only_the_query_has(rule):
    given = TENNIS | {"query": ["foggy", "cool", "high", "weak"], "smoothing": 1, "prior_rule": rule}
    for name, value in solved("naive-bayes", **given).items():
        assert_same(value, oracle(**given)[name], name)


def test_a_class_is_a_word_in_any_case_or_language():
    def verdict(typed):
        return marked("naive-bayes", DAY, **{"class": typed})[0][0]

    assert {verdict(typed) for typed in ("no", " NO. ", "ｎｏ", "否", "N", "class = no", "**no**")} == {"correct"}
    assert (verdict("yes"), verdict("maybe"), verdict("yes or no"), verdict("1")) == ("wrong", *["unreadable"] * 3)
    assert "no, yes" in quizgen.solve("naive-bayes", **DAY).mark({"class": "maybe"})["class"].feedback


def test_a_class_that_follows_from_ones_own_posterior():
    typed = {"prior": "5/14, 9/14", "joint": "0.0206, 0.053", "posterior": "0.28, 0.72", "class": "yes"}
    assert marked("naive-bayes", DAY, **typed)[2:] == [("follow-through", 1, None)] * 2


def test_a_guess_after_invented_working_is_held():
    result = quizgen.solve("naive-bayes", **DAY).mark({"joint": "1, 1", "posterior": "1, 0", "class": "no"})
    assert (result.score, result["class"].status) == (0, "held")


def test_either_class_of_a_tie_is_right():
    tie = {"table": "a;a", "labels": "x,y", "query": "a"}
    assert solved("naive-bayes", **tie)["class"] == "x"
    assert [marked("naive-bayes", tie, **{"class": word})[0][0] for word in "xy"] == ["correct"] * 2


def test_an_unseen_value_with_no_smoothing_is_explained():
    with pytest.raises(quizgen.QuizgenError, match="smoothing=1"):
        quizgen.solve("naive-bayes", **TENNIS, query="foggy,cool,high,weak")


ROWS = [
    [f"D{at}", *row, label] for at, (row, label) in enumerate(zip(TENNIS["table"], TENNIS["labels"], strict=True), 1)
]
HEADER = ["Day", *TENNIS["names"], "PlayTennis"]


@pytest.mark.parametrize("separator", [",", "\t", "   ", "，", " | "])
def test_a_table_from_a_file(run_json, separator):
    text = "\n".join(separator.join(row) for row in [HEADER, *ROWS]).replace("sunny", "Sunny", 1)
    found = run_json("solve", "naive-bayes", "query=SUNNY,cool,high,strong", "--data", write("days.csv", text))
    assert {name: found["given"][name] for name in DAY} == DAY


def test_a_table_with_no_header_keeps_its_first_row(run_json):
    text = "\n".join(",".join(row[1:]) for row in ROWS)
    found = run_json("solve", "naive-bayes", "query=sunny,cool,high,strong", "--data", write("days.csv", text))
    assert found["given"]["table"] == TENNIS["table"]


@pytest.mark.parametrize("suffix", ["pdf", "html", "md", "tex"])
def test_words_stay_text(run, suffix):
    words = ["$10", "a}b", r"\input", "<b>", "x|y", '#"']
    table, labels = [[word] for word in words], [words[0], words[1]] * 3
    given = write("given.json", json.dumps({"table": table, "labels": labels, "query": words[:1], "names": words[2:3]}))
    run("solve", "naive-bayes", "--given", given, "-o", f"out.{suffix}")
    assert [sign for sign in (rb"\input", b"<mtext><b>") if sign in Path(f"out.{suffix}").read_bytes()] == []
    assert marked("naive-bayes", json.loads(Path(given).read_text()), **{"class": "$10"}) == [("correct", 1, None)]
