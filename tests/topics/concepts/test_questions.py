"""The question bank, the generated questions and a teacher's own."""

import json
import re
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import GridSearchCV, StratifiedKFold

import quizgen
from quizgen import wording
from quizgen.documents.formats.layouts import render
from quizgen.documents.pages import papers
from quizgen.maths.prose import plain_text
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request
from quizgen.problems.exam import Exam
from quizgen.problems.sheet_draws import draw_sheets
from quizgen.problems.topic import LEVELS
from quizgen.topics.concepts import concepts
from quizgen.topics.concepts.bank import bank
from quizgen.topics.concepts.generators import GENERATORS, generate
from quizgen.topics.concepts.questions import read_question
from quizgen.topics.library import Library
from quizgen.wording import ENGLISH, LANGUAGES, QuizgenError

SAMPLE = Path(__file__).parents[3] / "examples" / "questions.toml"


def with_questions(tables):
    return concepts.with_questions(tables, ENGLISH)


BANK = bank((wording.BUILT_IN,))
OPTIONS = [{"text": "Ridge", "right": True}, {"text": "Lasso"}]


def own(**changes):
    return {"text": "Which?", "option": OPTIONS} | changes


def sheets_of(topic, count, level="normal", students=1, lang=ENGLISH):
    """The questions on each sheet."""
    sheets = draw_sheets(Exam(lang=lang, requests=[Request(topic, level)] * count), 1, [None] * students)
    return [[item.problem.given["question"] for item in sheet.items] for sheet in sheets]


def mark(question, typed):
    return quizgen.solve("concepts", question=question).mark({"choice": typed})["choice"]


def test_the_bank_is_large_and_explains_everything_in_both_languages():
    paths = (wording.BUILT_IN / "concepts").glob("*.toml")
    tables = [table for path in paths for table in tomllib.loads(path.read_text(encoding="utf-8"))["question"]]
    assert len(tables) == len(BANK) >= 80
    assert min(Counter(table["level"] for table in tables).values()) >= 25
    for table in tables:
        assert re.search("[一-鿿]", table["text"]["zh"]) and not re.search("[一-鿿]", table["text"]["en"])
        for entry in table.get("option", [table]):
            assert set(entry["text"]) == set(entry["why"]) == set(LANGUAGES), table["id"]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("extreme", [min, max])
def test_length_does_not_give_the_right_option_away(lang, extreme):
    """Always choosing the longest option, or the shortest, does little better than the 1 in 4 of guessing."""
    scores = []
    for options in (question["option"] for question in BANK if question["kind"] == "single"):
        lengths = [len(plain_text(option["text"][lang])) for option in options]
        scores.append(np.mean([o["right"] for o, n in zip(options, lengths, strict=True) if n == extreme(lengths)]))
    assert np.mean(scores) < 0.36


def test_true_and_false_are_about_equally_often_right():
    assert 0.4 <= np.mean([q["option"][0]["right"] for q in BANK if q["kind"] == "true-false"]) <= 0.6


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("format_name", ["pdf", "html", "md", "tex"])
def test_every_question_prints(run, format_name, lang):
    ids = [*(question["id"] for question in BANK), *GENERATORS]
    Path("all.toml").write_text(f'[[problem]]\ntopic = "concepts"\nids = {ids}')
    run("worksheet", "--exam", "all.toml", "--format", format_name, "--lang", lang, "--seed", 1, "-o", "out")
    assert list(Path("out").rglob(f"*.{format_name}"))


def test_every_option_is_marked_by_its_letter_and_by_its_text():
    for question in BANK:
        options = question["option"]
        right = [at for at, option in enumerate(options) if option["right"]]
        for chosen in (right, *([at] for at in range(len(options)))):
            spellings = [[plain_text(options[at]["text"][lang]) for at in chosen] for lang in LANGUAGES]
            for words in (["ABCDE"[at] for at in chosen], *spellings):
                verdict = mark(question, "; ".join(words)).verdict
                assert verdict == ("correct" if chosen == right else "wrong"), (question["id"], words)


@pytest.mark.parametrize("answer", [True, False])
def test_the_ways_to_say_true_and_false(answer):
    for truth, spellings in ((True, "A T true Yes 对 正确 √ ✓"), (False, "b f False no 错 错误 不正确 × x")):
        for typed in spellings.split():
            assert mark({"text": "So?", "answer": answer}, typed).verdict == ("correct" if truth == answer else "wrong")


