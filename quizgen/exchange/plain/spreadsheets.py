"""Writes workbooks and CSV in which text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime

from quizgen.documents.formats.layouts import printable

Cell = str | int | float | None


def workbook(
    tab: str, header: Sequence[str], rows: Iterable[Sequence[Cell]], *, widths: Sequence[int] = (), frozen: int = 0
) -> bytes:
    """Empty cells are formatted as text too, so that a 3/5 typed there does not become a date."""
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"constant_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that a regrade gives the same bytes
        sheet = book.add_worksheet(tab)
        text, number = book.add_format({"num_format": "@"}), book.add_format({"align": "left"})
        bold = book.add_format({"num_format": "@", "bold": True, "bottom": 1, "text_wrap": True, "valign": "top"})
        for column in range(len(header)):
            sheet.set_column(column, column, widths[column] if column < len(widths) else 12, text)
        sheet.freeze_panes(1, frozen)
        sheet.set_landscape()
        for row, cells in enumerate([header, *rows]):
            for column, cell in enumerate(cells):
                if isinstance(cell, int | float):
                    sheet.write_number(row, column, cell, number)
                elif cell:
                    sheet.write_string(row, column, cell, text if row else bold)
                else:
                    sheet.write_blank(row, column, None, text)
    return output.getvalue()


def csv_file(rows: Iterable[Sequence[Cell]]) -> bytes:
    """With the byte-order mark that Excel needs to read UTF-8."""
    output = io.StringIO()
    csv.writer(output).writerows([_inert(cell) for cell in row] for row in rows)
    return output.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
