"""Writes the reports: the gradebook, a page for each student and one for the class."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path

from quizgen.classroom.grades import Grade
from quizgen.classroom.register import Entry
from quizgen.classroom.scripts import Script
from quizgen.documents.formats.layouts import render
from quizgen.documents.pages.class_page import class_page
from quizgen.documents.pages.script import feedback_page
from quizgen.exchange.hand_ins.folder_grading import FolderGrading
from quizgen.exchange.hand_ins.inbox import REPORT_MARKER
from quizgen.exchange.plain.files import file_stem
from quizgen.exchange.reports.gradebook import gradebook_csv, gradebook_workbook
from quizgen.wording import QuizgenError, about

_WRITTEN = ("gradebook.xlsx", "gradebook.csv", "class.html", "feedback")


class Report:
    """Pages go to a draft folder as scripts come, and replace the last report only when all are done."""

    def __init__(self, folder: Path, draft: Path, grading: FolderGrading) -> None:
        self._folder, self._draft, self._grading = folder, draft, grading
        self._exam_mark = next(iter(grading.key.records))
        if folder.resolve().is_relative_to((grading.folder / "handout").resolve()):
            raise QuizgenError("class.report_in_handout")
        marker = folder / REPORT_MARKER
        is_ours = marker.is_file() and marker.read_bytes() == self._exam_mark.encode()
        if not is_ours and (taken := [name for name in _WRITTEN if (folder / name).exists()]):
            raise QuizgenError("class.report_taken", name=taken[0])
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
        key, lang, missing = grading.key, grading.lang, grading.intake.missing
        (draft / "gradebook.xlsx").write_bytes(gradebook_workbook(key, results, missing, lang))
        (draft / "gradebook.csv").write_bytes(gradebook_csv(key, results, lang))
        page = class_page(key.exam, results, key.owners, missing, [*grading.errors, *grading.notices], lang)
        (draft / "class.html").write_bytes(render(page, "html").encode())
        (self._folder / REPORT_MARKER).write_bytes(self._exam_mark.encode())
        for name in _WRITTEN:
            with about(name):
                if (target := self._folder / name).is_dir():
                    _replace_pages(target, draft / name)
                else:
                    (draft / name).replace(target)


def _replace_pages(old: Path, new: Path) -> None:
    """Replaces the pages, and leaves anything else that the teacher keeps there."""
    for page in old.glob("*.html"):
        page.unlink()
    for page in new.iterdir():
        shutil.move(page, old)
