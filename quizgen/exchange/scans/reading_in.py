"""Reads scanned files into the exam's folder, a page at a time. The files themselves are only read."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from quizgen.documents.formats.notation import printable
from quizgen.documents.pages.answer_sheet import style_of
from quizgen.exchange.exams.answer_sheets import BoxJson, exam_code, printed_pages
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.scans.store import NAME, STUDENT_ID, WHOLE_PAGE, ScanStore, StoredBox, StoredPage
from quizgen.exchange.scans.summary import Arrival
from quizgen.problems.exam import sheet_at
from quizgen.scanning.codes import PageCode
from quizgen.scanning.layout import Box, Page, Style
from quizgen.scanning.pages import SUFFIXES, count_pages
from quizgen.scanning.scanner import ScannedPage, UnreadPage, scan_page
from quizgen.wording import LANGUAGES, QuizgenError, about

_STATUSES = {"scan.foreign": "foreign", "scan.empty_page": "empty"}


class ReadingIn:
    def __init__(self, key: Key, folder: Path, sources: Sequence[Path]) -> None:
        self._key, self._folder, self._store = key, folder, ScanStore(folder)
        self._code = exam_code(key.seed, next(iter(key.records.values())))
        self._printed = printed_pages(folder)
        self.errors: list[QuizgenError] = []
        """About files that could not be opened at all."""
        self.counts: dict[Path, int] = {}
        for path in {path.resolve(): path for source in sources for path in self._files(source)}.values():
            try:
                self.counts[path] = count_pages(path)
            except QuizgenError as error:
                self.errors.append(error.at(path))

    def arrivals(self) -> Iterator[Arrival]:
        placed = {page.id for page in self._store.pages() if not page.fault}
        for path, count in self.counts.items():
            with about(path), path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
            digest.update(printable(path.name).encode())  # a copy under another name is reported as a repeat
            for number in range(1, count + 1):
                page_id = f"{digest.hexdigest()[:12]}-{number}"
                if page_id in placed:
                    yield Arrival(path, number, "known", page_id)
                else:
                    yield self._keep(path, page_id, scan_page(path, number, self._laid_out))

    def _files(self, source: Path) -> list[Path]:
        """A folder may be the exam's own, or lie above it."""
        if not source.is_dir():
            return [source]
        ours = [(self._folder / name).resolve() for name in ("key", "handout")]
        found = [
            path
            for path in sorted(source.rglob("*"))
            if path.suffix.lower() in SUFFIXES and path.is_file() and not path.name.startswith(".")
            if not any(map(path.resolve().is_relative_to, ours))
        ]
        if not found:
            self.errors.append(QuizgenError("scan.no_scans").at(source))
        return found

    def _laid_out(self, code: PageCode) -> Page | None:
        """As it was printed, which another release might do differently."""
        sheet = sheet_at(code.sheet)
        is_ours = code.exam == self._code and (code.sheet in self._key.records or code.sheet in self._key.owners)
        if not is_ours or not (boxes := self._printed.get(sheet, {}).get(code.page)):
            return None
        items = self._key.sheet(sheet).items
        styles = {slot.label: style_of(item.problem.form(slot.part)) for item in items for slot in item.slots}
        return Page(self._key.exam.paper, tuple(_box(box, styles[box["label"]]) for box in boxes))

    def _keep(self, path: Path, page_id: str, page: ScannedPage | UnreadPage) -> Arrival:
        source = time.time_ns(), printable(path.name), page.number
        if isinstance(page, UnreadPage):
            status = _STATUSES.get(page.reason.key, "unreadable")
            if status != "empty":
                fault = {lang: page.reason.text(lang) for lang in LANGUAGES}
                self._store.add(StoredPage(f"{page_id}-unread", *source, fault), {})
            return Arrival(path, page.number, status, page_id, page.reason)
        pictures = {WHOLE_PAGE: page.jpeg, NAME: page.name_png, STUDENT_ID: page.student_id_png}
        boxes = []
        for each in page.boxes:
            box, reading = each.box, each.reading
            boxes.append(StoredBox(box.label, box.entry, reading.text, reading.doubt or "", box.style is Style.WRITTEN))
            pictures[boxes[-1].picture] = each.png
        fingerprint = hashlib.sha256(page.jpeg).hexdigest()[:16]
        stored = StoredPage(page_id, *source, {}, page.code.sheet, page.code.page, fingerprint, tuple(boxes))
        self._store.add(stored, pictures)
        return Arrival(path, page.number, "read", page_id)


def _box(stored: BoxJson, style: Style) -> Box:
    return Box(stored["x"], stored["y"], stored["width"], stored["height"], stored["label"], stored["entry"], style)
