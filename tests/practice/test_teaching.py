"""What the tutor does besides marking: lessons, hints, opened steps, cards, subjects and past errors."""

import json
import re
from datetime import timedelta
from pathlib import Path

import pytest

from quizgen.documents import question
from quizgen.documents.pages.lessons import lesson_on, topic_lesson
from quizgen.practice.attempts import Attempt, PastAnswer
from quizgen.practice.history import History
from quizgen.practice.plans import Plan, Practice
from quizgen.practice.progress import Progress
from quizgen.practice.schedule import Planner
from quizgen.problems.problem import Problem
from quizgen.topics.library import UNIT_OF, Library
from quizgen.wording import ENGLISH, Language
from tests.support.sessions import LINE, START, begin, play, shown

NORMS = {"topic": "norms", "given": {"x": [3, -4]}}
CARD = {"text": "Compare them.", "rubric": [{"text": "Both penalties", "points": 3}, {"text": "Only lasso selects"}]}
FILL_IN = {"text": "Lasso makes weights ____.", "accept": ["sparse"]}


def attempt(topic, shares, parts=None, given=None, level="easy"):
    answers = [PastAnswer(f"p{at}", 1, None, share, 0) for at, share in enumerate(shares)]
    return Attempt(topic, level, json.dumps(given or {}), parts or len(shares), START - timedelta(days=30), answers)


def saved(tries):
    history = History(Path("history.sqlite3"), pytest.fail)
    history.save(tries)
    return history.attempts()


@pytest.mark.parametrize("name", [name for name in UNIT_OF if UNIT_OF[name] != "concepts"])
def test_every_topic_has_a_whole_lesson(name):
    headings = [section.heading for section in topic_lesson(Library().find(name), Language("zh")).sections]
    assert [heading for heading in headings if heading != "公式"] == ["用途", "基本思想", "解题步骤", "例题", "易错点"]


def test_learn_takes_topics_and_subjects(run):
    assert "A worked example" in run("learn", "k-means").stdout
    assert "常见考题" in run("learn", "过拟合", "--lang", "zh").stdout
    run("learn", "ridge", "-o", "ridge.html")
    assert "Traps" in Path("ridge.html").read_text("utf-8")
    assert "ridge" in run("learn", "rigde", status=2).stderr


def test_a_lesson_is_offered_once_takes_no_line_and_keeps_the_prompt():
    practice = begin(NORMS, NORMS)
    play(practice, "7", "explain")
    assert (practice.prompt.label, "The method" in shown(practice, -1)) == ("1b", True)
    play(practice, "5", "7", "5")
    assert (shown(practice).count("This is new to you"), "Score: 4/4 (4 of 4" in shown(practice)) == (1, True)
    known = Practice(Plan("id", 1, "en", {"problem": [NORMS]}), Library(), [attempt("norms", [1])], START)
    assert "This is new" not in shown(known)


def test_a_mock_has_no_lessons():
    practice = begin(NORMS, is_mock=True)
    play(practice, "explain")
    assert "The method" not in shown(practice)


def test_the_example_is_never_the_problem_that_was_set():
    topic = Library().find("norms")
    example = topic_lesson(topic, ENGLISH).sections[-2].blocks[0]
    entries = re.findall(r"-?\d+", re.search(r"x = ([^$]*)", example.text)[1])
    same = Problem.from_raw(topic, {"x": entries})
    assert question.statement(same, ENGLISH)[0] == example != lesson_on(same, ENGLISH).sections[-2].blocks[0]


def test_hints_define_symbols_and_show_the_elimination():
    given = {"X": [[1], [2], [4]], "y": [1, 3, 4], "lambda": 1}
    practice = begin({"topic": "ridge", "given": given}, steps="final")
    play(practice, "hint", "hint")
    assert "D is I with its first entry set to 0" in shown(practice, -2)
    assert ("R₁ ÷ 3" in shown(practice, -1), "R₂ ÷" in shown(practice, -1)) == (True, False)


def test_only_a_known_topic_is_asked_for_its_results():
    Path("mine.toml").write_text('topics = ["z-score"]')

    def steps(*attempts, **plan):
        practice = Practice(Plan("id", 1, "en", course="mine.toml", **plan), Library(), attempts, START)
        return practice.stored()["tasks"][0]["steps"]

    clean, slip = attempt("z-score", [1, 1, 1]), attempt("z-score", [1, 1, 0])
    assert [steps(), steps(clean), steps(clean, clean), steps(clean, clean, slip)] == ["all", "all", "final", "all"]
    assert steps(clean, clean, steps="all") == "all"


# For LINE the means are 3 and 4, Sxy is 6, Sxx is 10, the slope 0.6 and the intercept 2.2.
@pytest.mark.parametrize(
    ("steps", "again", "earned"),
    [(["3", "4", "10", "6"], "0.6", 1), (["skip"] * 4, "0.6", 0.2), (["3", "4", "10", "7", "skip"], "0.7", 0.8)],
)
def test_a_wrong_result_opens_steps_that_share_its_mark(steps, again, earned):
    practice = begin(LINE, steps="final")
    tries = play(practice, "0.7")
    assert practice.prompt.label == "1a.1"
    tries += play(practice, *steps)
    assert practice.prompt.label == "1a"
    tries += play(practice, again, "quit")
    assert f"Score: {earned}/1 (0 of 1" in shown(practice, -1)
    assert saved(tries)[0].parts == 6


