"""What documents are made of. A ``Prose`` string may hold maths; any other string is plain text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, TypeAlias

from quizgen.documents.figures.drawing import Drawing
from quizgen.maths import tex
from quizgen.problems.exam import Student
from quizgen.wording import Language, Prose

_ONE_LINE_OF_MATHS = re.compile(r"\$(?:[-\w .,'^{}]|\\(?:cdots|approx|hat|bar|mu))+\$", re.ASCII)


@dataclass(frozen=True)
class Paragraph:
    text: str
    quiet: bool = False


@dataclass(frozen=True)
class Equation:
    tex: str


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[str]]
    wide: Sequence[int] = ()
    """Columns of running text, which share the page's width. Without any, a compact centred grid."""
    flows: bool = False
    """Paper may set several rows to a line, each as its first cell and the cells from the last wide one on."""

    @property
    def number_widths(self) -> list[int]:
        """Each column's width in characters, if every cell is one line of maths and so needs no measuring."""
        if not all(_ONE_LINE_OF_MATHS.fullmatch(cell) for row in self.rows for cell in row):
            return []
        return [max(map(tex.width, column)) for column in zip(*self.rows, strict=True)]


@dataclass(frozen=True)
class Figure:
    drawing: Drawing
    caption: str


@dataclass(frozen=True)
class Handwriting:
    """The scanned boxes of an answer. Only a web page shows them."""

    sources: Sequence[str]  # data addresses, row by row
    columns: int
    description: str


@dataclass(frozen=True)
class Options:
    items: Sequence[tuple[str, str]]  # letter and text


@dataclass(frozen=True)
class Bars:
    rows: Sequence[tuple[str, float, str]]  # label, share of the full width, and a figure


@dataclass(frozen=True)
class Step:
    """A step of working, which a reader on screen can unfold."""

    label: str
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Callout:
    title: str
    blocks: Sequence[Block]
    aside: str = ""  # on a web page, beside the title


@dataclass(frozen=True)
class AnswerBox:
    label: str
    prompt: str
    form: str  # what to write: how many entries, how many places
    marks: str
    rows: int
    is_wide: bool
    columns: int = 1
    cell_width: float = 2.8  # centimetres
    cell_height: float = 0.68
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()
    is_choice: bool = False
    note: str = ""  # what is left of the form to say beside the cells

    @property
    def label_width(self) -> float:
        """Centimetres for the rows' labels."""
        return round(min(0.3 + 0.16 * max(map(tex.width, self.row_labels)), 3), 2) if self.row_labels else 0


@dataclass(frozen=True)
class Space:
    centimetres: float
    figure: Figure | None = None
    is_for_answer: bool = False  # a written one, in a frame; otherwise it is for working


@dataclass(frozen=True)
class LastPage:
    """Everything after it stays on one page."""


@dataclass(frozen=True)
class Heading:
    """In a practice session: of a problem if it is major, and otherwise of what comes next."""

    text: str
    lead: str = ""
    is_major: bool = False


@dataclass(frozen=True)
class Outcome:
    """In a practice session: what an answer earned, and why."""

    verdict: str
    word: str
    remarks: Sequence[str] = ()
    label: str = ""
    marks: str = ""


Block: TypeAlias = (
    Heading
    | Outcome
    | Paragraph
    | Equation
    | Table
    | Figure
    | Handwriting
    | Options
    | Bars
    | Step
    | Callout
    | AnswerBox
    | Space
    | LastPage
)


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: Sequence[Block]
    aside: str = ""
    keep_together: bool = False
    is_major: bool = False  # its heading stands over the sections that follow


@dataclass(frozen=True)
class Document:
    template: ClassVar[str] = "document"

    title: str
    lang: Language
    sections: Sequence[Section]
    subtitle: str = ""
    details: Sequence[str] = ()  # course, date, time allowed, marks
    sheet_id: str = ""
    student: Student | None = None  # name and id lines are printed if there is one, even an empty one
    paper: str = "a4"
    logo: Path | None = None
    fields: Sequence[str] = ()  # further blanks beside the name and id
    is_sealed: bool = False  # those stand beyond a line, where markers do not see them


def from_prose(prose: str) -> list[Block]:
    """Paragraphs are set apart by blank lines. One may be a ``$$formula$$`` or a table of ``| cells |``."""
    blocks: list[Block] = []
    for chunk in filter(None, map(str.strip, re.split(r"\n\s*\n", prose))):
        if chunk.startswith("$$") and chunk.endswith("$$"):
            blocks.append(Equation(chunk[2:-2].strip()))
        elif chunk.startswith("|") and chunk.endswith("|"):
            rows = [_cells(line) for line in chunk.splitlines() if not re.fullmatch(r"\s*\|[-:| ]*-[-:| ]*", line)]
            columns = max(map(len, rows), default=0)
            blocks += [Table([row + [Prose()] * (columns - len(row)) for row in rows])] if columns else []
        else:
            blocks.append(Paragraph(Prose(" ".join(chunk.split("\n")))))
    return blocks


def _cells(line: str) -> list[Prose]:
    return [Prose(cell.strip()) for cell in re.findall(r"((?:\$[^$]*\$|[^|])*)\|", line.strip()[1:])]
