"""The planner and the mock, on a clock that the tests move."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from quizgen.practice.attempts import Attempt, PastAnswer
from quizgen.practice.schedule import Planner
from quizgen.topics.library import Library

TOPICS = Library().course.topics
START = datetime(2027, 3, 1, 18, tzinfo=UTC)
WEAK = {"z-score", "correlation", "normal-equations"}


def attempt(topic, time, shares, level="easy"):
    return Attempt(
        topic,
        level,
        "{}",
        len(shares),
        time,
        [PastAnswer(str(at), 1, None, share, 0) for at, share in enumerate(shares)],
    )


def practise(planner, days, weak=WEAK):
    """A learner who gets a part right three times in ten in weak topics, and nearly always in the others."""
    luck, log = random.Random(1), []
    for day in range(days):
        now, session = START + timedelta(days=day), []
        for _ in range(length := planner.session_length(now)):
            topic, _ = planner.next_area(now, session, length)
            shares = [luck.random() < (0.3 if topic in weak else 0.98) for _ in range(4)]
            planner.add(attempt(topic, now := now + timedelta(minutes=5), shares, planner.standings[topic].level))
            session.append(topic)
        log.append(session)
    return log


@pytest.mark.parametrize("weak", [WEAK, {"ridge", "f1", "k-means"}])
def test_weak_topics_get_most_of_the_practice_and_none_is_starved(weak):
    log = practise(Planner(TOPICS, []), 60, weak)
    counts = Counter(topic for session in log for topic in session)
    assert sum(counts[topic] for topic in weak) > counts.total() / 2
    assert {topic for topic, _ in counts.most_common(3)} == weak
    assert {topic for session in log[:20] for topic in session} == set(TOPICS)
    assert min(counts.values()) >= 2


def test_new_topics_come_in_course_order():
    assert practise(Planner(TOPICS, []), 1, weak=()) == [list(TOPICS)[:5]]


@pytest.mark.parametrize("days", [1, 3, 7, 30])
def test_everything_comes_round_in_the_week_before_the_exam(days):
    log = practise(Planner(TOPICS, [], (START + timedelta(days=days)).date()), days)
    assert {topic for session in log[-7:] for topic in session} == set(TOPICS)


def test_a_due_topic_comes_before_a_new_one():
    planner = Planner(TOPICS, [attempt("f1", START, [1, 1])])
    assert planner.next_area(START + timedelta(hours=1), [], 5) == ("norms", "new")
    assert planner.next_area(START + timedelta(days=5), [], 5) == ("f1", "due")


def test_the_level_rises_after_clean_solutions_and_falls_after_a_failure():
    planner, levels = Planner(["f1"], []), []
    for shares in ([1, 1], [1, 1], [1, 0.5], [1, 1], [1, 1], [0, 0]):
        planner.add(attempt("f1", START, shares, planner.standings["f1"].level))
        levels.append(planner.standings["f1"].level)
    assert levels == ["normal", "normal", "normal", "normal", "hard", "normal"]
