"""The quiz on piped input. With a seed, its problems are those of the worksheet with that seed."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import quizgen
from quizgen.reading.answers import as_typed
from tests.support.classes import as_text, print_exam, right_answers, write

NORMS = quizgen.generate("norms", seed=1)
L1, SQUARES = NORMS["l1"].value, sum(entry**2 for entry in NORMS.given["x"])


@pytest.fixture
def quiz(run):
    return lambda *lines, topic="norms", extra=(): (
        run("quiz", topic, "--seed", 1, *extra, typed="\n".join(map(str, lines))).stdout
    )


def standing(run_json, topic):
    return next(entry for entry in run_json("progress")["topics"] if entry["topic"] == topic)


def test_a_clean_run_ends_with_the_working_and_a_score(quiz):
    shown = quiz(L1, f"√{SQUARES}")
    assert shown.index("Worked solution") < shown.index("Score: 2/2 (2 of 2 parts right first time)")


def test_the_end_of_input_ends_it_cleanly(quiz):
    assert quiz().endswith("Score: 0/0\n")
    assert "Score: 1/1" in quiz(L1)


def test_a_named_mistake_and_a_second_try(quiz):
    shown = quiz(
        L1, SQUARES, f"{SQUARES}.0", "what", f"{SQUARES**0.5:.1f}", f"sqrt({SQUARES - 1}+1)", f"{SQUARES**0.5:.2f}"
    )
    for words in ("Take its square root", "same answer again", "not a number", "give 2 decimal places", "not finished"):
        assert words in shown
    assert "Answer:" not in shown
    assert "Score: 2/2 (1 of 2" in shown


def test_two_wrong_tries_show_the_answer(quiz):
    assert f"Answer: {L1}\n" in quiz(-1, -2)


def test_hints_go_from_formula_to_numbers_to_answer(quiz):
    _, formula, numbers, answer = quiz("hint", "hint", "hint").split("1a> ")
    assert ("Σᵢ |xᵢ|" in formula, f"|{abs(NORMS.given['x'][0])}|" in numbers.replace("−", "")) == (True, True)
    assert [str(L1) in text for text in (formula, numbers, answer)] == [False, False, True]


def test_the_calculator_is_exact_and_costs_nothing(quiz):
    shown = quiz("= 1/3 + 1/6", "=sqrt(8)", "= 1/0", L1)
    assert [words in shown for words in ("= 1/2 = 0.5", "= 2√2 ≈ 2.828427", "has no value", "1 of 1 part right")] == [
        True
    ] * 4


def test_skip_solution_and_quit(quiz):
    assert "Score: 1/2" in quiz("skip", f"√{SQUARES}")
    assert "Worked solution" in quiz("solution")
    assert "Score: 0/0" in quiz("quit", L1)


def test_lists_and_matrices_a_row_at_a_time(quiz):
    problem = quizgen.generate("normal-equations", seed=1)
    rows = [" ".join(row) for row in problem["xtx"].exact]
    shown = quiz(
        rows[0], "1 2", "hint", *rows[1:], *problem["xty"].exact, as_typed(problem["w"].exact), topic="normal-equations"
    )
    assert "not a row of 3 numbers" in shown
    assert "Score: 3/3" in shown


def test_after_a_slip_either_ones_own_answer_or_the_shown_one_may_be_used(quiz):
    problem = quizgen.generate("least-squares", seed=1)
    start = [part.exact for part in problem.parts[:3]]
    assert "follow-through" in quiz(*start, 999, "skip", f"999/{problem['sxx'].exact}", topic="least-squares")
    assert "Score: 4/5" in quiz(*start, 999, "skip", problem["w"].exact, topic="least-squares")


def test_a_missed_topic_comes_back_first_with_new_numbers(run):
    first = run("quiz", "--count", 1, "--seed", 4, typed="solution\n").stdout
    second = run("quiz", "--count", 1, "--seed", 4).stdout
    vectors = [next(line for line in shown.splitlines() if "vector" in line) for shown in (first, second)]
    assert "a weak spot" in second
    assert vectors[0] != vectors[1]


def test_progress_and_a_sheet_of_weak_topics(quiz, run, run_json):
    assert "no practice history" in run("worksheet", "--weak", status=1).stderr
    for _ in range(2):
        quiz(L1, SQUARES, "skip")
    norms = standing(run_json, "norms")
    assert (norms["problems"], norms["known"], norms["weak"]) == (2, 0.5, True)
    assert "norms (2 times): That is the sum of squares" in run("progress").stdout
    (sheet,) = run_json("worksheet", "--weak", "--format", "md")["sheets"]
    assert {problem["topic"] for problem in sheet["problems"]} == {"norms"}


def test_a_paper_sheet_counts_once(run, run_json):
    (sheet,) = print_exam(run, "f1")
    write("a.txt", as_text(right_answers(sheet)))
    for _ in range(2):
        run("grade", "exam", "a.txt", "--record")
    assert [standing(run_json, "f1")[field] for field in ("problems", "known")] == [1, 1]
    write("class.csv", "id,1a\n1,1\n2,1\n")
    assert "several students" in run("grade", "exam", "class.csv", "--record", status=1).stderr


def test_the_language_and_exam_date_are_remembered(run, run_json, monkeypatch):
    monkeypatch.delenv("QUIZGEN_LANG")
    run("quiz", "--lang", "zh", "--exam-date", "2999-01-31")
    assert "范数" in run("quiz").stdout
    assert run_json("progress")["exam_date"] == "2999-01-31"
    assert "YYYY-MM-DD" in run("quiz", "--exam-date", "31/1", status=2).stderr


def newer_history(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (newer_history, "newer quizgen"),
    ],
)
def test_a_damaged_history_is_reported_and_left_untouched(quiz, run, spoil, cause):
    quiz(L1)
    spoil(path := Path("home/history.sqlite3"))
    before = path.read_bytes()
    result = run("quiz", "norms", "--seed", 1, typed=f"{L1}\n")
    assert (cause in result.stderr, "Score: 1/1" in result.stdout) == (True, True)
    assert cause in run("progress", status=1).stderr
    assert path.read_bytes() == before


def test_an_unwritable_directory_still_allows_practice(run):
    write("home", "a file is in the way")
    result = run("quiz", "--count", 2, typed="solution\nsolution\n")
    assert result.stderr.count("will not be saved") == 1
    assert "Problem 2 of 2" in result.stdout
