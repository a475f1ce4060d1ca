"""The exact calculator."""

from fractions import Fraction

from quizgen.maths import tex
from quizgen.reading.answers import value_of
from quizgen.wording import Language, Prose, QuizgenError


def calculate(typed: str, lang: Language) -> str:
    """What some arithmetic comes to, or why it cannot be read."""
    try:
        value = value_of(typed)
    except QuizgenError as error:
        return error.text(lang)
    decimal = tex.decimal(value, 6)
    is_fraction = isinstance(value, Fraction) and decimal.rounded
    exact = tex.closed_form(value) or (tex.in_full(value) if is_fraction else decimal)
    sign = r"\approx" if exact.rounded else "="
    return Prose(f"${sign} {tex.chain([exact, decimal])}$")
