"""Reads the rows of a CSV, a workbook or a web page, within limits."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator

from quizgen.exchange.plain.files import decode, open_archive, read_member
from quizgen.exchange.plain.markup import grids
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

MOST_CELLS = 5_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Row = tuple[int, list[str]]
"""Its number as an editor shows it, and its cells."""


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", _OLD_EXCEL))


def tabs_of(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    """The rows of each tab of a workbook, or of each table of a web page."""
    if is_workbook(content):
        yield from workbook_rows(content)
        return
    for name, grid in grids(decode(content)):
        yield name, [(number, cells) for number, cells in enumerate(grid, 1) if any(cells)]


def text_rows(text: str, separator: str, faults: list[QuizgenError]) -> Iterator[Row]:
    """The rows that are not empty. One with broken quotes goes to ``faults``."""
    lines = io.StringIO(text, newline="").readlines()
    start = cells = 0
    while start < len(lines):
        # A quote that is never closed swallows what follows, so reading starts again on the next line.
        first, source = start, (lines[at] for at in range(start, len(lines)))
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                if (cells := cells + len(row) + 1) > MOST_CELLS:
                    raise QuizgenError("files.too_many_cells", most=MOST_CELLS)
                if any(texts := [visible(cell) for cell in row]) and not texts[0].startswith("```"):
                    yield start + 1, texts
                start = first + reader.line_num
        except csv.Error:
            start += 1
            faults.append(QuizgenError("files.in_row", row=start, cause=QuizgenError("files.quotes")))
            if len(faults) > 100:
                raise faults[0] from None


def workbook_rows(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    import python_calamine as calamine

    if not content.startswith(_OLD_EXCEL):
        _check_extent(content)
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [tab.name for tab in workbook.sheets_metadata if tab.visible == calamine.SheetVisibleEnum.Visible]
        tabs = [(name, workbook.get_sheet_by_name(name, load_merged_cells=False)) for name in shown]
        grids = [(name, tab.start, tab.to_python(preserve_errors=True)) for name, tab in tabs]
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in the Rust reader is not an Exception
        raise QuizgenError("files.damaged", cause=error) from None
    for name, start, grid in grids:
        rows = enumerate(([_cell_text(cell) for cell in row] for row in grid), start=start[0] + 1 if start else 1)
        yield name, [(number, cells) for number, cells in rows if any(cells)]


def _check_extent(content: bytes) -> None:
    """A small workbook can name a far-off cell, and the reader would allocate all the cells up to it."""
    archive = open_archive(content)
    cells = 0
    for member in archive.infolist():
        if "worksheets/" in member.filename:
            filled = re.findall(
                rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""", read_member(archive, member)
            )
            letters = max((column for column, _ in filled), key=lambda column: (len(column), column), default=b"")
            columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
            cells += columns * max((int(row) for _, row in filled), default=0)
        elif member.filename == "content.xml":
            cells += _ods_extent(read_member(archive, member))
    if cells > MOST_CELLS:
        raise QuizgenError("files.too_many_cells", most=MOST_CELLS)


def _ods_extent(xml: bytes) -> int:
    cells = rows = columns = last_row = last_column = 0
    for tag in re.finditer(rb"<table:(table|table-row|table-cell)[\s>/][^<>]*", xml):
        repeats = int(found[1]) if (found := re.search(rb'-repeated="(\d{1,12})"', tag[0])) else 1
        if tag[1] == b"table":
            cells, rows, last_row, last_column = cells + last_row * last_column, 0, 0, 0
        elif tag[1] == b"table-row":
            rows, columns = rows + repeats, 0
        else:
            columns += repeats
            if b"value-type" in tag[0]:
                last_row, last_column = rows, max(last_column, columns)
    return cells + last_row * last_column


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}" if not cell.is_integer() or abs(cell) > 1e15 else str(int(cell))
    return visible(str(getattr(cell, "value", cell)))  # an error cell has a value such as #DIV/0!
