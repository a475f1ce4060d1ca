"""Finds the table in a CSV, TSV, workbook or web page, wherever its header is."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from quizgen.exchange.plain.files import decode
from quizgen.exchange.plain.markup import is_markup
from quizgen.exchange.plain.rows import Row, is_workbook, tabs_of, text_rows
from quizgen.wording import QuizgenError

_HEADER_WITHIN = 40  # rows
_SEPARATORS = ",\t;|，"
NUMERIC = re.compile(r"[-+−]?[.\d][\d.,/ eE+\-%]*")
_TOTALS = re.compile(r"(?i)((grand )?totals?|average|合计|总计|平均分?)([:：].*)?")


Score = Callable[[Sequence[str]], int]
"""How much a row looks like the wanted header; 0 if not at all."""


@dataclass
class FoundTable:
    header: list[str]
    rows: list[Row]
    tab: str = ""
    faults: list[QuizgenError] = field(default_factory=list)
    """Rows that could not be read."""
    header_row: int = 1


def find_tables(content: bytes, score: Score) -> list[FoundTable]:
    """One for a text file, one a tab for a workbook, and none where no row scores as a header."""
    if not is_workbook(content) and not is_markup(text := decode(content)):
        return text_table(text, score)
    tabs = [(name, rows, *_header(rows, score)) for name, rows in tabs_of(content)]
    return [_table(rows, at, name if len(tabs) > 1 else "") for name, rows, points, at in tabs if points]


def text_table(text: str, score: Score) -> list[FoundTable]:
    def fit(separator: str) -> int:
        return _header(list(islice(text_rows(text[:500_000], separator, []), _HEADER_WITHIN)), score)[0]

    separator = max((sign for sign in _SEPARATORS if sign in text), key=fit, default=",")
    faults: list[QuizgenError] = []
    rows = list(text_rows(text, separator, faults))
    points, at = _header(rows, score)
    if not points:
        return []
    table = _table(rows, at, "", is_text=True)
    table.faults = faults + table.faults
    return [table]


def _header(rows: Sequence[Row], score: Score) -> tuple[int, int]:
    scores: list[int] = []
    for _, cells in rows[:_HEADER_WITHIN]:
        scores.append(score(cells))
        if scores[-1] and all(NUMERIC.fullmatch(cell) for cell in cells if cell):
            break  # numbers are never a title, so no header lies below them
    scores = scores or [0]
    return max(scores), scores.index(max(scores))


def _table(rows: Sequence[Row], at: int, tab: str, *, is_text: bool = False) -> FoundTable:
    number, header = rows[at]
    table = FoundTable(header, [], tab, header_row=number)
    has_totals = len(rows) > at + 2 and _TOTALS.fullmatch(next(filter(None, rows[-1][1])))
    for number, cells in rows[at + 1 : -1 if has_totals else None]:
        if is_text and any(cells[len(header) :]):
            cause = QuizgenError("files.long_row", found=len(cells), expected=len(header))
            table.faults.append(QuizgenError("files.in_row", row=number, cause=cause))
        elif cells != header:  # headers repeat where two tables were pasted together
            table.rows.append((number, (cells + [""] * len(header))[: len(header)]))
    return table
