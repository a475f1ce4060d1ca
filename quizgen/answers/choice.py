"""A choice among lettered options: all the right ones and no others, or nothing. Its value is the letters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from quizgen.answers.form import Form, Option
from quizgen.answers.kind import Kind, Reading
from quizgen.answers.tolerance import Precision
from quizgen.maths.expressions import Expr
from quizgen.maths.prose import plain_text
from quizgen.reading.choices import read_choice
from quizgen.wording import Language, Prose, QuizgenError, in_language

_WRONG_OPTION = "option-"


@dataclass(frozen=True)
class AsChoice(Kind):
    options: Sequence[Option]
    several: bool = False

    @property
    def right_letters(self) -> str:
        return "".join(letter for letter, option in zip(ascii_uppercase, self.options, strict=False) if option.right)

    def form(self, key: Expr, places: int | None) -> Form:
        advice = "letters" if self.several else "letter"
        is_either_or = len(self.options) == 2
        return Form("options", options=self.options, several=self.several, is_either_or=is_either_or, advice=advice)

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        spellings = [
            [*option.text.values(), *map(plain_text, option.text.values()), *option.aliases] for option in self.options
        ]
        chosen = read_choice(typed, spellings)
        if len(chosen) > 1 and not self.several:
            raise QuizgenError("reading.one_choice")
        return Reading((), ["".join(ascii_uppercase[at] for at in sorted(chosen))])

    def own_mistake(self, reading: Reading, result: Expr, precision: Precision) -> str | None:
        ticked_wrongly = [letter for letter in reading.entries[0] if letter not in result.value]
        return _WRONG_OPTION + ticked_wrongly[0].lower() if ticked_wrongly else "missed-option"

    def mistake_text(self, name: str, lang: Language) -> Prose:
        if not name.startswith(_WRONG_OPTION):
            return super().mistake_text(name, lang)
        return in_language(self.options[ascii_uppercase.index(name[-1].upper())].why, lang)

    def is_guessable(self, key: Expr) -> bool:
        return True

    def write(self, result: Expr, places: int | None) -> Prose:
        return Prose(", ".join(result.value))
