"""Which problem a quiz sets next: one that the student named, or one that the planner picks."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from quizgen.practice.areas import area_set, topic_and_subject
from quizgen.practice.attempts import Attempt
from quizgen.practice.missed import still_missed
from quizgen.practice.schedule import Planner, Standing
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.problems.exam import Exam
from quizgen.problems.inputs import read_given, with_defaults
from quizgen.problems.problem import Problem
from quizgen.problems.topic import Level, Steps, Topic
from quizgen.topics.concepts.selection import Selection
from quizgen.topics.library import Library
from quizgen.wording import QuizgenError

_REMEMBERED = 30  # of a topic's latest problems, none comes back


@dataclass(frozen=True)
class Task:
    """A problem as it was set."""

    request: Request
    problem: Problem
    why: str = ""


class Chooser:
    """Draws an exam's problems in order, passing over those in ``attempts``."""

    def __init__(self, exam: Exam, seed: int, attempts: Sequence[Attempt]) -> None:
        self.exam, self._seed, self._attempts = exam, seed, attempts
        self.length = len(exam.requests)
        self.tasks: list[Task] = []
        """Those set so far. A resumed session finds its own here."""

    def task(self, position: int, now: datetime) -> Task:
        if position == len(self.tasks):
            request, why = self._request(position, now)
            self.tasks.append(Task(request, self._draw(request, position), why))
        return self.tasks[position]

    def learn(self, attempt: Attempt) -> None:
        """Told how each problem went."""

    def _request(self, position: int, now: datetime) -> tuple[Request, str]:
        return self.exam.requests[position], ""

    def _draw(self, request: Request, position: int) -> Problem:
        lang, decimals = self.exam.lang, self.exam.decimals
        dice = Dice(self._seed, 1, position, lang=lang), Dice(self._seed, 0, position, lang=lang)
        so_far = {task.problem.identity for task in self.tasks if task.request.topic.name == request.topic.name}
        # When a small bank of questions runs out, those of earlier sessions come back before this session's own.
        for never in (so_far | self._seen(request.topic), so_far):
            with suppress(QuizgenError):
                return draw(request, *dice, decimals=decimals, never=never)
        return draw(request, *dice, decimals=decimals, rather_not=[task.problem.identity for task in self.tasks[-1:]])

    def _seen(self, topic: Topic) -> set[Hashable]:
        seen = set()
        for attempt in [attempt for attempt in self._attempts if attempt.topic == topic.name][-_REMEMBERED:]:
            with suppress(QuizgenError):  # an own topic may have changed its inputs since
                seen.add(topic.identity(with_defaults(topic.inputs, read_given(topic.inputs, attempt.given))))
        return seen


@dataclass(frozen=True)
class Wishes:
    """What the student chose instead of leaving it to the planner."""

    level: Level | None = None
    steps: Steps | None = None
    only_cards: bool = False


class PlannedChooser(Chooser):
    """Asks the planner, which hears how each problem went before it picks the next."""

    def __init__(
        self,
        exam: Exam,
        seed: int,
        attempts: Sequence[Attempt],
        library: Library,
        planner: Planner,
        length: int,
        wishes: Wishes,
    ) -> None:
        super().__init__(exam, seed, attempts)
        self._library, self._planner, self.length, self._wishes = library, planner, length, wishes

    def learn(self, attempt: Attempt) -> None:
        self._planner.add(attempt)

    def _request(self, position: int, now: datetime) -> tuple[Request, str]:
        this_session = [area_set(task.problem, self._library) for task in self.tasks]
        area, why = self._planner.next_area(now, this_session, self.length)
        standing, (name, subject) = self._planner.standings[area], topic_and_subject(area)
        topic = self._library.questions(self._selection(subject, standing)) if subject else self._library.find(name)
        steps = self._wishes.steps or ("final" if standing.is_known else "all")
        return Request(topic, self._wishes.level or standing.level, steps=steps), why

    def _selection(self, subject: str, standing: Standing) -> Selection:
        """A question missed in an earlier session, but not twice running. Otherwise choices and cards take turns."""
        library, only_cards = self._library, self._wishes.only_cards
        cards = {question.get("id") for question in library.bank(subject, cards=True)}
        choices = {question.get("id") for question in library.bank(subject)}
        asked = [library.question_id(each.topic, each.given) for each in standing.attempts]
        rested = (cards if only_cards else cards | choices) - {*asked[-1:]}
        rested -= {library.question_id(task.problem.topic.name, task.problem.given) for task in self.tasks}
        for attempt in still_missed(standing.attempts, library):
            if (name := library.question_id(attempt.topic, attempt.given)) in rested:
                return Selection((subject,), ids=(name,))
        is_cards_turn = cards and asked and asked[-1] not in cards
        return Selection((subject,), kind="written" if only_cards or is_cards_turn or not choices else "")
