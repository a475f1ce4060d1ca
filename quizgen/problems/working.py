"""What a solver writes on: the steps of a solution, some of which are asked as parts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from quizgen.maths.expressions import Constant, Expr, Operand, Value, Var, expression, symbol_for
from quizgen.maths.functions import function
from quizgen.maths.numbers import Number, UndefinedError, is_too_large
from quizgen.maths.rounding import rounded

_rounded = function("#1", lambda number, places: Fraction(rounded(number, places)))


@dataclass(frozen=True)
class Domain:
    """The values that a part can take. A whole-number part has no tolerance."""

    low: Number | None = None
    high: Number | None = None
    whole: bool = False

    def holds(self, entries: Sequence[Number]) -> bool:
        return all(
            (self.low is None or entry >= self.low)
            and (self.high is None or entry <= self.high)
            and (not self.whole or isinstance(entry, int))
            for entry in entries
        )


REAL = Domain()
NON_NEGATIVE = Domain(0)
PROBABILITY = Domain(0, 1)
COUNT = Domain(0, 10**12, whole=True)


@dataclass(frozen=True)
class Option:
    """One option of a choice. Its text, and why it is right or wrong, are by language."""

    text: Mapping[str, str]
    why: Mapping[str, str]
    right: bool = False
    aliases: Sequence[str] = ()


@dataclass
class Quantity:
    """A step that works out a value."""

    name: str
    var: Var  # the symbol, with the formula as its source
    brief: bool = False

    @property
    def formula(self) -> Expr:
        assert self.var.source is not None
        return self.var.source


@dataclass
class Part(Quantity):
    """A step that the student is asked for."""

    domain: Domain = REAL
    find_mistakes: Callable[[], Mapping[str, Operand]] = dict
    also: Sequence[Expr] = ()
    rough: bool = False
    options: Sequence[Option] = ()
    several: bool = False

    @property
    def lettered(self) -> dict[str, Option]:
        """The options by the letters that a sheet prints."""
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @cached_property
    def mistakes(self) -> dict[str, Var]:
        """What each named mistake gives here, leaving out those that give nothing."""
        try:
            slips = self.find_mistakes()
        except UndefinedError:
            return {}
        return {name: var for name, slip in slips.items() for var in self._defined([expression(slip)])}

    def methods(self) -> list[Var]:
        """The result of each accepted formula, where it is defined and possible."""
        return [var for var in self._defined([self.formula, *self.also]) if self.domain.holds(var.entries)]

    def _defined(self, formulas: Sequence[Expr]) -> Iterator[Var]:
        for formula in formulas:
            # Rows and columns go as in the part's own symbol.
            axes = self.var.axes if set(formula.axes) == set(self.var.axes) else formula.axes
            var = Var(symbol_for(axes), formula)
            with suppress(UndefinedError):
                if not any(map(is_too_large, var.entries)):
                    yield var


@dataclass
class Note:
    """A step that is only words, or words and a table."""

    name: str
    fields: dict[str, Any]


Step = Quantity | Note


@dataclass
class Working:
    """Run once with nothing carried, it holds the key. Run with a student's answers, it follows them."""

    carried: Mapping[str, Value] = field(default_factory=dict)
    pinned: dict[str, int] = field(default_factory=dict)
    round_to: int | None = None
    """For a student who also rounded the values that are not asked for."""
    steps: list[Step] = field(default_factory=list)
    parts: dict[str, Part] = field(default_factory=dict)
    reported: dict[str, Expr] = field(default_factory=dict)

    def show(self, name: str, symbol: str, formula: Operand, *, brief: bool = False) -> Var:
        """Work out a value without asking for it. ``brief`` writes out only its first entries."""
        var = Var(symbol, expression(formula), name)
        self.steps.append(Quantity(name, var, brief))
        return var if self.round_to is None else Var(symbol, _rounded(var, self.round_to), name)

    def ask(
        self,
        name: str,
        symbol: str,
        formula: Operand,
        *,
        domain: Domain = REAL,
        mistakes: Callable[[], Mapping[str, Operand]] = dict,
        also: Sequence[Expr] = (),
        brief: bool = False,
        rough: bool = False,
    ) -> Var:
        """Ask for a value, and return it, or what the student wrote in its place.

        ``mistakes`` returns each named mistake's formula; it is called only when they are needed.
        ``also`` has other right formulas, which differ once an earlier answer is wrong.
        ``rough`` lets a drawn answer be an awkward fraction.
        """
        var = Var(symbol, expression(formula), name)
        self._add(Part(name, var, brief, domain, mistakes, also, rough))
        return Var(symbol, self.carried[name], name) if name in self.carried else var

    def choose(self, name: str, options: Sequence[Option], *, several: bool = False) -> None:
        """Ask for the right option, or with ``several`` for all the right ones."""
        self._add(Part(name, Var("", Constant(0), name), options=options, several=several))

    def note(self, name: str, **fields: object) -> None:
        """Print the wording ``notes.NAME``, filled in with these fields."""
        self.steps.append(Note(name, fields))

    def pin(self, name: str, count: Callable[[], int]) -> int:
        """A loop count that the key's run decides, so that a student's run has the same parts."""
        if name not in self.pinned:
            self.pinned[name] = count()
        return self.pinned[name]

    def report(self, name: str, value: Expr) -> None:
        """Add a value to the JSON of ``solve``, without asking for it or printing it."""
        self.reported[name] = value

    def _add(self, part: Part) -> None:
        self.steps.append(part)
        self.parts[part.name] = part
