"""A damaged exam file, question file, course file or table of words is used, or refused with a reason."""

import copy
import json
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from quizgen.cli.main import main
from tests.support.problems import solved

QUESTIONS = [
    {"text": "Five?", "answer": 5, "tolerance": "2%"},
    {"text": "The derivative?", "formula": "2 w x", "symbols": ["w", "x"]},
    {"text": "Why?", "rubric": [{"text": "Because", "points": 2}], "space": 3},
    {"text": "Which?", "option": [{"text": "This", "right": True}, {"text": "That"}]},
]
FILES = {
    "--exam": {"title": "Test", "section": [{"title": "A", "problem": [{"topic": "norms", "points": 4}, *QUESTIONS]}]},
    "--questions": {"question": QUESTIONS},
    "--course": {"title": "Course", "topics": ["norms", "f1"], "subjects": ["scaling"]},
}
ODD = [
    0,
    -1,
    10**18,
    0.5,
    1e308,
    True,
    "",
    "$",
    r"$\frac{$",
    "1/0",
    "9^9^9",
    "字" * 5000,
    [],
    [[]],
    [1],
    [{}],
    {"en": 1},
]


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def worksheet(option, settings, folder):
    Path("own.toml").write_text("\n".join(f"{key} = {as_toml(each)}" for key, each in settings.items()), "utf-8")
    topics = ["concepts:2"] if option == "--questions" else []
    arguments = ["worksheet", *topics, option, "own.toml", "--format", "md", "--seed", "1", "-o", folder]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize("option", FILES)
def test_an_odd_value_anywhere_is_used_or_refused_with_a_reason(option):
    assert worksheet(option, FILES[option], "whole").exit_code == 0
    dice = Random(option)
    for number in range(40):
        settings = copy.deepcopy(FILES[option])
        table, key = dice.choice(list(places(settings)))
        table[key] = dice.choice(ODD)
        result = worksheet(option, settings, f"out{number}")
        assert result.exit_code == 0 or result.stderr.strip(), settings


def test_a_question_without_its_text_is_told_so():
    assert '"text" is missing' in worksheet("--exam", {"problem": [{"answer": 5}]}, "out").stderr


def test_a_stray_full_stop_makes_no_new_value():
    """With three values the tree would have three leaves."""
    table = [["weak"], ["weak."], ["weak"], ["strong"]]
    assert solved("id3", table=table, labels=["yes", "yes", "yes", "no"])["leaves"] == 2