@pytest.mark.parametrize("level", LEVELS)
def test_a_long_sheet_uses_up_its_level_first_and_repeats_nothing(level):
    (questions,) = sheets_of(concepts.TOPIC, 80, level)
    notes = [q for q in BANK if q["subject"] in Library().course.subjects and q["level"] == level]
    available = len({q.get("family", q["id"]) for q in notes} | set(GENERATORS))
    assert len({question["id"] for question in questions}) == 80
    assert {question["level"] for question in questions[:available]} == {level}


def test_asking_for_more_questions_than_there_are_is_an_error():
    with pytest.raises(QuizgenError, match="Ask for fewer"):
        sheets_of(with_questions([own()]), 2)


def test_a_class_shares_the_questions_of_a_level_before_it_gets_harder_ones():
    topic = with_questions([own(level="easy"), own(level="hard", text="Why?")])
    assert {sheet[0]["level"] for sheet in sheets_of(topic, 1, "easy", students=10)} == {"easy"}


@pytest.mark.parametrize(
    ("table", "orders"),
    [
        (own(), {"Ridge Lasso", "Lasso Ridge"}),
        (own(shuffle=False), {"Ridge Lasso"}),
        ({"text": "So?", "answer": False}, {"True False"}),
        (own(option=[{"text": "$b$", "right": True}, {"text": "$w$"}, {"text": 5}]), {"$w$ $b$ 5", "5 $b$ $w$"}),
    ],
)
def test_the_orders_that_options_come_in(table, orders):
    sheets = sheets_of(with_questions([table]), 1, students=20)
    assert {" ".join(option["text"]["en"] for option in sheet[0]["option"]) for sheet in sheets} == orders


def test_a_stored_question_is_solved_without_the_bank(run, run_json):
    run("worksheet", "concepts:3", "--questions", SAMPLE, "--format", "md", "--seed", 1, "-o", "out")
    key = json.loads(Path("out/key/key.json").read_text(encoding="utf-8"))
    problems = key["sheets"][0]["problems"]
    assert {problem["given"]["question"]["kind"] for problem in problems} == {"single", "multiple", "true-false"}
    for problem in problems:
        Path("given.json").write_text(json.dumps(problem["given"]))
        again = run_json("solve", "concepts", "--given", "given.json")
        assert (again["given"], again["parts"][0]["value"]) == (problem["given"], problem["parts"][0]["value"])


def test_a_teachers_text_is_never_run_as_a_template():
    text = "{{ 6 * 7 }} {% oops"
    topic = with_questions([own(text=text, why=text, option=[{"text": text, "right": True}, {"text": "b"}])])
    exam = Exam(requests=[Request(topic)])
    assert render(papers.key(exam, next(draw_sheets(exam, 1, [None]))), "html").count(text) == 3


def test_one_language_stands_in_for_the_other():
    assert read_question(own(text={"zh": "哪个？"}))["text"] == {"en": "哪个？", "zh": "哪个？"}


def test_a_folder_of_templates_replaces_and_adds_files(tmp_path):
    (tmp_path / "concepts").mkdir()
    (tmp_path / "concepts" / "log-odds.toml").write_text("")
    (tmp_path / "concepts" / "mine.toml").write_text("[[question]]\nid = 'mine'\ntext = 'So?'\nanswer = true")
    lang = Library().with_templates(tmp_path).language("en")
    subjects = set(Library().course.subjects) - {"log-odds"}
    ids = {q.get("family", q["id"]) for q in BANK if q["subject"] in subjects} | {"mine", *GENERATORS}
    assert {q.get("family", q["id"]) for q in sheets_of(concepts.TOPIC, len(ids), lang=lang)[0]} == ids


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Which?", "must be a table"),
        (own(options=[]), 'Did you mean "option"'),
        (own(option=[{"text": "a", "rigth": True}, {"text": "b"}]), 'option 1: .*Did you mean "right"'),
        (own(text={"fr": "Quel ?"}), 'text: Unknown key "fr"'),
        (own(level="hrad"), 'Did you mean "hard"'),
        (own(text=" "), "text: It is empty"),
        (own(text=["Which?"]), "text: This must be text"),
        ({"option": OPTIONS}, '"text" is missing'),
        (own(option=[{"text": "a"}, {"text": "b"}]), "No option is right"),
        (own(kind="single", option=[*OPTIONS, {"text": "c", "right": True}]), "2 options are right"),
        (own(option=OPTIONS[:1]), "has 1 option. Give 2 to 12"),
        (own(option=[{"text": n} for n in range(13)]), "has 13 options"),
        (own(option=[*OPTIONS, {"text": " lasso"}]), "option 3: It repeats option 2"),
        (own(option=[{"text": "a", "right": "yes"}, {"text": "b"}]), "right: This must be true or false"),
        (own(id="first"), "same id"),
        (own(text="First?"), "same text and options"),
        (own(answer=True), "true-or-false question"),
        ({"text": "So?", "kind": "true-false"}, '"answer" is missing'),
        (own(text=r"Is $\oops$ 1?"), "text: Cannot read the maths"),
        (own(text="Is this 1?\n\n$$ \\frac{1 $$"), "text: Cannot read the maths"),
        (own(why={"zh": "$x^$"}), "why: Cannot read the maths"),
        (own(text="Is $\theta$ 1?"), "single quotes"),
        (own(text="x" * 4001), "4001 characters; the limit is 4000"),
    ],
)
def test_a_faulty_question_is_named_with_the_cause(table, cause):
    with pytest.raises(QuizgenError, match=f"^question 2.*{cause}") as caught:
        with_questions([own(id="first", text="First?"), table])
    assert caught.value.text("zh").startswith("第 2 个问题")


