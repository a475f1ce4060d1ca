"""Sections, the teacher's own questions, results only, versions and redrawing."""

import json
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pypdf
import pytest

from tests.support.classes import as_csv, as_text, fill_in, print_exam, right_answers, scores, workbook_rows, write

EXAM = """
total = 16
fields = ["Class"]
sealing_line = true

[[section]]
[[section.problem]]
text = 'Lasso can zero a weight.'
answer = true
points = 2

[[section]]
title = "Short answers"
[[section.problem]]
text = 'How many parameters has a dense layer from 144 to 32 units?'
answer = 4640
points = 2
[[section.problem]]
text = 'An L1 penalty makes the weights ____.'
accept = ["sparse", "稀疏"]
points = 2
[[section.problem]]
text = 'Compare ridge and lasso.'
rubric = [{ text = 'Names both penalties', points = 3 }, 'Only lasso selects features']

[[section]]
title = "Calculation"
[[section.problem]]
topic = "least-squares"
steps = "final"
points = 6
"""
ROSTER = [["id", "name"], *([f"0{number}", f"Student {letter}"] for number, letter in enumerate("ABCD", start=1))]
WORKBOOK = "exam/answers/class.xlsx"


def set_exam(run, *more):
    return print_exam(run, "--exam", write("exam.toml", EXAM), "--roster", write("roster.csv", as_csv(ROSTER)), *more)


def marked(run, run_json, problem, answers):
    (sheet,) = print_exam(run, "--exam", write("one.toml", f"[[problem]]\n{problem}"))
    return run_json("grade", "exam", write("a.txt", as_text(answers, sheet=sheet["id"])))["sheets"][0]["parts"]


@pytest.mark.parametrize(
    ("key", "typed", "points"),
    [
        ("4640", "4640.0", 1),
        ("4640", "4640.004", 0),
        ('"3/5"', "0.6", 1),
        ('"1/3"', "0.33", 1),
        ("0.67", "2/3", 1),
        ("0.693", "ln(2)", 1),
        ("0.00002", "0", 0),
        ("0.3\ntolerance = 0.1", "0.4", 1),
        ("0.3\ntolerance = 0.1", "0.41", 0),
        ('-200\ntolerance = "5%"', "-190", 1),
        ('-200\ntolerance = "5%"', "-189", 0),
        ("0.5\ntolerance = 0", "0.501", 0),
    ],
)
def test_a_number(run, run_json, key, typed, points):
    assert marked(run, run_json, f"text = 'Q'\nanswer = {key}", {"1a": typed})[0]["points"] == points


@pytest.mark.parametrize(
    ("typed", "points", "status"),
    [(" Sparse.", 1, "marked"), ("稀疏。", 1, "marked"), ("mostly zero", 0, "unread"), ("not sparse", 0, "unread")],
)
def test_a_fill_in_is_right_or_waits(run, run_json, typed, points, status):
    (part,) = marked(run, run_json, "text = 'Q'\naccept = ['sparse', '稀疏']", {"1a": typed})
    assert (part["points"], part["status"]) == (points, status)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("total = 16", "total = 20"), "add up to 16 (2 + 8 + 6)"),
        (("answer = 4640", ""), "no answer"),
        (("answer = 4640", "answer = 4640\naccept = ['x']"), "another kind of question"),
        (("answer = 4640", "answer = 4640\ntolerance = -1"), "tolerance"),
        (('["sparse", "稀疏"]', "[]"), "0 entries"),
        (('title = "Calculation"', "[[section]]"), "[[section.problem]]"),
        (("total = 16", "versions = ['A', 'a']"), "different short name"),
    ],
)
def test_a_faulty_exam_writes_nothing(run, change, message):
    result = run("worksheet", "--exam", write("exam.toml", EXAM.replace(*change)), "-o", "exam", status=1)
    assert message in " ".join(result.output.split())
    assert not Path("exam").exists()


