"""Sorts the scanned pages into one paper for each writer, and finds what is repeated or missing."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from quizgen.exchange.exams.answer_sheets import printed_pages
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.scans.store import ScanStore, StoredBox, StoredPage
from quizgen.problems.exam import Student, sheet_at


class Cell(NamedTuple):
    """A box on a page that counts."""

    page: StoredPage
    box: StoredBox
    doubt: str

    @property
    def is_confirmed(self) -> bool:
        return self.box.name in self.page.decisions.confirmed

    @property
    def text(self) -> str:
        return self.page.decisions.confirmed.get(self.box.name, self.box.text)


@dataclass(eq=False)
class Paper:
    seat: str
    student: Student | None
    pages: dict[int, StoredPage] = field(default_factory=dict)
    """Of a page that was scanned twice, the first."""
    repeats: list[StoredPage] = field(default_factory=list)

    @property
    def sheet(self) -> str:
        return sheet_at(self.seat)

    @property
    def first(self) -> StoredPage:
        return self.pages[min(self.pages)]

    @property
    def is_unused(self) -> bool:
        """Such as that of a student who was absent."""
        return all(box.is_blank for page in (*self.pages.values(), *self.repeats) for box in page.boxes)

    def cells(self) -> dict[str, list[Cell]]:
        """By label. A reading that another scan of the page contradicts is doubtful."""
        cells: dict[str, list[Cell]] = {}
        for number, page in sorted(self.pages.items()):
            others = [repeat.boxes for repeat in self.repeats if repeat.page == number]
            for box, *again in zip(page.boxes, *others, strict=True):
                is_disputed = any(_disagree(box, other) for other in again)
                cells.setdefault(box.label, []).append(Cell(page, box, "disputed" if is_disputed else box.doubt))
        return cells


class Gap(NamedTuple):
    sheet: str
    student: Student | None
    page: int


class Pile:
    def __init__(self, key: Key, folder: Path) -> None:
        self.key, self.store = key, ScanStore(folder)
        self.printed = printed_pages(folder)
        self.pages = self.store.pages()
        self.in_use = [page for page in self.pages if not (page.fault or page.decisions.is_set_aside)]
        self.unread = [page for page in self.pages if page.fault and not page.decisions.is_set_aside]
        self.unnamed = [page for page in self.in_use if not self.writer(page)]
        self.papers = self._sorted()

    def writer(self, page: StoredPage) -> Student | None:
        return self.key.owners.get(page.seat) or page.decisions.writer

    @property
    def repeats(self) -> list[tuple[StoredPage, StoredPage]]:
        """Each page that does not count, with the one that does."""
        return [(repeat, paper.pages[repeat.page]) for paper in self.papers for repeat in paper.repeats]

    def gaps(self) -> Iterator[Gap]:
        """Spare sheets and versions' blank sheets need not come back."""
        key = self.key
        expected = key.owners or (() if key.exam.versions else key.records)
        seats, writers = {paper.seat for paper in self.papers}, {paper.student for paper in self.papers} - {None}
        absent = [Paper(seat, key.owners.get(seat)) for seat in expected if seat not in seats]
        # Until a version's page has a name, the rest of its paper may be lying among the other copies.
        gathered = [paper for paper in self.papers if paper.student or paper.seat not in key.exam.versions]
        for paper in [*gathered, *(paper for paper in absent if paper.student not in writers)]:
            numbers = self.printed.get(paper.sheet, {})
            yield from (Gap(paper.sheet, paper.student, number) for number in numbers if number not in paper.pages)

    def _sorted(self) -> list[Paper]:
        papers: dict[Hashable, Paper] = {}
        holders: dict[Hashable, Paper] = {}
        # Named pages go first, so that a further copy with no name yet is the one that waits.
        for page in sorted(self.in_use, key=lambda page: not self.writer(page)):
            writer = self.writer(page)
            is_shared = page.seat in self.key.exam.versions  # many students wrote on copies of it
            likeness = page.fingerprint if is_shared else (page.seat, page.page)
            if not writer and likeness in holders:
                holders[likeness].repeats.append(page)
                continue
            whose = page.seat, writer or (page.id if is_shared else None)
            paper = papers.setdefault(whose, Paper(page.seat, writer))
            holders.setdefault(likeness, paper)
            if paper.pages.setdefault(page.page, page) is not page:
                paper.repeats.append(page)
        return list(papers.values())


def _disagree(box: StoredBox, other: StoredBox) -> bool:
    return box.is_blank != other.is_blank or (not (box.doubt or other.doubt) and box.text != other.text)
