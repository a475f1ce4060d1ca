"""A solved problem: a topic, its data and the key's working."""

from __future__ import annotations

import contextlib
from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import Any

from quizgen.maths.expressions import Expr, Value, map_entries
from quizgen.maths.numbers import TooLargeError, UndefinedError, is_too_large
from quizgen.maths.rounding import exact_text, places_to_ask, rounded
from quizgen.problems.inputs import Given, as_arguments, as_json, read_given, with_defaults
from quizgen.problems.topic import Topic, UnsolvableError, Values
from quizgen.problems.working import Part, Quantity, Working
from quizgen.reading.answers import as_typed
from quizgen.wording import QuizgenError

DECIMALS = 2
MOST_DECIMALS = 8


class Problem:
    def __init__(self, topic: Topic, given: Given, decimals: int = DECIMALS) -> None:
        """Solve exact data. ``from_raw`` takes data as users write it."""
        if decimals not in range(1, MOST_DECIMALS + 1):
            raise QuizgenError("input.outside", number=decimals, low=1, high=MOST_DECIMALS, whole=True).at("decimals")
        self.topic, self.decimals = topic, decimals
        self.given = with_defaults(topic.inputs, given)
        self.arguments = as_arguments(topic.inputs, self.given)
        self.working = Working()
        self._places: dict[str, int] = {}
        try:
            self._solve()
        except UnsolvableError as error:
            error.topic, error.given = topic, self.given
            raise

    @classmethod
    def from_raw(cls, topic: Topic, raw: Mapping[str, Any], decimals: int = DECIMALS) -> Problem:
        given = read_given(topic.inputs, raw)
        if not is_complete(topic, given):
            raise QuizgenError("input.missing", topic=topic.name, needs=[need.split() for need in topic.needs])
        return cls(topic, given, decimals)

    def _solve(self) -> None:
        stopped = None
        try:
            self.topic.solve(self.working, **self.arguments)
        except UndefinedError as error:
            stopped = error
        for step in self.working.steps:  # in order, to name the first step that fails
            if not isinstance(step, Quantity):
                continue
            try:
                if any(map(is_too_large, step.var.entries)):
                    raise TooLargeError
            except TooLargeError:
                raise QuizgenError("input.overflow", step=step.name) from None
            except UndefinedError:
                raise UnsolvableError(step.name) from None
        if stopped:
            raise UnsolvableError(self.topic.name)

    @property
    def parts(self) -> dict[str, Part]:
        return self.working.parts

    @cached_property
    def identity(self) -> Hashable:
        return self.topic.identity(self.given)

    @cached_property
    def values(self) -> Values:
        return self.given | {step.name: step.var.value for step in self.working.steps if isinstance(step, Quantity)}

    def places(self, part: Part) -> int | None:
        """The decimal places that a part asks for; None where it has no tolerance."""
        if part.domain.whole or part.options:
            return None
        if part.name not in self._places:
            self._places[part.name] = places_to_ask(part.var.entries, self.decimals)
        return self._places[part.name]

    def rework(self, name: str, carried: Mapping[str, Value], round_to: int | None = None) -> Part | None:
        """A part again, with these answers in place of the key's; None if it cannot be reached from them."""
        working = Working(carried, self.working.pinned, round_to)
        with contextlib.suppress(UndefinedError, UnsolvableError):
            self.topic.solve(working, **self.arguments)
        return working.parts.get(name)

    def given_json(self) -> dict[str, Any]:
        return as_json(self.topic.inputs, self.given)


def is_complete(topic: Topic, given: Given) -> bool:
    needs = [need.split() for need in topic.needs]
    met = next((need for need in needs if all(name in given for name in need)), None)
    if met and any(name in given and name not in met for need in needs for name in need):
        raise QuizgenError("input.mixed", topic=topic.name, needs=needs)
    return met is not None


def right_letters(part: Part) -> str:
    return "".join(letter for letter, option in part.lettered.items() if option.right)


def as_asked(problem: Problem, part: Part, value: Value) -> str:
    """A value of a part, rounded as the sheet asks and typed as a student would."""
    places = problem.places(part)
    return as_typed(map_entries(lambda entry: exact_text(entry) if places is None else rounded(entry, places), value))


def answer_json(answer: Part | Expr) -> dict[str, Any]:
    if isinstance(answer, Part) and answer.options:
        return {"exact": right_letters(answer), "value": right_letters(answer)}
    value = (answer.var if isinstance(answer, Part) else answer).value
    return {
        "exact": map_entries(exact_text, value),
        "value": map_entries(lambda entry: entry if isinstance(entry, int) else float(entry), value),
    }
