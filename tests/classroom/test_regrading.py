"""Late work, late students and the teacher's decisions: nothing that was there is lost."""

import json
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import PatternFill

import quizgen
from quizgen.classroom.grading import grade_class
from quizgen.classroom.submissions import Decisions, Submission
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.hand_ins.review import ReviewTable
from quizgen.topics.library import Library
from quizgen.wording import ENGLISH
from tests.support.classes import (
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


@pytest.fixture
def sheets(run):
    """Least squares (1a to 1h) and norms (2a, 2b): 10 marks."""
    roster = write("r.csv", "name,id\nStudent A,1\nStudent B,2\nStudent C,3\n")
    return print_exam(run, "least-squares", "norms", "--roster", roster)


def sent(sheet, file, changes=(), **fields):
    return write(file, as_text(right_answers(sheet) | dict(changes), **sheet["student"] | fields))


def with_a_slip(sheet):
    """The intercept one too large, and the prediction worked from it."""
    right = {part["label"]: part["value"] for part in sheet["problems"][0]["parts"]}
    return {"1f": f"{right['1f'] + 1:.6f}", "1g": "", "1h": f"{right['1h'] + 1:.6f}"}


def totals():
    return {row["id"]: row["total"] for row in workbook_rows("report/gradebook.xlsx")}


def test_late_work_joins_a_report_and_everyone_follows_later_decisions(run, sheets):
    run("grade", "exam", sent(sheets[0], "in/a.txt", with_a_slip(sheets[0]) | {"2a": "?"}), "-o", "report")
    Path("in/a.txt").unlink()
    assert "1 submission already in" in run("grade", "exam", sent(sheets[1], "late.txt"), "-o", "report").stderr
    assert totals() == {"1": 7, "2": 10, "3": None}
    fill_in("exam/review.xlsx", {"typed": "?"}, {"marks": "1"})
    late = sent(sheets[2], "late.txt")  # the same name, for another student
    run("grade", "exam", late, "--drop", "2b", "--follow-through", "0.5", "-o", "report")
    assert totals() == {"1": 6.5, "2": 9, "3": 9}
    pages = sorted(Path("report/feedback").iterdir())
    assert (len(pages), "Total: 6.5/9" in pages[0].read_text(encoding="utf-8")) == (3, True)


def test_a_corrected_file_replaces_what_it_held(run_json, sheets):
    run_json(
        "grade",
        "exam",
        sent(sheets[0], "a.txt", {"2a": "-1"}),
        sent(sheets[1], "b.txt", id="22"),
        "-o",
        "report",
        status=1,
    )
    result = run_json("grade", "exam", sent(sheets[0], "a.txt"), sent(sheets[1], "b.txt"), "-o", "report")
    assert (scores(result), len(result["notices"])) == ({"1": 10, "2": 10}, 1)  # one student is missing
    Path("a.txt").rename("moved.txt")
    assert not any(
        "submissions" in notice for notice in run_json("grade", "exam", "moved.txt", "-o", "report")["notices"]
    )


def test_a_report_without_its_submissions_is_not_cut_down(run, sheets):
    """As release 0.1.0 wrote them."""
    run("grade", "exam", sent(sheets[0], "a.txt"), "-o", "report")
    Path("report/.submissions.json").unlink()
    assert "Name all the" in run("grade", "exam", sent(sheets[1], "b.txt"), "-o", "report", status=1).stderr
    assert totals() == {"1": 10, "2": None, "3": None}
    run("grade", "exam", "a.txt", "b.txt", "-o", "report")
    assert totals() == {"1": 10, "2": 10, "3": None}


def test_follow_through_stays_as_set_until_it_is_changed(run, run_json, sheets):
    hand_in(sheets[0], changes=with_a_slip(sheets[0]))
    for share, score in [(None, 8), ("0", 7), (None, 7), ("25%", 7.25), (None, 7.25), ("1", 8)]:
        assert scores(run_json("grade", "exam", *(["--follow-through", share] if share else []))) == {"1": score}
    assert len(workbook_rows("exam/review.xlsx")) == 1
    for share in ("2", "-1", "half", ""):
        assert "from 0 to 1" in run("grade", "exam", "--follow-through", share, status=2).stderr


def test_the_teachers_tabs_formulas_and_formatting_survive(run, sheets):
    hand_in(sheets[0], changes={"2a": "?"})
    run("grade", "exam", "-o", "report")
    book = openpyxl.load_workbook("exam/review.xlsx")
    book["Review"].insert_cols(1)
    book["Review"].insert_rows(1)
    book["Review"]["B1"], book["Review"]["I3"] = "Week 3", 0.5
    book["Review"]["I3"].fill = PatternFill("solid", fgColor="FFFF00")
    book.create_sheet("Mine", 0).append(["extensions", "=1+2"])
    book.save("exam/review.xlsx")
    hand_in(sheets[1], "b.txt", changes={"2b": "??"})
    run("grade", "exam", "-o", "report")
    book = openpyxl.load_workbook("exam/review.xlsx")
    assert list(book["Mine"].values) == [("extensions", "=1+2")]
    review = book["Review"]
    assert [review[cell].value for cell in ("B1", "I3", "B4", "F4")] == ["Week 3", 0.5, "2", "??"]
    assert (review["I3"].fill.fgColor.rgb, review["I4"].number_format) == ("00FFFF00", "@")
    assert totals() == {"1": 9.5, "2": 9, "3": None}


def test_a_mark_from_a_formula_survives_a_new_row(run_json, sheets):
    import xlsxwriter

    with xlsxwriter.Workbook("exam/review.xlsx") as book:
        tab = book.add_worksheet()
        tab.write_row(0, 0, ["student", "part", "marks"])
        tab.write_row(1, 0, ["1", "2a"])
        tab.write_formula(1, 2, "=1/4", None, 0.25)
    hand_in(sheets[0], changes={"2b": "?"})
    assert [scores(run_json("grade", "exam", "-o", "report")) for _ in range(2)] == [{"1": 8.25}] * 2


def test_decisions_recorded_from_many_threads_all_count(run_json, sheets):
    scribbles = dict.fromkeys(right_answers(sheets[0]), "?")
    hand_in(sheets[0], changes=scribbles)
    submission = Submission("web", "web", sheets[0]["id"], answers=scribbles)
    items = grade_class(Key(Path("exam"), Library()).answers, [submission], Decisions()).review_items
    tables = [ReviewTable(Path("exam"), ENGLISH) for _ in items]  # all read before any is saved
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda table, item: table.decide(item, marks="0.5"), tables, items))
    assert scores(run_json("grade", "exam")) == {"1": 5}
    tables[0].decide(items[0], marks="1")
    assert (scores(run_json("grade", "exam")), len(workbook_rows("exam/review.xlsx"))) == ({"1": 5.5}, 10)


