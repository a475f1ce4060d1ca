"""One problem of the quiz: asked part by part, marked at once, with hints, a lesson and a second try."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from quizgen.answers.kind import ROUNDING, UNFINISHED
from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Heading, Outcome, Paragraph
from quizgen.documents.feedback import feedback, verdict_name
from quizgen.documents.pages.lessons import lesson_on
from quizgen.marking.marks import Mark, Verdict
from quizgen.practice.attempts import Sitting, Try
from quizgen.practice.hints import hints_for
from quizgen.practice.self_check import SelfCheck, needs_self_check
from quizgen.practice.session import Action, Medium, Move, Posed, Response, Session, prompt_for, set_part, set_problem
from quizgen.practice.turns import Turn, best_mark, steps_behind
from quizgen.problems.exam import Slot
from quizgen.problems.problem import Problem
from quizgen.wording import Prose, in_language

_ACTIONS: tuple[Action, ...] = ("hint", "explain", "skip", "solution", "quit")


class Tutor(Session):
    def __init__(self, posed: Posed, sitting: Sitting, medium: Medium) -> None:
        self._posed, self._sitting, self._medium = posed, sitting, medium
        self._item, self._lang = posed.item, medium.lang
        self._turns = [Turn(slot) for slot in self._item.slots]
        self._waiting = list(self._turns)
        self._closed: list[Turn] = []
        self._check: SelfCheck | None = None

    @property
    def scored(self) -> list[Turn]:
        """The parts that count towards the score."""
        return [turn for turn in self._turns if turn.tries or any(turn is each for each in self._closed)]

    @property
    def _turn(self) -> Turn:
        return self._waiting[0]

    def start(self, now: datetime) -> Response:
        self.prompt = prompt_for(self._posed, self._turn.slot, self._medium, _ACTIONS)
        return Response(self._medium.in_dialogue(set_part(self.prompt)))

    def take(self, move: Move, now: datetime) -> Response:
        if self._check:
            return self._go_on_checking(self._check, move, now)
        match move.action:
            case "answer":
                return self._answer(move.text, now)
            case "hint":
                return self._hint(now)
            case "explain":
                return self._explain()
            case "skip":
                return self._answer("", now) if self._is_spared() else self._next_part(now)
            case "solution":
                return self._give_up()
            case "quit":
                self.prompt = None
                return self._close() if self._turn.tries or self._turn.uncounted else Response()
        return self._told("practice.help")

    def _is_spared(self) -> bool:
        """Whether the student's own earlier answers leave nothing to work out for this part."""
        part = self._turn.slot.part
        return part.optional and best_mark(self._item.problem, part, "", self._closed).verdict != Verdict.BLANK

    def _answer(self, typed: str, now: datetime) -> Response:
        turn, problem, lang = self._turn, self._item.problem, self._lang
        mark = best_mark(problem, turn.slot.part, typed, self._closed)
        if needs_self_check(problem.form(mark.part), mark):
            self._check = SelfCheck(self._posed, turn.slot, typed.strip(), self._medium)
            response = self._check.start(now)
            self.prompt = self._check.prompt
            return response
        if mark.verdict == Verdict.BLANK:
            return self._told("practice.help")
        if mark.share < 1 and any(_is_same(mark, earlier) for earlier in turn.tries):
            return self._told("practice.same_again")
        response = Response()
        is_free = mark.verdict == Verdict.UNREADABLE or mark.mistake in (ROUNDING, UNFINISHED)
        if not is_free or mark.share:
            (turn.uncounted if is_free else turn.tries).append(mark)
        form = problem.form(mark.part)
        most_tries = 1 if form.is_either_or and form.cells == 1 else 2  # with two options, a second try is no test
        is_over = mark.share + mark.held == 1 or len(turn.tries) == most_tries
        opening = [] if is_over or is_free else self._open_steps()
        if not is_free or mark.share:
            response.tries.append(Try(self._sitting, mark, 0 if is_free else len(turn.tries), turn.hints))
        remarks = [] if mark.verdict == Verdict.CORRECT and not mark.held else [feedback(problem, mark, lang)]
        if not is_over and not opening:
            remarks.append(Prose(lang.say("practice.free_try" if is_free else "practice.second_try")))
        response.blocks += [Outcome(mark.verdict, verdict_name(mark.verdict, lang), remarks), *opening]
        if opening:
            response.add(self.start(now))
        elif is_over:
            response.add(self._next_part(now))
        return response

    def _go_on_checking(self, check: SelfCheck, move: Move, now: datetime) -> Response:
        response = check.take(move, now)
        self.prompt = check.prompt
        if check.mark:
            self._turn.tries.append(check.mark)
            response.tries.append(Try(self._sitting, check.mark, 1, self._turn.hints))
            self._close()
            self._check = None
            if self._waiting:
                response.add(self.start(now))
            elif why := self._item.problem.form(check.mark.part).why:  # the rest of the solution has just been shown
                response.blocks.append(Paragraph(in_language(why, self._lang)))
        return response

    def _open_steps(self) -> list[Block]:
        """Puts the steps behind a wrong result ahead of its second try, if there are any, and says so."""
        turn, problem, lang = self._turn, self._item.problem, self._lang
        if turn.slot not in self._item.slots or not (parts := steps_behind(problem, turn.slot.part, self._closed)):
            return []
        turn.steps = [Turn(Slot(f"{turn.slot.label}.{at}", part, 0)) for at, part in enumerate(parts, start=1)]
        self._waiting[:0] = turn.steps
        self._sitting = replace(self._sitting, opened=self._sitting.opened + len(parts))
        # The wording of the steps may rest on sentences that the short question left out.
        stated = question.statement(problem, lang)
        in_full = question.statement(Problem(problem.topic, problem.given, problem.decimals), lang)
        notice = Paragraph(lang.say("practice.open_steps", label=turn.slot.label))
        return [notice, *(block for block in in_full if block not in stated)]

    def _hint(self, now: datetime) -> Response:
        assert self.prompt
        turn = self._turn
        hints = hints_for(self._item.problem, turn.slot.part, [each.slot.part for each in self._closed], self._medium)
        if turn.hints >= len(hints):
            return self._next_part(now)
        turn.hints += 1
        if self._medium.is_page and turn.hints == len(hints):  # a button called Hint must not give the part up
            self.prompt = replace(self.prompt, actions=tuple(action for action in _ACTIONS if action != "hint"))
        return Response(list(hints[turn.hints - 1]))

    def _explain(self) -> Response:
        """The lesson, and then the problem again, since it will have left the screen."""
        assert self.prompt
        problem, lang = self._item.problem, self._lang
        lesson = lesson_on(problem, lang)
        if not lesson.sections:
            return self._told("practice.lesson.none")
        blocks: list[Block] = [Heading(Prose(lang.say("practice.lesson.title", title=lesson.title)), is_major=True)]
        for section in lesson.sections:
            blocks += [Heading(section.heading), *section.blocks]
        again = set_problem(Posed(self._item, lang.say("practice.lesson.back")), lang)
        for turn in self._closed:
            key = solution.answer(problem, turn.slot.part)
            asked = question.prompt(problem, turn.slot.part, lang)
            again.append(Paragraph(Prose(lang.say("practice.so_far", label=turn.slot.label, asked=asked, key=key))))
        return Response([*blocks, *self._medium.in_dialogue(*again, set_part(self.prompt))])

    def _next_part(self, now: datetime) -> Response:
        turn, response = self._turn, self._close()
        if turn.best.verdict != Verdict.CORRECT and not self._item.problem.form(turn.slot.part).rubric:
            key = solution.answer(self._item.problem, turn.slot.part)
            response.blocks.append(Paragraph(Prose(self._lang.say("practice.answer", key=key))))
        response.add(self.start(now) if self._waiting else self._finish())
        return response

    def _give_up(self) -> Response:
        response = Response()
        while self._waiting:
            response.add(self._close())
        response.add(self._finish())
        return response

    def _close(self) -> Response:
        turn = self._waiting.pop(0)
        self._closed.append(turn)
        return Response(tries=[] if turn.tries or turn.uncounted else [Try(self._sitting, turn.best, 1, turn.hints)])

    def _finish(self) -> Response:
        self.prompt = None
        return Response([Heading(self._lang.say("practice.worked")), *solution.worked(self._item, self._lang)])

    def _told(self, key: str) -> Response:
        return Response([Paragraph(self._medium.say(key))])


def _is_same(mark: Mark, earlier: Mark) -> bool:
    is_read_alike = bool(mark.reading and earlier.reading and mark.reading.entries == earlier.reading.entries)
    return is_read_alike and not (mark.has_gaps or earlier.has_gaps)
