"""How wide things print, in centimetres. They are estimates, since measuring doubles Typst's work."""

from __future__ import annotations

import math
import re
from functools import lru_cache

from quizgen.documents.blocks import AnswerBox, Block, Equation, Figure, Step, Table
from quizgen.maths import tex

PAGE_WIDTH = 17.0
POINT = 2.54 / 72
_CHARACTER = 0.17
_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_FRACTION = re.compile(rf"\\frac{_GROUP}{_GROUP}")
MATRIX = re.compile(r"\\begin\{\w+\}(?:\{[r|]+\})?(.*?)\\end\{\w+\}")
_UNBREAKABLE = ("\\frac", "\\sqrt", "\\left", "\\begin")


def width_at_side(block: Block) -> float:
    match block:
        case Figure():
            return max(figure_width(block), 130) * POINT
        case Table(wide=()):
            if widths := block.number_widths:
                return sum(12 + 5 * width for width in widths) * POINT
            return sum(max(map(_cell_width, column)) for column in zip(*block.rows, strict=True))
        case AnswerBox(is_choice=True) if text_width(block.prompt) < 1.2:  # a bare "Choice" can go unsaid
            return 2.8
    return math.inf


def _cell_width(cell: str) -> float:
    return text_width(cell) * (0.92 if cell.isascii() and "$" not in cell else 1.1) + 0.4


def figure_width(figure: Figure) -> int:
    """In points. Small pictures shrink a little, to stand beside text."""
    width = figure.drawing.width
    return round(0.82 * width) if width <= 260 else min(width, 460)


@lru_cache(maxsize=8192)
def text_width(text: str) -> float:
    """Of text or TeX on one line."""
    if "\\" in text:
        text = MATRIX.sub(lambda matrix: max(matrix[1].split(r"\\"), key=len) + "[ ]", text)
        text = _FRACTION.sub(lambda fraction: max(fraction.groups(), key=tex.width) + " ", text)
        text = text.replace(r"\displaystyle", "").replace(r"\quad", "  ")
    return tex.width(text) * _CHARACTER


def least_width(block: Block) -> float:
    match block:
        case Step():
            return max(map(least_width, block.blocks), default=0)
        case Equation():
            sides = re.split(r" = |\\approx|\\quad", block.tex)
            return max((text_width(side) for side in sides if any(sign in side for sign in _UNBREAKABLE)), default=0)
        case Table():
            return width_at_side(block)
    return 0


def box_width(box: AnswerBox) -> float:
    return box.label_width + box.columns * box.cell_width
