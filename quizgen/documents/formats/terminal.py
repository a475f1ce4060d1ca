"""Lays blocks out as lines of text for a terminal, with wide characters counted as two columns."""

import re
from collections.abc import Iterator, Sequence

from click import style
from rich.cells import cell_len

from quizgen.documents.blocks import (
    Block,
    Callout,
    Document,
    Equation,
    Figure,
    Heading,
    Options,
    Outcome,
    Paragraph,
    Step,
    Table,
)
from quizgen.documents.figures.pictures import picture_lines
from quizgen.documents.formats.notation import printable
from quizgen.maths.printers import UNICODE_TALL, printed
from quizgen.maths.prose import plain_text
from quizgen.wording import Prose

# A line may break at a space or between Chinese characters, but not after an opening mark or before a closing one.
_OPENING, _CLOSING = "“（《【", "，。；：、？！）”》】"
_WORD = re.compile(
    rf"[{_OPENING}]*(?:[\u3400-\u9fff]|[^\s\u3400-\u9fff{_OPENING}{_CLOSING}]+)(?: ?[{_CLOSING}])*\s*|\S\s*"
)
# In maths it breaks before a sign or after a comma, and keeps a short bracket whole.
_TERM = re.compile(r"(?:[=≈+−] )?(?:\([^()]{0,24}\)|(?! [=≈+−] |, ).)+,?\s*|.")
# Green, red and magenta read on light and dark backgrounds; the word always says it too.
_COLOURS = {"correct": "green", "follow-through": "green", "wrong": "red", "blank": None}


def text_of(text: str) -> str:
    return printable(plain_text(text) if isinstance(text, Prose) else text)


def wrapped(
    text: str, width: int, lead: str = "", hang: int | None = None, words: re.Pattern[str] = _WORD
) -> list[str]:
    """``lead`` opens the first line, and the others are indented by ``hang``, or as far as it."""
    indent = " " * (cell_len(lead) if hang is None else hang)
    if cell_len(lead + text) <= width:
        return [(lead + text).rstrip()]
    room = max(width - len(indent), 8)
    lines, is_empty = [lead], True
    for word in words.findall(text):
        for piece in [word] if cell_len(word) <= room else word if words is _WORD else _WORD.findall(word):
            if not is_empty and cell_len(lines[-1] + piece.rstrip()) > width:
                lines.append(indent)
            lines[-1] += piece
            is_empty = False
    return [line.rstrip() for line in lines]


def document_lines(document: Document, width: int) -> Iterator[str]:
    yield style(text_of(document.title), bold=True)
    for section in document.sections:
        yield ""
        if section.heading:
            yield style(text_of(section.heading), bold=True, underline=True)
        yield from block_lines(section.blocks, width)


def block_lines(blocks: Sequence[Block], width: int) -> Iterator[str]:
    for block in blocks:
        match block:
            case Paragraph():
                yield from wrapped(text_of(block.text), width)
            case Heading():
                yield from ["", "=" * width] if block.is_major else [""]
                yield from (style(line, bold=True) for line in wrapped(text_of(block.text), width, block.lead))
            case Outcome():
                yield from _outcome(block, width)
            case Equation():
                yield from _equation(block.tex, width)
            case Table():
                yield from ["", *table_lines(block, width), ""]
            case Options():
                for letter, text in block.items:
                    yield from wrapped(text_of(text), width, f"  {letter}. ")
            case Step() | Callout():
                lead = f"({block.label}) " if isinstance(block, Step) and block.label else ""
                yield from (style(line, bold=True) for line in wrapped(text_of(block.title), width, lead))
                yield from (f"  {line}".rstrip() for line in block_lines(block.blocks, width - 2))
            case Figure():
                yield from [
                    "",
                    *map(printable, picture_lines(block.drawing.picture)),
                    *wrapped(text_of(block.caption), width, "  "),
                ]


def table_lines(table: Table, width: int) -> Iterator[str]:
    rows = [[text_of(cell) for cell in row] for row in table.rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    gap = "  " if table.wide else " | "
    while table.wide and sum(widths) + len(gap) * len(widths) > width:
        widest = max(table.wide, key=widths.__getitem__)
        if widths[widest] <= 10:
            break
        widths[widest] -= max(1, widths[widest] - width)
    for number, row in enumerate(rows):
        cells = [wrapped(cell, room) for cell, room in zip(row, widths, strict=True)]
        for line in range(max(map(len, cells))):
            texts = [cell[line] if line < len(cell) else "" for cell in cells]
            pads = [" " * (room - cell_len(text)) for text, room in zip(texts, widths, strict=True)]
            joined = gap.join(text + pad if table.wide else pad + text for text, pad in zip(texts, pads, strict=True))
            yield f"  {joined}".rstrip()
        if not number and len(rows) > 1:
            yield "  " + (gap if table.wide else "-+-").join("-" * room for room in widths)


def coloured(word: str, verdict: str) -> str:
    return style(word, fg=_COLOURS.get(verdict, "magenta"), bold=True)


def _outcome(block: Outcome, width: int) -> Iterator[str]:
    yield "  " + "  ".join(filter(None, [block.label, coloured(block.word, block.verdict), block.marks]))
    for remark in block.remarks:
        yield from wrapped(text_of(remark), width, "      " if block.label else "  ")


def _equation(tex: str, width: int) -> list[str]:
    text = printed(tex, UNICODE_TALL)
    if "\n" not in text:
        return wrapped(text, width, "  ", hang=6, words=_TERM)
    # Matrices stand side by side with the text between them, if they fit.
    columns: list[list[str]] = []
    for line in filter(None, text.split("\n")):
        if line.startswith("[ ") and columns and columns[-1][0].startswith("[ "):
            columns[-1].append(line)
        else:
            columns.append([line])
    widths = [cell_len(column[0]) for column in columns]
    if sum(widths) + 2 > width:
        return [line for column in columns for row in column for line in wrapped(row.strip(), width, "  ")]
    height = max(map(len, columns))
    centred = [
        [" " * room] * ((height - len(column)) // 2) + column + [" " * room] * height
        for column, room in zip(columns, widths, strict=True)
    ]
    return [*(("  " + "".join(column[row] for column in centred)).rstrip() for row in range(height)), ""]
