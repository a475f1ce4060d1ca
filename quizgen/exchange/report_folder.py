"""Writes the reports: the gradebook, a page for each student and one for the class."""

from __future__ import annotations

import shutil
from pathlib import Path

from quizgen.documents.class_page import class_page
from quizgen.documents.formats import render
from quizgen.documents.script import feedback_page
from quizgen.exchange.files import about, file_stem
from quizgen.exchange.gradebook import Gradebook
from quizgen.exchange.grading import Grading
from quizgen.exchange.inbox import REPORT_MARKER
from quizgen.marking.scripts import Script
from quizgen.marking.statistics import Tally
from quizgen.wording import QuizgenError

_WRITTEN = ("gradebook.xlsx", "gradebook.csv", "class.html", "feedback")


class Report:
    """Pages go to a draft folder as scripts come, and replace the last report only when all are done."""

    def __init__(self, folder: Path, draft: Path, grading: Grading) -> None:
        self._folder, self._draft, self._grading = folder, draft, grading
        self._exam_mark = next(iter(grading.key.records))
        marker = folder / REPORT_MARKER
        is_ours = marker.is_file() and marker.read_bytes() == self._exam_mark.encode()
        if not is_ours and (taken := [name for name in _WRITTEN if (folder / name).exists()]):
            raise QuizgenError("class.report_taken", name=taken[0])
        self._tally, self._gradebook = Tally(), Gradebook(grading.key, grading.lang)
        self._names: dict[str, int] = {}
        (draft / "feedback").mkdir()

    def add(self, script: Script) -> None:
        self._tally.add(script)
        self._gradebook.add(script)
        student = script.entry.student
        origin = "" if student.id or student.name else script.entry.submission.origin
        stem = file_stem(student.id, student.name, origin, script.sheet.id)
        count = self._names[stem.casefold()] = self._names.get(stem.casefold(), 0) + 1
        page = render(feedback_page(script, self._grading.key.exam, self._grading.lang), "html")
        (self._draft / "feedback" / f"{stem}{f'~{count}' if count > 1 else ''}.html").write_bytes(page.encode())

    def finish(self) -> None:
        grading, draft = self._grading, self._draft
        missing, remarks = grading.intake.missing, [*grading.errors, *grading.notices]
        (draft / "gradebook.xlsx").write_bytes(self._gradebook.workbook(missing))
        (draft / "gradebook.csv").write_bytes(self._gradebook.csv())
        page = class_page(grading.key.exam, self._tally, grading.key.owners, missing, remarks, grading.lang)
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
