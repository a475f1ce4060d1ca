"""A run of choices typed as one string."""

import json
import re
from pathlib import Path

import pytest

from quizgen.reading.choice_strings import as_string, split_string
from tests.support.classes import fill_in, print_exam, right_answers, workbook_rows, write


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ABDCA BTFCD", "A B D C A B T F C D"),
        ("abd", "a b d"),
        ("AB[ACD]C A", "A B ACD C A"),
        ("Ａ（ＢＣ）【AD】对", "A BC AD 对"),
        ("A B ACD B", "A B ACD B"),
        ("AC, B, true", "AC B true"),
        ("A-C?", "A . C ."),
    ],
)
def test_strings_that_read_one_way(typed, meant):
    answers = [answer.strip(".") for answer in meant.split()]
    assert split_string(typed, len(answers)) == answers


@pytest.mark.parametrize("typed", ["ABCD", "ABCDAB", "A B AC D", "AB[CD A", "AB1CD", "A B C D ABA", "[AB][C]D"])
def test_strings_that_are_not_clearly_five_answers(typed):
    assert split_string(typed, 5) is None


def test_a_string_is_written_in_fives():
    assert as_string(["A", "BD", "C", "A", "B", "D", "A"]) == "A[BD]CAB DA"


@pytest.fixture
def sheet(run):
    return print_exam(run, "concepts:7", "norms", "--class-set")[0]


def printed_string():
    table = next(path for path in Path("exam/key").glob("*.md") if "-key" not in path.name)
    return re.search(r"^1-7: (.*)", table.read_text(encoding="utf-8"), re.MULTILINE)[1].replace("\\", "")


def score(run, *more):
    return json.loads(run("grade", "exam", "--json", *more).stdout)["sheets"][0]["score"]


@pytest.mark.parametrize("heading", ["1-7:", "1～7：", "1-7", "Questions 1 to 7:", "第1-7题："])
def test_the_answer_tables_string_earns_full_marks_in_an_answer_file(run, sheet, heading):
    path = Path(f"exam/answers/{sheet['id']}.txt")
    write(path, Path(f"exam/handout/{sheet['id']}.txt").read_text(encoding="utf-8") + f"{heading} {printed_string()}\n")
    assert re.sub(r"\W", "", printed_string()) == re.sub(r"\W", "", "".join([*right_answers(sheet).values()][:7]))
    assert score(run) == 7


def test_the_string_is_one_column_of_the_class_workbook(run, sheet):
    book = next(Path("exam").rglob("*.xlsx"))
    assert "choices 1-7" in workbook_rows(book)[0]
    fill_in(book, {"sheet": sheet["id"]}, {"choices 1-7": printed_string(), "name": "Student A"})
    assert score(run) == 7


def test_an_unclear_string_goes_to_review(run, sheet):
    write("exam/answers/a.txt", f"sheet: {sheet['id']}\nname: Student A\n1-7: ABC\n")
    assert score(run, "-o", "report") == 0
    assert sum("1-7? ABC" in row.values() for row in workbook_rows("exam/review.xlsx")) == 7
