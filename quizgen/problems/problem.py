"""A solved problem: a topic, its data and the key's working."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

from quizgen.answers.form import Form
from quizgen.maths.expressions import Expr, Value
from quizgen.maths.numbers import TooLargeError, UndefinedError, is_too_large
from quizgen.problems.inputs import Given, OneOf, as_arguments, as_json, with_defaults
from quizgen.problems.names import read_inputs
from quizgen.problems.topic import Steps, Topic, UnsolvableError, Values
from quizgen.problems.working import Part, Quantity, Working
from quizgen.wording import QuizgenError

DECIMALS = 2
MOST_DECIMALS = 8


class MissingInputsError(QuizgenError):
    """Says what a topic needs, and what else it takes."""

    def __init__(self, topic: Topic) -> None:
        needs = [need.split() for need in topic.needs]
        optional = {
            name: "|".join(declared.words) if isinstance(declared, OneOf) else declared.default
            for name, declared in topic.inputs.items()
            if not any(name in need for need in needs)
        }
        super().__init__("input.missing", topic=topic.name, needs=needs, optional=optional)


class Problem:
    def __init__(self, topic: Topic, given: Given, decimals: int = DECIMALS, steps: Steps = "all") -> None:
        """Solve exact data. ``from_raw`` takes data as users write it."""
        if decimals not in range(1, MOST_DECIMALS + 1):
            raise QuizgenError("input.outside", number=decimals, low=1, high=MOST_DECIMALS, whole=True).at("decimals")
        self.topic, self.decimals, self.steps = topic, decimals, steps
        self.given = with_defaults(topic.inputs, given)
        self.arguments = as_arguments(topic.inputs, self.given)
        self.working = Working()
        self._places: dict[str, int | None] = {}
        try:
            self._solve()
        except UnsolvableError as error:
            error.topic, error.given = topic, self.given
            raise
        except TypeError as error:
            if not topic.home:
                raise
            raise QuizgenError("input.author_slip", topic=topic.name, cause=error) from error

    @classmethod
    def from_raw(cls, topic: Topic, raw: Mapping[str, Any], decimals: int = DECIMALS, steps: Steps = "all") -> Problem:
        given = read_inputs(topic, raw)
        if not is_complete(topic, given):
            raise MissingInputsError(topic)
        return cls(topic, given, decimals, steps)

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

    @cached_property
    def asked(self) -> list[Part]:
        """The parts that go on the paper."""
        names = list(self.parts) if self.steps == "all" else _results(self.topic, list(self.parts))
        return [self.parts[name] for name in names]

    @property
    def size(self) -> int:
        """How many entries its working computes."""
        return sum(len(step.var.entries) for step in self.working.steps if isinstance(step, Quantity))

    def places(self, part: Part) -> int | None:
        """The decimal places that a part asks for; None where it has no tolerance."""
        if part.name not in self._places:
            self._places[part.name] = part.kind.places(part.var, self.decimals)
        return self._places[part.name]

    def form(self, part: Part) -> Form:
        if part is not self.parts.get(part.name):  # reworked, so perhaps of another shape
            return part.kind.form(part.var, self.places(part))
        return self._forms[part.name]

    @cached_property
    def _forms(self) -> dict[str, Form]:
        return {name: part.kind.form(part.var, self.places(part)) for name, part in self.parts.items()}

    def as_asked(self, part: Part, result: Expr | None = None) -> str:
        """The key, or another result for the part, rounded as the sheet asks and typed as a student would."""
        return part.kind.typed(result or part.var, self.places(part))

    def rework(self, name: str, carried: Mapping[str, Value]) -> Part | None:
        """A part again, with these answers in place of the key's; None if it cannot be reached from them."""
        working = Working(carried, dict(self.working.pinned))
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


def _results(topic: Topic, names: Sequence[str]) -> list[str]:
    """The names that the topic's ``results`` stand for, in the order of the working."""
    chosen = set()
    for pattern in topic.results.split():
        numbered = [name for name in names if re.fullmatch(re.escape(pattern[:-1]) + r"\d+", name)]
        chosen.update(numbered[-1:] if pattern.endswith("_n") else numbered if pattern.endswith("_*") else [pattern])
    return [name for name in names if name in chosen] or list(names[-1:])
