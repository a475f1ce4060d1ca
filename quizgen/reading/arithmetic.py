"""Reads one number or sum, exactly, and notes how it was written."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from quizgen.maths import numbers
from quizgen.maths.numbers import Irrational, Number, TooLargeError, UndefinedError
from quizgen.wording import QuizgenError

if TYPE_CHECKING:
    import lark

LONGEST = 400
DEEPEST = 40
_LARGEST_DENOMINATOR = 10**600
_PLAIN_DECIMAL = re.compile(r"(?P<minus>-?)(?P<digits>\d+\.?\d*)")

_GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
?signed: joined | "-" signed -> negate | "+" signed | joined "%" -> percent
?joined: power | joined factor -> join
?power: literal | literal "^" exponent -> raise_to | factor
?factor: group | group "^" exponent -> raise_to
?exponent: power | "-" exponent -> negate | "+" exponent
?atom: literal | group
?literal: NUMBER -> number | MIXED -> mixed
?group: "(" sum ")" -> bracket | "[" sum "]" -> bracket | FUNCTION atom -> call
    | "frac" atom atom -> fraction | "e" -> euler
FUNCTION.2: /sqrt|√|ln|lg|log_?\(?(2|10)\)?(?=\s*\()|log_(2|10)|log|exp|abs/
MIXED.2: /\d+\s+\d+\/\d+(?![\d.^e])/
NUMBER: /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/
%ignore /\s+/
"""


class Written(NamedTuple):
    value: Number
    has_decimal: bool = False
    places: int | None = None  # set for a lone decimal or whole number
    unfinished: bool = False
    plain_terms: int | None = None  # in an unbracketed sum, how many terms are plain numbers
    layout: str = ""  # "joined" for 2√3, "fraction" for a stacked fraction of whole numbers

    @property
    def is_exact_form(self) -> bool:
        return not self.has_decimal and self.places is None


@lru_cache(maxsize=65536)
def evaluate(text: str) -> Written:
    """The value of text that ``plain_maths`` has tidied."""
    if len(text) > LONGEST:
        raise QuizgenError("reading.too_long")
    try:
        if plain := _PLAIN_DECIMAL.fullmatch(text):  # nearly every answer, and the parser is slow to load
            number = _EVALUATOR.number([plain["digits"]])
            return _EVALUATOR.negate([number]) if plain["minus"] else number
        return _parsed(text)
    except TooLargeError:
        raise QuizgenError("reading.too_large") from None
    except UndefinedError:
        raise QuizgenError("reading.undefined") from None


def _parsed(text: str) -> Written:
    import lark

    try:
        written: Written = parser().parse(re.sub(r"\|([^|]+)\|", r"abs(\1)", text.lower()))  # type: ignore[assignment]
    except lark.LarkError:
        raise QuizgenError("reading.not_a_number") from None
    return written


def scaled(number: Written, factor: Written) -> Written:
    try:
        return _made(number.value * factor.value, number, factor)
    except TooLargeError:
        raise QuizgenError("reading.too_large") from None


@cache
def parser() -> lark.Lark:
    import lark

    return lark.Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_EVALUATOR)


def _made(value: Number, *sources: Written) -> Written:
    if numbers.is_too_large(value) or (isinstance(value, Fraction) and value.denominator > _LARGEST_DENOMINATOR):
        raise TooLargeError
    return Written(
        numbers.tidy(value),
        has_decimal=any(source.has_decimal for source in sources),
        unfinished=any(source.unfinished for source in sources),
    )


def _is_whole(written: Written) -> bool:
    return written.places == 0 and not written.has_decimal


def _summed(a: Written, b: Written, value: Number) -> Written:
    so_far = int(not isinstance(a.value, Irrational)) if a.plain_terms is None else a.plain_terms
    plain_terms = so_far + (not isinstance(b.value, Irrational))
    result = _made(value, a, b)
    return result._replace(plain_terms=plain_terms, unfinished=result.unfinished or plain_terms > 1)


class _Evaluator:
    """Lark calls the method named after each rule, with the rule's children."""

    def number(self, children: list[str]) -> Written:
        digits, _, exponent = children[0].partition("e")
        if abs(int(exponent or 0)) > 300:
            raise TooLargeError
        whole, _, decimals = digits.partition(".")
        places = len(decimals) - int(exponent or 0)
        value = numbers.divide(int(whole + decimals) * 10 ** max(-places, 0), 10 ** max(places, 0))
        return Written(_made(value).value, has_decimal=bool(decimals or exponent), places=places)

    def mixed(self, children: list[str]) -> Written:
        whole, top, bottom = map(int, re.findall(r"\d+", children[0]))
        if top >= bottom:
            raise QuizgenError("reading.several")
        return _made(whole + numbers.divide(top, bottom))

    def euler(self, _: list[Written]) -> Written:
        return Written(numbers.exp(1))

    def bracket(self, children: list[Written]) -> Written:
        return children[0]._replace(plain_terms=None, layout="")

    def negate(self, children: list[Written]) -> Written:
        return children[0]._replace(value=-children[0].value)

    def percent(self, children: list[Written]) -> Written:
        (a,) = children
        return a._replace(value=numbers.divide(a.value, 100), places=None if a.places is None else a.places + 2)

    def add(self, children: list[Written]) -> Written:
        a, b = children
        return _summed(a, b, a.value + b.value)

    def subtract(self, children: list[Written]) -> Written:
        a, b = children
        return _summed(a, b, a.value - b.value)

    def multiply(self, children: list[Written]) -> Written:
        a, b = children
        return _made(a.value * b.value, a, b)

    def join(self, children: list[Written]) -> Written:
        a, b = children
        if _is_whole(a) and b.layout == "fraction" and 0 < b.value < 1:
            return _made(a.value + b.value)
        return self.multiply(children)._replace(layout="joined")

    def divide(self, children: list[Written]) -> Written:
        a, b = children
        if b.layout == "joined":
            raise QuizgenError("reading.loose_denominator")
        return _made(numbers.divide(a.value, b.value), a, b)

    def fraction(self, children: list[Written]) -> Written:
        return self.divide(children)._replace(layout="fraction" if all(map(_is_whole, children)) else "")

    def raise_to(self, children: list[Written]) -> Written:
        a, b = children
        return _made(numbers.power(a.value, b.value), a, b)

    def call(self, children: tuple[str, Written]) -> Written:
        name, a = children
        if base := re.search(r"\d+", name.replace("lg", "10")):
            return _made(numbers.log(a.value, int(base[0])), a)
        if name == "abs":
            return _made(abs(a.value), a)
        functions = {"ln": numbers.ln, "log": numbers.ln, "exp": numbers.exp}
        return _made(functions.get(name, numbers.sqrt)(a.value), a)


_EVALUATOR = _Evaluator()
