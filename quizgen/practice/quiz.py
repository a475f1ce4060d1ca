"""A quiz session: problems that the student named, or that the planner picks."""

from __future__ import annotations

import secrets
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

from quizgen.documents import question
from quizgen.documents.pages.script import fraction
from quizgen.practice.dialogue import Clock, Dialogue, QuitError
from quizgen.practice.history import Attempt, History, Sitting
from quizgen.practice.schedule import Planner
from quizgen.practice.tutor import Score, Tutor
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.problems.exam import Item
from quizgen.problems.inputs import read_given, with_defaults
from quizgen.problems.problem import DECIMALS, Problem
from quizgen.problems.topic import Level, Topic
from quizgen.reading import arithmetic
from quizgen.topics.library import Library
from quizgen.wording import Prose, QuizgenError

_REMEMBERED = 30  # of a topic's latest problems, none comes back


class Quiz:
    def __init__(self, dialogue: Dialogue, history: History, clock: Clock, seed: int, decimals: int = DECIMALS) -> None:
        self._dialogue, self._history, self._clock, self._seed, self._decimals = (
            dialogue,
            history,
            clock,
            seed,
            decimals,
        )
        self._seen: dict[str, set[Hashable]] = {}
        self.score = Score()

    def named(self, requests: Sequence[Request], *, is_repeatable: bool) -> None:
        """With ``is_repeatable``, the problems are those of a worksheet with the same seed."""
        attempts = [] if is_repeatable else self._history.attempts()
        for topic in {request.topic for request in requests}:
            self._avoid(topic, attempts)
        self._run(((request, "") for request in requests), len(requests))

    def planned(self, library: Library, planner: Planner, count: int | None, level: Level | None) -> None:
        length = count or planner.session_length(self._clock())

        def choose() -> Iterator[tuple[Request, str]]:
            chosen: list[str] = []
            for _ in range(length):
                name, why = planner.next_topic(self._clock(), chosen, length)
                topic, standing = library.find(name), planner.standings[name]
                self._avoid(topic, standing.attempts)
                chosen.append(name)
                yield Request(topic, level or standing.level), why
                planner.add(self._history.attempt(self._sitting.id))

        self._run(choose(), length)

    def _run(self, requests: Iterator[tuple[Request, str]], length: int) -> None:
        dialogue, lang = self._dialogue, self._dialogue.lang
        dialogue.tell("welcome", decimals=self._decimals)
        with suppress(QuitError, KeyboardInterrupt):
            for position, (request, why) in enumerate(requests):
                seen = self._seen.setdefault(request.topic.name, set())
                problem = self._draw(request, position, seen)
                seen.add(problem.identity)
                item = Item.place(problem, position + 1, request.points)
                title = question.title(request.topic, lang)
                heading = lang.say(
                    "practice.heading",
                    number=item.number,
                    count=length,
                    title=title,
                    level=request.level,
                    why=why,
                )
                dialogue.set_problem(item, Prose(heading))
                arithmetic.parser()  # built now, while the student reads, and not at their first answer
                self._sitting = Sitting(secrets.token_hex(8), problem, request.level, self._clock())
                Tutor(item, self._sitting, dialogue, self._history, self.score).run()
        dialogue.write([""])
        score = self.score
        dialogue.tell(
            "score",
            bold=True,
            score=fraction(score.earned, score.possible),
            first_time=score.first_time,
            parts=score.parts,
        )

    def _draw(self, request: Request, position: int, seen: set[Hashable]) -> Problem:
        dice = (
            Dice(self._seed, 1, position, lang=self._dialogue.lang),
            Dice(self._seed, 0, position, lang=self._dialogue.lang),
        )
        try:
            return draw(request, *dice, decimals=self._decimals, never=seen)
        except QuizgenError:  # a small bank of questions has run out, so it starts again
            seen.clear()
            return draw(request, *dice, decimals=self._decimals)

    def _avoid(self, topic: Topic, attempts: Sequence[Attempt]) -> None:
        seen = self._seen.setdefault(topic.name, set())
        for attempt in [attempt for attempt in attempts if attempt.topic == topic.name][-_REMEMBERED:]:
            with suppress(QuizgenError):  # an own topic may have changed its inputs since
                seen.add(topic.identity(with_defaults(topic.inputs, read_given(topic.inputs, attempt.given))))
