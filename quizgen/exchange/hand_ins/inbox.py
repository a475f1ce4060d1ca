"""Collects submissions from any mix of files, folders and zip downloads. One bad file costs only itself."""

from __future__ import annotations

import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath

from quizgen.classroom.submissions import Submission
from quizgen.exchange.hand_ins import downloads
from quizgen.exchange.hand_ins.answer_lines import has_labels, lines_of
from quizgen.exchange.hand_ins.answer_tables import header_score, read_answer_table
from quizgen.exchange.hand_ins.answer_text import Blank, read_answer_text
from quizgen.exchange.plain import files
from quizgen.exchange.plain.headings import Columns
from quizgen.exchange.plain.markup import is_markup, page_text
from quizgen.exchange.plain.rows import is_workbook
from quizgen.exchange.plain.tables import FoundTable, find_tables, text_table
from quizgen.exchange.plain.word import word_text
from quizgen.wording import QuizgenError, about

REPORT_MARKER = ".quizgen-report"

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_NOT_ANSWERS = re.compile(r"\.(pdf|doc|odt|rtf|pages|numbers|jpe?g|png|heic|tex)")
_OUR_PAGE = '<link rel="icon" href="data:,">'
_DEEPEST_ZIP = 2


@dataclass
class Inbox:
    labels: Mapping[str, int]
    """Each part's label, and how many numbers its answer has."""
    blank: Blank
    workbooks: Collection[Path] = ()
    """The class workbooks, which may give marks wherever they are found."""
    submissions: list[Submission] = field(default_factory=list)
    errors: list[QuizgenError] = field(default_factory=list)
    notices: list[QuizgenError] = field(default_factory=list)
    _seen: set[Path] = field(default_factory=set)
    _unpacked: int = 0
    _receipts: dict[PurePosixPath, str] = field(default_factory=dict)

    def add(self, path: Path, skip: Collection[Path] = ()) -> None:
        """A file, or everything under a folder but what is in ``skip``."""
        for file in self._files_under(path, {skipped.resolve() for skipped in skip}, is_named=True):
            if (resolved := file.resolve()) in self._seen:
                continue
            self._seen.add(resolved)
            self._unpacked, first = 0, len(self.submissions)
            with self._reporting(file):
                origin = file.relative_to(path).as_posix() if file != path else file.name
                self._read(files.read_bytes(file), str(file), origin, depth=0)
            self._note_source(self.submissions[first:], file)
            if resolved in self.workbooks:
                self._vouch_for(self.submissions[first:], file)
        self._date_by_receipts()

    def add_marks(self, path: Path) -> None:
        """A table that the teacher says is their own."""
        self._seen.add(path.resolve())
        first = len(self.submissions)
        with self._reporting(path):
            tables = find_tables(files.read_bytes(path), self._header_score)
            if not any(Columns(table.header).hand_marks for table in tables):
                raise QuizgenError("class.no_marks")
            self._add_tables(tables, str(path), path.name)
        self._note_source(self.submissions[first:], path)
        self._vouch_for(self.submissions[first:], path)

    @staticmethod
    def _note_source(submissions: list[Submission], file: Path) -> None:
        path, batch = str(file.resolve()), str(file if submissions[1:] else file.parent)
        for submission in submissions:
            submission.file, submission.batch = path, batch

    def _vouch_for(self, submissions: list[Submission], file: Path) -> None:
        for submission in submissions:
            submission.is_teachers = True
        if count := sum(any(submission.hand_marks.values()) for submission in submissions):
            self.notices.append(QuizgenError("class.hand_marks_used", count=count).at(file))

    def _files_under(self, path: Path, skip: set[Path], *, is_named: bool = False) -> Iterator[Path]:
        with self._reporting(path):
            if not path.is_dir():
                yield from [path] if is_named or path.is_file() else []
            elif (is_named or not path.is_symlink()) and not (path / REPORT_MARKER).exists():
                for inner in sorted(path.iterdir(), key=lambda inner: _in_order(inner.name)):
                    if not _is_clutter(inner.name) and not (skip and inner.resolve() in skip):
                        yield from self._files_under(inner, skip)

    @contextmanager
    def _reporting(self, place: object) -> Iterator[None]:
        try:
            with about(place):
                yield
        except QuizgenError as error:
            self.errors.append(error)

    def _header_score(self, cells: Sequence[str]) -> int:
        return header_score(cells, self.labels)

    def _read(self, content: bytes, place: str, origin: str, depth: int, saved: datetime | None = None) -> None:
        suffix, first = PurePosixPath(origin).suffix.lower(), len(self.submissions)
        if _NOT_ANSWERS.fullmatch(suffix):
            raise QuizgenError("files.not_text")
        if suffix == ".zip":
            self._unzip(content, place, depth)
            return
        if suffix == ".docx":
            self._read_text(word_text(content), place, origin)
        elif is_workbook(content):
            self._add_tables(find_tables(content, self._header_score), place, origin)
        elif is_markup(text := files.decode(content)) or suffix in (".html", ".htm"):
            self._read_page(content, text, place, origin)
        elif (receipt := downloads.receipt(origin, text)) and (receipt.typed or not self._holds_work(text)):
            self._receipts[PurePosixPath(place.replace("\\", "/"))] = receipt.time
            if self._has_answers(typed := page_text(receipt.typed) if is_markup(receipt.typed) else receipt.typed):
                self._read_text(typed, place, origin)
        else:
            self._read_text(text, place, origin, is_csv=suffix in (".csv", ".tsv"))
        sender, time = downloads.envelope(place)
        for submission in self.submissions[first:]:
            submission.sender, submission.time, submission.saved = sender, time or submission.time, saved

    def _has_answers(self, text: str) -> bool:
        return any(line.label in self.labels for line in lines_of(text, self.labels))

    def _holds_work(self, text: str) -> bool:
        return self._has_answers(text) or bool(text_table(text, self._header_score))

    def _read_page(self, content: bytes, markup: str, place: str, origin: str) -> None:
        tables = find_tables(content, self._header_score)
        if tables := [table for table in tables if self._header_score(table.header) > 1]:
            self._add_tables(tables, place, origin)
        elif _OUR_PAGE in markup[:1000]:  # a worksheet or key, whose questions would be taken for answers
            raise QuizgenError("class.no_answers")
        elif self._has_answers(text := page_text(markup)) or not origin.endswith("index.html"):  # Brightspace's list
            self._read_text(text, place, origin)

    def _read_text(self, text: str, place: str, origin: str, *, is_csv: bool = False) -> None:
        tables = text_table(text, self._header_score) if is_csv or not has_labels(text) else []
        if tables and (self._header_score(tables[0].header) > 1 or (is_csv and not has_labels(text))):
            self._add_tables(tables, place, origin)
        else:
            submission = Submission(place, origin)
            read_answer_text(text, submission, self.labels, self.blank, self.errors, self.notices)
            self.submissions.append(submission)

    def _date_by_receipts(self) -> None:
        """A folder with one receipt in it holds one attempt."""
        counts = Counter(path.parent for path in self._receipts)
        times = {path.parent: time for path, time in self._receipts.items() if counts[path.parent] == 1}
        for submission in self.submissions if times else ():
            folder = PurePosixPath(submission.place.replace("\\", "/")).parent
            submission.time = submission.time or times.get(folder, "")

    def _add_tables(self, tables: list[FoundTable], place: str, origin: str) -> None:
        if not tables:
            raise QuizgenError("class.no_answers")
        for table in tables:
            self.submissions += read_answer_table(table, place, origin, self.labels, self.errors)

    def _unzip(self, content: bytes, place: str, depth: int) -> None:
        archive = files.open_archive(content)
        self._unpacked += sum(member.file_size + 1000 for member in archive.infolist())
        if depth >= _DEEPEST_ZIP or (depth and self._unpacked > files.LARGEST_UNPACKED):
            raise QuizgenError("class.nested_zip")
        for member in sorted(archive.infolist(), key=lambda member: _in_order(member.filename)):
            if member.is_dir() or any(map(_is_clutter, PurePosixPath(member.filename).parts)):
                continue
            with self._reporting(inner := f"{place}/{member.filename}"):
                if member.file_size > files.LARGEST_FILE:
                    raise QuizgenError("files.too_large", megabytes=files.LARGEST_FILE // files.MEGABYTE)
                self._read(files.read_member(archive, member), inner, member.filename, depth + 1, _saved(member))


def _saved(member: zipfile.ZipInfo) -> datetime | None:
    with suppress(ValueError):
        return datetime(*member.date_time) if member.date_time[0] > 1980 else None  # 1980 stands for no date
    return None


def _in_order(name: str) -> str:
    """So that 2.txt is listed before 10.txt."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.rpartition(".")[0] or name) + "\0" + name


def _is_clutter(name: str) -> bool:
    """What systems and editors leave beside people's files."""
    return (name.startswith((".", "~$")) and name != "..") or name.endswith("~") or name.lower() in _CLUTTER
