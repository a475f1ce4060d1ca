"""Collects submissions from any mix of files, folders and zip downloads. One bad file costs only itself."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from quizgen.exchange import files
from quizgen.exchange.answer_tables import header_score, read_answer_table
from quizgen.exchange.answer_text import has_labels, read_answer_text
from quizgen.exchange.tables import Table, find_tables, is_workbook, text_table
from quizgen.marking.submissions import Submission
from quizgen.wording import QuizgenError

REPORT_MARKER = ".quizgen-report"

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_NOT_ANSWERS = (
    ".pdf",
    ".doc",
    ".docx",
    ".rtf",
    ".pages",
    ".numbers",
    ".jpg",
    ".jpeg",
    ".png",
    ".heic",
    ".html",
    ".tex",
)
_DEEPEST_ZIP = 2


@dataclass
class Inbox:
    labels: Collection[str]
    submissions: list[Submission] = field(default_factory=list)
    errors: list[QuizgenError] = field(default_factory=list)
    notices: list[QuizgenError] = field(default_factory=list)
    _seen: set[Path] = field(default_factory=set)
    _unpacked: int = 0

    def add(self, path: Path, skip: Collection[Path] = ()) -> None:
        """A file, or everything under a folder but what is in ``skip``."""
        found = _files_under(path, {skipped.resolve() for skipped in skip}) if path.is_dir() else [path]
        for file in found:
            if (resolved := file.resolve()) in self._seen:
                continue
            self._seen.add(resolved)
            self._unpacked = 0
            try:
                with files.about(file):
                    origin = file.relative_to(path).as_posix() if file != path else file.name
                    self._read(files.read_bytes(file), str(file), origin, depth=0)
            except QuizgenError as error:
                self.errors.append(error)

    def _read(self, content: bytes, place: str, origin: str, depth: int) -> None:
        suffix = PurePosixPath(origin).suffix.lower()
        score = partial(header_score, labels=self.labels)
        if suffix in _NOT_ANSWERS:
            raise QuizgenError("files.not_text")
        if suffix == ".zip":
            self._unzip(content, place, depth)
        elif is_workbook(content):
            self._add_tables(find_tables(content, score), place, origin)
        else:
            text = files.decode(content)
            is_csv = suffix in (".csv", ".tsv")
            tables = text_table(text, score) if is_csv or not has_labels(text) else []
            if tables and (score(tables[0].header) > 1 or (is_csv and not has_labels(text))):
                self._add_tables(tables, place, origin)
            else:
                submission = Submission(place, origin)
                read_answer_text(text, submission, self.labels, self.errors, self.notices)
                self.submissions.append(submission)

    def _add_tables(self, tables: list[Table], place: str, origin: str) -> None:
        if not tables:
            raise QuizgenError("class.no_answers")
        for table in tables:
            self.submissions += read_answer_table(table, place, origin, self.labels, self.errors)

    def _unzip(self, content: bytes, place: str, depth: int) -> None:
        archive = files.open_archive(content)
        self._unpacked += sum(member.file_size + 1000 for member in archive.infolist())
        if depth >= _DEEPEST_ZIP or (depth and self._unpacked > files.LARGEST_UNPACKED):
            raise QuizgenError("class.nested_zip")
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if member.is_dir() or any(map(_is_clutter, PurePosixPath(member.filename).parts)):
                continue
            try:
                with files.about(inner := f"{place}/{member.filename}"):
                    if member.file_size > files.LARGEST_FILE:
                        raise QuizgenError("files.too_large", megabytes=files.LARGEST_FILE // files.MEGABYTE)
                    self._read(files.read_member(archive, member), inner, member.filename, depth + 1)
            except QuizgenError as error:
                self.errors.append(error)


def _files_under(folder: Path, skip: set[Path]) -> Iterable[Path]:
    if (folder / REPORT_MARKER).exists():
        return
    for path in sorted(folder.iterdir()):
        if _is_clutter(path.name) or (skip and path.resolve() in skip):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_under(path, skip)


def _is_clutter(name: str) -> bool:
    """What systems and editors leave beside people's files."""
    return (name.startswith((".", "~$")) and name != "..") or name.endswith("~") or name.lower() in _CLUTTER
