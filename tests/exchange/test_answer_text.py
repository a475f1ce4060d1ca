"""Nothing that a student typed is lost: not in a comment, not in words, and not to the file's encoding."""

from pathlib import Path

import pytest

from quizgen.classroom.submissions import Submission
from quizgen.exchange.hand_ins.answer_text import read_answer_text
from quizgen.exchange.plain.files import decode
from tests.support.classes import print_exam, write

SIZES = {"1a": 1, "1b": 1, "2a": 0, "2b": 0}
BLANK = (
    "## 1. Means\n# Mean ȳ\n1a: \n# Prediction at x = 6\n1b: \n"
    "## 2. Words\n# Is it separable?\n2a: \n# 2b: why?\n2b: \n"
)


def read(text):
    submission, errors = Submission("a.txt", "a.txt"), []
    read_answer_text(text, submission, SIZES, lambda sheet: BLANK, errors, [])
    assert errors == []
    return {label: typed for label, typed in submission.answers.items() if typed}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BLANK, {}),
        ("1a: # 10", {"1a": "10"}),
        ("1a: # see below\n10", {"1a": "10"}),
        ("1a:\n# 10\n1b:", {"1a": "10"}),
        ("### 1a: 10\n### 1b\n5", {"1a": "10", "1b": "5"}),
        ("## 1. Means\n### (a) 10\n### (b) 5", {"1a": "10", "1b": "5"}),
        ("# 1a: 9\n1a: 10", {"1a": "10"}),
        ("**1a:** 10\n| 1b | 2**3 + 3**2 |", {"1a": "10", "1b": "2**3 + 3**2"}),
        (BLANK.replace("ȳ", "ȳ 5"), {"1a": "5"}),
        (BLANK.replace("= 6", "= 6: -6"), {"1b": "-6"}),
        (BLANK.replace("ble?", "ble? 是"), {"2a": "是"}),
        (BLANK.replace("Mean ȳ", "mean is 5"), {"1a": "# mean is 5"}),
    ],
)
def test_answers_on_comment_and_heading_lines(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "yes",
        "是",
        "H, H, C",
        "H\nH\nC",
        "{A, B}, {A, C}",
        "{A, B},\n{A, C}",
        "AB AC",
        "x^2 +\n2*x*y",
        "Ridge\nshrinks every weight.",
        "Lasso keeps the # of features low.\nTime: it is slower.\n- first: sparse\n3 or more: rare\n1a shows it too.",
        "岭回归使权重变小。\n注意：套索会得到稀疏解。",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_words_sets_formulas_and_paragraphs_come_through_whole(typed, gap):
    assert read(f"1a: 1\n2a:{gap}{typed}\n# The next prompt\n2b: B\nSent from my phone") == {
        "1a": "1",
        "2a": typed,
        "2b": "B",
    }


def test_an_answer_typed_into_the_printed_blank(run, run_json):
    (sheet,) = print_exam(run, "--exam", write("e.toml", '[[problem]]\ntopic = "norms"\ngiven = { x = [3, -4] }'))
    path = Path(f"exam/answers/{sheet['id']}.txt")
    write(path, path.read_text(encoding="utf-8").replace("\n1a: ", " 7\n1a: ").replace("1b: ", "1b: # 5"))
    result = run_json("grade", "exam")
    assert result["sheets"][0]["score"] == 2
    assert ["on a comment line" in notice for notice in result["notices"]] == [True, True]


@pytest.mark.parametrize(
    ("typed", "encoding"),
    [
        *((typed, "gbk") for typed in ("√114", "2×3", "－5", "≈3.2", "是", "5％", "王喆")),
        *((typed, "cp1252") for typed in ("2×3", "3²", "½", "–5", "Müller", "Conceição")),
    ],
)
def test_one_sign_tells_the_encoding(typed, encoding):
    text = f"# Round to two decimal places.\r\nsheet: K7MQ\r\nname: Student A\r\n1a: 7\r\n1b: {typed}\r\n"
    assert decode(text.encode(encoding)) == text
