"""Collects submissions from any mix of files, folders and zip downloads. One bad file costs only itself."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from quizgen.classroom.submissions import Submission
from quizgen.exchange.hand_ins.answer_tables import header_score, read_answer_table
from quizgen.exchange.hand_ins.answer_text import has_labels, read_answer_text
from quizgen.exchange.plain import files
from quizgen.exchange.plain.tables import Table, find_tables, is_workbook, text_table
from quizgen.wording import QuizgenError, about

REPORT_MARKER = ".quizgen-report"

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_NOT_ANSWERS = re.compile(r"\.(pdf|docx?|rtf|pages|numbers|jpe?g|png|heic|html|tex)")
_DEEPEST_ZIP = 2


@dataclass
class Inbox:
    labels: Mapping[str, int]
    """Each part's label, and how many numbers its answer has."""
    workbooks: Collection[Path] = ()
    """The class workbooks, which may give marks wherever they are found."""
    submissions: list[Submission] = field(default_factory=list)
    errors: list[QuizgenError] = field(default_factory=list)
    notices: list[QuizgenError] = field(default_factory=list)
    _seen: set[Path] = field(default_factory=set)
    _unpacked: int = 0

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
            if (file == path and not self._unpacked) or resolved in self.workbooks:
                self._vouch_for(self.submissions[first:], file)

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

    def _read(self, content: bytes, place: str, origin: str, depth: int) -> None:
        suffix = PurePosixPath(origin).suffix.lower()
        score = partial(header_score, labels=self.labels)
        if _NOT_ANSWERS.fullmatch(suffix):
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
        for member in sorted(archive.infolist(), key=lambda member: _in_order(member.filename)):
            if member.is_dir() or any(map(_is_clutter, PurePosixPath(member.filename).parts)):
                continue
            with self._reporting(inner := f"{place}/{member.filename}"):
                if member.file_size > files.LARGEST_FILE:
                    raise QuizgenError("files.too_large", megabytes=files.LARGEST_FILE // files.MEGABYTE)
                self._read(files.read_member(archive, member), inner, member.filename, depth + 1)


def _in_order(name: str) -> str:
    """So that a.txt, a (2).txt and a (10).txt come in the order they were saved."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.rpartition(".")[0] or name) + "\0" + name


def _is_clutter(name: str) -> bool:
    """What systems and editors leave beside people's files."""
    return (name.startswith((".", "~$")) and name != "..") or name.endswith("~") or name.lower() in _CLUTTER
