"""Answers that a teacher states instead of working them out: a number, a fill-in, and a written answer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from quizgen.answers.form import Criterion, Form
from quizgen.answers.kind import Kind, Match, Reading
from quizgen.answers.numbers import AsNumbers
from quizgen.answers.tolerance import Precision, is_right
from quizgen.maths.expressions import Expr
from quizgen.maths.numbers import Number, Rational, magnitude, to_rational
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import exact_text, rounded
from quizgen.reading.keyboards import plain_words
from quizgen.wording import Prose, QuizgenError

_AROUND_A_PHRASE = ".,;!。、\"'“”‘「」"


@dataclass(frozen=True)
class AsStatedNumber(AsNumbers):
    """Without a tolerance, a whole number must be exact, and any other goes by the paper's decimal places."""

    tolerance: Rational | None = None
    why: Mapping[str, str] = field(default_factory=dict)

    def form(self, key: Expr, places: int | None) -> Form:
        return Form("numbers", places=places, tolerance=self.tolerance, why=self.why)

    def platform_form(self, key: Expr, places: int | None) -> Form | None:
        """A platform takes only decimals, and Canvas keeps four places of them."""
        is_typable = self.tolerance is None or self._is_near(Fraction(rounded(key.value, 4)), key.value, None)
        return self.form(key, places) if is_typable else None

    def places(self, key: Expr, usual: int) -> int | None:
        return None if self.tolerance is not None or isinstance(key.value, int) else super().places(key, usual)

    def compare(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> Match:
        """The teacher's number may itself be rounded, so an exact answer need only be near it."""
        key = results[0].value
        sides = [
            side._replace(value=key) if self._is_near(side.value, key, precision.places) else side
            for side in reading.chains[0]
        ]
        return super().compare(reading._replace(chains=[tuple(sides)]), results, precision)

    def _is_near(self, value: Number, key: Number, places: int | None) -> bool:
        if self.tolerance is None:
            return is_right(value, key, places)
        return magnitude(to_rational(value) - to_rational(key)) <= self.tolerance

    def is_neat(self, key: Expr) -> bool:
        return True

    def write(self, result: Expr, places: int | None) -> Prose:
        if places:
            return super().write(result, places)
        margin = rf" \pm {self.spellings(self.tolerance, 8)[0].text}" if self.tolerance else ""
        return Prose(f"${self.spellings(result.value, 8)[0].text}{margin}$")

    def typed(self, result: Expr, places: int | None) -> str:
        return super().typed(result, places) if places else exact_text(result.value)


@dataclass(frozen=True)
class AsFillIn(Kind):
    """Its value is the first accepted phrase. Any other may be a fair synonym, so it is never called wrong."""

    accepted: Sequence[str]
    why: Mapping[str, str] = field(default_factory=dict)

    def form(self, key: Expr, places: int | None) -> Form:
        return Form("line", accepted=self.accepted, why=self.why)

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        spellings = [*self.accepted, *map(plain_text, self.accepted)]
        if _bare(typed) not in map(_bare, spellings):
            raise QuizgenError("answers.not_accepted")
        return Reading((), [self.accepted[0]])

    def write(self, result: Expr, places: int | None) -> Prose:
        return Prose(" / ".join(self.accepted))


@dataclass(frozen=True)
class AsEssay(Kind):
    """A person marks it against the rubric. Its value is empty."""

    is_marked_by_hand = True

    rubric: Sequence[Criterion]
    space: float | None = None
    why: Mapping[str, str] = field(default_factory=dict)

    def form(self, key: Expr, places: int | None) -> Form:
        space = self.space or 1.5 + 1.2 * len(self.rubric)
        return Form("essay", rubric=self.rubric, space=space, why=self.why)

    def write(self, result: Expr, places: int | None) -> Prose:
        return Prose("—")


def _bare(phrase: str) -> str:
    plain = plain_words(phrase)
    return plain.rstrip(_AROUND_A_PHRASE).lstrip(_AROUND_A_PHRASE.replace(".", "")) or plain
