"""A mock exam: timed, with no hints, marked at the end, and then each slip gone through."""

from __future__ import annotations

import math
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from quizgen.classroom.scripts import ScriptPart
from quizgen.documents import question, solution
from quizgen.documents.blocks import Step
from quizgen.documents.pages import papers
from quizgen.documents.pages.script import fraction, part_lines
from quizgen.marking.marker import Marker, mark_problem
from quizgen.marking.marks import Mark, Verdict
from quizgen.practice.dialogue import Clock, Command, Dialogue, QuitError
from quizgen.practice.history import History, Sitting
from quizgen.problems.exam import Exam, Item, Sheet, Slot
from quizgen.wording import Prose


def minutes_for(exam: Exam) -> int:
    """The exam's own time, or what its problems usually take."""
    if isinstance(exam.time_allowed, int):
        return exam.time_allowed
    pace = {"easy": 0.75, "normal": 1, "hard": 1.5}
    return math.ceil(sum(request.topic.minutes * pace[request.level] for request in exam.requests))


class Mock:
    def __init__(self, exam: Exam, sheet: Sheet, dialogue: Dialogue, history: History, clock: Clock) -> None:
        self._exam, self._sheet, self._dialogue, self._history, self._clock = exam, sheet, dialogue, history, clock
        self._typed: dict[int, dict[str, str]] = {item.number: {} for item in sheet.items}
        self._sittings: dict[int, Sitting] = {}

    def sit(self, minutes: int) -> None:
        self._deadline = self._clock() + timedelta(minutes=minutes)
        self._dialogue.tell("mock_welcome", count=len(self._sheet.items), minutes=minutes, decimals=self._exam.decimals)
        with suppress(QuitError, KeyboardInterrupt):
            self._answer_all()
        self._review()

    def _answer_all(self) -> None:
        dialogue = self._dialogue
        places = [(item, slot) for item in self._sheet.items for slot in item.slots]
        at, on_screen = 0, None
        while at < len(places):
            item, slot = places[at]
            if item is not on_screen:
                heading = f"{papers.heading(item, dialogue.lang)} [{question.marks(item.points, dialogue.lang)}]"
                dialogue.set_problem(on_screen := item, Prose(heading))
            dialogue.set_part(item, slot)
            if earlier := self._typed[item.number].get(slot.part.name):
                dialogue.tell("earlier_answer", typed=earlier)
            at = max(at + self._answer(item, slot), 0)

    def _answer(self, item: Item, slot: Slot) -> int:
        """Returns the step to the next part to ask: 1 or -1."""
        dialogue, typed = self._dialogue, self._typed[item.number]
        while True:
            reply = dialogue.reply(
                slot.part,
                lambda: f"[{dialogue.lang.say('practice.left', minutes=self._minutes_left())}] {slot.label}> ",
            )
            if self._clock() > self._deadline:
                dialogue.tell("time_up", bold=True)
                raise QuitError
            if reply == Command("back"):
                return -1
            if reply == Command("skip"):
                typed.setdefault(slot.part.name, "")
                break
            if isinstance(reply, Command):
                dialogue.tell("mock_help")
            elif cause := Marker(item.problem).check(slot.part, reply).cause:
                dialogue.text(cause.text(dialogue.lang), lead="  ")
            else:
                typed[slot.part.name] = reply
                break
        level = self._exam.requests[item.number - 1].level
        sitting = self._sittings.setdefault(
            item.number, Sitting(secrets.token_hex(8), item.problem, level, self._clock())
        )
        self._history.save(sitting, [mark for mark in self._marks(item) if mark.part.name in typed])
        return 1

    def _minutes_left(self) -> int:
        return max(math.ceil((self._deadline - self._clock()) / timedelta(minutes=1)), 0)

    def _marks(self, item: Item) -> list[Mark]:
        return mark_problem(item.problem, self._typed[item.number], self._exam.follow_through)

    def _review(self) -> None:
        dialogue, lang = self._dialogue, self._dialogue.lang
        marked = [
            [
                ScriptPart(item, slot, mark, mark.typed, mark.share * slot.points)
                for slot, mark in zip(item.slots, self._marks(item), strict=True)
            ]
            for item in self._sheet.items
        ]
        for lines in marked:
            if self._typed[lines[0].item.number] and any(line.points < line.out_of for line in lines):
                self._go_through(lines)
        dialogue.write(["", "=" * dialogue.width])
        for lines in marked:
            score = fraction(sum(line.points for line in lines), lines[0].item.points)
            dialogue.text(papers.heading(lines[0].item, lang), lead=f"{score:>9}  ")
        score = fraction(sum(line.points for lines in marked for line in lines), self._sheet.points)
        dialogue.tell("mock_score", bold=True, score=score)

    def _go_through(self, lines: Sequence[ScriptPart]) -> None:
        dialogue, item = self._dialogue, lines[0].item
        dialogue.write(["", "=" * dialogue.width])
        dialogue.text(
            Prose(dialogue.lang.say("practice.review", heading=papers.heading(item, dialogue.lang))), bold=True
        )
        dialogue.blocks(question.statement(item.problem, dialogue.lang))
        by_label = {line.slot.label: line for line in lines}
        leading: list[Step] = []
        for step in solution.worked(item, dialogue.lang, with_figures=False):
            if not isinstance(step, Step):
                continue
            if not (line := by_label.get(step.label)):
                leading.append(step)
                continue
            if line.mark.verdict != Verdict.CORRECT:
                dialogue.write(["", *part_lines(line, dialogue.lang, dialogue.width)])
            if line.points < line.out_of:
                dialogue.blocks([*leading, Step("", dialogue.lang.say("paper.working"), step.blocks)])
            leading = []
