"""What a topic is given, and reading it from Python, JSON, TOML or the command line."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import Any

from quizgen.answers.numbers import REAL, Domain
from quizgen.maths.expressions import Value, Var, map_entries, split_symbol
from quizgen.maths.numbers import Irrational, Number, Rational, tidy
from quizgen.maths.rounding import exact_text, trimmed
from quizgen.problems.word_inputs import check_equal_rows, read_word_lists, read_words, spelt_as
from quizgen.reading import layout
from quizgen.reading.answers import read_number
from quizgen.reading.keyboards import plain_maths, plain_words
from quizgen.wording import QuizgenError, check_known, meant, unknown

MOST_ROWS = 2000
MOST_COLUMNS = 20
MOST_DIGITS = 40
_MOST_COMMON_DIGITS = 60
_TOO_LONG = 10**MOST_DIGITS

Given = dict[str, Any]
"""A problem's data by name: exact numbers, lists of them, and options."""


@dataclass(frozen=True)
class Numbers:
    """A number, list or table, as its symbol says. A default or lone number fills a whole list."""

    symbol: str
    default: Rational | None = None
    domain: Domain = REAL

    @property
    def axes(self) -> str:
        return split_symbol(self.symbol)[1]


@dataclass(frozen=True)
class Words:
    """A word, a list or a table of them, as its symbol says."""

    symbol: str
    default: None = None

    @property
    def axes(self) -> str:
        return split_symbol(self.symbol)[1]


@dataclass(frozen=True)
class WordLists:
    """Lists of words of any lengths, such as shopping baskets. The solver gets them as they are."""

    default: None = None


@dataclass(frozen=True)
class Whole:
    """A whole number that steers the solver, such as a count of steps."""

    low: int
    high: int
    default: int | None = None


class OneOf:
    """One of some words; the first is the default."""

    def __init__(self, *words: str) -> None:
        self.words, self.default = words, words[0]


@dataclass(frozen=True)
class Record:
    """Structured data that the topic checks for itself."""

    check: Callable[[Any], Any]
    default: None = None


Input = Numbers | Words | WordLists | Whole | OneOf | Record


def read_given(inputs: Mapping[str, Input], raw: Mapping[str, Any]) -> Given:
    """Exact values for the names that are present, with lists checked to fit one another."""
    raw = {name: value for name, value in raw.items() if value is not None}
    check_known("input", raw, inputs)
    given: Given = {}
    sizes: dict[str, tuple[str, int]] = {}
    # Lists first: their lengths tell whether a flat table is one row or one column.
    for name in sorted((name for name in inputs if name in raw), key=lambda name: _reading_order(inputs[name])):
        try:
            given[name] = _read(inputs[name], raw[name], name, sizes)
        except QuizgenError as error:
            raise error.at(name) from None
    _match_spellings(inputs, given)
    return {name: given[name] for name in inputs if name in given}


def with_defaults(inputs: Mapping[str, Input], given: Given) -> Given:
    sizes: dict[str, int] = {}
    for name, value in given.items():
        if isinstance(declared := inputs[name], Numbers | Words) and isinstance(value, list):
            sizes |= zip(declared.axes, shape_of(value), strict=True)
    filled = {}
    for name, declared in inputs.items():
        value = given.get(name, declared.default)
        if isinstance(declared, Numbers) and declared.axes and isinstance(value, int | Fraction):
            value = [value] * sizes.get(declared.axes, 1)
        if value is not None:
            filled[name] = value
    return filled


def as_arguments(inputs: Mapping[str, Input], given: Given) -> dict[str, Any]:
    """What the solver and the wording receive: a ``Var`` for numbers or words, and None for what is absent."""
    arguments = {}
    for name, declared in inputs.items():
        value = given.get(name)
        if isinstance(declared, Numbers | Words) and value is not None:
            value = Var(declared.symbol, value, name)
        arguments["lambda_" if name == "lambda" else name] = value
    return arguments


def as_json(inputs: Mapping[str, Input], given: Given) -> dict[str, Any]:
    """JSON that reads back exactly: a float only where its shortest spelling is the number."""

    def number(value: Rational) -> int | float | str:
        if isinstance(value, int):
            return value
        return float(value) if Fraction(repr(float(value))) == value else exact_text(value)

    return {
        name: map_entries(number, value) if isinstance(inputs[name], Numbers) else value
        for name, value in given.items()
    }


def read_value(declared: Input, raw: Any, name: str) -> Any:
    """One setting, read as a topic's input would be."""
    return read_given({name: declared}, {name: raw}).get(name)


def _match_spellings(inputs: Mapping[str, Input], given: Given) -> None:
    """A word is spelt as the data spell it, so that the query Sunny finds the rows with sunny."""
    names = [name for name in inputs if name in given and isinstance(inputs[name], Words | WordLists)]
    for name in names[1:]:
        given[name] = spelt_as(given[name], given[names[0]])


def _reading_order(declared: Input) -> int:
    if not isinstance(declared, Numbers | Words) or len(declared.axes) < 2:
        return 0
    return 1 if declared.axes[0] == "i" else 2


