"""What stands beside what on a printed page. Sizes are estimates, in centimetres: measuring doubles Typst's work."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import dropwhile

from quizgen.documents.blocks import (
    AnswerBox,
    Block,
    Callout,
    Equation,
    Figure,
    LastPage,
    Options,
    Paragraph,
    Section,
    Space,
    Step,
    Table,
)
from quizgen.maths import tex

PAGE_WIDTH = 17.0
_POINT = 2.54 / 72
_CHARACTER, _LINE = 0.17, 0.48
_GAP, _INDENT, _TAB = 0.5, 0.9, 4.6
_WIDEST_SIDE, _NARROWEST_PROMPT = 9.7, 2.4
_LEAST_ON_LAST_PAGE = 12.5
_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_FRACTION = re.compile(rf"\\frac{_GROUP}{_GROUP}")
_MATRIX = re.compile(r"\\begin\{\w+\}(?:\{[r|]+\})?(.*?)\\end\{\w+\}")
_UNBREAKABLE = ("\\frac", "\\sqrt", "\\left", "\\begin")


@dataclass(frozen=True)
class Band:
    """Blocks across the page, with perhaps one more on their right."""

    blocks: list[Block] = field(default_factory=list)
    side: Block | None = None
    side_width: float = 0
    room: float = PAGE_WIDTH
    """The width that is left for the blocks."""


def bands(blocks: Sequence[Block], room: float = PAGE_WIDTH) -> list[Band]:
    """Data go beside their question, a choice's box beside its options, and a picture beside its step or boxes."""
    done: list[Band] = []
    waiting: list[Block] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if done and not waiting and isinstance(block, Paragraph) and _has_room_for_text(done[-1]):
            done[-1].blocks.append(block)
            continue
        side = block.figure if isinstance(block, Space) and block.figure and not block.centimetres else block
        width = _side_width(side) if waiting and type(following) is not type(block) else math.inf
        left = round(room - width - _GAP, 2)
        if width <= _WIDEST_SIDE and (count := _companions(waiting, side, left)):
            done += [Band(waiting[:-count], room=room), Band(waiting[-count:], side, round(width, 2), left)]
            waiting = []
        else:
            waiting.append(side)
    return [band for band in (*done, Band(waiting, room=room)) if band.blocks]


def _has_room_for_text(band: Band) -> bool:
    return isinstance(band.side, Table) and _stacked(band.blocks, band.room) + _LINE < _height(band.side, band.room)


def _side_width(block: Block) -> float:
    match block:
        case Figure():
            return max(figure_width(block), 130) * _POINT
        case Table(wide=()):
            if widths := block.number_widths:
                return sum(12 + 5 * width for width in widths) * _POINT
            return sum(max(map(_cell_width, column)) for column in zip(*block.rows, strict=True))
        case AnswerBox(is_choice=True) if text_width(block.prompt) < 1.2:  # a bare "Choice" can go unsaid
            return 2.8
    return math.inf


def _cell_width(cell: str) -> float:
    return text_width(cell) * (0.92 if cell.isascii() and "$" not in cell else 1.1) + 0.4


def _companions(before: Sequence[Block], side: Block, room: float) -> int:
    """How many of the blocks just before it go on its left."""
    count = 0
    for block in reversed(before):
        match side, block:
            case (Table(), Paragraph()) | (AnswerBox(), Options()):
                fits = not count
            case Figure(), AnswerBox():
                fits = box_width(block) + _INDENT + _NARROWEST_PROMPT < room
            case Figure(), Step():
                is_filled = count and _stacked(before[-count:], room) > _height(side, room) - 1
                fits = not is_filled and _least_width(block) + _INDENT < room
            case _:
                fits = False
        if not fits:
            break
        count += 1
    return count


def figure_width(figure: Figure) -> int:
    """In points. Small pictures shrink a little, to stand beside text."""
    width = figure.drawing.width
    return round(0.82 * width) if width <= 260 else min(width, 460)


