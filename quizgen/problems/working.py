"""What a solver writes on: the steps of a solution, some of which are asked as parts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from quizgen.answers.choice import AsChoice
from quizgen.answers.form import Option
from quizgen.answers.formula import AsFormula, read_symbols
from quizgen.answers.kind import Kind
from quizgen.answers.numbers import REAL, AsNumbers, Domain
from quizgen.maths.expressions import Expr, Operand, Value, Var, expression, symbol_for
from quizgen.maths.numbers import UndefinedError, is_too_large
from quizgen.maths.procedures import found

T = TypeVar("T")
Slips = Mapping[str, Operand | None]
Mistakes = Slips | Callable[[], Slips]
Ties = Callable[[], Iterable[Value]]

_NUMBERS = AsNumbers()


@dataclass(eq=False)
class Quantity:
    """A step that works out a value."""

    name: str
    var: Var  # the symbol, with the formula as its source
    kind: Kind = _NUMBERS
    brief: bool = False

    @property
    def formula(self) -> Expr:
        assert self.var.source is not None
        return self.var.source


@dataclass(eq=False)
class Part(Quantity):
    """A step that the student is asked for."""

    slips: Mistakes = dict
    also: Sequence[Expr] = ()
    find_ties: Ties = list
    rough: bool = False
    optional: bool = False
    reads_ahead: Sequence[str] = ()

    @cached_property
    def mistakes(self) -> dict[str, Var]:
        """What each named mistake gives here, leaving out those that give nothing."""
        return {name: var for name in self._slip_formulas if (var := self.mistake(name))}

    def mistake(self, name: str) -> Var | None:
        """One of ``mistakes``, without working out the others."""
        slip = self._slip_formulas.get(name)
        return None if slip is None else self._defined(expression(slip))

    @cached_property
    def _slip_formulas(self) -> Slips:
        try:
            return self.slips() if callable(self.slips) else self.slips
        except UndefinedError:
            return {}

    def methods(self) -> list[Var]:
        """The result of each accepted formula, where it is defined and possible."""
        results = map(self._defined, [self.formula, *self.also])
        return [var for var in results if var and self.kind.is_possible(var.entries)]

    def tied_entries(self) -> list[Var]:
        """Other right results, whose entries may be mixed with the key's."""
        return self._as_vars(self.formula.ties)

    def tied_answers(self) -> list[Var]:
        """Other right results, each of which stands or falls as a whole."""
        return self._as_vars(self.find_ties)

    def variants(self) -> list[Value]:
        """The other right answers that lead later parts elsewhere."""
        return [*self.kind.variants(self.var), *(var.value for var in (*self.tied_entries(), *self.tied_answers()))]

    def _as_vars(self, find: Ties) -> list[Var]:
        try:
            return [Var(symbol_for(self.var.axes), value) for value in find()]
        except UndefinedError:
            return []

    def _defined(self, formula: Expr) -> Var | None:
        # Rows and columns go as in the part's own symbol.
        axes = self.var.axes if set(formula.axes) == set(self.var.axes) else formula.axes
        var = Var(symbol_for(axes), formula)
        try:
            return None if any(map(is_too_large, var.entries)) else var
        except UndefinedError:
            return None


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
    pinned: dict[str, Any] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    parts: dict[str, Part] = field(default_factory=dict)
    reported: dict[str, Expr] = field(default_factory=dict)

    def show(self, name: str, symbol: str, formula: Operand, *, kind: Kind = _NUMBERS, brief: bool = False) -> Var:
        """Work out a value without asking for it. ``brief`` writes out only its first entries."""
        var = Var(symbol, expression(formula), name)
        self.steps.append(Quantity(name, var, kind, brief))
        return var

    def ask(
        self,
        name: str,
        symbol: str,
        formula: Operand,
        *,
        domain: Domain = REAL,
        kind: Kind | None = None,
        mistakes: Mistakes = dict,
        also: Sequence[Expr] = (),
        ties: Ties = list,
        brief: bool = False,
        rough: bool = False,
        optional: bool = False,
        reads_ahead: Sequence[str] = (),
    ) -> Var:
        """Ask for a value, and return it, or what the student wrote in its place.

        The answer is numbers in a ``domain``, or else of another ``kind``.
        ``mistakes`` has each named mistake's formula, or None where it cannot be made; a function may return them.
        ``ties`` returns the other values that are as right.
        ``also`` has other right formulas, which differ once an earlier answer is wrong.
        ``rough`` lets a drawn answer be an awkward fraction.
        ``optional`` is for a part that a student's own choices may never lead to; a blank then earns its marks.
        ``reads_ahead`` names later parts, or this one, whose answers ``also`` may take from ``carried``.
        """
        if name in self.parts:
            raise TypeError(f"the part {name!r} is asked twice")
        var = Var(symbol, expression(formula), name)
        kind = kind or AsNumbers(domain)
        self.parts[name] = Part(name, var, kind, brief, mistakes, also, ties, rough, optional, reads_ahead)
        self.steps.append(self.parts[name])
        return Var(symbol, self.carried[name], name) if name in self.carried else var

    def choose(self, name: str, options: Sequence[Option], *, several: bool = False) -> Var:
        """Ask for the right option, or with ``several`` for all the right ones. The value is their letters."""
        kind = AsChoice(options, several)
        return self.ask(name, "", kind.right_letters, kind=kind)

    def derive(
        self,
        name: str,
        symbol: str,
        formula: str,
        symbols: Sequence[str] | Mapping[str, str],
        *,
        mistakes: Mapping[str, str] | None = None,
    ) -> Var:
        """Ask for a formula, such as ``"2 w x"``. ``symbols`` lists the names in it, or gives the TeX of each."""
        kind = AsFormula(read_symbols(symbols))
        return self.ask(name, symbol, found("", formula), kind=kind, mistakes=mistakes or {})

    def note(self, name: str, **fields: object) -> None:
        """Print the wording ``notes.NAME``, filled in with these fields."""
        self.steps.append(Note(name, fields))

    def pin(self, name: str, decide: Callable[[], T]) -> T:
        """Something that the key's run decides, such as a loop count, so that a student's run has the same parts."""
        if name not in self.pinned:
            self.pinned[name] = decide()
        decided: T = self.pinned[name]
        return decided

    def report(self, name: str, value: Expr) -> None:
        """Add numbers to the JSON of ``solve``, without asking for them or printing them."""
        self.reported[name] = value
