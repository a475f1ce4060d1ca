"""``worksheet --answer-sheet``."""

import json
from collections import Counter
from pathlib import Path

import pdfplumber
import pytest

from tests.support.classes import write


def boxes():
    return json.loads(Path("exam/key/boxes.json").read_text("utf-8"))


def texts(path):
    with pdfplumber.open(path) as pdf:
        return [page.extract_text() for page in pdf.pages]


def test_the_usual_exam_has_one_page_with_a_frame_for_each_entry(run_json):
    (sheet,) = run_json("worksheet", "--answer-sheet", "--format", "md", "-o", "exam", "--seed", 1)["sheets"]
    parts = [part for problem in sheet["problems"] for part in problem["parts"]]
    assert Counter(box["label"] for box in boxes()) == {p["label"]: str(p["value"]).count(",") + 1 for p in parts}
    with pdfplumber.open(Path("exam", boxes()[0]["file"])) as pdf:
        (page,) = pdf.pages
        frames = [(rect["x0"], rect["top"], rect["width"], rect["height"]) for rect in page.rects[2:]]
    assert frames == [pytest.approx((b["x"], b["y"], b["width"], b["height"]), abs=0.01) for b in boxes()]


def test_a_set_does_not_show_its_size(run):
    run("worksheet", "apriori", "--answer-sheet", "--sheets", 3, "--format", "md", "-o", "exam", "--seed", 1)
    assert {box["entry"] for box in boxes() if box["width"] > 200} == {1}
    assert len({(box["label"], box["width"], box["height"]) for box in boxes() if box["label"] == "1b"}) == 1


def test_each_answer_sheet_follows_its_paper_on_a_fresh_leaf(run):
    write("roster.csv", "name,id\nStudent A,0012\nStudent B,0013\n")
    write("week.toml", 'answer_sheet = true\n[[problem]]\ntopic = "norms"\n')
    run("worksheet", "--exam", "week.toml", "--roster", "roster.csv", "-o", "exam")
    fronts = texts("exam/handout/all-sheets.pdf")[::2]
    assert [("Student B" in text, "Answer sheet" in text) for text in fronts] == [(0, 0), (0, 1), (1, 0), (1, 1)]
    run("worksheet", "--add", "--spare", 1, "-o", "exam")
    before = boxes()
    run("worksheet", "--redraw", 1, "-o", "exam")
    assert (len({box["sheet"] for box in before}), boxes()) == (3, before)


def test_students_who_share_versions_have_their_own_answer_sheets(run):
    write("roster.csv", "name,id\nStudent A,0012\nStudent B,0013\n")
    write("late.csv", "name,id\nStudent C,0014\n")
    run("worksheet", "norms", "--answer-sheet", "--versions", "A,B", "--roster", "roster.csv", "-o", "exam")
    run("worksheet", "--add", "--roster", "late.csv", "-o", "exam")
    assert sorted(box["sheet"] for box in boxes() if box["label"] == "1a") == list("AAABB")
    late = texts("exam/handout/all-answer-sheets-from-3.pdf")[0]
    assert ("Student C" in late, "Sheet A" in late) == (True, True)
