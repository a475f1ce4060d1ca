"""How boxes, options, table entries and equations share the lines of a printed page."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import dropwhile

from quizgen.documents.blocks import AnswerBox, Block, Equation, Options, Step, Table
from quizgen.documents.formats.widths import PAGE_WIDTH, box_width, text_width

INDENT = 0.9
_TAB = 4.6
NARROWEST_PROMPT = 2.4


def prompt_width(box: AnswerBox, room: float) -> float | None:
    """For a box with a row to itself. None if it can line up with the boxes that share theirs."""
    most = room - box_width(box) - INDENT - 0.3
    if room == PAGE_WIDTH and _asking_width(box) <= 2 * _TAB <= 2 * most:
        return None
    return round(min(1.5 * _TAB, most), 2)


def _asking_width(box: AnswerBox) -> float:
    return 0.85 * text_width(box.prompt + box.note + box.marks)


def box_rows(boxes: Sequence[AnswerBox], room: float) -> list[list[AnswerBox]]:
    """Two to a row, in order, where both are small enough."""
    rows: list[list[AnswerBox]] = []
    for box in boxes:
        if rows and len(rows[-1]) == 1 and _fits_half(box, room) and _fits_half(rows[-1][0], room):
            rows[-1].append(box)
        else:
            rows.append([box])
    return rows


def _fits_half(box: AnswerBox, room: float) -> bool:
    for_prompt = room / 2 - INDENT - box_width(box) - 0.3
    lines = max(2.4, 1.4 * box.rows)
    return for_prompt >= NARROWEST_PROMPT and _asking_width(box) < lines * for_prompt


def option_columns(options: Options, room: float) -> int:
    widest = max(text_width(text) for _, text in options.items) + INDENT
    return next((count for count in (max(len(options.items), 4), 2) if count * widest <= room), 1)


def entry_rows(table: Table, room: float) -> list[list[tuple[Sequence[str], int]]]:
    """A flowing table's rows, several to a line, each with the quarters of the line that it takes."""
    lines: list[list[tuple[Sequence[str], int]]] = []
    free = 0
    for row in table.rows[1:]:
        entry = [row[0], *row[table.wide[-1] :]]
        width = sum(map(text_width, entry))
        if 0 in table.wide:  # names are in small type, and read best in two columns
            quarters = 2 if 0.8 * width < room / 2 else 4
        else:
            quarters = min(4, math.ceil(4 * (width + 0.9) / room))
        if quarters > free:
            lines.append([])
            free = 4
        lines[-1].append((entry, quarters))
        free -= quarters
    return lines


def step_lines(step: Step, room: float) -> list[list[str]]:
    """The equations that open a step, line by line. The first line is the title's, and may have none."""
    lines: list[list[str]] = [[]]
    used = max(_TAB, INDENT + text_width(step.title))
    for block in step.blocks[: len(step.blocks) - len(step_rest(step))]:
        assert isinstance(block, Equation)
        for maths in _unpacked(block.tex):
            width = 0.92 * text_width(maths) + 0.7
            if used + width > room + 0.5 and maths != r"\ldots":
                lines.append([])
                used = INDENT
            lines[-1].append(maths)
            used += width
    return lines


def step_rest(step: Step) -> list[Block]:
    """What follows the equations that open a step."""
    return list(dropwhile(lambda block: isinstance(block, Equation), step.blocks))


def _unpacked(maths: str) -> list[str]:
    pieces = maths.split(r",\quad ")
    pairs = (("{", "}"), ("(", ")"), ("[", "]"), (r"\begin", r"\end"))
    is_whole = all(piece.count(start) == piece.count(end) for piece in pieces for start, end in pairs)
    return pieces if is_whole else [maths]
