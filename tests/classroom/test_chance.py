"""Simulated classes: nobody is flagged for what chance explains, and real copying and wrong files are found."""

import random
from pathlib import Path

import pytest

from tests.support.classes import as_csv, csv_rows, fill_in, print_exam, right_answers, scores, workbook_rows, write

TOPICS = ("least-squares", "norms", "norms")


def printed(run, count, topics=TOPICS, **options):
    roster = write("r.csv", as_csv([("name", "id"), *((f"Student {n}", 1000 + n) for n in range(count))]))
    return print_exam(run, *topics, "--roster", roster, **options)


def download(name, answers):
    """A form's download, which has ids and no sheets."""
    rows = [[1000 + number, *typed.values()] for number, typed in enumerate(answers)]
    return write(name, as_csv([["Student ID", *answers[0]], *rows]))


def flagged(result):
    return {sheet["student"]["id"]: sheet["fits_sheet"] for sheet in result["sheets"] if sheet["fits_sheet"]}


def test_last_weeks_download(run, run_json):
    old = list(map(right_answers, printed(run, 120, folder="old", seed=5)))
    sheets = printed(run, 120)
    result = run_json("grade", "exam", download("old.csv", old), "-o", "report", status=1)
    assert "old.csv: This does not fit the exam" in result["errors"][0]
    assert (flagged(result), {sheet["provisional"] for sheet in result["sheets"]}) == ({}, {True})
    assert {row[2] for row in csv_rows("report/gradebook.csv")[1:]} == {""}
    assert [row["student"] for row in workbook_rows("exam/review.xlsx")] == ["old.csv"]

    fill_in("exam/review.xlsx", {"student": "old.csv"}, {"right sheet": "use"})
    result = run_json("grade", "exam", "old.csv")
    assert (flagged(result), result["errors"], len(result["sheets"])) == ({}, [], 120)

    fill_in("exam/review.xlsx", {"student": "old.csv"}, {"right sheet": None})
    right = download("new.csv", list(map(right_answers, sheets[:100])))
    assert list(scores(run_json("grade", "exam", right, "-o", "report")).values()) == [12] * 100
    assert list(scores(run_json("grade", "exam", "old.csv", "-o", "report", status=1)).values())[:100] == [12] * 100
    overwritten = run_json("grade", "exam", download("new.csv", old), "-o", "report", status=1)
    assert list(scores(overwritten).values())[:100] == [12] * 100
    download("new.csv", list(map(right_answers, sheets[:100])))
    fill_in("exam/review.xlsx", {"student": "old.csv"}, {"right sheet": "ignore"})
    assert list(scores(run_json("grade", "exam", right, "old.csv")).values()) == [12] * 100


@pytest.mark.parametrize("topics", [["norms"], ["concepts:8"]])
def test_a_folder_of_answers_to_another_short_quiz(run, run_json, topics):
    for number, sheet in enumerate(printed(run, 60, topics, folder="old", seed=5)):
        lines = [f"{label}: {typed}" for label, typed in right_answers(sheet).items()]
        write(f"inbox/{number}.txt", "\n".join([f"id: {1000 + number}", *lines]))
    printed(run, 60, topics)
    result = run_json("grade", "exam", "inbox", status=1)
    assert (flagged(result), "inbox: This does not fit" in result["errors"][0]) == ({}, True)


def test_a_weak_class_is_neither_flagged_nor_refused(run, run_json):
    """Each gets a quarter right, and guesses the rest among the values that such questions have."""
    keys, dice = list(map(right_answers, printed(run, 120))), random.Random(1)
    answers = [{label: (key if dice.random() < 0.25 else dice.choice(keys))[label] for label in key} for key in keys]
    result = run_json("grade", "exam", download("form.csv", answers))
    assert (len(result["sheets"]), flagged(result)) == (120, {})


def test_copiers_are_found_among_honest_students(run, run_json):
    sheets = printed(run, 120)
    answers = list(map(right_answers, sheets))
    for copier in range(10):
        answers[copier] = answers[copier + 50] | ({"1g": "999"} if copier % 2 else {})  # with the original's slip
    expected = {str(1000 + copier): sheets[copier + 50]["id"] for copier in range(10)}
    assert flagged(run_json("grade", "exam", download("form.csv", answers), "-o", "report")) == expected
    assert sheets[50]["id"] in Path("report/class.html").read_text(encoding="utf-8")


def test_a_class_that_all_copied_is_still_this_exam(run, run_json):
    answers = list(map(right_answers, printed(run, 8)))
    assert len(flagged(run_json("grade", "exam", download("form.csv", [*answers[1:], answers[0]])))) == 8


def test_two_matching_answers_are_no_evidence(run, run_json):
    answers = list(map(right_answers, printed(run, 30, ["norms"])))
    assert flagged(run_json("grade", "exam", download("form.csv", [answers[1], *answers[1:]]))) == {}
