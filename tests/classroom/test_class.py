"""A teacher's week, from the roster to the gradebook."""

import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from tests.support.classes import (
    CANVAS,
    as_csv,
    as_text,
    csv_rows,
    fill_in,
    hand_in,
    print_exam,
    right_answers,
    scores,
    workbook_rows,
    write,
    write_workbook,
)

ROSTER = "name,id\nStudent A,0012\nStudent B,0013\nStudent B,0014\n"


@pytest.fixture
def sheets(run):
    """Three sheets of least squares (1a to 1h) and norms (2a, 2b): 10 marks."""
    return print_exam(run, "least-squares", "norms", "--roster", write("r.csv", ROSTER), "--spare", 1)


def simulated_student(sheet, habit):
    """Answers worked with NumPy from the sheet's data alone, and the total that the marking rules give them."""
    line, norms = (problem["given"] for problem in sheet["problems"])
    x, y, v = np.array(line["x"]), np.array(line["y"]), np.array(norms["x"])
    sxx, sxy = ((x - x.mean()) ** 2).sum(), ((x - x.mean()) * (y - y.mean())).sum()
    sxy *= 3 if habit == "slip" else 1
    w = sxx / sxy if habit == "inverted" else sxy / sxx
    b = y.mean() - w * x.mean()
    mse = ((y - w * x - b) ** 2).mean()
    results = [x.mean(), y.mean(), sxx, sxy, w, b, mse, w * line["x_new"] + b, abs(v).sum(), np.linalg.norm(v)]
    answers = {label: f"{value:.9f}" for label, value in zip(right_answers(sheet), results, strict=True)}
    changes, lost = {
        "careful": ({}, 0),
        "slip": ({}, 1),
        "inverted": ({}, 1),
        "no root": ({"2b": str(v @ v)}, 1),
        "unfinished": ({"2a": "+".join(map(str, abs(v)))}, 0.5),
        "gave up": ({"1g": "", "1h": ""}, 2),
        "scribble": ({"1a": "see paper"}, 1),
    }[habit]
    return answers | changes, 10 - lost


def test_a_class_of_120_with_known_slips(run, run_json):
    roster = [(f"学生{number}" if number % 2 else f"Student {number % 50}", f"{number:05}") for number in range(120)]
    sheets = print_exam(
        run, "least-squares", "norms", "--roster", write("r.csv", as_csv([("姓名", "学号"), *roster]), "gbk")
    )
    habits = ["careful", "slip", "inverted", "no root", "unfinished", "gave up", "scribble"]
    expected, form = {}, [["Timestamp", "Student ID", *(f"Q{label}" for label in right_answers(sheets[0]))]]
    with zipfile.ZipFile("download.zip", "w") as download:
        for number, sheet in enumerate(sheets[:117]):
            answers, expected[sheet["student"]["id"]] = simulated_student(sheet, habits[number % 7])
            if number % 3 == 0:
                write(f"inbox/{number}.txt", as_text(answers, sheet=sheet["id"].lower()), "utf-16")
            elif number % 3 == 1:
                download.writestr(f"{number}/answers.txt", as_text(answers, **sheet["student"]))
            else:
                form.append(["3/5/2026 14:07:09", number, *answers.values()])  # the zeros of the id are lost
    result = run_json("grade", "exam", "inbox", "download.zip", write("form.csv", as_csv(form, ";")), "-o", "report")
    assert scores(result) == expected
    assert [student["id"] for student in result["missing"]] == ["00117", "00118", "00119"]
    book = workbook_rows("report/gradebook.xlsx")
    assert {row["id"]: row["total"] for row in book} == expected | dict.fromkeys(["00117", "00118", "00119"])
    assert [row["id"] for row in book if row["status"] == "provisional"] == [
        f"{number:05}" for number in range(6, 117, 7)
    ]
    settled = {row["id"]: row["total"] for row in book if row["status"] == "final"}
    assert {row[0]: float(row[2]) for row in csv_rows("report/gradebook.csv")[1:] if row[2]} == settled
    assert not any(sheet["fits_sheet"] for sheet in result["sheets"])
    assert len(list(Path("report/feedback").iterdir())) == 117
    assert re.search(r"\(1e\) Slope .*17 of 117 students", Path("report/class.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"id": "0013"}, "belongs to Student A 0012, but this is from 0013"),
        ({"id": "9999"}, "belongs to Student A"),
        ({"name": "Student B"}, "belongs to Student A"),
        ({"id": "0012", "name": "Student B"}, "does not go with the name"),
        ({"sheet": "", "name": "Student B"}, "could be more than one student"),
        ({"sheet": "", "id": "9999"}, "not on the roster"),
        ({"sheet": ""}, "No sheet is named"),
    ],
)
def test_whose_work_it_is_is_never_guessed(run_json, sheets, fields, cause):
    hand_in(sheets[0], **fields)
    result = run_json("grade", "exam", status=1)
    assert result["sheets"] == []
    assert cause in result["errors"][0]


