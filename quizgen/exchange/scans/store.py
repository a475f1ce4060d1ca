"""``key/scans/``: a folder for each scanned page, with its pictures, its readings and the teacher's decisions."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from quizgen.exchange.plain.files import draft_folder, locked, parse_json, read_bytes, write_whole
from quizgen.problems.exam import Student
from quizgen.wording import QuizgenError, about

FORMAT_VERSION = 1
WHOLE_PAGE, NAME, STUDENT_ID = "page.jpg", "name.png", "id.png"
_READINGS, _DECISIONS = "readings.json", "decisions.json"


@dataclass(frozen=True)
class StoredBox:
    """It is blank if it has neither text nor a doubt."""

    label: str
    entry: int
    text: str = ""
    doubt: str = ""
    is_written: bool = False
    """A written answer, which is marked from its picture."""

    @property
    def name(self) -> str:
        return f"{self.label}-{self.entry}"

    @property
    def picture(self) -> str:
        return f"{self.name}.png"

    @property
    def is_blank(self) -> bool:
        return not (self.text or self.doubt)


@dataclass
class PageDecisions:
    confirmed: dict[str, str] = field(default_factory=dict)
    """What the teacher read, by the box's name."""
    name: str = ""
    student_id: str = ""
    is_set_aside: bool = False

    @property
    def writer(self) -> Student | None:
        return Student(self.name, self.student_id) if self.name or self.student_id else None


@dataclass(frozen=True)
class StoredPage:
    id: str
    time: int
    """When it was read, in nanoseconds."""
    file: str
    number: int
    """In the file."""
    fault: Mapping[str, str] = field(default_factory=dict)
    """Why it could not be placed, by language. Such a page has nothing more."""
    seat: str = ""
    page: int = 0
    """Of the answer sheet."""
    fingerprint: str = ""
    """Of the straightened picture."""
    boxes: tuple[StoredBox, ...] = ()
    decisions: PageDecisions = field(default_factory=PageDecisions)

    @property
    def place(self) -> QuizgenError:
        return QuizgenError("scan.place", file=self.file, number=self.number)


class ScanStore:
    """Scanning only adds pages, and only the teacher changes decisions. Several processes may use it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "key" / "scans"

    @property
    def has_pages(self) -> bool:
        return any(self.changing_files())

    def pages(self) -> list[StoredPage]:
        """In the order in which they were read."""
        pages = (self.page(path.parent.name) for path in self.changing_files())
        return sorted(pages, key=lambda page: (page.time, page.number))

    def page(self, page_id: str) -> StoredPage:
        folder = self.path / page_id
        with about(folder):
            try:
                readings, decisions = _read(folder / _READINGS), _read(folder / _DECISIONS)
                boxes = tuple(StoredBox(**box) for box in readings.pop("boxes"))
                return StoredPage(page_id, **readings, boxes=boxes, decisions=PageDecisions(**decisions))
            except (KeyError, TypeError, AttributeError) as error:
                raise QuizgenError("files.damaged", cause=repr(error)) from None

    def picture(self, page: StoredPage, name: str) -> Path:
        return (self.path / page.id / name).absolute()

    def add(self, page: StoredPage, pictures: Mapping[str, bytes]) -> None:
        """All of it appears, or none. A page that is there already stays as it is."""
        readings = {name: value for name, value in asdict(page).items() if name not in ("id", "decisions")}
        files = {**pictures, _READINGS: _content(readings), _DECISIONS: _content(asdict(page.decisions))}
        with about(self.path), draft_folder(self.path) as draft, locked(self.path):
            (draft / page.id).mkdir()
            for name, content in files.items():
                (draft / page.id / name).write_bytes(content)
            if not (self.path / page.id).exists():
                (draft / page.id).rename(self.path / page.id)

    @contextmanager
    def deciding(self, page: StoredPage) -> Iterator[PageDecisions]:
        """The latest decisions, to be changed in place."""
        with locked(self.path):
            decisions = self.page(page.id).decisions
            yield decisions
            write_whole(self.path / page.id / _DECISIONS, _content(asdict(decisions)))

    def changing_files(self) -> Iterator[Path]:
        """One for each page. The rest never change."""
        return self.path.glob(f"*/{_DECISIONS}")


def _content(fields: Mapping[str, object]) -> bytes:
    return json.dumps({"format_version": FORMAT_VERSION, **fields}).encode()


def _read(path: Path) -> dict[str, Any]:
    fields: dict[str, Any] = parse_json(read_bytes(path))
    if (version := fields.pop("format_version")) > FORMAT_VERSION:
        raise QuizgenError("files.newer_key", version=version)
    return fields
