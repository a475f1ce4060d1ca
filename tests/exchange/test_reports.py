"""What the reports say, and to whom."""

import re
from pathlib import Path

import openpyxl
import pytest

from tests.support.classes import CANVAS, csv_rows, hand_in, print_exam, right_answers, workbook_rows, write

ROSTER = "name,id\nStudent A,1\nStudent B,2\nStudent C,3\nStudent D,4\n"
QUESTIONS = "".join(
    f'[[question]]\n{name}text = "{text}"\n'
    f'option = [{{ text = "Yes", right = true }}, {{ text = "No", why = "Not {text}" }}]\n'
    for name, text in [('id = "first"\n', "One?"), ('id = "second"\n', "Two?"), ("", "Three?")]
)


def words(path):
    body = Path(path).read_text(encoding="utf-8").partition("<main>")[2]
    return " ".join(re.sub(r"<[^>]+>", " ", body).split())


def test_the_handout_folder_is_not_for_sharing(run):
    printed = run("worksheet", "norms", "--roster", write("r.csv", ROSTER), "--format", "md").stdout
    assert ("Do not share this folder" in printed, "to give out" in printed) == (True, False)


@pytest.mark.parametrize(("roster", "column"), [(ROSTER, 2), (CANVAS, 5)])
def test_a_provisional_total_is_not_uploaded(run, roster, column):
    sheets = print_exam(run, "norms", "--roster", write("r.csv", roster))
    hand_in(sheets[0], changes={"1a": "?"})
    hand_in(sheets[1], "b.txt")
    assert "leaves 1 provisional total empty" in run("grade", "exam", "-o", "report").stderr
    rows = [row for row in csv_rows("report/gradebook.csv")[1:] if row[0] != "Points Possible"]
    assert [row[column] for row in rows[:2]] == ["", "2"]


@pytest.mark.parametrize(
    ("title", "heading"),
    [
        ("ML Final Grade", "ML Final grade"),
        ("Current Points 2", "Current points 2"),
        ("Exam (2027)", "Exam 2027"),
        ("Final (B)", "Final (B)"),
    ],
)
def test_canvas_takes_the_column_for_a_new_assignment(run, title, heading):
    hand_in(print_exam(run, "norms", "--title", title, "--roster", write("r.csv", CANVAS))[0])
    run("grade", "exam", "-o", "report")
    assert csv_rows("report/gradebook.csv")[0][-1] == heading


def test_no_byte_order_mark_before_last_name(run):
    roster = write("r.csv", "LastName,FirstName,ID,SIS Login ID,Section\nA,Student,501,a,1\n")
    hand_in(print_exam(run, "norms", "--roster", roster)[0])
    run("grade", "exam", "-o", "report")
    assert Path("report/gradebook.csv").read_bytes().startswith(b"LastName,FirstName,ID,")


@pytest.mark.parametrize(
    ("second", "advice"),
    [(",b@example.org", "Match students by Email"), ("2,", "Match students by id"), (",", "rows of Student B")],
)
def test_moodle_is_given_the_maximum_and_a_column_with_no_blanks(run, second, advice):
    roster = f"First name,Last name,ID number,Email address\nStudent,A,1,a@example.org\nStudent,B,{second}\n"
    hand_in(print_exam(run, "norms", "--roster", write("r.csv", roster))[0], changes={"1a": ""})
    said = run("grade", "exam", "-o", "report").stderr
    assert (advice in said, "grade item with a maximum of 2" in said) == (True, True)
    assert csv_rows("report/gradebook.csv")[1][2:] == ["a@example.org", "1", "final", "2", "50"]


def test_parts_are_named_in_words_and_rounding_has_one_line(run):
    sheets = print_exam(run, "least-squares", "norms", "--roster", write("r.csv", ROSTER))
    for number, sheet in enumerate(sheets[:3]):
        hand_in(sheet, f"{number}.txt", changes={"2b": f"{sheet['problems'][1]['parts'][1]['value']:.1f}"})
    run("grade", "exam", "-o", "report")
    page = words("report/class.html")
    assert [text for text in ("x_mean", "Rounded too far") if text in page] == []
    assert re.search(r"\(1a\) Mean .* at x ?= ?…", page)
    assert re.search(r"[123] students? lost marks for rounding", page)
    absentee = workbook_rows("report/gradebook.xlsx")[3]
    assert [absentee[column] for column in ("sheet", "total", "out of")] == [sheets[3]["id"], None, 10]
    assert list(openpyxl.load_workbook("report/gradebook.xlsx")["Parts"].values)[5][2:] == ("Slope w", 1, 3, 100)


def test_feedback_says_what_was_asked_and_gives_the_decimal_first(run):
    write("e.toml", '[[problem]]\ntopic = "norms"\ngiven = { x = [2, 5] }\n')
    hand_in(print_exam(run, "--exam", "e.toml")[0], changes={"1b": "6"})
    run("grade", "exam", "-o", "report")
    page = words(next(Path("report/feedback").iterdir()))
    assert re.search(r"\(1b\) L2 norm .*0/1 wrong Your answer: 6 Right answer: ≈ 5.39 \( 29 \)", page)


def test_concept_questions_are_counted_and_dropped_by_question(run, run_json):
    options = ["--questions", write("q.toml", QUESTIONS), "--roster", write("r.csv", ROSTER + "E,5\nF,6\nG,7\nH,8\n")]
    sheets = print_exam(run, "concepts:2", *options)
    asked = [[problem["given"]["question"]["text"]["en"] for problem in sheet["problems"]] for sheet in sheets]
    for number, sheet in enumerate(sheets):
        answers = {
            label: "No" if text == "One?" else "Yes"
            for label, text in zip(right_answers(sheet), asked[number], strict=True)
        }
        hand_in(sheet, f"{number}.txt", changes=answers)
    run("grade", "exam", "-o", "report")
    page, times = words("report/class.html"), sum("One?" in texts for texts in asked)
    assert 0 < times < 8
    assert (f"first 0 of {times} right One?" in page, f"{times} of {times} students One? Not One?" in page) == (
        True,
        True,
    )

    run("grade", "exam", "--drop", "first")
    result = run_json("grade", "exam", "-o", "report")
    assert [(sheet["score"], sheet["max"]) for sheet in result["sheets"]] == [
        (2 - ("One?" in texts),) * 2 for texts in asked
    ]
    assert [row[2] for row in csv_rows("report/gradebook.csv")[1:]] == ["2"] * 8

    unnamed = re.search(r"(\S+) \d of \d right Three\?", page)[1]
    result = run_json("grade", "exam", "--drop", unnamed)
    assert [sheet["max"] for sheet in result["sheets"]] == [texts.count("Two?") for texts in asked]
    assert "no question with that id" in run("grade", "exam", "--drop", "fourth", status=2).stderr
