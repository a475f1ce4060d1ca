"""What users stored with 0.1.0 opens whole and marks the same. Never regenerate these fixtures: add new ones."""

import shutil
from pathlib import Path

import pytest

from tests.support.classes import csv_rows, fill_in


@pytest.fixture(autouse=True)
def stored(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "0.1.0", tmp_path, dirs_exist_ok=True)


def test_an_exam_of_every_topic_with_its_review_table(run_json):
    sheets = run_json("grade", "exam")["sheets"]
    marks = [
        [sheet["student"]["id"], part["label"], part["verdict"], str(part["points"])]
        for sheet in sheets
        for part in sheet["parts"]
    ]
    # Follow-through from a far-off first answer now waits for the teacher, who can still pay it.
    held = {part["label"] for part in sheets[1]["parts"] if part["status"] == "held"}
    assert {now[1] for now, then in zip(marks, csv_rows("marks.csv")[1:], strict=True) if now != then} == held
    assert {label[:-1] for label in held} == {"19", "24"}
    run_json("grade", "exam", "-o", "report")
    for problem in ("19", "24"):
        fill_in("exam/review.xlsx", {"part": problem}, {"marks": "pay"})
    paid = [str(part["points"]) for sheet in run_json("grade", "exam")["sheets"] for part in sheet["parts"]]
    assert paid == [row[3] for row in csv_rows("marks.csv")[1:]]
    assert sheets[0]["score"] == sheets[0]["max"]  # this student typed the key
    assert {"correct", "follow-through", "wrong", "unreadable"} <= {mark[2] for mark in marks}


def test_a_late_student_can_still_be_added(run_json):
    assert len(run_json("worksheet", "-o", "exam", "--add", "--spare", 1)["sheets"]) == 1
    assert len(run_json("grade", "exam")["sheets"]) == 2


def test_a_practice_history(run, run_json, monkeypatch):
    """Twice the L1 norm right and the root forgotten, then a clean ridge problem."""
    monkeypatch.delenv("QUIZGEN_LANG")
    progress = run_json("progress")
    practised = {topic["topic"]: topic for topic in progress["topics"] if topic["problems"]}
    assert {name: (topic["problems"], topic["known"]) for name, topic in practised.items()} == {
        "norms": (2, 0.5),
        "ridge": (1, 1),
    }
    assert [(mistake["mistake"], mistake["count"]) for mistake in practised["norms"]["mistakes"]] == [
        ("root-forgotten", 2)
    ]
    assert (progress["exam_date"], practised["ridge"]["title"]) == ("2999-06-01", "岭回归")
    assert run("quiz", "norms", typed="skip\n").stderr == ""
    assert run_json("progress")["topics"][0]["problems"] == 3
