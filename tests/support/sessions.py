"""Plays a practice session move by move."""

from datetime import UTC, datetime, timedelta

from click import unstyle

from quizgen.documents.formats.terminal import block_lines
from quizgen.practice.plans import Plan, Practice
from quizgen.practice.session import Move
from quizgen.topics.library import Library

START = datetime(2027, 3, 1, 9, tzinfo=UTC)
LINE = {"topic": "least-squares", "given": {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]}}


def begin(*problems, **plan):
    return Practice(
        Plan("id", 1, "en", {"problem": list(problems)} if problems else None, **plan), Library(), [], START
    )


def play(practice, *lines):
    """Each move takes a minute. Returns the tries for the history."""
    tries = []
    for line in lines:
        move = Move(line) if line in ("hint", "explain", "skip", "solution", "back", "quit") else Move("answer", line)
        tries += practice.take(move, START + timedelta(minutes=len(practice.transcript))).tries
    return tries


def shown(practice, since=0):
    blocks = [block for blocks in practice.transcript[since:] for block in blocks]
    return unstyle("\n".join(block_lines(blocks, 200)))
