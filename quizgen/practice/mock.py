"""A mock exam: timed, with no hints, marked at the end, and then each slip gone through."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Heading, Outcome, Paragraph, Step, Table
from quizgen.documents.feedback import final_feedback, verdict_name
from quizgen.documents.pages import papers
from quizgen.documents.pages.script import fraction
from quizgen.marking.marker import mark_problem
from quizgen.marking.marks import Mark, Verdict
from quizgen.maths.numbers import Rational
from quizgen.maths.prose import literal
from quizgen.practice.attempts import Sitting, Try
from quizgen.practice.choosing import Chooser
from quizgen.practice.self_check import SelfCheck, needs_self_check
from quizgen.practice.session import Medium, Move, Posed, Response, Session, prompt_for, set_part, set_problem
from quizgen.problems.exam import Exam, Item, Slot
from quizgen.wording import Prose


def minutes_for(exam: Exam) -> int:
    """The exam's own time, or what its problems usually take."""
    if isinstance(exam.time_allowed, int):
        return exam.time_allowed
    pace = {"easy": 0.75, "normal": 1, "hard": 1.5}
    return math.ceil(sum(request.topic.minutes * pace[request.level] for request in exam.requests))


class Mock(Session):
    def __init__(self, session_id: str, chooser: Chooser, minutes: int, medium: Medium) -> None:
        self._id, self._chooser, self._minutes = session_id, chooser, minutes
        self._exam, self._medium, self._lang = chooser.exam, medium, medium.lang
        self._typed: dict[int, dict[str, str]] = {}
        self._at = 0
        self._unchecked: list[tuple[Item, Slot]] = []
        """Answers that the student marks against their points, once the paper is handed in."""
        self._check: SelfCheck | None = None
        self._checked: dict[int, dict[str, Mark]] = {}

    def start(self, now: datetime) -> Response:
        tasks = [self._chooser.task(position, now) for position in range(self._chooser.length)]
        self._items = [Item.place(task.problem, at + 1, task.request.points) for at, task in enumerate(tasks)]
        self._places = [(item, slot) for item in self._items for slot in item.slots]
        self._deadline = now + timedelta(minutes=self._minutes)
        welcome = self._medium.say(
            "practice.mock_welcome", count=len(tasks), minutes=self._minutes, decimals=self._exam.decimals
        )
        return Response([Paragraph(welcome), *self._ask(on_screen=None)])

    def take(self, move: Move, now: datetime) -> Response:
        if self._check:
            return self._go_on_checking(self._check, move, now)
        item, slot = self._places[self._at]
        is_late = now > self._deadline
        if move.action == "quit" and not (is_late and self._medium.is_page):
            return Response(self._next_check(now))
        if is_late:
            return Response([Heading(self._medium.say("practice.time_up")), *self._next_check(now)])
        if move.action in ("back", "go"):
            places = {each.label: at for at, (_, each) in enumerate(self._places)}
            self._at = places.get(move.text, self._at) if move.action == "go" else max(self._at - 1, 0)
            return Response(self._ask(on_screen=item))
        if move.action == "skip":
            return self._enter(self._earlier(item, slot), now)
        mark = mark_problem(item.problem, {slot.part.name: move.text})[slot.part.name]
        if move.action == "answer" and needs_self_check(item.problem.form(slot.part), mark):
            self._unchecked += [] if (item, slot) in self._unchecked else [(item, slot)]
            return self._enter(move.text.strip(), now)
        # On a page, emptying the field takes an answer back.
        if move.action != "answer" or (mark.verdict == Verdict.BLANK and not self._medium.is_page):
            return Response([Paragraph(self._medium.say("practice.mock_help"))])
        if mark.cause:
            return Response([Paragraph(mark.cause.text(self._lang))])
        self._unchecked = [place for place in self._unchecked if place != (item, slot)]
        return self._enter(move.text, now)

    def _earlier(self, item: Item, slot: Slot) -> str:
        return self._typed.get(item.number, {}).get(slot.part.name, "")

    def _ask(self, on_screen: Item | None) -> list[Block]:
        (item, slot), lang = self._places[self._at], self._lang
        earlier = self._earlier(item, slot)
        posed = Posed(item, f"{papers.heading(item, lang)} [{question.marks(item.points, lang)}]")
        prompt = prompt_for(posed, slot, self._medium, ("back", "go", "skip", "quit"))
        places = [(each.label, bool(self._earlier(owner, each))) for owner, each in self._places]
        self.prompt = replace(prompt, earlier=earlier, deadline=self._deadline, places=places)
        if self._medium.is_page:
            return []
        blocks = [] if item is on_screen else set_problem(posed, lang)
        blocks.append(set_part(prompt))
        if earlier:
            blocks.append(Paragraph(lang.say("practice.earlier_answer", typed=earlier)))
        return blocks

    def _enter(self, answer: str, now: datetime) -> Response:
        item, slot = self._places[self._at]
        typed = self._typed.setdefault(item.number, {})
        typed[slot.part.name] = answer
        marks = [mark for name, mark in self._marks(item).items() if name in typed]
        tries = [] if (item, slot) in self._unchecked else [Try(self._sitting(item, now), mark) for mark in marks]
        if self._medium.is_page and self._at == len(self._places) - 1:  # handing in has a button of its own
            return Response([*self._ask(on_screen=item), Paragraph(self._lang.say("practice.last_part"))], tries)
        self._at += 1
        return Response(self._ask(on_screen=item) if self._at < len(self._places) else self._next_check(now), tries)

    def _marks(self, item: Item) -> dict[str, Mark]:
        marks = mark_problem(item.problem, self._typed.get(item.number, {}), self._exam.follow_through)
        for mark in marks.values():
            if mark.verdict == Verdict.UNMARKED and not mark.typed:
                mark.verdict = Verdict.BLANK
        return marks | self._checked.get(item.number, {})

    def _sitting(self, item: Item, now: datetime) -> Sitting:
        return Sitting(f"{self._id}/{item.number}", item.problem, self._exam.requests[item.number - 1].level, now)

    def _next_check(self, now: datetime) -> list[Block]:
        """Or the review, once nothing is left to check."""
        if not self._unchecked:
            return self._review()
        item, slot = self._unchecked[0]
        posed = Posed(item, self._lang.say("practice.check.heading", heading=papers.heading(item, self._lang)))
        self._check = SelfCheck(posed, slot, self._earlier(item, slot), self._medium)
        blocks = [*set_problem(posed, self._lang), *self._check.start(now).blocks]
        self.prompt = self._check.prompt
        return self._medium.in_dialogue(*blocks)

    def _go_on_checking(self, check: SelfCheck, move: Move, now: datetime) -> Response:
        response = check.take(move, now)
        if check.mark:
            item, slot = self._unchecked.pop(0)
            self._checked.setdefault(item.number, {})[slot.part.name] = check.mark
            response.tries.append(Try(self._sitting(item, now), check.mark))
        if not check.prompt:
            response.blocks += self._next_check(now) if check.mark else self._review()
        return response

    def _review(self) -> list[Block]:
        self.prompt, lang = None, self._lang
        blocks: list[Block] = []
        rows: list[list[str]] = [[lang.say("practice.columns.problem"), lang.say("paper.points")]]
        total: Rational = 0
        for item in self._items:
            marks = self._marks(item)
            score = sum(marks[slot.part.name].share * slot.points for slot in item.slots)
            if item.number in self._typed and item.number not in self._checked and score < item.points:
                blocks += self._go_through(item, marks)
            rows.append([papers.heading(item, lang), fraction(score, item.points)])
            total += score
        score_line = lang.say("practice.mock_score", score=fraction(total, sum(item.points for item in self._items)))
        table, score_heading = Table(rows, wide=(0,)), Heading(score_line)
        self.summary = [score_heading, table, *blocks]  # a page is read from the top, and a dialogue from the end
        title = Heading(lang.say("practice.results"), is_major=True)
        return self._medium.in_dialogue(*blocks, title, table, score_heading)

    def _go_through(self, item: Item, marks: dict[str, Mark]) -> Iterator[Block]:
        lang = self._lang
        yield Heading(Prose(lang.say("practice.review", heading=papers.heading(item, lang))), is_major=True)
        yield from question.statement(item.problem, lang)
        slots = {slot.label: slot for slot in item.slots}
        leading: list[Step] = []
        for step in solution.worked(item, lang, with_figures=False):
            if not isinstance(step, Step):
                continue
            if step.label not in slots:
                leading.append(step)
                continue
            mark = marks[slots[step.label].part.name]
            if mark.verdict != Verdict.CORRECT or mark.held:
                yield from (Heading(step.title), self._outcome(item, slots[step.label], mark))
            if mark.share < 1:
                yield from (*leading, Step("", lang.say("paper.working"), step.blocks))
            leading = []

    def _outcome(self, item: Item, slot: Slot, mark: Mark) -> Outcome:
        problem, lang = item.problem, self._lang
        key = solution.answer(problem, slot.part)
        remarks = [Prose(lang.say("class.typed_and_key", typed=literal(mark.typed[:200]), key=key))]
        if mark.typed:
            remarks.append(final_feedback(problem, mark, lang))
        marks = fraction(mark.share * slot.points, slot.points)
        return Outcome(mark.verdict, verdict_name(mark.verdict, lang), remarks, slot.label, marks)
