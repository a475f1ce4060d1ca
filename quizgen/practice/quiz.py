"""A quiz: one problem after another, each with a tutor, and a score at the end."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from quizgen.documents import question
from quizgen.documents.blocks import Heading, Paragraph
from quizgen.documents.pages.script import fraction
from quizgen.practice.areas import area_set, topic_and_subject
from quizgen.practice.attempts import Attempt, Sitting, Try
from quizgen.practice.choosing import Chooser
from quizgen.practice.session import Medium, Move, Posed, Response, Session, set_problem
from quizgen.practice.turns import Turn
from quizgen.practice.tutor import Tutor
from quizgen.problems.exam import Item
from quizgen.topics.library import SUBJECTS_TOPIC, Library


class Quiz(Session):
    def __init__(self, session_id: str, chooser: Chooser, met: Iterable[str], medium: Medium) -> None:
        """A lesson is offered for whatever is not among the areas already ``met``."""
        self._met = set(met)
        self._id, self._chooser, self._medium, self._lang = session_id, chooser, medium, medium.lang
        self._position = 0
        self._closed: list[Turn] = []
        self._tries: list[Try] = []

    def start(self, now: datetime) -> Response:
        response = Response([Paragraph(self._medium.say("practice.welcome", decimals=self._chooser.exam.decimals))])
        response.add(self._set_problem(now))
        return response

    def take(self, move: Move, now: datetime) -> Response:
        assert self.prompt
        asked = self.prompt
        if asked.is_pause:
            return self._go_on(move, now) if move.action in asked.actions else Response()
        response = self._tutor.take(move, now)
        self._tries += response.tries
        self.prompt = self._tutor.prompt
        if not self.prompt:
            self._closed += self._tutor.scored
            self._position += 1
            if self._medium.is_page and not self._ends(move):  # the next problem would take the solution's place
                self.prompt = replace(asked, actions=("next", "quit"))
            else:
                response.add(self._go_on(move, now))
        return response

    def _ends(self, move: Move) -> bool:
        return move.action == "quit" or self._position == self._chooser.length

    def _go_on(self, move: Move, now: datetime) -> Response:
        return self._score() if self._ends(move) else self._set_problem(now)

    def _set_problem(self, now: datetime) -> Response:
        if self._tries:
            self._chooser.learn(Attempt.of(self._tries))
        self._tries = []
        task, number, lang = self._chooser.task(self._position, now), self._position + 1, self._lang
        request = task.request
        item = Item.place(task.problem, number, request.points)
        library = Library(lang.folders)
        area = area_set(task.problem, library)
        _, subject = topic_and_subject(area)
        heading = lang.say(
            "practice.heading",
            number=number,
            count=self._chooser.length,
            title=question.title(request.topic, lang),
            subject=library.subject_title(subject, lang) if subject else "",
            level=request.level,
            why=task.why,
        )
        posed, medium = Posed(item, heading), self._medium
        self._tutor = Tutor(posed, Sitting(f"{self._id}/{number}", task.problem, request.level, now), medium)
        response = Response(medium.in_dialogue(*set_problem(posed, lang)))
        has_lesson = request.topic.name != SUBJECTS_TOPIC or subject in library.subjects()
        if has_lesson and area not in self._met:
            self._met.add(area)
            response.blocks.append(Paragraph(medium.say("practice.lesson.offer"), quiet=True))
        response.add(self._tutor.start(now))
        self.prompt = self._tutor.prompt
        return response

    def _score(self) -> Response:
        turns = self._closed
        score = fraction(sum(turn.points for turn in turns), sum(turn.slot.points for turn in turns))
        first_time = sum(turn.is_right_first_time for turn in turns)
        line = self._lang.say("practice.score", score=score, first_time=first_time, parts=len(turns))
        self.prompt, self.summary = None, [Heading(line)]
        return Response(self._medium.in_dialogue(*self.summary))
