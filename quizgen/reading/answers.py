"""Reads a typed answer of a known shape. The whole text is read, or none of it."""

import math
import re
from contextlib import suppress
from functools import lru_cache

from quizgen.maths.numbers import Number
from quizgen.reading import layout
from quizgen.reading.arithmetic import LONGEST, Written, evaluate, scaled
from quizgen.reading.keyboards import plain_maths
from quizgen.wording import QuizgenError

Chain = tuple[Written, ...]
"""One number, with every side of a chain such as ``3/5 = 0.6``."""

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d+[-/ .]*{_MONTH}([-/ ]\d+)?|{_MONTH}[-/ ]\d+(,? \d+)?|(\d+年)?\d+月(\d+日)?|\d+:\d\d(:\d\d)?( ?[ap]m)?"
    r"|((19|20)\d\d(?P<a>[-/.])\d\d?(?P=a)\d\d?|\d\d?(?P<b>[-/.])\d\d?(?P=b)(19|20)\d\d|\d\d?/\d\d?/\d\d)"
    r"([ T]\d+:.*)?",
    re.IGNORECASE,
)
# A name opens the answer, a side of a chain or an entry.
_NAME = re.compile(
    r"(?:^|(?<=[=,;、(\[\s]))(?<![-+*/^] )"
    r"(?P<name>(?:[^\W\d]|[|‖∥\\])(?:\([^()]{0,12}\)|[^=:,;、()\[\]]){0,40}?)\s*[=:]\s*"
)
_GROUPED_DIGITS = re.compile(r"[-+]?[1-9]\d{0,2}([ '’_]\d{3})+(\.\d+)?")
_SAID_AGAIN = re.compile(r"(\(?-?[\d./%]+\)?) \((-?[\d./%]+)\)")
_AND = re.compile(r",? and |(?<=\d)和")
_SIGN_WORD = re.compile(r"[-+−＋－]|positive|negative|[正负]类?")
_LOOSE_NUMBER = re.compile(r"\s[-+]?[\d.]")


@lru_cache(maxsize=16384)
def read_answer(text: str, shape: tuple[int, ...]) -> tuple[Chain, ...]:
    """The entries, row by row. Raises ``QuizgenError`` with the cause if the text is unreadable."""
    if len(text) > LONGEST * math.prod(shape):
        raise QuizgenError("reading.too_long")
    text = plain_maths(text)
    if _DATE.fullmatch(text):
        raise QuizgenError("reading.date")
    layout.check_brackets(text)
    if "=" not in text and ":" not in text:
        return _read_scaled(text, shape)
    text = _without_names(text)
    sides = layout.split(text, "=")
    if shape and len(sides) > 1:
        with suppress(QuizgenError):  # a chain of lists, or else a list of chains
            chains = zip(*(_read_scaled(side, shape) for side in sides), strict=True)
            return tuple(sum(chain, ()) for chain in chains)
    return _read_scaled(text, shape)


def count_entries(text: str) -> int:
    """How long a typed list is, where the question does not say."""
    if len(text) > LONGEST * 100:
        raise QuizgenError("reading.too_long")
    text = plain_maths(text)
    layout.check_brackets(text)
    return len(layout.entries(_without_names(text)))


def signs_as_numbers(text: str) -> str:
    """Where every entry is 1 or −1, ``+ − +`` and ``positive`` will do. A lone dash may only mean "no answer"."""
    signs = _SIGN_WORD.findall(text.lower())
    if text.strip() in ("-", "−") or not signs or _SIGN_WORD.sub("", text.lower()).strip(" ,;，；、()[]"):
        return text
    return ", ".join("1" if sign[0] in "+＋p正" else "-1" for sign in signs)


def value_of(text: str) -> Number:
    """What one typed number or sum comes to."""
    return read_answer(text, ())[0][-1].value


