"""Sessions driven move by move, with no terminal and no files."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from quizgen.documents.blocks import Outcome
from quizgen.practice.attempts import Attempt
from quizgen.practice.history import History
from quizgen.practice.plans import Plan, Practice
from quizgen.topics.library import Library
from tests.support.sessions import LINE, START, begin, play, shown

# The right clusters are 1, 1, 2, 2, 2.
ROW = {"topic": "k-means", "given": {"points": [0, 1, 5, 9, 10], "centers": [0, 9], "iterations": 1}}


def last_verdict(practice):
    return next(block.verdict for block in practice.transcript[-1] if isinstance(block, Outcome))


def test_a_whole_quiz():
    practice = begin({"topic": "norms", "given": {"x": [3, -4]}}, ROW)
    assert (practice.prompt.label, practice.prompt.form.shape) == ("1a", ())
    tries = play(practice, "7", "25", "hint", "5", "1 1 2 2 2", "0.5; 8", "skip")
    assert practice.prompt is None
    assert "Score: 4/5 (3 of 5 parts right first time)" in shown(practice, -1)
    assert [(each.mark.verdict, each.number, each.hints) for each in tries[:3]] == [
        ("correct", 1, 0),
        ("wrong", 1, 0),
        ("correct", 2, 1),
    ]
    assert sorted(path.name for path in Path().iterdir()) == []


@pytest.mark.parametrize(
    ("centres", "verdict"), [("2; 9.5", "follow-through"), ("0; 6.25", "follow-through"), ("0.5; 8", "correct")]
)
def test_work_may_go_on_from_either_try_or_from_the_answer_shown(centres, verdict):
    practice = begin(ROW)
    play(practice, "1 1 1 2 2", "1 2 2 2 2", centres, "quit")
    assert verdict in shown(practice, -2)
    assert "Score: 1.8/2" in shown(practice, -1)


def test_the_wrong_entries_of_a_two_valued_list_are_not_named():
    practice = begin(ROW)
    play(practice, "1 1 1 2 2")
    assert last_verdict(practice) == "partial"
    assert "entr" not in shown(practice, -1)


def test_work_on_an_invention_is_held_although_the_answers_were_shown():
    practice = begin(LINE)
    play(practice, "skip", "skip", "50", "skip", "20", "skip", "0.4", "quit")
    assert "The method is right" in shown(practice, -2)
    assert "Redo: " in shown(practice, -2)
    assert "Score: 0/5" in shown(practice, -1)


@pytest.mark.parametrize(
    "plan", [{}, {"settings": {"problem": [{"topic": "concepts", "count": 3}, LINE]}, "is_mock": True}]
)
def test_a_session_resumes_from_json(plan):
    practice = Practice(Plan("id", 7, "zh", **plan), Library(), [], START)
    attempt = Attempt.of(play(practice, "skip"))
    play(practice, "solution", "1", "hint", "A")
    resumed = Practice.resume(json.loads(json.dumps(practice.stored())), Library(), [attempt])
    for each in (practice, resumed):
        play(each, "solution", "solution", "skip", "quit")
    assert shown(resumed) == shown(practice)


def test_a_mock_gives_nothing_away_until_it_is_marked_with_follow_through():
    practice = begin(LINE, is_mock=True, minutes=30)
    tries = play(practice, "9", "back", "3", "4", "hint", "solution", "10", "8", "eh", "0.8", "1.6", "skip")
    paper, review = shown(practice).split("Review of")
    assert [word for word in ("correct", "wrong", "Answer:", "Σ") if word in paper] == []
    assert ("1d  wrong" in review, "1e  follow-through" in review, "Score: 5/7" in review) == (True, True, True)
    assert "(1 − 3)(2 − 4)" in review
    history = History(Path("history.sqlite3"), pytest.fail)
    history.save(tries)
    assert history.attempts()[0].score == 5 / 7


def test_an_answer_after_the_time_does_not_count():
    practice = begin(LINE, is_mock=True, minutes=2)
    play(practice, "3", "4", "10")
    assert ("Time is up" in shown(practice), "Score: 2/7" in shown(practice)) == (True, True)


def test_threads_share_a_history_but_not_their_wording():
    Path("mine/topics").mkdir(parents=True)
    Path("mine/topics/norms.en.toml").write_text("title = 'Lengths'")
    history, libraries = (
        History(Path("history.sqlite3"), pytest.fail),
        [Library(), Library().with_templates(Path("mine"))],
    )

    def sit(number):
        plan = Plan(f"id{number:02}", number, "en", {"problem": [{"topic": "norms"}]})
        practice = Practice(plan, libraries[number % 2], history.attempts(), START)
        history.save(play(practice, "solution"))
        return "Lengths" in shown(practice)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(sit, range(16))) == [False, True] * 8
    assert len(History(Path("history.sqlite3"), pytest.fail).attempts()) == 16
