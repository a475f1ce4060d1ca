"""Prints an exam's answer sheets, and keeps the place of every box in ``key/boxes.json``."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from quizgen.documents.pages.answer_sheet import answer_sheet, pages_of
from quizgen.exchange.exams.key_file import SheetJson
from quizgen.exchange.exams.printing import PrintQueue
from quizgen.exchange.plain.files import MEGABYTE, file_stem, parse_json, read_bytes
from quizgen.problems.exam import Exam, Sheet, Student, sheet_at
from quizgen.scanning.layout import Page
from quizgen.wording import QuizgenError, about

BoxJson = dict[str, Any]

_LARGEST = 1000 * MEGABYTE


def boxes_path(folder: Path) -> Path:
    return folder / "key" / "boxes.json"


def read_boxes(folder: Path) -> list[BoxJson]:
    with about(boxes_path(folder)):
        boxes: list[BoxJson] = parse_json(read_bytes(boxes_path(folder), _LARGEST))
    return boxes


def printed_pages(folder: Path) -> dict[str, dict[int, list[BoxJson]]]:
    """The boxes by sheet and page. All the answer sheets of a version have the same."""
    sheets: dict[str, dict[int, list[BoxJson]]] = {}
    files: dict[str, str] = {}
    try:
        for box in read_boxes(folder):
            if files.setdefault(box["sheet"], box["file"]) == box["file"]:
                sheets.setdefault(box["sheet"], {}).setdefault(box["page"], []).append(box)
    except (KeyError, TypeError) as error:
        raise QuizgenError("files.damaged", cause=repr(error)).at(boxes_path(folder)) from None
    return sheets


def exam_code(seed: int, first: SheetJson) -> str:
    """Adding sheets keeps it, and a redraw changes it. The seed keeps anyone from trying answers against it."""
    content = json.dumps([seed, first["problems"]], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:7].upper()


class AnswerSheets:
    """They are PDFs whatever the exam's format, since a scan needs the boxes exactly in place."""

    def __init__(self, exam: Exam, draft: Path, earlier: Iterable[BoxJson]) -> None:
        self._exam, self._draft, self._boxes = exam, draft, list(earlier)
        self._pages: dict[str, Sequence[Page]] = {}
        self.notices: list[str] = []

    def laying_out(self, sheets: Iterable[Sheet]) -> Iterator[Sheet]:
        """Passes the sheets on, since a large class's are not all kept."""
        for sheet in sheets:
            self._pages[sheet.id] = pages_of(self._exam, sheet)
            yield sheet

    def write(self, code: str, seats: Iterable[tuple[str, Student | None]]) -> list[Path]:
        paths = []
        with PrintQueue("pdf") as printer:
            for seat, student in seats:
                who, pages = student or Student(), self._pages[sheet_at(seat)]
                file = f"handout/{file_stem(who.id, who.name, seat)}-answer-sheet.pdf"
                paths.append(self._draft / file)
                printer.write(answer_sheet(self._exam, code, seat, student, pages), paths[-1])
                self._boxes += _boxes_json(sheet_at(seat), file, pages)
        self.notices += printer.notices
        lines = (json.dumps(box, ensure_ascii=False) for box in self._boxes)
        boxes_path(self._draft).write_bytes(("[\n" + ",\n".join(lines) + "\n]\n").encode())
        return paths


def _boxes_json(sheet: str, file: str, pages: Sequence[Page]) -> Iterator[BoxJson]:
    for number, page in enumerate(pages, start=1):
        for box in page.boxes:
            place = {"x": box.x, "y": box.y, "width": box.width, "height": box.height}
            yield {"sheet": sheet, "file": file, "page": number, "label": box.label, "entry": box.entry} | place
