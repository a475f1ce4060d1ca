"""Data that are words, as people type them: a table of attributes, or a list of items on each line."""

import re
from collections.abc import Sequence

from quizgen.exchange.plain.data_columns import is_row_name
from quizgen.exchange.plain.files import decode
from quizgen.exchange.plain.markup import is_markup
from quizgen.exchange.plain.rows import is_workbook, tabs_of
from quizgen.exchange.plain.tables import FoundTable, find_tables, text_table
from quizgen.reading.keyboards import plain_words, visible
from quizgen.wording import QuizgenError

_RULE = re.compile(r"[-=+:| \t]*")  # under a header in Markdown or a drawn table
_ITEMS_HEADING = re.compile(
    r"(?i)(list of )?(items?|item ?(set|id|list)s?|products?|baskets?|goods|transactions?)( ?(\d+|bought|purchased))?"
    r"|.*(商品|物品|项集|项目).*|项"
)
_LIST_HEADING = re.compile(r"(?i)tid|trans(action)?[ _]?(id|no)?|事务.*|交易.*|订单.*")
_LIST_NUMBER = re.compile(r"(?i)t?\d+")
_TICKS = {"1": True, "true": True, "0": False, "false": False, "": False}


def word_tables(content: bytes) -> list[FoundTable]:
    """Columns may also be set apart by spaces, as in a table copied from a page."""
    if is_workbook(content) or is_markup(text := decode(content)):
        return find_tables(content, _filled_cells)
    text = "\n".join("" if _RULE.fullmatch(line) else line.replace("、", ",") for line in text.splitlines())
    spaced = "\n".join("\t".join(line.split()) for line in text.splitlines())
    return text_table(text, _filled_cells) or text_table(spaced, _filled_cells)


def has_no_header(table: FoundTable) -> bool:
    """Most words of the first row come again in their columns, which headings would not."""
    columns = [(plain_words(heading), at) for at, heading in enumerate(table.header) if heading]
    repeated = [word for word, at in columns if any(plain_words(cells[at]) == word for _, cells in table.rows)]
    return 2 * len(repeated) > len(columns)


def read_lists(content: bytes) -> list[list[str]]:
    """A list on each line, perhaps numbered and under a header; or a column of 0s and 1s for each item."""
    if is_workbook(content) or is_markup(text := decode(content)):
        rows = [cells for _, cells in next(tabs_of(content), ("", []))[1]]
    else:
        rows = [_cells(line) for line in map(visible, text.splitlines()) if not _RULE.fullmatch(line)]
    if not rows:
        raise QuizgenError("input.empty")
    header = rows[0]
    is_numbered = len(header) > 1 and (
        bool(_LIST_HEADING.fullmatch(header[0])) or (len(header[0]) != 1 and is_row_name(header[0]))
    )
    start = int(is_numbered)
    if rows[1:] and all(cell.lower() in _TICKS for cells in rows[1:] for cell in cells[start:]):
        ticked = [zip(header[start:], cells[start:], strict=False) for cells in rows[1:]]
        return [[item for item, cell in row if _TICKS[cell.lower()]] for row in ticked]
    if is_numbered or (len(header) == 1 and _ITEMS_HEADING.fullmatch(header[0])):
        rows = rows[1:]
    elif all(_LIST_NUMBER.fullmatch(cells[0]) for cells in rows):
        start = int(not any(cell.isdigit() for cells in rows for cell in cells[1:]))
    lists: dict[object, list[str]] = {}
    for number, cells in enumerate(rows):  # a long table repeats a list's number for each of its items
        items = [item for cell in cells[start:] for item in _items(cell)]
        lists.setdefault(cells[0] if start else number, []).extend(items)
    if not lists:
        raise QuizgenError("input.empty")
    return list(lists.values())


def _filled_cells(cells: Sequence[str]) -> int:
    filled = sum(map(bool, cells))
    return filled if filled > 1 else 0


def _cells(line: str) -> list[str]:
    line = re.sub(r"^([Tt]?\d+)[.:： ]\s*(?=\D)", r"\1,", line.strip("| "))
    separator = r"[,;|\t，；、]" if re.search(r"[,;|\t，；、]", line) else r"\s+"
    return [cell.strip(" \"'{}[]") for cell in re.split(separator, line)]


def _items(cell: str) -> list[str]:
    """Single letters may be set apart by spaces alone; longer words may be one item, such as ice cream."""
    pieces = [piece.strip(" \"'{}[]") for piece in re.split("[,;，；、]", cell)]
    is_short = all(re.fullmatch(r"[A-Za-z]\d*|\d+|[^ -~]+", word) for word in cell.split())
    return [item for piece in pieces for item in (piece.split() if is_short else [piece]) if item]