KEYS = st.sampled_from(["id", "level", "kind", "text", "option", "answer", "why", "right", "aliases", "en", "zh"])
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.dates() | st.text("ab$\\{|\n", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(JUNK, KEYS)
def test_junk_is_refused_or_reads_back_unchanged(junk, key):
    in_option = own(option=[OPTIONS[0], OPTIONS[1] | {key: junk}])
    for tables in (junk, [junk], [own(**{key: junk})], [in_option]):
        try:
            topic = with_questions(tables)
        except QuizgenError as error:
            assert all(error.text(lang) for lang in LANGUAGES)
        else:
            question = sheets_of(topic, 1)[0][0]
            assert read_question(json.loads(json.dumps(question))) == question


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)]


def printed_cost(text):
    formula = re.search(r"J\(w\) = (.+?)\$", text)[1].replace("^", "**")
    return eval("lambda w: " + re.sub(r"(\d)([w(])", r"\1*\2", formula))


def slope_of(cost, w):
    return (cost(w + 1) - cost(w - 1)) / 2  # exact for a quadratic


def rate_fits(text, option):
    cost, (rate,) = printed_cost(text), numbers(option)
    w, *stated = numbers(text.partition(" from ")[2])
    costs = []
    for _ in stated:
        costs.append(cost(w))
        w -= rate * slope_of(cost, w)
    return np.allclose(costs, stated)


def count_fits(text, option):
    samples, folds, *sizes = map(int, numbers(text))
    grid = dict(zip(("constant", "quantile"), (np.linspace(0, 1, size) for size in sizes), strict=False))
    search = GridSearchCV(DummyRegressor(), grid, cv=folds, refit="refitted" in text)
    search.fit(np.zeros((samples, 1)), np.arange(samples))
    return numbers(option) == [len(search.cv_results_["params"]) * search.n_splits_ + search.refit]


def fold_fits(text, option):
    negatives, positives, folds = map(int, numbers(text))
    y = np.repeat([0, 1], [negatives, positives])
    rows = [train if "training set" in text else test for train, test in StratifiedKFold(folds).split(y, y)]
    return all(np.bincount(y[chosen]).tolist() == numbers(option) for chosen in rows)


def step_fits(text, option):
    w, *_, rate = numbers(text[text.index("$w = ") :])
    slope = slope_of(printed_cost(text), w) if "J(w)" in text else numbers(text)[1]
    return np.isclose(-rate * slope, numbers(option)[0] * (1 if "rises" in option else -1))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("name", "fits", "draws"),
    [
        ("rate-from-costs", rate_fits, 100),
        ("fits-needed", count_fits, 2),
        ("stratified-counts", fold_fits, 20),
        ("step-direction", step_fits, 100),
    ],
)
def test_a_generated_key_follows_from_the_printed_question(name, fits, draws, level):
    for seed in range(draws):
        question = generate(name, Dice(seed), level)
        for option in question["option"]:
            assert fits(question["text"]["en"], option["text"]["en"]) == option["right"], question


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", GENERATORS)
def test_a_generated_question_is_well_formed_and_the_same_in_both_languages(name, level):
    for seed in range(100):
        question = generate(name, Dice(seed), level)
        assert read_question(question) == question
        for texts in (question["text"], *(option[key] for option in question["option"] for key in ("text", "why"))):
            assert sorted(numbers(texts["en"])) == sorted(numbers(texts["zh"]))
