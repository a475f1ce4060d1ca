"""A student's earlier answers, and what a later part comes to when it is worked from them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from quizgen.maths.expressions import Expr, Value, Var
from quizgen.maths.numbers import Number, UndefinedError
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part

MOST_COMBINATIONS = 32


@dataclass(slots=True)
class Answer:
    shape: tuple[int, ...]
    written: list[Number]
    unrounded: list[Number] | None = None  # what it was a rounding of, if it was one
    is_accepted: bool = False

    def value(self, *, unrounded: bool = False) -> Value:
        entries = self.unrounded if unrounded and self.unrounded else self.written
        return np.array(entries, dtype=object).reshape(self.shape) if self.shape else entries[0]


class Run(NamedTuple):
    """A part worked one way, and the results that earn marks that way."""

    part: Part
    results: list[Var]


class OwnWork:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._answers: dict[str, Answer] = {}
        self._numbers_typed: set[Number] = set()

    def add(self, part: Part, answer: Answer) -> None:
        self._numbers_typed.update(answer.written)
        # An impossible count or cluster number cannot be worked with, so it is treated as blank.
        if not part.domain.whole or part.domain.holds(answer.written):
            self._answers[part.name] = answer

    @property
    def has_errors(self) -> bool:
        return not all(answer.is_accepted for answer in self._answers.values())

    def from_roundings(self, part: Part) -> Iterator[Run]:
        """The key, then the part worked from the accepted answers."""
        yield Run(part, [part.var])
        accepted = {name: answer for name, answer in self._answers.items() if answer.is_accepted}
        if any(answer.unrounded for answer in accepted.values()):
            yield from (Run(run, run.methods()) for run in self._reworked(part, accepted))

    def from_errors(self, part: Part, written: Sequence[Number]) -> Iterator[Run]:
        """The part worked from all the answers, unless every number so far is the same."""
        if self.has_errors and len(self._numbers_typed.union(written)) > 1:
            yield from (Run(run, self._earning(run)) for run in self._reworked(part, self._answers))

    def rounding_every_step(self, part: Part) -> list[Var]:
        """What the part comes to if the steps that are not asked for are rounded too."""
        carried = {name: answer.value() for name, answer in self._answers.items()}
        run = self._problem.rework(part.name, carried, self._problem.decimals)
        return self._earning(run) if run else []

    def _reworked(self, part: Part, answers: dict[str, Answer]) -> Iterator[Part]:
        """With each rounding taken as written or unrounded."""
        roundings = [name for name in reversed(answers) if answers[name].unrounded]
        for unrounded in islice(_subsets(roundings), MOST_COMBINATIONS):
            carried = {name: answer.value(unrounded=name in unrounded) for name, answer in answers.items()}
            if run := self._problem.rework(part.name, carried):
                yield run

    def _earning(self, run: Part) -> list[Var]:
        return [result for result in run.methods() if not self._reads_wrong_zeros(result)]

    def _reads_wrong_zeros(self, formula: Expr) -> bool:
        """Zeros make later parts trivial, so they earn no follow-through."""
        pending, seen = list(formula.variables()), set()
        while pending:
            var = pending.pop()
            if key := self._problem.parts.get(var.name):
                try:
                    if not any(entry != 0 for entry in var.entries) and var.entries != key.var.entries:
                        return True
                except UndefinedError:
                    continue
            elif var.source and id(var) not in seen:
                seen.add(id(var))
                pending += var.source.variables()
        return False


def _subsets(names: Sequence[str]) -> Iterator[set[str]]:
    """None, all, then ever more mixed: the likeliest ways to carry roundings come first."""
    for size in range(len(names) // 2 + 1):
        for few in combinations(names, size):
            yield set(few)
            if 2 * size < len(names):
                yield set(names) - set(few)