@pytest.mark.parametrize(
    "fields", [{}, {"sheet": "", "id": "12"}, {"name": "a, student"}, {"id": "0012", "name": "S. A."}]
)
def test_a_student_is_found_by_sheet_id_or_name(run_json, sheets, fields):
    hand_in(sheets[0], **fields)
    assert scores(run_json("grade", "exam")) == {"0012": 10}


def test_a_spare_sheet_counts_for_whoever_used_it(run_json, sheets):
    hand_in(sheets[3], id="0013")
    result = run_json("grade", "exam")
    assert (scores(result), [student["id"] for student in result["missing"]]) == ({"0013": 10}, ["0012", "0014"])


@pytest.mark.parametrize(("rule", "score"), [("last", 0), ("first", 1), ("best", 2)])
def test_repeated_submissions_go_by_time_not_row(run_json, sheets, rule, score):
    right = right_answers(sheets[0])
    rows = [
        ["Timestamp", "id", "2a", "2b"],
        ["2026/03/05 1:00:00 PM GMT+1", "0012", "-1", "-2"],
        ["2026/03/05 9:00:00 AM GMT+1", "0012", right["2a"], "-2"],
        ["2026/03/05 12:30:00 PM GMT+1", "0012", right["2a"], right["2b"]],
        ["2026/03/06 1:00:00 PM GMT+1", "0012", "", ""],
    ]
    result = run_json("grade", "exam", write("form.csv", as_csv(rows)), "--repeats", rule)
    assert scores(result) == {"0012": score}
    assert f"sent 3 submissions. The {rule} counts" in result["notices"][0]


def test_the_class_workbook_keeps_text_and_takes_marks_by_hand(run_json, sheets):
    book = "exam/answers/class.xlsx"
    assert {cell.number_format for row in openpyxl.load_workbook(book).active.iter_rows() for cell in row} == {"@"}
    fill_in(book, {"id": "0012"}, right_answers(sheets[0]))
    fill_in(book, {"id": "0013"}, {"mark 1 (by hand, of 8)": "6,5", "mark 2 (by hand, of 2)": "1/2"})
    fill_in(book, {"id": "0014"}, {"mark 1 (by hand, of 8)": "9", "mark 2 (by hand, of 2)": 2})
    result = run_json("grade", "exam", "-o", "report", status=1)
    assert scores(result) == {"0012": 10, "0013": 7.5, "0014": 2}
    assert '"9" is not a mark from 0 to 8' in result["errors"][0]
    fill_in("exam/review.xlsx", {"student": "0014", "part": "1"}, {"marks": "8"})
    assert scores(run_json("grade", "exam"))["0014"] == 10


def test_copying_does_not_pay_until_the_teacher_decides(run_json, sheets):
    hand_in(sheets[0])
    write("exam/answers/b.txt", as_text(right_answers(sheets[0]), sheet=sheets[1]["id"]))
    copier = run_json("grade", "exam", "-o", "report")["sheets"][1]
    held = [part for part in copier["parts"] if part["status"] == "held"]
    assert (copier["fits_sheet"], copier["provisional"]) == (sheets[0]["id"], True)
    assert len(held) >= 2
    assert all(part["points"] == 0 for part in copier["parts"] if part["verdict"] == "follow-through")
    page = next(Path("report/feedback").glob("0013*")).read_text(encoding="utf-8")
    assert [text for text in (sheets[0]["id"], "Student A", "0012") if text in page] == []
    assert f"{sheets[0]['id']} Student A 0012" in Path("report/class.html").read_text(encoding="utf-8")
    fill_in("exam/review.xlsx", {"part": held[0]["label"][0]}, {"marks": "pay"})
    assert scores(run_json("grade", "exam"))["0013"] == copier["score"] + len(held)
    fill_in(
        "exam/review.xlsx",
        {"part": held[0]["label"][0]},
        {"marks": None, "right sheet": sheets[0]["id"], "right id": "0013"},
    )
    assert scores(run_json("grade", "exam")) == {"0012": 10, "0013": 10}


