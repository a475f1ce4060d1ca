"""The text and tables of web pages, and of the XML workbooks that registry systems save as .xls."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

if TYPE_CHECKING:
    from bs4 import BeautifulSoup
    from bs4.element import PageElement, Tag

PICTURE = "[picture]"
"""Stands for an image in a document's text, so that an answer given as one is not taken for a blank."""

_START = re.compile(r"(?i)\s*<(\?xml|!doctype|!--|(html|head|meta|body|style|table|div|p|span|workbook)\b)")
_EXCEL_XML = re.compile(r"<(\w+:)?Workbook\b")
_BLOCKS = ["p", "div", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"]
_UNSEEN = ("head", "s", "del", "strike")
_LONGEST = 10_000_000  # characters
_WIDEST = 1000  # columns

Grid = list[list[str]]


class _Cell(NamedTuple):
    text: str
    width: int
    height: int
    column: int = 0
    """From 1, where the file says it."""


def is_markup(text: str) -> bool:
    return bool(_START.match(text))


def page_text(markup: str) -> str:
    """A line for each paragraph or table row, with tabs between cells."""
    try:
        return _text(_parsed(markup, "lxml")).replace("\xa0", " ")
    except RecursionError as error:
        raise QuizgenError("files.damaged", cause=error) from None


def _text(node: PageElement, *, keeps_lines: bool = False) -> str:
    from bs4.element import NavigableString, Tag

    if type(node) is NavigableString:  # its subclasses are comments, scripts and the like
        return str(node) if keeps_lines else re.sub(r"[\r\n]+", " ", node)
    if not isinstance(node, Tag) or node.name in _UNSEEN:
        return ""
    if node.name == "img":
        return str(node.get("data-equation-content") or PICTURE)  # Canvas keeps an equation's TeX
    text = "".join(_text(child, keeps_lines=keeps_lines or node.name == "pre") for child in node.children)
    if node.name in ("td", "th"):
        return text.strip() + "\t"
    if node.name in _BLOCKS:
        return f"\n{text.strip()}\n"
    return {"sup": f"^({text})", "br": "\n"}.get(node.name, text)


def grids(markup: str) -> Iterator[tuple[str, Grid]]:
    """Each table with its name."""
    if _EXCEL_XML.search(markup[:5000]):
        for sheet in _parsed(markup, "xml")("Worksheet"):
            yield str(sheet.get("ss:Name", "")), _grid(map(_excel_cell, row("Cell")) for row in sheet("Row"))
        return
    for number, table in enumerate(_parsed(markup, "lxml")("table"), 1):
        rows = [row for row in table("tr") if row.find_parent("table") is table and not row.find("table")]
        yield f"#{number}", _grid(map(_page_cell, row(["td", "th"], recursive=False)) for row in rows)


def _parsed(markup: str, parser: str) -> BeautifulSoup:
    from bs4 import BeautifulSoup

    if len(markup) > _LONGEST:
        raise QuizgenError("files.text_too_long", most=_LONGEST)
    with warnings.catch_warnings(action="ignore"):  # advice to programmers on their choice of parser
        return BeautifulSoup(markup.lstrip(), parser)


def _page_cell(tag: Tag) -> _Cell:
    return _Cell(tag.get_text(), _count(tag, "colspan") or 1, _count(tag, "rowspan") or 1)


def _excel_cell(tag: Tag) -> _Cell:
    text = data.get_text() if (data := tag.find("Data", recursive=False)) else ""
    return _Cell(text, _count(tag, "ss:MergeAcross") + 1, _count(tag, "ss:MergeDown") + 1, _count(tag, "ss:Index"))


def _count(tag: Tag, attribute: str) -> int:
    return int(found[0]) if (found := re.match(r"[0-9]{1,6}", str(tag.get(attribute, "")))) else 0


def _grid(rows: Iterable[Iterable[_Cell]]) -> Grid:
    """A merged cell's text is in its first place, as in a workbook."""
    grid: Grid = []
    covered_until: dict[int, int] = {}
    for at, cells in enumerate(rows):
        row: list[str] = []
        for cell in cells:
            if max(len(row), cell.column) + cell.width > _WIDEST:
                raise QuizgenError("files.too_wide", most=_WIDEST)
            while len(row) < cell.column - 1 or covered_until.get(len(row), 0) > at:
                row.append("")
            covered_until |= dict.fromkeys(range(len(row), len(row) + cell.width), at + cell.height)
            row += [" ".join(visible(cell.text).split()), *[""] * (cell.width - 1)]
        grid.append(row)
    return grid
