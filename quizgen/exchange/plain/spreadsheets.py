"""Writes workbooks and CSV in which text stays text, and edits a workbook that the teacher has made their own."""

import csv
import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from rich.cells import cell_len

from quizgen.documents.formats.notation import printable
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

Cell = str | int | float | None

_USUAL_WIDTH, _LINE_HEIGHT = 12, 15  # characters, and points


class Tab(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    widths: Sequence[int] = ()
    frozen: int = 0
    """Columns that stay in view."""


def workbook(*tabs: Tab) -> bytes:
    """Empty cells are formatted as text too, so that a 3/5 typed there does not become a date."""
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"constant_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that a regrade gives the same bytes
        text, number = book.add_format({"num_format": "@"}), book.add_format({"align": "left"})
        bold = book.add_format({"num_format": "@", "bold": True, "bottom": 1, "text_wrap": True, "valign": "top"})
        for tab in tabs:
            sheet = book.add_worksheet(tab.name)
            widths = [*tab.widths, *[_USUAL_WIDTH] * len(tab.header)][: len(tab.header)]
            for column, width in enumerate(widths):
                sheet.set_column(column, column, width, text)
            sheet.set_row(0, max(map(_height, tab.header, widths)))
            sheet.freeze_panes(1, tab.frozen)
            sheet.set_landscape()
            for row, cells in enumerate([tab.header, *tab.rows]):
                for column, cell in enumerate(cells):
                    if isinstance(cell, int | float):
                        sheet.write_number(row, column, cell, number)
                    elif cell:
                        sheet.write_string(row, column, cell, text if row else bold)
                    else:
                        sheet.write_blank(row, column, None, text)
    return output.getvalue()


class EditedTab:
    """A table in a workbook, changed in place: other tabs, formulas and formatting stay. Cells go by heading."""

    def __init__(self, content: bytes, name: str, header_row: int) -> None:
        """With no name, the first tab that is not hidden."""
        self._content, self._book = content, _opened(content, rich_text=True)
        shown = (sheet for sheet in self._book.worksheets if sheet.sheet_state == "visible")
        self._sheet, self._header_row = self._book[name] if name else next(shown), header_row
        self._columns = {visible(str(cell.value)): cell.column for cell in self._sheet[header_row] if cell.value}
        self._last_row = max(cell.row for row in self._sheet.rows for cell in row if cell.value is not None)

    @property
    def headings(self) -> list[str]:
        return list(self._columns)

    def append(self, cells: Mapping[str, str]) -> None:
        from openpyxl.styles import Alignment

        self._last_row += 1
        self.fill(self._last_row, dict.fromkeys(self._columns, "") | dict(cells))
        for column in self._columns.values():
            self._sheet.cell(self._last_row, column).alignment = Alignment(vertical="top", wrap_text=True)
        sized = sorted((size.min or 0, size.width) for size in self._sheet.column_dimensions.values())
        # Neighbouring columns of one width are stored as one, under the first.
        widths = {
            at: [_USUAL_WIDTH, *(width for first, width in sized if first <= at)][-1] for at in self._columns.values()
        }
        heights = [_height(text, widths[self._columns[heading]]) for heading, text in cells.items()]
        self._sheet.row_dimensions[self._last_row].height = max(heights, default=_LINE_HEIGHT)

    def fill(self, row: int, cells: Mapping[str, str]) -> None:
        """A heading that is not there becomes a new last column."""
        for heading, text in cells.items():
            if heading not in self._columns:
                self._columns[heading] = self._sheet.max_column + 1
                self.fill(self._header_row, {heading: heading})
            cell = self._sheet.cell(row, self._columns[heading])
            cell.value, cell.number_format = printable(text) or None, "@"
            if text:
                cell.data_type = "s"  # never a formula

    def keep_results(self, headings: Iterable[str]) -> None:
        """Formulas in these columns become their results, which a save would lose until a spreadsheet recalculated."""
        columns = {self._columns[heading] for heading in headings}
        formulas = [
            cell for row in self._sheet.rows for cell in row if cell.data_type == "f" and cell.column in columns
        ]
        if formulas:
            results = _opened(self._content, data_only=True)[self._sheet.title]
            for cell in formulas:
                if (result := results[cell.coordinate]).value is not None:
                    cell.value, cell.data_type = result.value, result.data_type

    def content(self) -> bytes:
        output = io.BytesIO()
        self._book.save(output)
        return output.getvalue()


def _height(text: str, width: float) -> int:
    """For wrapped text, since not every spreadsheet fits a row to it on opening."""
    return _LINE_HEIGHT * min(1 + int(cell_len(text) / max(width, 1)), 10)


def _opened(content: bytes, **options: bool) -> Any:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(io.BytesIO(content), **options)
    except Exception as error:  # each part of a workbook fails in its own way
        raise QuizgenError("files.damaged", cause=error) from None


def csv_file(rows: Iterable[Sequence[Cell]], encoding: str = "utf-8-sig") -> bytes:
    """By default with the byte-order mark that Excel needs to read UTF-8."""
    output = io.StringIO()
    csv.writer(output).writerows([_inert(cell) for cell in row] for row in rows)
    return output.getvalue().encode(encoding)


def _inert(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
