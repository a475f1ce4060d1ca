"""Values as TeX, the one notation that every printer starts from."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from quizgen.maths.numbers import Irrational, Number, root_parts, to_decimal
from quizgen.maths.rounding import MOST_PLACES, ends_within, places_to_show, rounded, trimmed

WORKING_PLACES = 4
_WIDEST_MATRIX = 44  # characters; it must fit a table's column too
LINE_WIDTH = 64
"""Characters of maths that fit on any page or terminal without a line break."""
_UNPRINTED = re.compile(r"\\(?:left|right|text|frac)|[{}^_$]")
_WIDE = re.compile("[\u2e80-\uffef]")
_LOOK_ALIKES = str.maketrans("{}\\$|\n", "｛｝＼＄｜ ")
_COMMAND = re.compile(r"\\[a-zA-Z]+")


class Binding(IntEnum):
    """How tightly a piece of maths holds together, which decides where brackets go."""

    NEGATIVE = 0
    SUM = 1
    SIGMA = 2
    PRODUCT = 3
    FRACTION = 4
    ATOM = 5


class Tex(NamedTuple):
    text: str
    binding: Binding = Binding.ATOM
    rounded: bool = False

    def bound(self, binding: Binding) -> str:
        return self.text if self.binding >= binding else bracketed(self.text)


def bracketed(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text or r"\sum" in text else f"({text})"


@lru_cache(maxsize=8192)
def width(text: str) -> int:
    """Roughly how many characters wide some TeX prints."""
    return len(_COMMAND.sub("#", _UNPRINTED.sub("", text))) + (0 if text.isascii() else len(_WIDE.findall(text)))


def text(word: object) -> str:
    """A word as maths. Whatever it holds stays text."""
    return rf"\text{{{str(word).translate(_LOOK_ALIKES)}}}"


def written(entry: Number | str | frozenset[Any]) -> str:
    """A number, word or set as maths, for a label or a line of working."""
    return shortest(entry).text


def sorted_members(members: frozenset[Any]) -> list[Any]:
    return sorted(members, key=lambda member: sorted(member) if isinstance(member, frozenset) else member)


def listed(members: frozenset[Any]) -> Tex:
    """A set, in sorted order."""
    if not members:
        return Tex(r"\emptyset")
    return Tex(rf"\{{{', '.join(shortest(member).text for member in sorted_members(members))}\}}")


@lru_cache(maxsize=8192, typed=True)
def shortest(number: Number | str | frozenset[Any], places: int = WORKING_PLACES) -> Tex:
    """An entry inside a calculation: a short decimal, else a short fraction or root, else rounded."""
    if isinstance(number, str | frozenset):
        return Tex(text(number)) if isinstance(number, str) else listed(number)
    if type(number) is int:
        return Tex(str(number), Binding.NEGATIVE if number < 0 else Binding.ATOM)
    if ends_within(number, max(places, 8)):
        return decimal(number, max(places, 8))
    return exact(number, places)


@lru_cache(maxsize=8192, typed=True)
def in_full(number: Number | str | frozenset[Any]) -> Tex:
    """A given entry, which is never rounded."""
    if isinstance(number, str | frozenset):
        return shortest(number)
    if isinstance(number, Irrational) or ends_within(number, 60):
        return Tex(trimmed(number, 60), Binding.NEGATIVE if number < 0 else Binding.ATOM)
    return _over(str(abs(number.numerator)), number.denominator, number < 0)


def closed_form(number: Number) -> Tex | None:
    """A fraction or root, where one is short and says more than the decimal."""
    if not isinstance(number, Irrational):
        longest = 20 if ends_within(number, 8) else 999
        if 1 < number.denominator <= longest and abs(number.numerator) < 100_000:
            return _over(str(abs(number.numerator)), number.denominator, number < 0)
        return None
    if not number.square or not number.form:
        return None
    times, radicand = root_parts(number.square)
    if max(radicand, abs(times.numerator), times.denominator) > 9999:
        return None
    front = abs(times.numerator) if abs(times.numerator) > 1 else ""
    return _over(rf"{front}\sqrt{{{radicand}}}", times.denominator, times < 0)


def exact(number: Number, places: int = WORKING_PLACES) -> Tex:
    """A result: its closed form where that is short, and otherwise a decimal."""
    return closed_form(number) or decimal(number, places)


def decimal(number: Number, places: int = WORKING_PLACES) -> Tex:
    binding = Binding.NEGATIVE if number < 0 else Binding.ATOM
    if ends_within(number, max(places, 8)):
        return Tex(trimmed(number, max(places, 8)), binding)
    shown = places_to_show(number, places)
    if shown > MOST_PLACES:
        mantissa, exponent = f"{to_decimal(number):.3e}".split("e")
        return Tex(rf"{mantissa} \times 10^{{{exponent}}}", min(binding, Binding.SUM), rounded=True)
    return Tex(rounded(number, shown), binding, not ends_within(number, shown))


def to_places(number: Number, places: int) -> Tex:
    """A number as a student is asked to round it."""
    exact = ends_within(number, places)
    return Tex(trimmed(number, places) if exact else rounded(number, places), rounded=not exact)


def arranged(cells: Any) -> Tex:
    """One piece of TeX from a ``Tex``, a list of them, or a list of rows."""
    if isinstance(cells, Tex):
        return cells
    if len(cells) == 1 and isinstance(cells[0], Tex):
        return cells[0]
    if isinstance(cells[0], Tex):
        inner = ", ".join(cell.text for cell in cells)
        # A line cannot break inside brackets that stretch.
        return Tex(bracketed(inner) if len(cells) <= 3 else f"({inner})", rounded=any(cell.rounded for cell in cells))
    is_rounded = any(cell.rounded for row in cells for cell in row)
    rows = [[cell.text for cell in row] for row in cells]
    if len(rows) > 12 or grid_width(rows) > _WIDEST_MATRIX:
        # Rows written one after another can break across lines; a matrix cannot.
        return Tex(", ".join(arranged(row).text for row in cells), rounded=is_rounded)
    return Tex(matrix(rows), rounded=is_rounded)


def matrix(rows: Sequence[Sequence[str]], *, augmented: bool = False) -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    if augmented:
        return rf"\left[\begin{{array}}{{{'r' * (len(rows[0]) - 1)}|r}}{body}\end{{array}}\right]"
    return rf"\begin{{bmatrix}}{body}\end{{bmatrix}}"


def grid_width(rows: Sequence[Sequence[str]]) -> int:
    return sum(max(map(width, column)) + 2 for column in zip(*rows, strict=True))


def chain(sides: Sequence[Tex]) -> str:
    """Sides joined by =, or by ≈ next to one that is rounded. A repeated side is left out."""
    text, last = sides[0].text, sides[0]
    for side in sides[1:]:
        if side.text not in ("", last.text):
            text += (r" \approx " if side.rounded or last.rounded else " = ") + side.text
            last = side
    return text


def _over(top: str, bottom: int, negative: bool) -> Tex:
    text = rf"\frac{{{top}}}{{{bottom}}}" if bottom > 1 else top
    return Tex(f"-{text}", Binding.NEGATIVE) if negative else Tex(text, Binding.FRACTION)
