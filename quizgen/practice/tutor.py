"""One problem of the quiz: asked part by part, marked at once, with hints and a second try."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice, product

from quizgen.answers.kind import ROUNDING, UNFINISHED
from quizgen.documents import solution
from quizgen.documents.blocks import Heading, Outcome, Paragraph
from quizgen.documents.feedback import feedback, verdict_name
from quizgen.marking.marker import mark_problem
from quizgen.marking.marks import Mark, Verdict
from quizgen.maths.numbers import Rational
from quizgen.practice.hints import hints_for
from quizgen.practice.history import Sitting, Try
from quizgen.practice.session import Move, Response, Session, prompt_for, set_part
from quizgen.problems.exam import Item, Slot
from quizgen.wording import Language, Prose

_MOST_PATHS = 12


@dataclass
class Turn:
    """The state of one part."""

    slot: Slot
    hints: int = 0
    tries: list[Mark] = field(default_factory=list)
    uncounted: list[Mark] = field(default_factory=list)
    """Too coarsely rounded or unfinished, which costs no try."""

    @property
    def best(self) -> Mark:
        answers = [*self.uncounted, *self.tries]
        return max(reversed(answers), key=lambda mark: mark.share, default=Mark(self.slot.part, "", Verdict.BLANK))

    @property
    def points(self) -> Rational:
        return self.best.share * self.slot.points

    @property
    def is_right_first_time(self) -> bool:
        return self.best.share == 1 and len(self.tries) == 1 and not self.hints


class Tutor(Session):
    def __init__(self, item: Item, sitting: Sitting, lang: Language) -> None:
        self._item, self._sitting, self._lang = item, sitting, lang
        self._turn = Turn(item.slots[0])
        self.closed: list[Turn] = []
        """The parts that count towards the score."""

    def start(self, now: datetime) -> Response:
        self.prompt = prompt_for(self._item, self._turn.slot, self._lang, ("hint", "skip", "solution", "quit"))
        return Response([set_part(self.prompt)])

    def take(self, move: Move, now: datetime) -> Response:
        match move.action:
            case "answer":
                return self._answer(move.text, now)
            case "hint":
                return self._hint(now)
            case "skip":
                return self._next_part(now)
            case "solution":
                return self._give_up()
            case "quit":
                self.prompt = None
                return self._close() if self._turn.tries or self._turn.uncounted else Response()
        return self._told("practice.help")

    def _answer(self, typed: str, now: datetime) -> Response:
        turn, problem, lang = self._turn, self._item.problem, self._lang
        mark = self._best_mark(typed)
        if mark.verdict == Verdict.BLANK:
            return self._told("practice.help")
        if mark.share < 1 and any(_is_same(mark, earlier) for earlier in turn.tries):
            return self._told("practice.same_again")
        response = Response()
        is_free = mark.verdict == Verdict.UNREADABLE or mark.mistake in (ROUNDING, UNFINISHED)
        if not is_free or mark.share:
            (turn.uncounted if is_free else turn.tries).append(mark)
            response.tries.append(Try(self._sitting, mark, 0 if is_free else len(turn.tries), turn.hints))
        form = problem.form(mark.part)
        most_tries = 1 if form.is_either_or and form.cells == 1 else 2  # with two options, a second try is no test
        is_over = mark.share + mark.held == 1 or len(turn.tries) == most_tries
        remarks = [] if mark.verdict == Verdict.CORRECT and not mark.held else [feedback(problem, mark, lang)]
        if not is_over:
            remarks.append(Prose(lang.say("practice.free_try" if is_free else "practice.second_try")))
        response.blocks.append(Outcome(mark.verdict, verdict_name(mark.verdict, lang), remarks))
        if is_over:
            response.add(self._next_part(now))
        return response

    def _best_mark(self, typed: str) -> Mark:
        """After a slip a student may go on from either try, or from the answer that they were shown."""
        problem, name = self._item.problem, self._turn.slot.part.name
        names = [turn.slot.part.name for turn in self.closed]
        marks = []
        for path in self._paths():
            shown = [earlier for earlier, answer in zip(names, path, strict=True) if answer is None]
            answers = {
                earlier: problem.as_asked(problem.parts[earlier]) if answer is None else answer
                for earlier, answer in zip(names, path, strict=True)
            }
            marks.append(mark_problem(problem, answers | {name: typed}, shown=shown)[name])
            if marks[-1].share == 1:
                break
        return max(marks, key=lambda mark: (mark.share + mark.held, mark.share, mark.mistake is not None))

    def _paths(self) -> list[tuple[str | None, ...]]:
        """For each earlier part, an answer to go on from; None for the one shown. The likeliest paths come first."""
        choices = [_ways_on(turn) for turn in self.closed]
        steady = [tuple(ways[min(at, len(ways) - 1)] for ways in choices) for at in (0, 1, 2)]
        return list(dict.fromkeys([*steady, *islice(product(*choices), _MOST_PATHS)]))

    def _hint(self, now: datetime) -> Response:
        turn = self._turn
        hints = hints_for(self._item.problem, turn.slot.part, self._lang)
        if turn.hints == len(hints):
            return self._next_part(now)
        turn.hints += 1
        return Response(list(hints[turn.hints - 1]))

    def _next_part(self, now: datetime) -> Response:
        turn, response = self._turn, self._close()
        if turn.best.verdict != Verdict.CORRECT:
            key = solution.answer(self._item.problem, turn.slot.part)
            response.blocks.append(Paragraph(Prose(self._lang.say("practice.answer", key=key))))
        if waiting := self._item.slots[len(self.closed) :]:
            self._turn = Turn(waiting[0])
            response.add(self.start(now))
        else:
            response.add(self._finish())
        return response

    def _give_up(self) -> Response:
        response = self._close()
        for slot in self._item.slots[len(self.closed) :]:
            self._turn = Turn(slot)
            response.add(self._close())
        response.add(self._finish())
        return response

    def _close(self) -> Response:
        turn = self._turn
        self.closed.append(turn)
        return Response(tries=[] if turn.tries or turn.uncounted else [Try(self._sitting, turn.best, 1, turn.hints)])

    def _finish(self) -> Response:
        self.prompt = None
        return Response([Heading(self._lang.say("practice.worked")), *solution.worked(self._item, self._lang)])

    def _told(self, key: str) -> Response:
        return Response([Paragraph(self._lang.say(key))])


def _ways_on(turn: Turn) -> list[str | None]:
    if turn.best.verdict == Verdict.CORRECT:
        return [turn.best.typed]
    return [None, *(mark.typed for mark in reversed([*turn.uncounted, *turn.tries]))]


def _is_same(mark: Mark, earlier: Mark) -> bool:
    return bool(mark.reading and earlier.reading and mark.reading.entries == earlier.reading.entries)
