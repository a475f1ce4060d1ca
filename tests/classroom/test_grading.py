"""A class graded with no terminal and no files."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from quizgen.classroom.answer_key import AnswerKey
from quizgen.classroom.grading import grade_class
from quizgen.classroom.submissions import Decision, Decisions, Submission
from quizgen.problems.draws import Request
from quizgen.problems.exam import Exam, Student
from quizgen.problems.sheet_draws import draw_sheets
from quizgen.topics.library import Library

# Means 3 and 4, Sxx 10, Sxy 6, w 0.6, b 2.2.
EXAM = Exam(requests=[Request(Library().find("least-squares"), fixed={"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]})])
KEY = AnswerKey.of(EXAM, draw_sheets(EXAM, 1, [Student(f"Student {letter}", letter) for letter in "ABCD"]))
TYPED = {"A": "3 4 10 6 0.6 2.2", "B": "3 4 1 1 1 1", "C": "3 four 10 8 0.8 1.6"}
SUBMISSIONS = [
    Submission(who, who, id=who, answers=dict(zip(["1a", "1b", "1c", "1d", "1e", "1f"], typed.split(), strict=True)))
    for who, typed in TYPED.items()
]


def totals(decisions):
    graded = grade_class(KEY, SUBMISSIONS, Decisions(decisions))
    return [(script.score, script.is_provisional) for script in graded.scripts]


def test_results_and_one_review_item_for_each_question_that_waits():
    graded = grade_class(KEY, SUBMISSIONS, Decisions())
    assert totals([]) == [(6, False), (2, True), (4, True)]
    assert [(item.who, item.label) for item in graded.review_items] == [("B", "1"), ("C", "1b")]
    assert "1e, 1f rest on 1c, 1d" in str(graded.review_items[0].reason)
    assert [student.id for student in graded.intake.missing] == ["D"]
    assert list(Path().iterdir()) == []


def test_decisions_settle_them_from_any_thread():
    corrected = Decision(3, "C", label="1b", answer="4")
    choices = [[Decision(2, "B", label="1", pays_held=pays), corrected] for pays in (True, False)] * 8
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(totals, choices))
    assert results == [[(6, False), (score, False), (5, False)] for score in (4, 2)] * 8
