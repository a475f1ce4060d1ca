"""Which of a student's several submissions counts. The order of files and rows says nothing."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import combinations

from quizgen.classroom.register import Entry, name_key
from quizgen.classroom.submissions import Submission
from quizgen.classroom.times import Moment, moment
from quizgen.maths.numbers import Rational
from quizgen.reading.keyboards import plain_words

_COPY = re.compile(r"(?i)[\s_\-]*(\(\d+\)|(?<![\d])v?\d\d?(?!\d)|copy|final|new|old|副本)")
_WHILE_PACKING = timedelta(minutes=5)


def choose(entries: Sequence[Entry], rule: str, score: Callable[[Entry], Rational]) -> Entry | None:
    """By the teacher's choice, or the rule ``last``, ``first`` or ``best``. None if the teacher has to say."""
    entries = [entry for entry in entries if entry.is_chosen] or entries
    if len(versions(entries)) == 1:
        return entries[-1]
    if may_be_from_several(entries):
        return None
    if rule == "best":
        return max(reversed(entries), key=score)
    winners = [_at_the_end(timed, rule) for timed in _timelines(entries)]
    return winners[0] if winners and len({winner and _content(winner) for winner in winners}) == 1 else None


def versions(entries: Sequence[Entry]) -> list[Entry]:
    """One of each that has different answers."""
    return list({_content(entry): entry for entry in entries}.values())


def may_be_from_several(entries: Sequence[Entry]) -> bool:
    """They claim one student, but came from different accounts or bear different names."""
    sent = [entry.submission for entry in entries if not (entry.is_decided or entry.is_from_own_account)]
    senders = {submission.sender for submission in sent if submission.sender}
    emails = {plain_words(submission.email) for submission in sent if submission.email}
    has_own = any(entry.is_from_own_account for entry in entries)
    names = {frozenset(name_key(entry.submission.name).split()) for entry in entries if not entry.is_decided}
    are_names_apart = bool(sent) and any(one - other and other - one for one, other in combinations(names, 2))
    return max(len(senders), len(emails)) + has_own > 1 or are_names_apart


def _content(entry: Entry) -> tuple[object, ...]:
    answers = entry.submission.answers
    return entry.sheet, *sorted((label, *typed.split()) for label, typed in answers.items() if typed)


def _timelines(entries: Sequence[Entry]) -> list[list[tuple[Moment, Entry]]]:
    """The entries with their times, for each way of reading the dates that gives every version a time."""
    timelines = [
        [(time, entry) for entry in entries if (time := moment(entry.submission.time, day_first=day_first))]
        for day_first in (False, True)
    ]
    most = max(map(len, timelines))
    count = len(versions(entries))
    whole = [timed for timed in timelines if len(timed) == most and len(versions([e for _, e in timed])) == count]
    return whole or _as_saved(entries)


def _as_saved(entries: Sequence[Entry]) -> list[list[tuple[Moment, Entry]]]:
    """A zip's own times tell only for versions of one file, and not if they were stamped as it was packed."""
    timed = [(Moment(saved, is_utc=False), entry) for entry in entries if (saved := entry.submission.saved)]
    clocks = [time.clock for time, _ in timed]
    if len(timed) < len(entries) or len({_lineage(entry.submission) for entry in entries}) > 1:
        return []
    return [timed] if all(abs(one - other) > _WHILE_PACKING for one, other in combinations(clocks, 2)) else []


def _lineage(submission: Submission) -> object:
    return submission.place.removesuffix(submission.origin), submission.sender or _COPY.sub("", submission.origin)


def _at_the_end(timed: Sequence[tuple[Moment, Entry]], rule: str) -> Entry | None:
    """The last or first, unless a different one may be as late or as early."""
    end, winner = (max if rule == "last" else min)(timed, key=lambda pair: pair[0])
    rivals = [time for time, entry in timed if _content(entry) != _content(winner)]
    return winner if all(end.is_after(time) if rule == "last" else time.is_after(end) for time in rivals) else None
