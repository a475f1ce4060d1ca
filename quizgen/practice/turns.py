"""The tries at one part of a problem, what they earn, and the ways to go on from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice, product

from quizgen.marking.marker import mark_problem
from quizgen.marking.marks import Mark, Verdict
from quizgen.maths.numbers import Rational
from quizgen.problems.exam import Slot
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part

_MOST_PATHS = 12


@dataclass
class Turn:
    """The state of one part."""

    slot: Slot
    hints: int = 0
    tries: list[Mark] = field(default_factory=list)
    uncounted: list[Mark] = field(default_factory=list)
    """Too coarsely rounded or unfinished, which costs no try."""
    steps: list[Turn] = field(default_factory=list)
    """Those that were opened up after a wrong result."""

    @property
    def best(self) -> Mark:
        answers = [*self.uncounted, *self.tries]
        return max(reversed(answers), key=lambda mark: mark.share, default=Mark(self.slot.part, "", Verdict.BLANK))

    @property
    def points(self) -> Rational:
        """Opened steps share the result's marks, but never take away what its first try earned."""
        if not self.steps:
            return self.best.share * self.slot.points
        shares = [turn.best.share for turn in (*self.steps, self)]
        return max(Fraction(sum(shares), len(shares)), self.tries[0].share) * self.slot.points

    @property
    def is_right_first_time(self) -> bool:
        return self.best.share == 1 and len(self.tries) == 1 and not self.hints

    @property
    def ways_on(self) -> list[str | None]:
        """The answers that later parts may be worked from; None for the one shown."""
        if self.best.verdict == Verdict.CORRECT:
            return [self.best.typed]
        return [None, *(mark.typed for mark in reversed([*self.uncounted, *self.tries]))]


def best_mark(problem: Problem, part: Part, typed: str, earlier: Sequence[Turn]) -> Mark:
    """After a slip a student may go on from either try, or from the answer that they were shown."""
    names = [turn.slot.part.name for turn in earlier]
    marks = []
    for path in _paths(earlier):
        shown = [name for name, answer in zip(names, path, strict=True) if answer is None]
        answers = {
            name: problem.as_asked(problem.parts[name]) if answer is None else answer
            for name, answer in zip(names, path, strict=True)
        }
        marks.append(mark_problem(problem, answers | {part.name: typed}, shown=shown)[part.name])
        if marks[-1].share == 1:
            break
    return max(marks, key=lambda mark: (mark.share + mark.held, mark.share, mark.mistake is not None))


def _paths(earlier: Sequence[Turn]) -> list[tuple[str | None, ...]]:
    """For each earlier part, an answer to go on from. The likeliest paths come first."""
    choices = [turn.ways_on for turn in earlier]
    steady = [tuple(ways[min(at, len(ways) - 1)] for ways in choices) for at in (0, 1, 2)]
    return list(dict.fromkeys([*steady, *islice(product(*choices), _MOST_PATHS)]))


def steps_behind(problem: Problem, result: Part, earlier: Sequence[Turn]) -> list[Part]:
    """The unasked steps where a wrong result's slip may be: those it reads, and those since the last answer."""
    answered = [turn.slot.part for turn in earlier]
    parts = list(problem.parts.values())
    before = parts[: parts.index(result)]
    start = max((at + 1 for at, part in enumerate(before) if part in answered), default=0)
    read = {var.name for var in result.formula.variables()}
    return [part for at, part in enumerate(before) if part not in answered and (at >= start or part.name in read)]