@lru_cache(maxsize=8192)
def text_width(text: str) -> float:
    """Of text or TeX on one line."""
    if "\\" in text:
        text = _MATRIX.sub(lambda matrix: max(matrix[1].split(r"\\"), key=len) + "[ ]", text)
        text = _FRACTION.sub(lambda fraction: max(fraction.groups(), key=tex.width) + " ", text)
        text = text.replace(r"\displaystyle", "").replace(r"\quad", "  ")
    return tex.width(text) * _CHARACTER


def _least_width(block: Block) -> float:
    match block:
        case Step():
            return max(map(_least_width, block.blocks), default=0)
        case Equation():
            sides = re.split(r" = |\\approx|\\quad", block.tex)
            return max((text_width(side) for side in sides if any(sign in side for sign in _UNBREAKABLE)), default=0)
        case Table():
            return _side_width(block)
    return 0


def box_width(box: AnswerBox) -> float:
    return box.label_width + box.columns * box.cell_width


def prompt_width(box: AnswerBox, room: float) -> float | None:
    """For a box with a row to itself. None if it can line up with the boxes that share theirs."""
    most = room - box_width(box) - _INDENT - 0.3
    if room == PAGE_WIDTH and _asking_width(box) <= 2 * _TAB <= 2 * most:
        return None
    return round(min(1.5 * _TAB, most), 2)


def _asking_width(box: AnswerBox) -> float:
    return 0.85 * text_width(box.prompt + box.note + box.marks)


def box_rows(boxes: Sequence[AnswerBox], room: float) -> list[list[AnswerBox]]:
    """Two to a row, in order, where both are small enough."""
    rows: list[list[AnswerBox]] = []
    for box in boxes:
        if rows and len(rows[-1]) == 1 and _fits_half(box, room) and _fits_half(rows[-1][0], room):
            rows[-1].append(box)
        else:
            rows.append([box])
    return rows


def _fits_half(box: AnswerBox, room: float) -> bool:
    for_prompt = room / 2 - _INDENT - box_width(box) - 0.3
    lines = max(2.4, 1.4 * box.rows)
    return for_prompt >= _NARROWEST_PROMPT and _asking_width(box) < lines * for_prompt


def option_columns(options: Options, room: float) -> int:
    widest = max(text_width(text) for _, text in options.items) + _INDENT
    return next((count for count in (max(len(options.items), 4), 2) if count * widest <= room), 1)


def entry_rows(table: Table, room: float) -> list[list[tuple[Sequence[str], int]]]:
    """A flowing table's rows, several to a line, each with the quarters of the line that it takes."""
    lines: list[list[tuple[Sequence[str], int]]] = []
    free = 0
    for row in table.rows[1:]:
        entry = [row[0], *row[table.wide[-1] :]]
        width = sum(map(text_width, entry))
        if 0 in table.wide:  # names are in small type, and read best in two columns
            quarters = 2 if 0.8 * width < room / 2 else 4
        else:
            quarters = min(4, math.ceil(4 * (width + 0.9) / room))
        if quarters > free:
            lines.append([])
            free = 4
        lines[-1].append((entry, quarters))
        free -= quarters
    return lines


def step_lines(step: Step, room: float) -> list[list[str]]:
    """The equations that open a step, line by line. The first line is the title's, and may have none."""
    lines: list[list[str]] = [[]]
    used = max(_TAB, _INDENT + text_width(step.title))
    for block in step.blocks[: len(step.blocks) - len(step_rest(step))]:
        assert isinstance(block, Equation)
        for maths in _unpacked(block.tex):
            width = 0.92 * text_width(maths) + 0.7
            if used + width > room + 0.5 and maths != r"\ldots":
                lines.append([])
                used = _INDENT
            lines[-1].append(maths)
            used += width
    return lines


def step_rest(step: Step) -> list[Block]:
    """What follows the equations that open a step."""
    return list(dropwhile(lambda block: isinstance(block, Equation), step.blocks))


