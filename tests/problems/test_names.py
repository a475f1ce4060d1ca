"""Inputs and parts answer to the names that are printed."""

import shlex
from functools import partial

import pytest

import quizgen
from quizgen.documents.question import prompt
from quizgen.maths.printers import UNICODE, printed
from quizgen.maths.prose import plain_text
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.problems.exam import Item
from quizgen.problems.names import by_input, by_part
from quizgen.topics.library import UNIT_OF, Library
from quizgen.wording import ENGLISH, QuizgenError

SOLVABLE = [name for name in Library().names() if UNIT_OF[name] != "concepts"]
LINE = {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]}
COUNTS = {"tp": 40, "fp": 10, "fn": 20}


def meanings(rename, typed):
    """The one name that it is taken for, or those that the error lists."""
    try:
        return list(rename({typed: 1}))
    except QuizgenError as error:
        return error.fields.get("candidates", [])


@pytest.mark.parametrize("name", SOLVABLE)
def test_every_part_answers_to_what_is_printed(name):
    topic = Library().find(name)
    for level in ("easy", "hard"):
        item = Item.place(draw(Request(topic, level), Dice(0, 1), Dice(0, 0)))
        asks = partial(prompt, item.problem)
        rename = partial(by_part, item, prompt=asks, lang=ENGLISH)
        for slot in item.slots:
            part = slot.part
            for typed in (slot.label, f"({slot.label.upper()})", *(plain_text(asks(part, x)) for x in ENGLISH.every())):
                assert meanings(rename, typed) == [part.name], typed
            for typed in filter(None, (printed(part.var.base, UNICODE), part.name.upper())):
                assert part.name in meanings(rename, typed), typed


@pytest.mark.parametrize("name", SOLVABLE)
def test_every_input_answers_to_its_symbol_and_listed_words(name):
    topic = Library().find(name)
    rename = partial(by_input, topic)
    for own, declared in topic.inputs.items():
        for typed in (own.upper(), *(x for lang in ENGLISH.every() for x in topic.words(lang).get(f"names.{own}", ()))):
            assert meanings(rename, typed) == [own], typed
        if hasattr(declared, "symbol"):
            assert own in meanings(rename, printed(declared.symbol, UNICODE)), declared.symbol
    words = topic.words(ENGLISH)
    listed = [key.removeprefix("names.") for key in words if key.startswith("names.")]
    assert [own for own in listed if own not in topic.inputs and f"steps.{own}" not in words] == []


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", SOLVABLE)
def test_the_suggested_command_works(run, name, lang):
    command = run("solve", name, "--lang", lang, status=1).stderr.partition("quizgen solve")[2]
    assert "parts" in run("solve", *shlex.split(command), "--json").stdout


@pytest.mark.parametrize(
    ("topic", "given", "names", "part"),
    [
        ("f1", COUNTS, "P p Precision 查准率 精确率 1A", "precision"),
        ("f1", COUNTS, "R 召回率 查全率", "recall"),
        ("f1", COUNTS, "F1 F₁ F_1 Ｆ１", "f1"),
        ("least-squares", LINE, "斜率 slope SLOPE W", "w"),
        ("least-squares", LINE, "Sxx S_xx S_{xx} 离差平方和", "sxx"),
        ("least-squares", LINE, r"x̄ xbar x_bar \bar{x}", "x_mean"),
        ("least-squares", LINE, "ȳ y\u0304", "y_mean"),
        ("least-squares", LINE, "MSE 均方误差", "mse"),
        ("r-squared", LINE, "R² R^2 决定系数", "r2"),
    ],
)
def test_names_that_students_type(topic, given, names, part):
    problem = quizgen.solve(topic, **given)
    for name in names.split():
        assert problem[name].name == part
        assert problem.mark({name: problem[part].exact})[part].verdict == "correct"


def test_on_the_command_line(run, run_json):
    checked = run_json("solve", "f1", "TP=40", "FP=10", "假反例数=20", "--check", "P=0.8", "--check", "召回率=0.5")
    assert [(part["name"], part["verdict"]) for part in checked["parts"]] == [
        ("precision", "correct"),
        ("recall", "wrong"),
    ]
    assert run_json("solve", "ridge", "x=1,2,3", "Y=1,2,4", "λ=2")["given"]["lambda"] == 2


def test_an_unclear_name_is_refused(run):
    line = ("solve", "least-squares", "x=1,2,3", "y=1,2,4")
    assert "could be x_mean or y_mean" in run(*line, "--check", "均值=2", status=2).stderr
    assert "are both w" in run(*line, "--check", "w=2", "--check", "slope=1", status=2).stderr
    assert "are both x" in run(*line, "X=1,2,5", status=1).stderr
    assert 'Unknown input "C"' in run("solve", "svm", "X=0,0;1,1", "y=-1,1", "C=1", status=1).stderr


def test_missing_inputs_come_with_the_optional_ones(run):
    assert "low=0, high=1" in run("solve", "min-max", status=1).stderr