def _read(declared: Input, raw: Any, name: str, sizes: dict[str, tuple[str, int]]) -> Any:
    if isinstance(declared, Record):
        return declared.check(raw)
    if isinstance(declared, OneOf):
        word = meant(plain_words(str(raw)).replace("−", "-").replace("ised", "ized"), declared.words)
        if word not in declared.words:
            raise unknown("value", raw, list(declared.words))
        return word
    if isinstance(declared, Whole):
        return _in_domain(_number(raw), Domain(declared.low, declared.high, whole=True))
    if isinstance(declared, WordLists):
        return read_word_lists(raw, MOST_ROWS)
    if isinstance(declared, Words):
        value = read_words(raw, len(declared.axes), MOST_ROWS)
    else:
        value = map_entries(lambda entry: _in_domain(entry, declared.domain), _nested(raw, len(declared.axes)))
        _check_denominators(value)
    if not declared.axes:
        return value
    if len(declared.axes) == 1 and declared.default is not None and len(value) == 1:
        return value[0]  # spread over the list once its length is known
    if len(declared.axes) == 2 and not isinstance(value[0], list):
        rows, columns = (sizes.get(axis, ("", None))[1] for axis in declared.axes)
        value = [value] if rows == 1 or columns == len(value) else [[entry] for entry in value]
    for axis, size in zip(declared.axes, shape_of(value), strict=True):
        if size > (most := MOST_ROWS if axis == "i" else MOST_COLUMNS):
            raise QuizgenError("input.too_many", count=size, most=most)
        other, expected = sizes.setdefault(axis, (name, size))
        if size != expected:
            raise QuizgenError("input.unequal", size=size, other=other, expected=expected, per_row=axis == "j")
    return value


def _nested(raw: Any, depth: int) -> Value:
    """Numbers nested at most ``depth`` deep. A table may come back flat."""
    if hasattr(raw, "dtype") and getattr(raw, "ndim", False) and not isinstance(raw, list):
        raw = list(raw.to_numpy() if hasattr(raw, "to_numpy") else raw)  # NumPy and pandas
    if not depth:
        return _number(raw)
    if isinstance(raw, str):
        raw = _split(raw, depth)
    items = list(raw[: MOST_ROWS + 1]) if isinstance(raw, list | tuple | range) else [raw]
    if not items:
        raise QuizgenError("input.empty")
    if len(items) > MOST_ROWS:
        raise QuizgenError("input.too_many", count=len(raw), most=MOST_ROWS)
    if not any(isinstance(item, list | tuple) or getattr(item, "ndim", False) for item in items):
        return [_number(item) for item in items]
    rows: list[Any] = [_nested(item, depth - 1) if depth > 1 else _column_entry(item) for item in items]
    if depth > 1:
        check_equal_rows(rows)
    return rows


def _column_entry(item: Any) -> Number:
    if not hasattr(item, "__len__") or len(item) != 1:
        raise QuizgenError("input.not_a_list")
    return _number(item[0])


def _split(text: str, depth: int) -> list[Any]:
    if len(text) > MOST_ROWS * MOST_COLUMNS * 10:
        raise QuizgenError("reading.too_long")
    text = plain_maths(text)
    layout.check_brackets(text)
    if not layout.unwrapped(text):
        return []
    if depth == 2 and len(rows := layout.rows(text)) > 1:
        return [layout.entries(row) for row in rows]
    is_one_row = depth == 2 and text.startswith(("[[", "(("))
    return [layout.entries(text)] if is_one_row else layout.entries(text)


def _number(raw: Any) -> Number:
    if type(raw) is int and abs(raw) < _TOO_LONG:
        return raw
    if getattr(raw, "dtype", None) == "bool":
        raw = raw.tolist()
    if isinstance(raw, int | Fraction):
        number: Number = tidy(raw + 0)
    elif isinstance(raw, str | float | Decimal) or (hasattr(raw, "dtype") and not raw.ndim):
        try:
            # By its spelling, so that the float 0.1 is 1/10.
            number = read_number(plain_maths(str(raw))).value
        except QuizgenError as error:
            raise error.at(f'"{str(raw)[:30]}"') from None
    else:
        raise QuizgenError("input.not_one_number")
    if isinstance(number, Irrational):
        raise QuizgenError("input.irrational", text=raw)
    if max(abs(number.numerator), number.denominator) >= _TOO_LONG:
        raise QuizgenError("input.too_many_digits", most=MOST_DIGITS)
    return number


def _check_denominators(value: Value) -> None:
    """Exact sums of many unlike fractions grow without end. Decimals always pass."""
    denominators: set[int] = set()
    map_entries(lambda entry: denominators.add(entry.denominator), value)
    if any(common >= 10**_MOST_COMMON_DIGITS for common in accumulate(denominators, lcm)):
        raise QuizgenError("input.unlike_fractions", most=_MOST_COMMON_DIGITS)


def _in_domain(number: Number, domain: Domain) -> Number:
    if domain is not REAL and not domain.holds([number]):
        raise QuizgenError("input.outside", number=trimmed(number, 6), **domain.fields)
    return number


def shape_of(value: list[Any]) -> tuple[int, ...]:
    """Of a list or a table."""
    return (len(value), len(value[0])) if isinstance(value[0], list) else (len(value),)
