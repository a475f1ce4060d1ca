"""Finds the table in a CSV, TSV, workbook or web page, wherever its header is."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from quizgen.exchange.plain.files import decode, open_archive, read_member
from quizgen.exchange.plain.markup import grids, is_markup
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

MOST_CELLS = 5_000_000
_HEADER_WITHIN = 40  # rows
_SEPARATORS = ",\t;|，"
NUMERIC = re.compile(r"[-+−]?[.\d][\d.,/ eE+\-%]*")
_TOTALS = re.compile(r"(?i)((grand )?totals?|average|合计|总计|平均分?)([:：].*)?")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Row = tuple[int, list[str]]
"""Its number as an editor shows it, and its cells."""

Score = Callable[[Sequence[str]], int]
"""How much a row looks like the wanted header; 0 if not at all."""


@dataclass
class Table:
    header: list[str]
    rows: list[Row]
    tab: str = ""
    problems: list[QuizgenError] = field(default_factory=list)
    """Rows that could not be read."""
    header_row: int = 1


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", _OLD_EXCEL))


def find_tables(content: bytes, score: Score) -> list[Table]:
    """One for a text file, one a tab for a workbook, and none where no row scores as a header."""
    if not is_workbook(content) and not is_markup(text := decode(content)):
        return text_table(text, score)
    tabs = [(name, rows, *_header(rows, score)) for name, rows in tabs_of(content)]
    return [_table(rows, at, name if len(tabs) > 1 else "") for name, rows, points, at in tabs if points]


def tabs_of(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    """The rows of each tab of a workbook, or of each table of a web page."""
    if is_workbook(content):
        yield from workbook_rows(content)
        return
    for name, grid in grids(decode(content)):
        yield name, [(number, cells) for number, cells in enumerate(grid, 1) if any(cells)]


def text_table(text: str, score: Score) -> list[Table]:
    def fit(separator: str) -> int:
        return _header(list(islice(text_rows(text[:500_000], separator, []), _HEADER_WITHIN)), score)[0]

    separator = max((sign for sign in _SEPARATORS if sign in text), key=fit, default=",")
    problems: list[QuizgenError] = []
    rows = list(text_rows(text, separator, problems))
    points, at = _header(rows, score)
    if not points:
        return []
    table = _table(rows, at, "", is_text=True)
    table.problems = problems + table.problems
    return [table]


def text_rows(text: str, separator: str, problems: list[QuizgenError]) -> Iterator[Row]:
    """The rows that are not empty. One with broken quotes goes to ``problems``."""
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
            problems.append(QuizgenError("files.in_row", row=start, cause=QuizgenError("files.quotes")))
            if len(problems) > 100:
                raise problems[0] from None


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


def _header(rows: Sequence[Row], score: Score) -> tuple[int, int]:
    scores: list[int] = []
    for _, cells in rows[:_HEADER_WITHIN]:
        scores.append(score(cells))
        if scores[-1] and all(NUMERIC.fullmatch(cell) for cell in cells if cell):
            break  # numbers are never a title, so no header lies below them
    scores = scores or [0]
    return max(scores), scores.index(max(scores))


def _table(rows: Sequence[Row], at: int, tab: str, *, is_text: bool = False) -> Table:
    number, header = rows[at]
    table = Table(header, [], tab, header_row=number)
    has_totals = len(rows) > at + 2 and _TOTALS.fullmatch(next(filter(None, rows[-1][1])))
    for number, cells in rows[at + 1 : -1 if has_totals else None]:
        if is_text and any(cells[len(header) :]):
            cause = QuizgenError("files.long_row", found=len(cells), expected=len(header))
            table.problems.append(QuizgenError("files.in_row", row=number, cause=cause))
        elif cells != header:  # headers repeat where two tables were pasted together
            table.rows.append((number, (cells + [""] * len(header))[: len(header)]))
    return table