def test_the_paper_has_sections_and_gives_nothing_away(run):
    run("worksheet", "--exam", write("exam.toml", EXAM), "--versions", "A", "--lang", "zh", "-o", "exam")
    paper, key = (
        "".join("".join(page.extract_text().split()) for page in pypdf.PdfReader(f"exam/{name}.pdf").pages)
        for name in ("handout/A", "key/A-key")
    )
    for words in (
        "一、判断题",
        "二、Shortanswers共3小题，8分",
        "满分28616",
        "密封线",
        "Class",
        "1.（2分）Lasso",
        "4.（4分）Compare",
    ):
        assert words in paper
    assert paper.count("2分") == 7  # once each: a section, three questions and three parts
    for secret in ("4640", "sparse", "Namesbothpenalties（3分）", "离差平方和"):
        assert secret in key
        assert secret not in paper + Path("exam/handout/A.txt").read_text("utf-8")


def test_a_header_from_the_first_release_still_prints(run):
    write("mine/layouts/pdf/header.typ.j2", "Our college: {{ document.title }}")
    run("worksheet", "--exam", write("exam.toml", EXAM), "--versions", "A", "--templates", "mine", "-o", "exam")
    assert "Our college" in pypdf.PdfReader("exam/handout/A.pdf").pages[0].extract_text()


def test_written_answers_wait_for_a_mark_from_the_workbook_or_the_review_table(run, run_json):
    sheets = set_exam(run)
    essay = "Both penalise the weights. " * 20
    for sheet, typed in zip(sheets, ["", essay, "4"], strict=False):
        fill_in(WORKBOOK, {"sheet": sheet["id"]}, right_answers(sheet) | {"4a": typed})
    result = run_json("grade", "exam", "-o", "report")
    assert [(sheet["score"], sheet["provisional"]) for sheet in result["sheets"]] == [(12, True)] * 3
    row = workbook_rows("exam/review.xlsx")[1]
    assert (row["typed"], "Names both penalties (3 marks)" in row["right answer"]) == (essay.strip(), True)
    fill_in(WORKBOOK, {}, {"mark 4 (by hand, of 4)": 1})
    fill_in("exam/review.xlsx", {"student": "02"}, {"marks": 3.5})
    result = run_json("grade", "exam", "-o", "report")
    assert scores(result) == {"01": 13, "02": 15.5, "03": 13, "04": 1}
    assert not any(sheet["provisional"] for sheet in result["sheets"])


def test_a_mistake_in_an_unasked_step_is_named_in_the_result(run, run_json):
    # Sxy/Sxx is 3/2. Without centring, it is 31/14.
    problem = "topic = 'least-squares'\nsteps = 'final'\ngiven = { x = [1, 2, 3], y = [3, 5, 6] }"
    slope, intercept, *_ = marked(run, run_json, problem, {"1a": "31/14", "1b": "14/3 - 2*31/14 = 5/21"})
    assert (slope["name"], slope["points"], slope["mistake"]) == ("w", 0, "not-centred")
    assert (intercept["verdict"], intercept["points"]) == ("follow-through", 1)


def test_versions(run, run_json):
    a, b = set_exam(run, "--versions", "a, B")
    assert sorted(path.name for path in Path("exam").glob("*/*.md")) == [
        *["A-key.md", "A.md", "B-key.md", "B.md", "answer-table.md"]
    ]
    run("worksheet", "-o", "exam", "--add", "--roster", write("late.csv", as_csv([*ROSTER, ["05", "Student E"]])))
    assert [row["sheet"] for row in workbook_rows(WORKBOOK)] == list("ABABA")
    write("exam/answers/1.txt", as_text(right_answers(a), id="01"))
    write("exam/answers/2.txt", as_text(right_answers(b), name="Student B"))
    write("exam/answers/3.txt", as_text(right_answers(b), id="03", sheet="B卷"))  # sat the other version
    write("exam/answers/5.txt", as_text(right_answers(a), id="05", sheet="a"))
    result = run_json("grade", "exam", "-o", "report")
    assert scores(result) == dict.fromkeys(["01", "02", "03", "05"], 12)
    assert [sheet["fits_sheet"] for sheet in result["sheets"]] == [None] * 4
    assert [(row["id"], row["sheet"]) for row in workbook_rows("report/gradebook.xlsx")][-1] == ("04", "B")