@pytest.mark.parametrize(
    ("part", "marks", "total"),
    [
        ("", "-2", 7),
        ("", "-15%", 7.5),
        ("", "−50", None),
        ("", "-9.5", 0),
        ("", "0", 0),
        ("total", "6", 6),
        ("", "6", None),
    ],
)
def test_one_row_for_a_penalty_or_a_total(run_json, sheets, part, marks, total):
    hand_in(sheets[0], changes={"2a": ""})
    write_workbook("exam/review.xlsx", [["student", "part", "marks", "note to student"], ["1", part, marks, "Late."]])
    result = run_json("grade", "exam", "-o", "report", status=int(total is None))
    assert scores(result) == {"1": 9 if total is None else total}
    page = next(Path("report/feedback").iterdir()).read_text(encoding="utf-8")
    assert ("Late." in page and "answers earned 9" in page) == (total is not None)


def test_a_zero_settles_a_script_and_can_go_to_an_absentee(run_json, sheets):
    hand_in(sheets[0], changes={"2a": "?"})
    write_workbook("exam/review.xlsx", [["student", "part", "marks"], ["1", "", 0], ["Student B", "", 0]])
    result = run_json("grade", "exam", "-o", "report")
    assert [student["id"] for student in result["missing"]] == ["3"]
    assert [row[2:] for row in csv_rows("report/gradebook.csv")[1:]] == [
        ["0", "final", "10", "0"],
        ["0", "final", "10", "0"],
        ["", "nothing marked", "10", ""],
    ]


def test_additions_at_once_all_get_sheets_and_rows(sheets, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(quizgen.__file__).parent.parent))
    command = [sys.executable, "-m", "quizgen", "worksheet", "-o", "exam", "--add", "--roster"]
    runs = [subprocess.Popen([*command, write(f"{n}.csv", f"name,id\nLate {n},{n}\n")]) for n in (4, 5, 6)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    stored = json.loads(Path("exam/key/key.json").read_text(encoding="utf-8"))["sheets"]
    assert sorted(sheet["student"]["id"] for sheet in stored) == list("123456")
    assert [row["sheet"] for row in workbook_rows("exam/answers/class.xlsx")] == [sheet["id"] for sheet in stored]


def test_added_sheets_join_the_workbook_as_it_was_filled_in(run, run_json):
    first, _ = print_exam(run, "norms", "--sheets", 2, "--class-set")
    fill_in("exam/answers/class.xlsx", {"sheet": first["id"]}, right_answers(first) | {"id": "007"})
    (added,) = run_json("worksheet", "-o", "exam", "--add", "--sheets", 1)["sheets"]
    fill_in("exam/answers/class.xlsx", {"sheet": added["id"]}, right_answers(added) | {"id": "008"})
    assert scores(run_json("grade", "exam")) == {"007": 2, "008": 2}
    assert [path.name for path in Path("exam/answers").iterdir()] == ["class.xlsx"]
    assert added["id"] in Path("exam/key/answer-table-from-3.md").read_text(encoding="utf-8")


def test_kept_work_keeps_its_time_and_marks_by_hand(run_json, sheets):
    with zipfile.ZipFile("download.zip", "w") as download:
        download.write(sent(sheets[2], "c.txt"), "Student C_301_assignsubmission_file_/c.txt")
    right = right_answers(sheets[0])["2a"]
    form = write("form.csv", f"Timestamp,id,2a\n2027-03-05 09:00,1,{right}\n")
    marks = write("marks.csv", "id,mark 1\n2,6\n")
    run_json("grade", "exam", form, "download.zip", "--marks", marks, "--repeats", "first", "-o", "report")
    write("form.csv", "Timestamp,id,2a\n2027-03-06 09:00,1,-1\n")
    assert scores(run_json("grade", "exam", form, "-o", "report")) == {"1": 1, "2": 6, "3": 10}
    assert scores(run_json("grade", "exam", "--repeats", "last", "-o", "report")) == {"1": 0, "2": 6, "3": 10}


def test_reviews_show_what_a_students_own_answers_lead_to(run, sheets):
    slip = with_a_slip(sheets[0])
    own = f"{float(slip['1h']):.2f}".rstrip("0").rstrip(".").lstrip("-")
    sent(sheets[0], "exam/answers/a.txt", slip | {"1h": "what"})
    run("grade", "exam", "-o", "report")
    (row,) = [row for row in workbook_rows("exam/review.xlsx") if row["part"] == "1h"]
    assert own in row["right answer"].partition("1h by follow-through")[2]
    assert "Your own earlier answers lead to" in next(Path("report/feedback").iterdir()).read_text("utf-8")
