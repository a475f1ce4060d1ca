"""Which of a student's several submissions counts."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime

from quizgen.classroom.register import Entry
from quizgen.maths.numbers import Rational

_MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec"


def choose(entries: Sequence[Entry], rule: str, score: Callable[[Entry], Rational]) -> Entry:
    """By the rule ``last``, ``first`` or ``best``. Between equal scores, the last."""
    ordered = _in_time_order(entries)
    if rule == "best":
        return max(reversed(ordered), key=score)
    return ordered[0 if rule == "first" else -1]


def _in_time_order(entries: Sequence[Entry]) -> list[Entry]:
    """By timestamp if all have one and 3/5 read either way gives one order; otherwise as they were read."""
    orders = set()
    for day_first in (False, True):
        try:
            times = [_moment(entry.submission.time, day_first=day_first) for entry in entries]
        except (ValueError, OverflowError):
            continue
        orders.add(tuple(sorted(range(len(entries)), key=times.__getitem__)))
    return [entries[at] for at in orders.pop()] if len(orders) == 1 else list(entries)


def _moment(text: str, *, day_first: bool) -> datetime:
    if named := re.match(r"(\d\d?) ([A-Za-z]{3})[a-z]*,? (\d{4})", text):  # Moodle: 5 March 2027
        text = f"{named[3]}-{_MONTHS.index(named[2].lower()) // 3 + 1}-{named[1]}{text[named.end() :]}"
    first, second, third, *clock = map(int, re.findall(r"\d+", text.split("GMT")[0])[:6])
    hour, minute, seconds = [*clock, 0, 0, 0][:3]
    if half := re.search(r"(?i)[ap]m\b|[上下]午", text):
        hour = hour % 12 + 12 * (half[0][0] in "pP下")
    if first > 31:
        return datetime(first, second, third, hour, minute, seconds)
    month, day = (second, first) if day_first else (first, second)
    return datetime(third if third > 99 else 2000 + third, month, day, hour, minute, seconds)
