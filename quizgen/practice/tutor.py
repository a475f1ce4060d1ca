"""One problem of the quiz: asked part by part, marked at once, with hints and a second try."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Equation, Paragraph, Step
from quizgen.documents.feedback import feedback
from quizgen.documents.pages.script import coloured_verdict
from quizgen.marking.marker import Marker
from quizgen.marking.marks import ROUNDING, UNFINISHED, Mark, Verdict
from quizgen.maths.numbers import Rational
from quizgen.practice.dialogue import Command, Dialogue
from quizgen.practice.history import History, Sitting
from quizgen.problems.exam import Item, Slot
from quizgen.problems.problem import as_asked
from quizgen.problems.working import Part, Quantity
from quizgen.reading.keyboards import plain_words
from quizgen.wording import Prose


@dataclass
class Score:
    earned: Rational = 0
    possible: Rational = 0
    first_time: int = 0
    parts: int = 0


@dataclass
class _Turn:
    """The state of one part."""

    slot: Slot
    hints: int = 0
    tries: list[Mark] = field(default_factory=list)
    uncounted: list[Mark] = field(default_factory=list)


class _SolutionWantedError(Exception):
    pass


class Tutor:
    def __init__(self, item: Item, sitting: Sitting, dialogue: Dialogue, history: History, score: Score) -> None:
        self._item, self._sitting, self._dialogue, self._history, self._score = item, sitting, dialogue, history, score
        # After a slip a student may go on from their own answer, or from the one they were shown.
        self._own, self._shown = Marker(item.problem), Marker(item.problem)

    def run(self) -> None:
        waiting = list(self._item.slots)
        try:
            while waiting:
                self._ask(_Turn(waiting.pop(0)))
        except _SolutionWantedError:
            for slot in waiting:
                self._close(_Turn(slot))
        self._dialogue.write([""])
        self._dialogue.tell("worked", bold=True)
        self._dialogue.blocks(solution.worked(self._item, self._dialogue.lang))

    def _ask(self, turn: _Turn) -> None:
        dialogue, part = self._dialogue, turn.slot.part
        dialogue.set_part(self._item, turn.slot)
        is_over = False
        try:
            while not is_over:
                reply = dialogue.reply(part, lambda: f"{turn.slot.label}> ")
                is_over = self._obey(turn, reply) if isinstance(reply, Command) else self._mark(turn, reply)
        except _SolutionWantedError:
            is_over = True
            raise
        finally:
            if is_over or turn.tries or turn.uncounted:
                best = self._close(turn)
        shown = best.typed
        if best.verdict != Verdict.CORRECT:
            key = solution.answer(self._item.problem, part)
            dialogue.text(Prose(dialogue.lang.say("practice.answer", key=key)), lead="  ")
            shown = "" if part.options else as_asked(self._item.problem, part, part.var.value)
        self._own.enter(part, best.typed)
        self._shown.enter(part, shown)

    def _obey(self, turn: _Turn, command: Command) -> bool:
        """True if that ends the part."""
        if command.name == "solution":
            raise _SolutionWantedError
        if command.name == "hint":
            hints = self._hints(turn.slot.part)
            if turn.hints == len(hints):
                return True
            self._dialogue.blocks(hints[turn.hints])
            turn.hints += 1
        elif command.name != "skip":
            self._dialogue.tell("help")
        return command.name == "skip"

    def _mark(self, turn: _Turn, typed: str) -> bool:
        """True if that ends the part."""
        dialogue, part = self._dialogue, turn.slot.part
        marks = [marker.check(part, typed) for marker in (self._shown, self._own)]
        mark = max(marks, key=lambda mark: (mark.share, mark.mistake is not None))
        if mark.share < 1 and any(_is_same(mark, earlier) for earlier in turn.tries):
            dialogue.tell("same_again")
            return False
        is_free = mark.verdict == Verdict.UNREADABLE or mark.mistake in (ROUNDING, UNFINISHED)
        if not is_free:
            turn.tries.append(mark)
            self._history.save(self._sitting, [mark], try_number=len(turn.tries), hints=turn.hints)
        elif mark.share:
            turn.uncounted.append(mark)
            self._history.save(self._sitting, [mark], try_number=0, hints=turn.hints)
        dialogue.write([f"  {coloured_verdict(mark.verdict, dialogue.lang)}"])
        if mark.verdict != Verdict.CORRECT:
            dialogue.text(feedback(self._item.problem, mark, dialogue.lang), lead="  ")
        # With two options, a second try would be no test.
        if mark.share == 1 or len(turn.tries) == (1 if len(part.options) == 2 else 2):
            return True
        dialogue.text(dialogue.lang.say("practice.free_try" if is_free else "practice.second_try"), lead="  ")
        return False

    def _close(self, turn: _Turn) -> Mark:
        """Counts the part's best answer towards the score."""
        answers = [*turn.uncounted, *turn.tries]
        best = max(reversed(answers), key=lambda mark: mark.share, default=Mark(turn.slot.part, "", Verdict.BLANK))
        if not answers:
            self._history.save(self._sitting, [best], hints=turn.hints)
        self._score.earned += best.share * turn.slot.points
        self._score.possible += turn.slot.points
        self._score.parts += 1
        self._score.first_time += best.share == 1 and len(turn.tries) == 1 and not turn.hints
        return best

    def _hints(self, part: Part) -> list[Sequence[Block]]:
        """The formulas, then the formulas with numbers in, of the steps that lead to a part."""
        problem, lang = self._item.problem, self._dialogue.lang
        if part.options:
            wrong = [letter for letter, option in part.lettered.items() if not option.right]
            return (
                [[Paragraph(lang.say("practice.not_option", letter=wrong[-1]))]]
                if len(wrong) > 1
                else [[Paragraph(lang.say("practice.no_hint"))]]
            )
        steps: list[Quantity] = []
        for step in problem.working.steps:
            if step is part:
                break
            steps = [] if isinstance(step, Part) else [*steps, step] if isinstance(step, Quantity) else steps
        steps = [*steps[-3:], part]
        formulas = [
            Step("", question.prompt(problem, step, lang), [Equation(solution.formula(step))]) for step in steps
        ]
        return [formulas, [Equation(line) for step in steps for line in solution.with_numbers(step)] or formulas]


def _is_same(mark: Mark, earlier: Mark) -> bool:
    if mark.part.options:
        return sorted(filter(str.isalnum, plain_words(mark.typed))) == sorted(
            filter(str.isalnum, plain_words(earlier.typed))
        )
    return mark.entries == earlier.entries
