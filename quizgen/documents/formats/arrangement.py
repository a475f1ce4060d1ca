"""What stands beside what on a printed page, and how tall it comes out. Sizes are estimates, in centimetres."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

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
from quizgen.documents.formats.lines import (
    INDENT,
    NARROWEST_PROMPT,
    box_rows,
    entry_rows,
    option_columns,
    step_lines,
    step_rest,
)
from quizgen.documents.formats.widths import (
    MATRIX,
    PAGE_WIDTH,
    POINT,
    box_width,
    figure_width,
    least_width,
    text_width,
    width_at_side,
)

_LINE = 0.48
_GAP = 0.5
_WIDEST_SIDE = 9.7
_LEAST_ON_LAST_PAGE = 12.5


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
        width = width_at_side(side) if waiting and type(following) is not type(block) else math.inf
        left = round(room - width - _GAP, 2)
        if width <= _WIDEST_SIDE and (count := _companions(waiting, side, left)):
            done += [Band(waiting[:-count], room=room), Band(waiting[-count:], side, round(width, 2), left)]
            waiting = []
        else:
            waiting.append(side)
    return [band for band in (*done, Band(waiting, room=room)) if band.blocks]


def _has_room_for_text(band: Band) -> bool:
    return isinstance(band.side, Table) and _stacked(band.blocks, band.room) + _LINE < _height(band.side, band.room)


def _companions(before: Sequence[Block], side: Block, room: float) -> int:
    """How many of the blocks just before it go on its left."""
    count = 0
    for block in reversed(before):
        match side, block:
            case (Table(), Paragraph()) | (AnswerBox(), Options()):
                fits = not count
            case Figure(), AnswerBox():
                fits = box_width(block) + INDENT + NARROWEST_PROMPT < room
            case Figure(), Step():
                is_filled = count and _stacked(before[-count:], room) > _height(side, room) - 1
                fits = not is_filled and least_width(block) + INDENT < room
            case _:
                fits = False
        if not fits:
            break
        count += 1
    return count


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
            return block.drawing.height * figure_width(block) / block.drawing.width * POINT + 0.7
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
    rows = max((matrix.count(r"\\") + 1 for matrix in MATRIX.findall(maths)), default=1)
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
