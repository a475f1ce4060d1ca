"""The geometry of an answer sheet. Lengths are points, from the top left of the page."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from quizgen.wording import QuizgenError

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
GAP = 8.0
"""Between two boxes. Nothing is printed within half of this of a box, so ink there is the student's."""

_CODE_SIZE = 44.0
_CODE_MARGIN = 28.0
_WIDTH = 520.0
_TOP = 136.0
_CELL_HEIGHT = 26.0
_CAPTION_HEIGHT = 14.0
_ROW_GAP = GAP / 2
_FIELD_GAP = 12.0
_GROUP_GAP = 20.0  # beside a list or matrix, so that it is plain where that ends
_CAPTION_LIMITS = (164.0, 112.0, 76.0)


class Style(StrEnum):
    NUMBER = "number"
    LETTERS = "letters"
    SHORT_WORD = "short word"
    WORD = "word"
    LINE = "line"
    LONG_LINE = "long line"
    WRITTEN = "written"


_CELL_WIDTHS = {
    Style.NUMBER: 76.0,
    Style.LETTERS: 64.0,
    Style.SHORT_WORD: 76.0,
    Style.WORD: 164.0,
    Style.LINE: 252.0,
    Style.LONG_LINE: _WIDTH,
    Style.WRITTEN: _WIDTH,
}


