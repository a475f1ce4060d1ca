"""A formula in a question's symbols. Its value is its text, and any equivalent formula is as right."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from quizgen.answers.form import Form
from quizgen.answers.kind import Kind, Match, Reading
from quizgen.answers.tolerance import Precision
from quizgen.maths.expressions import Expr
from quizgen.maths.formulas import Formula, are_equivalent, written
from quizgen.maths.numbers import Rational
from quizgen.maths.printers import UNICODE, printed
from quizgen.maths.tex import Tex
from quizgen.reading.formulas import plain_formula, read_formula, usual_tex
from quizgen.wording import QuizgenError

MOST_SYMBOLS = 30
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,15}(_[A-Za-z0-9]{1,10})?")
_LONGEST_TEX = 60
_TWO = Formula("number", text="2")


@dataclass(frozen=True)
class AsFormula(Kind):
    symbols: Mapping[str, str]
    """The TeX of each name that may be typed."""
    why: Mapping[str, str] | None = None
    """A teacher's reason for the answer, by language."""

    def parsed(self, text: str) -> Formula:
        return read_formula(text, self.symbols)

    def check(self, text: str) -> None:
        """Raises unless the text could be a key."""
        if not are_equivalent(self.parsed(text), self.parsed(text)):
            raise QuizgenError("reading.undefined")

    def form(self, key: Expr, places: int | None) -> Form:
        return Form("line", symbols=list(self.symbols), why=self.why)

    def platform_form(self, key: Expr, places: int | None) -> Form | None:
        return None

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        self.check(typed)
        return Reading((), [typed.strip()])

    def compare(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> Match:
        given = self.parsed(reading.entries[0])
        is_right = any(are_equivalent(given, self.parsed(result.value)) for result in results)
        return Match(int(is_right), reading.entries, [] if is_right else [0])

    def clue(self, reading: Reading, result: Expr, precision: Precision) -> QuizgenError | None:
        given, key = self.parsed(reading.entries[0]), self.parsed(result.value)
        if are_equivalent(Formula("negate", (given,)), key):
            return QuizgenError("answers.clues.sign")
        for undoing in "/*":
            if are_equivalent(Formula(undoing, (given, _TWO)), key):
                return QuizgenError("answers.clues.factor", factor=2, is_large=undoing == "/")
        return QuizgenError("answers.clues.formula", read=printed(written(given, self.symbols).text, UNICODE))

    def is_apart(self, a: Expr, b: Expr, margin: Rational) -> bool:
        return not are_equivalent(self.parsed(a.value), self.parsed(b.value))

    def spellings(self, entry: Any, places: int) -> tuple[Tex, Tex, Tex]:
        tex = written(self.parsed(entry), self.symbols)
        return tex, tex, tex

    def typed(self, result: Expr, places: int | None) -> str:
        return str(result.value)


def read_symbols(raw: Any) -> dict[str, str]:
    """From a list of names, or a table with the TeX of each."""
    raw = re.findall(r"[^\s,]+", raw) if isinstance(raw, str) else raw
    if not isinstance(raw, list | tuple | dict) or not 1 <= len(raw) <= MOST_SYMBOLS:
        raise QuizgenError("answers.bad_symbols", most=MOST_SYMBOLS)
    symbols: dict[str, str] = {}
    for typed in raw:
        name = typed if not isinstance(typed, str) or _NAME.fullmatch(typed) else plain_formula(typed[:_LONGEST_TEX])
        if not isinstance(name, str) or not _NAME.fullmatch(name) or plain_formula(name) in map(plain_formula, symbols):
            raise QuizgenError("answers.bad_symbols", most=MOST_SYMBOLS)
        symbols[name] = raw[typed] if isinstance(raw, dict) else usual_tex(re.sub("(?<=[^_])(hat|bar)$", r"_\1", name))
        if not isinstance(symbols[name], str) or not 0 < len(symbols[name]) <= _LONGEST_TEX or "$" in symbols[name]:
            raise QuizgenError("answers.bad_symbols", most=MOST_SYMBOLS)
        printed(symbols[name], UNICODE)  # TeX that would fail on a sheet fails here instead
    return symbols