def test_decisions_survive_any_regrade(run, run_json, sheets):
    hand_in(sheets[0], changes={"1a": "three-ish", "2b": "5-Mar"})
    write("exam/answers/b.txt", as_text(right_answers(sheets[1]), sheet="XXXX", id="0013"))
    first = run_json("grade", "exam", "-o", "report", status=1)
    assert (scores(first), first["sheets"][0]["provisional"]) == ({"0012": 8}, True)
    fill_in("exam/review.xlsx", {"typed": "three-ish"}, {"marks": "0.5", "note to student": "Write the number."})
    fill_in("exam/review.xlsx", {"typed": "5-Mar"}, {"corrected answer": right_answers(sheets[0])["2b"]})
    fill_in("exam/review.xlsx", {"sheet": "XXXX"}, {"right sheet": sheets[1]["id"]})
    hand_in(sheets[2], "c.txt", changes={"1b": "?"})  # a late file adds a row, so the table is rewritten
    for report in ("report", "elsewhere", "report"):
        result = run_json("grade", "exam", "-o", report)
        assert scores(result) == {"0012": 9.5, "0013": 10, "0014": 9}
        assert [sheet["provisional"] for sheet in result["sheets"]] == [False, False, True]
    assert Path("report/gradebook.xlsx").read_bytes() == Path("elsewhere/gradebook.xlsx").read_bytes()
    assert "Write the number." in next(Path("report/feedback").glob("0012*")).read_text(encoding="utf-8")
    hand_in(sheets[0], changes={"1a": "-99", "2b": "5-Mar"})
    result = run_json("grade", "exam")
    assert scores(result)["0012"] == 9
    assert any("was not applied" in notice for notice in result["notices"])


def test_a_dropped_part_stays_dropped(run, run_json, sheets):
    hand_in(sheets[0], changes={"1g": "-1"})
    assert 'no part "7a"' in run("grade", "exam", "--drop", "7a", status=2).stderr
    for arguments in (["--drop", "1(g)"], []):
        (sheet,) = run_json("grade", "exam", *arguments)["sheets"]
        assert (sheet["score"], sheet["max"]) == (9, 9)


def test_a_damaged_review_table_stops_the_run_and_is_left_alone(run, sheets):
    hand_in(sheets[0], changes={"1a": "?"})
    write("exam/review.xlsx", b"PK\3\4 half saved")
    assert "damaged" in run("grade", "exam", "-o", "report", status=1).stderr
    assert Path("exam/review.xlsx").read_bytes() == b"PK\3\4 half saved"


def test_a_report_does_not_overwrite_other_files(run, sheets):
    hand_in(sheets[0])
    write("mine/gradebook.csv", "precious")
    assert "already here" in run("grade", "exam", "-o", "mine", status=1).stderr
    assert [path.name for path in Path("mine").iterdir()] == ["gradebook.csv"]


def test_the_csv_goes_back_into_canvas(run):
    sheets = print_exam(run, "norms", "--title", "Quiz 3", "--roster", write("r.csv", CANVAS))
    hand_in(sheets[0])
    run("grade", "exam", "-o", "report")
    assert csv_rows("report/gradebook.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz 3"],
        ["Points Possible", "", "", "", "", "2"],
        ["A, Student", "501", "0012", "stu_a", "ML 01", "2"],
    ]


def test_names_and_answers_stay_text(run):
    (sheet,) = print_exam(run, "norms")
    write("a.txt", as_text({"1a": "<script>$x$", "1b": "=HYPERLINK(1)"}, name="=1+1", id="@7"))
    run("grade", "exam", "a.txt", "-o", "report")
    assert csv_rows("report/gradebook.csv")[1][:2] == ["'@7", "'=1+1"]
    for name in ("report/gradebook.xlsx", "exam/review.xlsx"):
        assert "f" not in {cell.data_type for row in openpyxl.load_workbook(name).active.iter_rows() for cell in row}
    assert "Your answer: &lt;script&gt;$x$<" in Path(f"report/feedback/7-1_1-{sheet['id']}.html").read_text(
        encoding="utf-8"
    )


