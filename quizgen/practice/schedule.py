"""How well each topic or subject is known, when it is due, and which comes next. The time is always passed in."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from fsrs import Card, Rating, Scheduler

from quizgen.practice.attempts import Attempt
from quizgen.problems.topic import LEVELS, Level
from quizgen.wording import QuizgenError

SESSION = 5
_WEAK_BELOW = 0.8
_FAILED_BELOW = 0.6
_MOST_FROM_UNFINISHED = 0.5
_RUN_UP = timedelta(days=7)
# What each place in a session looks for first. Weak topics get most places, but never all.
_PLACES = [
    ("due", "weak", "new"),
    ("weak", "due", "new"),
    ("weak", "due", "new"),
    ("new", "due", "weak"),
    ("weak", "due", "new"),
]

_OF_ONE_QUESTION = ("option-", "missed-option", "slip_")  # these names mean something else in each question

_FSRS = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass
class Standing:
    area: str
    attempts: list[Attempt] = field(default_factory=list)
    card: Card = field(default_factory=lambda: Card(card_id=0))
    known: float = 0.0
    """Recent scores, the latest counting most."""
    level: Level = "easy"
    _clean_run: int = 0

    def add(self, attempt: Attempt) -> None:
        score, is_clean = attempt.score, attempt.is_clean
        rating = Rating.Good if is_clean else Rating.Again if score < _FAILED_BELOW else Rating.Hard
        self.card, _ = _FSRS.review_card(self.card, rating, attempt.time)
        self.known = self._known_after(attempt)
        self.attempts.append(attempt)
        own = LEVELS.index(self.level)
        sat = LEVELS.index(attempt.level) if attempt.level in LEVELS else own
        self._clean_run = self._clean_run + 1 if is_clean else 0
        if is_clean and sat >= own:  # one clean solution leaves easy, and two in a row leave normal
            rises = self._clean_run > sat
            self.level, self._clean_run = LEVELS[min(sat + rises, 2)], 0 if rises else self._clean_run
        elif rating == Rating.Again and sat <= own:
            self.level = LEVELS[max(own - 1, 0)]

    def _known_after(self, attempt: Attempt) -> float:
        """An unfinished problem counts as far as it went, and never makes a topic known."""
        if attempt.share_done == 1:
            return (self.known + attempt.score) / 2 if self.attempts else attempt.score
        moved = self.known + (attempt.score - self.known) * attempt.share_done / 2
        return min(moved, max(self.known, _MOST_FROM_UNFINISHED))

    @property
    def is_known(self) -> bool:
        """Well enough to be asked for results without the steps."""
        return len(self.attempts) > 1 and self.attempts[-1].is_clean and not self.is_weak

    @property
    def is_weak(self) -> bool:
        return bool(self.attempts) and self.known < _WEAK_BELOW

    def recurring_mistakes(self) -> list[tuple[str, int, Attempt]]:
        """Each mistake made in two or more of the last ten problems: how often, and the latest such problem."""
        made = [
            (name, attempt)
            for attempt in self.attempts[-10:]
            for name in dict.fromkeys(a.mistake for a in attempt.answers)
            if name
        ]
        latest = dict(made)
        counts = Counter(name for name, _ in made if not name.startswith(_OF_ONE_QUESTION))
        return [(name, count, latest[name]) for name, count in counts.most_common() if count > 1]


class Planner:
    def __init__(
        self,
        areas: Iterable[str],
        attempts: Iterable[Attempt],
        exam_date: date | None = None,
        area_of: Callable[[Attempt], str] = lambda attempt: attempt.topic,
    ) -> None:
        self.standings = {area: Standing(area) for area in areas}
        self.exam_date, self._area_of = exam_date, area_of
        for attempt in attempts:
            self.add(attempt)

    def add(self, attempt: Attempt) -> None:
        if (area := self._area_of(attempt)) in self.standings:
            self.standings[area].add(attempt)

    def due(self, standing: Standing, now: datetime) -> date | None:
        """The day of an area's next review, brought forward if it would otherwise miss the exam."""
        if not standing.attempts:
            return None
        day = standing.card.due.astimezone(now.tzinfo).date()
        if self.exam_date and now.date() < self.exam_date and _last_day(standing, now) < self.exam_date - _RUN_UP:
            return min(day, self.exam_date - timedelta(days=1))
        return day

    def session_length(self, now: datetime) -> int:
        """Longer than usual if that is what it takes to get round before the exam."""
        return max(SESSION, len(self._owed_today(now)) + 2)

    def next_area(self, now: datetime, this_session: Sequence[str], length: int) -> tuple[str, str]:
        """The area, and why: exam, due, weak, new or oldest."""
        owed = [standing for standing in self._owed_today(now) if standing.area not in this_session]
        if owed and len(owed) >= length - len(this_session):
            return owed[0].area, "exam" if owed[0].attempts else "new"
        # Not the same area again until two others have come between.
        rested = [s for s in self.standings.values() if s.area not in this_session[-2:]] or list(
            self.standings.values()
        )
        seen = sorted((standing for standing in rested if standing.attempts), key=lambda s: s.attempts[-1].time)
        due = [standing for standing in seen if (self.due(standing, now) or date.max) <= now.date()]
        lists = {
            "due": sorted(due, key=lambda standing: standing.card.due),
            "weak": [standing for standing in seen if standing.is_weak],
            "new": [standing for standing in rested if not standing.attempts and standing.area not in this_session],
            "oldest": seen or rested,
        }
        why = next(name for name in (*_PLACES[len(this_session) % len(_PLACES)], "oldest") if lists[name])
        return lists[why][0].area, why

    def plan(self, now: datetime, length: int) -> list[tuple[str, str]]:
        """The areas that a session would start with, each once."""
        chosen: list[tuple[str, str]] = []
        for _ in range(length):
            chosen.append(self.next_area(now, [area for area, _ in chosen], length))
        reasons = dict(reversed(chosen))
        return [(area, reasons[area]) for area in dict(chosen)]

    def _owed_today(self, now: datetime) -> list[Standing]:
        """Today's share of the areas that must still come round: every one in the last week, else the new ones."""
        if not self.exam_date or now.date() >= self.exam_date:
            return []
        today = now.date()
        since = self.exam_date - _RUN_UP if today >= self.exam_date - _RUN_UP else date.min
        first_days = {
            area: next(
                (day for attempt in s.attempts if (day := attempt.time.astimezone(now.tzinfo).date()) >= since), None
            )
            for area, s in self.standings.items()
        }
        waiting = [self.standings[area] for area, day in first_days.items() if day is None]
        done_today = sum(day == today for day in first_days.values())
        share = math.ceil((len(waiting) + done_today) / (self.exam_date - today).days)
        return sorted(waiting, key=lambda standing: bool(standing.attempts))[: max(share - done_today, 0)]


def read_exam_date(typed: str, today: date) -> date:
    try:
        day = datetime.strptime(typed.replace("/", "-").replace(".", "-"), "%Y-%m-%d").date()
    except ValueError:
        raise QuizgenError("practice.bad_date", typed=typed[:30]) from None
    if day < today:
        raise QuizgenError("practice.past_date", date=day)
    return day


def _last_day(standing: Standing, now: datetime) -> date:
    return standing.attempts[-1].time.astimezone(now.tzinfo).date()