def test_a_report_on_other_versions_is_not_carried_over(run):
    a, _ = set_exam(run, "--versions", "A,B")
    run("grade", "exam", write("1.txt", as_text(right_answers(a), id="01")), "-o", "report")
    shutil.rmtree("exam")
    print_exam(run, "--exam", "exam.toml", "--roster", "roster.csv", "--versions", "A,B", seed=12)
    result = run("grade", "exam", write("2.txt", "id: 02\n1a: A"), "-o", "report", status=1)
    assert "not from a report on this exam" in " ".join(result.output.split())


@pytest.mark.parametrize("more", [(), ("--versions", "A,B")])
def test_redrawing_changes_one_problem_until_there_are_answers(run, run_json, more):
    before = set_exam(run, *more)
    after = run_json("worksheet", "-o", "exam", "--redraw", 5)["sheets"]
    for old, new in zip(before, after, strict=True):
        assert (old["id"], old["student"], old["problems"][:4]) == (new["id"], new["student"], new["problems"][:4])
        assert old["problems"][4]["given"] != new["problems"][4]["given"]
    assert "is fixed" in run("worksheet", "-o", "exam", "--redraw", 2, status=1).output
    fill_in(WORKBOOK, {"id": "01"}, right_answers(after[0]))
    key = Path("exam/key/key.json").read_bytes()
    assert "--drop 5" in " ".join(run("worksheet", "-o", "exam", "--redraw", 5, status=1).output.split())
    assert Path("exam/key/key.json").read_bytes() == key
    assert json.loads(key)["format_version"] == 2
    assert scores(run_json("grade", "exam")) == {"01": 12}


def test_a_blank_workbook_of_late_students_does_not_stop_a_redraw(run):
    """Release 0.1.0 wrote these."""
    print_exam(run, "norms", "--sheets", 2, "--class-set")
    late = Path("exam/answers/class-from-3.xlsx")
    late.write_bytes(Path(WORKBOOK).read_bytes())
    run("worksheet", "-o", "exam", "--redraw", 1)
    fill_in(late, {"sheet": json.loads(Path("exam/key/key.json").read_bytes())["sheets"][0]["id"]}, {"1a": "3"})
    assert late.name in run("worksheet", "-o", "exam", "--redraw", 1, status=1).stderr


def test_redrawing_leaves_no_old_printout(run):
    print_exam(run, "norms", "--sheets", 2, "--class-set")
    run("worksheet", "-o", "exam", "--add", "--spare", 1)
    run("worksheet", "-o", "exam", "--redraw", 1)
    assert [path.name for path in Path("exam/key").glob("answer-table*")] == ["answer-table.md"]


def test_a_number_that_no_decimal_matches_is_left_out_of_an_export(run):
    exam = write("exam.toml", EXAM.replace("answer = 4640", "answer = '1/3'\ntolerance = 0"))
    assert "2a (number) was left out" in run("export", "canvas", "--exam", exam, "-o", "quiz.zip").output


def test_exports(run):
    options = "--exam", write("exam.toml", EXAM), "--variants", 1
    assert "3a is not as on paper" in run("export", "moodle", *options, "-o", "bank.xml").output
    bank = [each for each in ElementTree.parse("bank.xml").getroot() if each.get("type") != "category"]
    assert "{2:NUMERICAL:=4640:0#" in bank[1].findtext("questiontext/text")
    assert "{2:SHORTANSWER:=sparse~=稀疏}" in bank[2].findtext("questiontext/text")
    assert (bank[3].get("type"), bank[3].findtext("defaultgrade")) == ("essay", "4")
    assert bank[4].findtext("questiontext/text").count("NUMERICAL") == 3
    run("export", "canvas", *options, "-o", "quiz.zip")
    with zipfile.ZipFile("quiz.zip") as archive:
        quiz = ElementTree.fromstring(
            archive.read(next(name for name in archive.namelist() if name.count("quizgen_") == 2))
        )
    items = quiz.findall(".//{*}item")[1:4]
    assert [item.findtext(".//{*}fieldentry") for item in items] == [
        *["numerical_question", "short_answer_question", "essay_question"]
    ]
    assert [each.text for each in items[1].findall(".//{*}varequal")] == ["sparse", "稀疏"]
