"""A folder's marks for a program that keeps running. Only the scripts that a change touches are marked again."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock

from quizgen.classroom.grades import Grade
from quizgen.classroom.late_work import MarkedWork
from quizgen.classroom.register import Entry
from quizgen.classroom.scripts import Script
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.hand_ins.cases import Case, cases_about_whose, cases_of, script_code
from quizgen.exchange.hand_ins.folder_grading import Findings, FolderGrading
from quizgen.exchange.online.exam import OnlineExam
from quizgen.exchange.scans.store import ScanStore
from quizgen.wording import Language

_WATCHED = ("review.xlsx", "answers")


@dataclass(frozen=True)
class MarkedClass:
    grading: FolderGrading
    results: Sequence[Grade]
    cases: Sequence[Case]
    """Those that wait, and those that were decided."""


class LiveGrading:
    """Any thread may use it. Nothing that it returns is changed afterwards, apart from remarks."""

    def __init__(self, key: Key, folder: Path, online: OnlineExam, lang: Language) -> None:
        self._key, self._folder, self._online, self._lang = key, folder, online, lang
        self._reading, self._marking = Lock(), Lock()
        self._read: tuple[object, FolderGrading] | None = None
        self._marked: MarkedClass | None = None
        self._findings: dict[str, tuple[object, Findings]] = {}

    def collected(self) -> FolderGrading:
        """The work and the decisions as they now stand. One script can be marked from it, without the rest."""
        with self._reading:
            state = self._state()  # first, so that a change while reading is noticed next time
            if not self._read or self._read[0] != state:
                grading = FolderGrading(self._key, self._folder, self._lang)
                grading.collect((), None, MarkedWork())
                self._read = state, grading
            return self._read[1]

    def marked(self) -> MarkedClass:
        with self._marking:
            grading = self.collected()
            if not self._marked or self._marked.grading is not grading:
                marked = list(grading.results(partial(_reviewed, grading), partial(self._mapped, grading)))
                cases = [case for case, _ in cases_about_whose(grading).values()]
                cases += [case for _, of_script in marked for case in of_script]
                self._marked = MarkedClass(grading, [result for result, _ in marked], cases)
            return self._marked

    def _mapped(
        self, grading: FolderGrading, mark: Callable[[Entry], Findings], entries: Sequence[Entry]
    ) -> Iterator[Findings]:
        """In this thread, since a process with threads cannot safely fork."""
        earlier, current = self._findings, {}
        for entry in entries:
            code, basis = script_code(entry), _basis(grading, entry)
            current[code] = earlier[code] if code in earlier and earlier[code][0] == basis else (basis, mark(entry))
            yield current[code][1]
        self._findings = current

    def _state(self) -> object:
        files = []
        watched = [path for top in map(self._folder.joinpath, _WATCHED) for path in (top, *top.rglob("*"))]
        for path in (*watched, *ScanStore(self._folder).changing_files()):
            with suppress(OSError):
                found = path.stat()
                files.append((path, found.st_ino, found.st_size, found.st_mtime_ns))
        return files, self._online.work_state()


def _basis(grading: FolderGrading, entry: Entry) -> object:
    """A case shows its row as it was typed, so the row's text counts as well as its meaning."""
    rows: list[Mapping[str, str]] = [grading.review.row(row.row) for row in grading.grader.decisions_on(entry)]
    return grading.grader.basis(entry), rows


def _reviewed(grading: FolderGrading, script: Script) -> list[Case]:
    if not (script.is_provisional or script.decisions_used):
        return []
    return [case for case, _ in cases_of(script, grading).values() if case.reason or case.row]