def _unpacked(maths: str) -> list[str]:
    pieces = maths.split(r",\quad ")
    pairs = (("{", "}"), ("(", ")"), ("[", "]"), (r"\begin", r"\end"))
    is_whole = all(piece.count(start) == piece.count(end) for piece in pieces for start, end in pairs)
    return pieces if is_whole else [maths]


def height(blocks: Sequence[Block], room: float = PAGE_WIDTH) -> float:
    return sum(_band_height(band) for band in bands(blocks, room))


def _band_height(band: Band) -> float:
    return max(_stacked(band.blocks, band.room), _height(band.side, band.side_width) if band.side else 0)


def _stacked(blocks: Sequence[Block], room: float) -> float:
    boxes = [block for block in blocks if isinstance(block, AnswerBox)]
    figures = [_height(block, room) for block in blocks if isinstance(block, Figure)]
    others = [_height(block, room) for block in blocks if not isinstance(block, AnswerBox | Figure)]
    return sum([*others, *figures[::3], *(max(_height(box, room) for box in row) for row in box_rows(boxes, room))])


def _height(block: Block, room: float) -> float:
    match block:
        case Paragraph():
            return _text_height(block.text, room) + 0.1
        case Equation():
            return _maths_height(block.tex, room)
        case AnswerBox():
            return block.rows * block.cell_height + 0.15 + 0.4 * bool(block.column_labels)
        case Table(flows=True):
            return sum(max(_maths_height(row[1], room) for row, _ in line) + 0.1 for line in entry_rows(block, room))
        case Table(wide=()):
            return 0.3 + 0.48 * len(block.rows)
        case Table():
            return sum(max(_maths_height(cell, room / 2) for cell in row) for row in block.rows)
        case Options():
            return sum(_text_height(text, room) for _, text in block.items) / option_columns(block, room) + 0.2
        case Figure():
            return block.drawing.height * figure_width(block) / block.drawing.width * _POINT + 0.7
        case Space():
            return max(block.centimetres, _height(block.figure, room) if block.figure else 0)
        case Step():
            lines = [_maths_height(" ".join(line), room) for line in step_lines(block, room)]
            return sum(lines) + 0.1 + _stacked(step_rest(block), room)
        case Callout():
            return 1 + _stacked(block.blocks, room)
    return 0


def _text_height(text: str, room: float) -> float:
    return _LINE * math.ceil(0.9 * text_width(text) / room)


@lru_cache(maxsize=4096)
def _maths_height(maths: str, room: float) -> float:
    rows = max((matrix.count(r"\\") + 1 for matrix in _MATRIX.findall(maths)), default=1)
    line = max(0.1 + 0.45 * rows, 0.95 if r"\frac" in maths or r"\sum" in maths else 0)
    return line * max(1, math.ceil(0.8 * text_width(maths) / room))


def with_last_page(sections: Sequence[Section]) -> list[Section]:
    """Marks where the last half page begins, so that a few lines never have a page to themselves."""
    total = 0.0
    for at in reversed(range(len(sections))):
        section = sections[at]
        for start, size in _pieces_from_the_end(section):
            if total + size / 2 >= _LEAST_ON_LAST_PAGE:
                marked = replace(section, blocks=[*section.blocks[:start], LastPage(), *section.blocks[start:]])
                return [*sections[:at], marked, *sections[at + 1 :]]
            total += size
    return list(sections)


def _pieces_from_the_end(section: Section) -> Iterator[tuple[int, float]]:
    """What a page does not break inside: where each ends among the section's blocks, and its height."""
    end, heading = len(section.blocks), 0.9 * bool(section.heading)
    if section.keep_together:
        yield end, heading + height(section.blocks)
        return
    for band in reversed(bands(section.blocks)):
        pieces = [band] if band.side else [Band([block]) for block in band.blocks]
        for piece in reversed(pieces):
            size = len(piece.blocks) + bool(piece.side)
            yield end, _band_height(piece) + (heading if size == end else 0)
            end -= size