@dataclass(frozen=True)
class Field:
    """Room for one part's answer: rows of boxes or, for a written answer, one box with ``rows`` lines of room."""

    label: str
    prompt: str = ""
    style: Style = Style.NUMBER
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True)
class Area:
    x: float
    y: float
    width: float
    height: float

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Clockwise from the top left."""
        right, bottom = self.x + self.width, self.y + self.height
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]


@dataclass(frozen=True)
class Box(Area):
    """The middle of its frame's line runs along the area's edge. ``entry`` counts from 1, row by row."""

    label: str
    entry: int
    style: Style


@dataclass(frozen=True)
class Caption(Area):
    label: str
    prompt: str
    row: int | None  # given when a matrix is too large to be shown in its own shape


@dataclass(frozen=True)
class Page:
    """Scanning needs only the paper and the boxes."""

    paper: str
    boxes: tuple[Box, ...]
    captions: tuple[Caption, ...] = ()

    @property
    def size(self) -> tuple[float, float]:
        return PAPERS[self.paper]

    @property
    def codes(self) -> list[Area]:
        """Clockwise from the top left."""
        width, height = self.size
        span = Area(_CODE_MARGIN, _CODE_MARGIN, *(side - 2 * _CODE_MARGIN - _CODE_SIZE for side in (width, height)))
        return [Area(x, y, _CODE_SIZE, _CODE_SIZE) for x, y in span.corners]

    @property
    def title(self) -> Area:
        return self._between_codes(_CODE_MARGIN, 22)

    @property
    def instructions(self) -> Area:
        return Area(_left(self.paper), 104, _WIDTH, 30)

    @property
    def name(self) -> Area:
        return Area(_left(self.paper) + 52, 70, 220, _CELL_HEIGHT)

    @property
    def student_id(self) -> Area:
        return Area(_left(self.paper) + 280, 70, 188, _CELL_HEIGHT)

    @property
    def footer(self) -> Area:
        return self._between_codes(self.size[1] - _CODE_MARGIN - 14, 14)

    def _between_codes(self, y: float, height: float) -> Area:
        return Area(_left(self.paper) + 52, y, _WIDTH - 104, height)


@dataclass(frozen=True)
class _Block:
    """A caption and the boxes that stay with it, placed from their own top left."""

    caption: Caption
    boxes: list[Box]

    @property
    def height(self) -> float:
        return self.boxes[-1].y + self.boxes[-1].height


def lay_out(fields: Sequence[Field], paper: str = "a4") -> list[Page]:
    """The fields in reading order, on as many pages as they need. Captions give up room if that saves a page."""
    return min((_pages(fields, paper, limit) for limit in _CAPTION_LIMITS), key=len)


def _pages(fields: Sequence[Field], paper: str, caption_limit: float) -> list[Page]:
    room = PAPERS[paper][1] - _CODE_MARGIN - _CODE_SIZE - GAP - _TOP
    pages: list[list[_Block]] = [[]]
    y = 0.0
    for shelf in _shelves(_narrowed(block, caption_limit) for field in fields for block in _blocks(field, room)):
        height = max(block.height for block in shelf)
        if y + height > room:
            pages.append([])
            y = 0.0
        pages[-1] += [_moved(block, _left(paper), _TOP + y) for block in shelf]
        y += height + _ROW_GAP
    return [
        Page(paper, tuple(box for block in blocks for box in block.boxes), tuple(block.caption for block in blocks))
        for blocks in pages
    ]


def _left(paper: str) -> float:
    return round((PAPERS[paper][0] - _WIDTH) / 2)


def _shelves(blocks: Iterable[_Block]) -> Iterator[list[_Block]]:
    shelf: list[_Block] = []
    for block in blocks:
        x = 0.0
        if shelf:
            last = shelf[-1]
            x = last.caption.x + last.caption.width + (_GROUP_GAP if last.boxes[1:] or block.boxes[1:] else _FIELD_GAP)
        if x + block.caption.width > _WIDTH:
            yield shelf
            shelf, x = [], 0.0
        shelf.append(_moved(block, x, 0))
    if shelf:
        yield shelf


def _moved(block: _Block, right: float, down: float) -> _Block:
    caption = replace(block.caption, x=block.caption.x + right, y=block.caption.y + down)
    return _Block(caption, [replace(box, x=box.x + right, y=box.y + down) for box in block.boxes])


def _narrowed(block: _Block, limit: float) -> _Block:
    """A caption may always be as wide as its boxes."""
    width = max(min(block.caption.width, limit), *(box.x + box.width for box in block.boxes))
    return _Block(replace(block.caption, width=width), block.boxes)


def _blocks(field: Field, room: float) -> list[_Block]:
    """One block in the field's own shape if a page can hold that; otherwise a block for each row."""
    width = _CELL_WIDTHS[field.style]
    if field.rows < 1 or field.columns < 1:
        raise QuizgenError("scan.no_room", label=field.label, rows=field.rows, columns=field.columns)
    if field.style is Style.WRITTEN:
        height = min(field.rows * _CELL_HEIGHT, room - _CAPTION_HEIGHT)
        return [_captioned(field, [Box(0, _CAPTION_HEIGHT, width, height, field.label, 1, field.style)])]

    across = int((_WIDTH + GAP) // (width + GAP))
    down = int((room - _CAPTION_HEIGHT + GAP) // (_CELL_HEIGHT + GAP))
    if field.columns > across * down:
        raise QuizgenError("scan.no_room", label=field.label, rows=field.rows, columns=field.columns)
    entries = range(1, field.rows * field.columns + 1)
    if field.rows == 1 or (field.columns <= across and field.rows <= down):
        return [_captioned(field, _grid(field, entries, min(field.columns, across)))]
    rows = [entries[start : start + field.columns] for start in range(0, len(entries), field.columns)]
    return [_captioned(field, _grid(field, row, across), number) for number, row in enumerate(rows, start=1)]


def _grid(field: Field, entries: range, across: int) -> list[Box]:
    width = _CELL_WIDTHS[field.style]
    boxes = []
    for index, entry in enumerate(entries):
        row, column = divmod(index, across)
        x, y = column * (width + GAP), _CAPTION_HEIGHT + row * (_CELL_HEIGHT + GAP)
        boxes.append(Box(x, y, width, _CELL_HEIGHT, field.label, entry, field.style))
    return boxes


def _captioned(field: Field, boxes: list[Box], row: int | None = None) -> _Block:
    width = _printed_width(f"{field.label}  {field.prompt}") + (36 if row else 0)
    return _Block(Caption(0, 0, width, _CAPTION_HEIGHT - GAP / 2, field.label, field.prompt, row), boxes)


def _printed_width(text: str) -> float:
    """A guess, in which a TeX command is one sign. The template shrinks a caption that turns out wider."""
    signs = re.sub(r"[${}^_]", "", re.sub(r"\\[a-zA-Z]+", "x", text))
    return round(sum(3.4 if sign.isascii() else 7.5 for sign in signs))