def as_typed(answer: object) -> str:
    """A number, word, set, list, table or array as a student would type it."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, set | frozenset):
        return f"{{{', '.join(sorted(map(as_typed, answer)))}}}"
    if isinstance(answer, list | tuple):
        return f"[{', '.join(map(as_typed, answer))}]"
    return "" if answer is None else str(answer)


def read_number(text: str) -> Written:
    """One number from tidied text, where a comma can only be a decimal or thousands mark."""
    text = layout.unwrapped(text)
    if _GROUPED_DIGITS.fullmatch(text):
        text = re.sub("[ '’_]", "", text)
    if "," in text:
        text = _without_commas(text)
    if " " in text and len(layout.words(text)) > 1 and re.search(r"[\d)]\s+[-+]\S", text):
        raise QuizgenError("reading.several")
    return evaluate(text)


def _read_scaled(text: str, shape: tuple[int, ...]) -> tuple[Chain, ...]:
    """A list or matrix may have a factor outside its brackets, as in (1, -1)/√2."""
    try:
        return tuple(_read_shaped(text, shape))
    except QuizgenError as cause:
        for body, pattern in layout.factored(text) if math.prod(shape) > 1 else ():
            with suppress(QuizgenError):
                factor = evaluate(pattern)
                return tuple((scaled(chain[-1], factor),) for chain in _read_shaped(body, shape))
        raise cause


@lru_cache(maxsize=16384)
def _sides(text: str) -> Chain:
    """Of a chain, or of a number that is said again in brackets: 0.6 (3/5)."""
    if again := _SAID_AGAIN.fullmatch(text):
        first, second = map(read_number, again.groups())
        if abs(float(first.value) - float(second.value)) > 0.02 * abs(float(first.value)):
            raise QuizgenError("reading.several")
        return first, second
    return tuple(read_number(side) for side in text.split("="))


def _read_shaped(text: str, shape: tuple[int, ...]) -> list[Chain]:
    count = math.prod(shape)
    if count == 1:
        return [_sides(layout.unwrapped(text))]
    if len(shape) == 1 or 1 in shape:
        pieces = layout.entries(_AND.sub(", ", text))
        if len(pieces) != count:
            for piece in pieces:
                _read_shaped(piece, ())  # words are a better cause than a wrong count
            raise QuizgenError("reading.entry_count", expected=count, found=len(pieces))
        return [entry for piece in pieces for entry in _read_shaped(piece, ())]
    rows = layout.rows(text)
    if len(rows) != shape[0] or any(len(layout.entries(row)) != shape[1] for row in rows):
        raise QuizgenError("reading.matrix_shape", rows=shape[0], columns=shape[1])
    return [entry for row in rows for entry in _read_shaped(row, shape[1:])]


def _without_commas(text: str) -> str:
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+\.\d+|[-+]?[1-9]\d{0,2}(,\d{3}){2,}", text):
        return text.replace(",", "")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}([. ]\d{3})+,\d+", text):
        return re.sub("[. ]", "", text).replace(",", ".")
    if ambiguous := re.search(r"(?<![\d.])([1-9]\d{0,2}),(\d{3})(?!\d)", text):
        raise QuizgenError("reading.comma", whole=ambiguous[1], rest=ambiguous[2])
    text = re.sub(r"(?<![\d.,])(\d+),(\d+)(?![\d.,])", r"\1.\2", text)
    if "," in text:
        raise QuizgenError("reading.several")
    return text


def _without_names(text: str) -> str:
    """Drops ``w =`` and the like. Numbered names must come in order, since entries go by position."""
    numbered: list[int] = []

    def drop(match: re.Match[str]) -> str:
        name = match["name"]
        if _LOOSE_NUMBER.search(name) or _is_arithmetic(name):
            return match[0]
        numbered.extend(map(int, re.findall(r"\d+", name)[:1]))
        return ""

    text = _NAME.sub(drop, text)
    if numbered != sorted(numbered):
        raise QuizgenError("reading.order")
    return text


def _is_arithmetic(text: str) -> bool:
    try:
        evaluate(text)
    except QuizgenError as error:
        return error.key != "reading.not_a_number"
    return True
