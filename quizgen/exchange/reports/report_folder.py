"""Writes the reports: the gradebook, a page for each student and one for the class."""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from quizgen.classroom.grades import Grade
from quizgen.classroom.late_work import MarkedWork
from quizgen.classroom.register import Entry
from quizgen.classroom.scripts import Script
from quizgen.documents.formats.layouts import render
from quizgen.documents.pages.script import feedback_page
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.hand_ins.folder_grading import FolderGrading
from quizgen.exchange.hand_ins.inbox import REPORT_MARKER
from quizgen.exchange.plain.files import file_stem
from quizgen.exchange.reports import marked_work
from quizgen.exchange.reports.class_reports import ClassReports
from quizgen.wording import QuizgenError, about

_WRITTEN = (marked_work.FILE_NAME, "gradebook.xlsx", "gradebook.csv", "class.html", "feedback")


def earlier_work(folder: Path, key: Key) -> MarkedWork:
    """What the report in a folder was made from, if it is about this exam."""
    return marked_work.read_work(folder) if _is_report_on(folder, key) else MarkedWork()


def _is_report_on(folder: Path, key: Key) -> bool:
    marker = folder / REPORT_MARKER
    return marker.is_file() and marker.read_bytes() == _exam_mark(key)


def _exam_mark(key: Key) -> bytes:
    """The first sheet's id, unless that is a version's name, which other exams have too."""
    if key.exam.versions:
        return hashlib.sha256(json.dumps(list(key.records.values())).encode()).hexdigest().encode()
    return next(iter(key.records)).encode()


class Report:
    """Pages go to a draft folder as scripts come, and replace the last report only when all are done."""

    def __init__(self, folder: Path, draft: Path, grading: FolderGrading) -> None:
        self._folder, self._draft, self._grading = folder, draft, grading
        if folder.resolve().is_relative_to((grading.folder / "handout").resolve()):
            raise QuizgenError("class.report_in_handout")
        taken = [name for name in _WRITTEN if (folder / name).exists()]
        if taken and not _is_report_on(folder, grading.key):
            raise QuizgenError("class.report_taken", name=taken[-1])
        self._names: dict[str, int] = {}
        (draft / "feedback").mkdir()

    def page(self, script: Script) -> bytes:
        return render(feedback_page(script, self._grading.key.exam, self._grading.lang), "html").encode()

    def add_page(self, entry: Entry, page: bytes) -> None:
        student = entry.student
        stem = file_stem(student.id, student.name, "" if str(student) else entry.submission.origin, entry.sheet)
        count = self._names[stem.casefold()] = self._names.get(stem.casefold(), 0) + 1
        (self._draft / "feedback" / f"{stem}{f'~{count}' if count > 1 else ''}.html").write_bytes(page)

    def finish(self, results: Sequence[Grade]) -> None:
        grading, draft = self._grading, self._draft
        reports = ClassReports(grading, results)
        self._check_nobody_is_lost()
        (draft / marked_work.FILE_NAME).write_bytes(marked_work.work_content(grading.marked_work))
        (draft / "gradebook.xlsx").write_bytes(reports.workbook())
        page, totals = reports.page(), reports.totals()
        grading.notices += totals.notices
        (draft / "gradebook.csv").write_bytes(totals.content)
        (draft / "class.html").write_bytes(render(page, "html").encode())
        (self._folder / REPORT_MARKER).write_bytes(_exam_mark(grading.key))
        for name in _WRITTEN:
            with about(name):
                if (target := self._folder / name).is_dir():
                    _replace_pages(target, draft / name)
                else:
                    (draft / name).replace(target)

    def _check_nobody_is_lost(self) -> None:
        """A report that does not keep its submissions can be replaced only by one on all the same students."""
        if not (self._folder / marked_work.FILE_NAME).exists():
            pages = (self._folder / "feedback").glob("*.html")
            if lost := [page for page in pages if not (self._draft / "feedback" / page.name).exists()]:
                raise QuizgenError("class.report_has_others", count=len(lost))


def _replace_pages(old: Path, new: Path) -> None:
    """Replaces the pages, and leaves anything else that the teacher keeps there."""
    for page in old.glob("*.html"):
        page.unlink()
    for page in new.iterdir():
        shutil.move(page, old)
