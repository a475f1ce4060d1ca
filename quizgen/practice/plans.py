"""Opening a session from a plan, and resuming it from what was stored. Every interface starts here."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from itertools import cycle, islice
from threading import Lock
from typing import Any, NamedTuple

from quizgen.documents.blocks import Block
from quizgen.exchange.exams.exam_settings import Settings, read_exam
from quizgen.practice.areas import area_of, card_areas, course_areas, planner_for
from quizgen.practice.attempts import Attempt
from quizgen.practice.choosing import Chooser, PlannedChooser, Task, Wishes
from quizgen.practice.history import History
from quizgen.practice.mock import Mock, minutes_for
from quizgen.practice.quiz import Quiz
from quizgen.practice.session import Medium, Move, Prompt, Response, Session
from quizgen.problems.draws import Request
from quizgen.problems.exam import Exam
from quizgen.problems.problem import Problem
from quizgen.problems.sheet_draws import seed_or_random
from quizgen.problems.topic import Level, Steps
from quizgen.topics.library import Library
from quizgen.wording import Language


@dataclass(frozen=True)
class Plan:
    """What the student asked for, in a form that JSON can hold."""

    id: str
    """Unguessable, and the start of the id of each of its sittings."""
    seed: int
    lang: str
    settings: Settings | None = None
    """An exam. Without one, the planner picks the topics."""
    count: int | None = None
    level: Level | None = None
    exam_date: str = ""
    is_repeatable: bool = False
    """The problems are those of a worksheet with the same seed, whatever was practised before."""
    is_mock: bool = False
    minutes: int | None = None
    course: str = ""
    """The one that the planner keeps to. An exam's settings have their own subjects."""
    steps: Steps | None = None
    """Without it, an exam has its own, and the planner asks only for the results of a topic that is known."""
    cards: Sequence[str] | None = None
    """The planner sets only cards: on these subjects, or on the course's if the list is empty."""
    is_page: bool = False
    """See ``Medium``."""


def new_plan(lang: Language, library: Library, history: History, seed: int | None = None) -> Plan:
    """Today's practice in the library's course. Any other session is this with some fields replaced."""
    return Plan(
        secrets.token_hex(8),
        seed_or_random(seed),
        lang.code,
        exam_date=str(history.exam_date() or ""),
        is_repeatable=seed is not None,
        course=library.chosen_course.name if library.chosen_course else "",
    )


class Played(NamedTuple):
    """A move, and the prompt that it was made at."""

    prompt: Prompt
    move: Move
    time: datetime


class Practice:
    """A session under way. Several threads may use it."""

    def __init__(
        self, plan: Plan, library: Library, attempts: Sequence[Attempt], now: datetime, tasks: Sequence[Task] = ()
    ) -> None:
        self.plan, self.started = plan, now
        past = [each for each in attempts if not each.id.startswith(plan.id)]
        self._chooser = _chooser(plan, library, past, now)
        self._chooser.tasks += tasks
        medium = Medium(self._chooser.exam.lang, plan.is_page)
        self._session: Session
        if plan.is_mock:
            self._session = Mock(plan.id, self._chooser, plan.minutes or minutes_for(self._chooser.exam), medium)
        else:
            self._session = Quiz(plan.id, self._chooser, (area_of(each, library) for each in past), medium)
        self.played: list[Played] = []
        self._lock = Lock()
        self.transcript: list[list[Block]] = [self._session.start(now).blocks]
        """What was shown at the start, and after each move."""

    @property
    def prompt(self) -> Prompt | None:
        return self._session.prompt

    @property
    def summary(self) -> Sequence[Block]:
        return self._session.summary

    @property
    def length(self) -> int:
        """In problems."""
        return self._chooser.length

    def take(self, move: Move, now: datetime) -> Response:
        """Once the session is over, nothing more happens."""
        with self._lock:
            if not (prompt := self.prompt):
                return Response()
            response = self._session.take(move, now)
            self.played.append(Played(prompt, move, now))
            self.transcript.append(response.blocks)
            return response

    def stored(self) -> dict[str, Any]:
        """JSON from which ``resume`` comes back to this point."""
        with self._lock:
            return {
                "plan": asdict(replace(self.plan, count=self._chooser.length) if not self.plan.settings else self.plan),
                "started": self.started.isoformat(),
                "tasks": [_stored_task(task) for task in self._chooser.tasks],
                "moves": [[*move, time.isoformat()] for _, move, time in self.played],
            }

    @classmethod
    def resume(cls, stored: dict[str, Any], library: Library, attempts: Sequence[Attempt]) -> Practice:
        plan = Plan(**stored["plan"])
        exam = _exam(plan, library)
        tasks = [_task(each, position, exam, library) for position, each in enumerate(stored["tasks"])]
        practice = cls(plan, library, attempts, datetime.fromisoformat(stored["started"]), tasks)
        for action, text, cells, time in stored["moves"]:
            practice.take(Move(action, text, tuple(cells)), datetime.fromisoformat(time))
        return practice


def _exam(plan: Plan, library: Library) -> Exam:
    if not plan.settings:
        return Exam(lang=library.language(plan.lang))
    exam = read_exam(plan.settings | {"lang": plan.lang}, library)
    if plan.steps:
        exam = replace(exam, requests=[replace(request, steps=plan.steps) for request in exam.requests], total=None)
    if plan.count:
        return replace(exam, requests=list(islice(cycle(exam.requests), plan.count)), time_allowed="", total=None)
    return exam


def _chooser(plan: Plan, library: Library, attempts: Sequence[Attempt], now: datetime) -> Chooser:
    exam = _exam(plan, library)
    if plan.settings:
        return Chooser(exam, plan.seed, () if plan.is_repeatable else attempts)
    library = library.with_course(plan.course)
    areas = course_areas(library) if plan.cards is None else card_areas(plan.cards, library)
    planner = planner_for(areas, library, attempts, date.fromisoformat(plan.exam_date) if plan.exam_date else None)
    length = plan.count or planner.session_length(now)
    if plan.cards and not plan.count:  # so that no card comes twice
        length = min(length, sum(len(library.bank(subject, cards=True)) for subject in plan.cards))
    wishes = Wishes(plan.level, plan.steps, only_cards=plan.cards is not None)
    return PlannedChooser(exam, plan.seed, attempts, library, planner, length, wishes)


def _stored_task(task: Task) -> dict[str, Any]:
    request, problem = task.request, task.problem
    return {
        "topic": request.topic.name,
        "level": request.level,
        "steps": problem.steps,
        "given": problem.given_json(),
        "why": task.why,
    }


def _task(stored: dict[str, Any], position: int, exam: Exam, library: Library) -> Task:
    request = exam.requests[position] if exam.requests else Request(library.find(stored["topic"]), stored["level"])
    return Task(
        request, Problem.from_raw(request.topic, stored["given"], exam.decimals, stored["steps"]), stored["why"]
    )