def test_leaving_the_opened_steps_still_counts_the_wrong_result():
    practice = begin(LINE, steps="final")
    play(practice, "0.7", "3", "quit")
    assert "Score: 0.2/1" in shown(practice, -1)


def test_an_unfinished_problem_is_not_known():
    assert Planner(["f1"], [attempt("f1", [1] * 11, parts=12)]).standings["f1"].known <= 0.5
    assert Planner(["f1"], [attempt("f1", [1]), attempt("f1", [1], parts=5)]).standings["f1"].known == 1


def test_only_a_review_shows_the_follow_through_value():
    lines = ["3", "4", "10", "7", "0.9"]
    mock, quiz = begin(LINE, is_mock=True), begin(LINE)
    play(mock, *lines, "quit")
    play(quiz, *lines[:4], "skip", *lines[4:])
    assert ("lead to 0.7" in shown(mock), "lead to" in shown(quiz)) == (True, False)


def test_a_true_or_false_key_explains_the_right_answer():
    practice = begin({"text": "Ridge selects features.", "answer": False, "why": "It only shrinks them."})
    play(practice, "solution")
    assert [line.split()[0] for line in shown(practice, -1).splitlines() if "only shrinks" in line] == ["B."]


@pytest.mark.parametrize(("ticks", "score"), [("A", 3), ("2", 1), ("b, a", 4), ("全部", 4), ("none", 0), ("", 0)])
def test_a_card_earns_the_points_ticked(ticks, score):
    practice = begin(CARD)
    assert "Both penalties" not in shown(practice)
    tries = play(practice, "My $answer$", "C", "hint", ticks)
    assert ("My $answer$" in shown(practice), f"Score: {score}/4" in shown(practice)) == (True, True)
    assert [(each.mark.typed, each.mark.share * 4) for each in tries] == [("My $answer$", score)]


@pytest.mark.parametrize(("reply", "score"), [("yes", 1), ("no", 0)])
def test_an_unexpected_fill_in_is_settled_by_the_student(reply, score):
    practice = begin(FILL_IN)
    play(practice, "mostly zero", reply)
    assert f"Score: {score}/1" in shown(practice, -1)


def test_a_mock_is_self_checked_only_once_it_is_handed_in_and_resumes_there():
    practice = begin(CARD, FILL_IN, CARD, is_mock=True)
    tries = play(practice, "words", "mostly zero")
    assert (tries, "Both penalties" in shown(practice), "sparse" in shown(practice)) == ([], False, False)
    play(practice, "skip", "A")
    practice = Practice.resume(json.loads(json.dumps(practice.stored())), Library(), [])
    play(practice, "yes")
    assert "Score: 4/9" in shown(practice, -1)


def test_cards_only_and_their_subjects_progress(run, run_json):
    printed = run("quiz", "--cards", "过拟合", "--count", 2, typed="\nall\nmy words\nnone\n").stdout
    assert printed.count("Which of these points") == 2
    started = {row["subject"]: row["known"] for row in run_json("progress")["subjects"] if row["problems"]}
    assert started == {"overfitting-causes": 0.33, "overfitting-remedies": 0}


def test_a_question_stored_without_a_subject_finds_it_by_id():
    old = [attempt("concepts", [1], given={"question": {"id": name}}) for name in ("fits-needed", "scaling-gone", "x")]
    report = Progress(Library(), old, None, START).to_json(ENGLISH)
    assert {row["subject"] for row in report["subjects"] if row["problems"]} == {"validation", "scaling"}
    assert report["topics"][-1]["problems"] == 3


def test_the_planner_takes_turns_at_choices_and_cards_and_brings_back_a_miss():
    Path("mine.toml").write_text('subjects = ["scaling"]')
    practice = Practice(Plan("id", 1, "en", course="mine.toml", count=2), Library(), [], START)
    attempts = saved(play(practice, "skip", "words", "all"))
    assert [each.given["question"]["kind"] == "written" for each in attempts] == [False, True]
    later = Practice(Plan("other", 2, "en", course="mine.toml"), Library(), attempts, START + timedelta(days=1))
    assert later.stored()["tasks"][0]["given"]["question"]["id"] == attempts[0].given["question"]["id"]


def test_past_errors_come_back_until_they_are_put_right(run, run_json):
    Path("exam.toml").write_text('[[problem]]\ntopic = "norms"\ngiven = { x = [3, -4] }')
    assert "no past errors" in run("quiz", "--missed").stdout
    run("quiz", "--exam", "exam.toml", typed="7\n25\n5")
    run("quiz", "concepts", typed="skip")
    assert "no past errors" in run("quiz", "--missed", "ridge").stdout
    run("worksheet", "--missed", "--format", "md", "-o", "book")
    assert "= 5" in next(Path("book/key").glob("*.md")).read_text("utf-8")
    for typed, left in (("7\nquit", 2), ("7\n4\n5", 2), ("7\n5", 1)):
        run("quiz", "--missed", "norms", typed=typed)
        assert run_json("progress")["missed"] == left
