"""A student's earlier answers, and what a later part comes to when it is worked from them."""

from __future__ import annotations

from collections.abc import Collection, Container, Hashable, Iterator, Mapping, Sequence
from copy import copy
from itertools import combinations, islice
from typing import Any, NamedTuple

from quizgen.answers.kind import Reading
from quizgen.maths.expressions import Value, Var
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part

MOST_COMBINATIONS = 32
_MOST_VARIANTS = 16


class Carried(NamedTuple):
    """An answer as later parts may use it."""

    reading: Reading
    meant: list[Any]
    """What it was a rounding of, if it was one."""
    is_accepted: bool
    may_repeat: bool = True
    """It is no sign of invention if every other answer is the same, since it is right, named or not round."""

    @property
    def is_rounding(self) -> bool:
        return self.meant != self.reading.entries

    def value(self, is_unrounded: bool) -> Value:
        return self.reading.value(self.meant if is_unrounded else None)


class Route(NamedTuple):
    """A part worked one way, and the results that earn marks that way."""

    part: Part
    results: list[Var]
    family: Hashable
    """An answer may mix the entries of one family's results, since students mix rounded and exact values."""


class OwnWork:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._answers: dict[str, Carried] = {}
        self._unanswered: list[Part] = []
        self._everything_typed: list[Hashable] = []
        self._reworkings: dict[Hashable, Part | None] = {}  # for the part in hand

    def add(self, part: Part, reading: Reading | None, carried: Carried | None) -> None:
        """Without ``carried``, later parts are worked as if this one were blank."""
        self._everything_typed.extend(reading.entries if reading else ())
        self._reworkings.clear()
        if carried:
            self._answers[part.name] = carried
        elif not reading:
            self._unanswered.append(part)

    @property
    def answers(self) -> Mapping[str, Carried]:
        return self._answers

    def with_answers(self, readings: Mapping[str, Reading]) -> OwnWork:
        """A copy that also has these answers, which are not yet marked."""
        more = copy(self)
        more._answers = self._answers | {name: Carried(each, each.entries, False) for name, each in readings.items()}
        more._reworkings = {}
        return more

    def reworked(self, part: Part, names: Collection[str], unrounded: Container[str]) -> Part | None:
        """The part again from the answers with these names, each as written or else unrounded."""
        answers = {name: self._answers[name] for name in names}
        how = tuple([(name, name in unrounded and answer.is_rounding) for name, answer in answers.items()])
        if (part.name, how) not in self._reworkings:
            carried = {name: answers[name].value(is_unrounded) for name, is_unrounded in how}
            self._reworkings[part.name, how] = self.problem.rework(part.name, carried)
        return self._reworkings[part.name, how]

    def right_routes(self, part: Part) -> Iterator[Route]:
        """The key; the part worked from the accepted answers; and from other right answers to unanswered parts."""
        yield Route(part, [part.var], "key")
        yield from _tied(part, "key")
        accepted = {name: answer for name, answer in self._answers.items() if answer.is_accepted}
        keys = self.problem.parts
        if not all(keys[name].kind.leads_as_key(answer.reading, keys[name].var) for name, answer in accepted.items()):
            yield from self._own_routes(part, accepted)
        variants = ({earlier.name: value} for earlier in self._unanswered for value in earlier.variants())
        for number, variant in enumerate(islice(variants, _MOST_VARIANTS)):
            meant = {name: answer.value(is_unrounded=True) for name, answer in accepted.items()}
            yield from _routes(self.problem.rework(part.name, meant | variant), number)

    def is_spared(self, part: Part, *, by_errors: bool = False) -> bool:
        """Whether the student's right answers, or else all their answers, lead to working without this part."""
        if not part.optional:
            return False
        keys = self.problem.parts
        accepted = {name: answer for name, answer in self._answers.items() if answer.is_accepted or by_errors}
        has_left_key = any(answer.meant != keys[name].var.entries for name, answer in accepted.items())
        return has_left_key and self.reworked(part, accepted, unrounded=accepted) is None

    def error_routes(self, part: Part, entries: Sequence[Hashable] = ()) -> Iterator[Route]:
        """The part worked from all the answers, unless every entry so far is the same made-up one."""
        has_errors = not all(answer.is_accepted for answer in self._answers.values())
        may_repeat = any(answer.may_repeat for answer in self._answers.values())
        if has_errors and (may_repeat or len({*self._everything_typed, *entries}) > 1):
            yield from self._own_routes(part, self._answers)

    def early_mistakes(self, part: Part) -> Iterator[tuple[str, Part, Var]]:
        """Named mistakes in steps that the paper does not ask for, each with its step and what it leads to here."""
        problem = self.problem
        unasked = [step for step in self._unanswered if step not in problem.asked]
        for name in dict.fromkeys(name for step in unasked for name in step.mistakes):
            steps = [step for step in unasked if name in step.mistakes]
            # A habit shows in every step that invites it, and a slip in one.
            for made_in in [steps, *([step] for step in steps if steps[1:])]:
                if (carried := self._mistaken(name, made_in)) and (again := problem.rework(part.name, carried)):
                    results = [*again.methods()[:1], again.mistake(name)]
                    yield from ((name, made_in[0], result) for result in results if result)

    def _mistaken(self, name: str, steps: Sequence[Part]) -> dict[str, Value]:
        carried: dict[str, Value] = {}
        for step in steps:
            again = self.problem.rework(step.name, carried) if carried else step
            slip = again.mistake(name) if again else None
            if slip is not None and slip.shape == step.var.shape and step.kind.can_carry(slip.entries):
                carried[step.name] = slip.value
        return carried

    def _own_routes(self, part: Part, answers: Mapping[str, Carried]) -> Iterator[Route]:
        """With each rounding taken as written or unrounded."""
        roundings = [name for name in reversed(list(answers)) if answers[name].is_rounding]
        for unrounded in islice(_subsets(roundings), MOST_COMBINATIONS):
            yield from _routes(self.reworked(part, answers, unrounded), "own")


def _routes(again: Part | None, family: Hashable) -> Iterator[Route]:
    if again:
        results = again.methods()
        yield Route(again, results, family)
        yield from _tied(again, family) if results else ()


def _tied(part: Part, family: Hashable) -> Iterator[Route]:
    if tied_entries := part.tied_entries():
        yield Route(part, tied_entries, family)
    for number, answer in enumerate(part.tied_answers()):
        yield Route(part, [answer], (family, number))


def _subsets(names: Sequence[str]) -> Iterator[set[str]]:
    """None, all, then ever more mixed: the likeliest ways to carry roundings come first."""
    for size in range(len(names) // 2 + 1):
        for few in combinations(names, size):
            yield set(few)
            if 2 * size < len(names):
                yield set(names) - set(few)
