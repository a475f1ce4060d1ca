"""What every kind of answer does. The defaults suit an answer whose entries are simply equal to the key's or not."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from quizgen.answers.form import Form
from quizgen.answers.tolerance import Precision
from quizgen.maths import tex
from quizgen.maths.expressions import Expr, Value, Var, map_entries, symbol_for
from quizgen.maths.numbers import Number, Rational
from quizgen.maths.tex import Tex
from quizgen.reading.answers import Chain, as_typed
from quizgen.wording import Language, Prose, QuizgenError

ROUNDING, UNFINISHED, ORDER = "rounding", "unfinished", "order"


class Reading(NamedTuple):
    """A typed answer, understood."""

    shape: tuple[int, ...]
    entries: list[Any]
    """Row by row, as later parts are worked from them."""
    chains: Sequence[Chain] = ()
    """For numbers, how each was written."""

    @property
    def numbers(self) -> list[Number]:
        return self.entries if self.chains else []

    def value(self, entries: list[Any] | None = None) -> Value:
        """Its entries, or others, in its shape."""
        entries = entries or self.entries
        return np.array(entries, dtype=object).reshape(self.shape) if self.shape else entries[0]

    def as_var(self, entries: list[Any] | None = None) -> Var:
        return Var(symbol_for("ijkl"[: len(self.shape)]), self.value(entries))


class Match(NamedTuple):
    share: Rational
    meant: list[Any]
    """The exact entries that the written ones stand for."""
    wrong_entries: Sequence[int] = ()
    flaw: str | None = None
    """``rounding`` or ``unfinished``, if nothing else is amiss."""


class Nearness(IntEnum):
    """How a wrong answer stands to the right one."""

    SLIP = auto()  # one entry, a sign, a factor of 2, or close
    FAR = auto()
    ABSURD = auto()  # far, and either too plain or of another size altogether


class Kind:
    is_marked_by_hand = False

    def form(self, key: Expr, places: int | None) -> Form:
        raise NotImplementedError

    def platform_form(self, key: Expr, places: int | None) -> Form | None:
        """A form that Moodle and Canvas can mark fairly against the key alone, if there is one."""
        return self.form(key, places)

    def places(self, key: Expr, usual: int) -> int | None:
        """The decimal places to ask for; None where there is no tolerance."""
        return None

    # Reading and comparing

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        """Raises ``QuizgenError`` with the cause if the text is unreadable."""
        raise NotImplementedError

    def compare(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> Match:
        """Against results of the reading's shape. Each entry may follow a different one."""
        columns = zip(*(result.entries for result in results), strict=True)
        pairs = enumerate(zip(reading.entries, columns, strict=True))
        wrong = [at for at, (entry, right) in pairs if entry not in right]
        return Match(1 - Fraction(len(wrong), len(reading.entries)), reading.entries, wrong)

    def is_written(self, reading: Reading, result: Expr, precision: Precision) -> bool:
        """Whether the answer is wholly this result."""
        return self.compare(reading, [result], precision).share == 1

    def is_rounded_early(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> bool:
        """Whether rounding the working to the paper's usual places explains the answer."""
        return False

    def lost_with(self, gaps: Sequence[int], shape: tuple[int, ...]) -> set[int]:
        """The entries that earn nothing when these are left empty."""
        return set(gaps)

    def variants(self, key: Expr) -> list[Value]:
        """Other right answers, from which later parts come out differently."""
        return []

    # Saying what went wrong

    def own_mistake(self, reading: Reading, result: Expr, precision: Precision) -> str | None:
        """The name of a mistake that answers of this kind invite, whatever the topic."""
        return None

    def mistake_text(self, name: str, lang: Language) -> Prose:
        if f"mistakes.{name}" not in lang.catalogue("messages/answers"):
            raise QuizgenError("input.no_mistake_wording", name=name)
        return Prose(lang.say(f"answers.mistakes.{name}"))

    def clue(self, reading: Reading, result: Expr, precision: Precision) -> QuizgenError | None:
        """What can be said of an error that has no name, without giving the answer."""
        return None

    # Carrying

    def is_possible(self, entries: Sequence[Any]) -> bool:
        """Whether a part can come to this."""
        return True

    def can_carry(self, entries: Sequence[Any]) -> bool:
        """Whether later parts can be worked from this."""
        return self.is_possible(entries)

    def leads_as_key(self, reading: Reading, key: Expr) -> bool:
        """Whether later parts come out the same from this answer as from the key."""
        return reading.entries == key.entries

    def is_guessable(self, key: Expr) -> bool:
        """Whether being right says little, since there are so few answers."""
        return False

    def is_plain(self, entries: Sequence[Any]) -> bool:
        """Whether someone who had not read the data might write this."""
        return len(entries) > 1 and len(set(entries)) == 1

    def is_stock(self, entries: Sequence[Any]) -> bool:
        """Whether this is the very first thing that such a person would write, such as 1 in every cell."""
        return len(set(entries)) == 1

    def nearness(self, reading: Reading, result: Expr, precision: Precision) -> Nearness:
        if len(self.compare(reading, [result], precision).wrong_entries) <= max(1, len(reading.entries) // 3):
            return Nearness.SLIP
        return self._far_or_absurd(reading)

    def _far_or_absurd(self, reading: Reading) -> Nearness:
        return Nearness.ABSURD if self.is_plain(reading.entries) else Nearness.FAR

    # Screening a draw

    def is_neat(self, key: Expr) -> bool:
        return True

    def is_apart(self, a: Expr, b: Expr, margin: Rational) -> bool:
        """Whether two results are different answers, by more than the margin where they are numbers."""
        return a.shape != b.shape or a.entries != b.entries

    # Writing

    def spellings(self, entry: Any, places: int) -> tuple[Tex, Tex, Tex]:
        """An entry inside the working, as an exact result, and as a decimal."""
        written = tex.shortest(entry)
        return written, written, written

    def write(self, result: Expr, places: int | None) -> Prose:
        """The answer as a key prints it."""
        return Prose(f"${tex.arranged(map_entries(lambda entry: self.spellings(entry, 0)[1], result.value)).text}$")

    def write_briefly(self, result: Expr, places: int | None) -> Prose:
        """The same at the head of a key, where a list or matrix is printed only once."""
        return self.write(result, places)

    def echo(self, reading: Reading) -> Prose:
        """How a typed answer was understood."""
        return self.write(reading.as_var(), None)

    def json_value(self, result: Expr) -> Any:
        return result.value

    def json_exact(self, result: Expr) -> Any:
        """The same shape, in text that ``read`` accepts back."""
        return self.json_value(result)

    def to_json(self, result: Expr) -> dict[str, Any]:
        return {"exact": self.json_exact(result), "value": self.json_value(result)}

    def typed(self, result: Expr, places: int | None) -> str:
        """The answer as a student who follows the sheet types it."""
        return as_typed(self.json_exact(result))


def whole_rows(entries: Sequence[int], shape: tuple[int, ...]) -> set[int]:
    """Every entry of the rows that these are in."""
    width = shape[-1]
    return {row * width + column for row in {at // width for at in entries} for column in range(width)}


def labels_of(key: Expr) -> list[Sequence[str]]:
    return [key.labels(axis) for axis in key.axes]