def two_rows(sheets, first, second):
    """A form on which the first row has 2a right for the first sheet, and the second has it wrong."""
    return write(
        "form.csv", as_csv([["sheet", "name", "id", "2a"], [*first, right_answers(sheets[0])["2a"]], [*second, "-1"]])
    )


@pytest.mark.parametrize(
    ("decision", "expected"), [({"right id": "0012"}, {"0012": 1, "0013": 0}), ({"right sheet": "ignore"}, {"0013": 0})]
)
def test_a_decision_touches_only_its_own_submission(run_json, sheets, decision, expected):
    form = two_rows(sheets, ["", "Student A", "0013"], ["", "Student B", "0013"])
    run_json("grade", "exam", form, "-o", "report", status=1)
    fill_in("exam/review.xlsx", {"name": "Student A"}, decision)
    assert scores(run_json("grade", "exam", form)) == expected


def test_unsigned_work_does_not_replace_signed_work(run_json, sheets):
    form = two_rows(sheets, [sheets[0]["id"], "", "0012"], [sheets[0]["id"], "", ""])
    result = run_json("grade", "exam", form, status=1)
    assert (scores(result), "no name or id" in result["errors"][0]) == ({"0012": 1}, True)


def test_a_mistyped_id_on_a_spare_sheet_makes_no_new_student(run_json, sheets):
    hand_in(sheets[3], name="Student A", id="0021")
    hand_in(sheets[3], "b.txt", name="Visitor", id="7777")
    result = run_json("grade", "exam", status=1)
    assert (scores(result), "not on the roster" in result["notices"][0]) == ({"7777": 10}, True)


def test_an_email_may_not_be_a_classmates(run, run_json):
    print_exam(run, "norms", "--roster", write("r.csv", "id,email\n1,a@example.org\n2,b@example.org\n"))
    result = run_json("grade", "exam", write("form.csv", "Email Address,id,1a\na@example.org,2,6\n"), status=1)
    assert (result["sheets"], "does not go with" in result["errors"][0]) == ([], True)


def test_canvas_user_numbers_are_not_expected_of_students(run, run_json):
    print_exam(
        run,
        "norms",
        "--roster",
        write("r.csv", 'Student,ID,SIS Login ID,Section\n"A, First",501,a,1\n"B, First",502,b,1\n'),
    )
    assert scores(run_json("grade", "exam", write("form.csv", "name,student id,1a\nFirst B,20270002,-1\n"))) == {
        "502": 0
    }


def test_only_the_teacher_gives_marks_by_hand(run_json, sheets):
    hand_in(sheets[0], changes={"2a": "-1", "2b": "-2"})
    marks = write("inbox/marks.csv", "id,mark 2\n0012,1.5\n0013,2\n")
    for source in ("inbox", marks):
        result = run_json("grade", "exam", "exam/answers", source, status=1)
        assert (scores(result), "--marks FILE" in result["errors"][0]) == ({"0012": 8, "0013": 0}, True)
    result = run_json("grade", "exam", "--marks", marks)
    assert (scores(result), "given by hand" in result["notices"][0]) == ({"0012": 9.5, "0013": 2}, True)


def test_rows_that_the_teacher_adds(run, run_json, sheets):
    for number, sheet in enumerate(sheets[:3]):
        hand_in(sheet, f"{number}.txt")
    rows = [["Student A", "1a", "0", ""], ["0013", "1b", "", "Neat work."], ["Student B", "1a", "0", ""]]
    write_workbook("exam/review.xlsx", [["student", "part", "marks", "note to student"], *rows])
    result = run_json("grade", "exam", "-o", "report")
    assert scores(result) == {"0012": 9, "0013": 10, "0014": 10}
    assert "row 4: This decision was not applied" in result["notices"][0]
    assert "Neat work." in next(Path("report/feedback").glob("0013*")).read_text(encoding="utf-8")
    assert "cannot go in the handout" in run("grade", "exam", "-o", "exam/handout/report", status=1).stderr


def test_the_later_of_two_moodle_dates_counts(run_json, sheets):
    rows = [
        ["Completed", "id", "2a"],
        ["6 March 2027  2:07 PM", "12", right_answers(sheets[0])["2a"]],
        ["27 February 2027  9:00 PM", "12", "-1"],
    ]
    assert scores(run_json("grade", "exam", write("form.csv", as_csv(rows)))) == {"0012": 1}
