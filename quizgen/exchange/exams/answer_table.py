"""The table of a class's answers, for marking by hand."""

from pathlib import Path

from quizgen.documents.blocks import Section
from quizgen.documents.pages import papers
from quizgen.exchange.exams.joining import join_pdfs
from quizgen.exchange.exams.printing import PrintQueue
from quizgen.problems.exam import Exam

_SHEETS_IN_A_PART = 40  # Typst needs most of a megabyte for each


class AnswerTable:
    """A long PDF is set in parts, each with its own heading and page numbers, and then joined."""

    def __init__(self, exam: Exam, printer: PrintQueue, path: Path) -> None:
        self._exam, self._printer, self._path = exam, printer, path
        self._lines: list[Section] = []
        self._parts: list[Path] = []

    def add(self, line: Section) -> None:
        # Parts go between the sheets, since Typst keeps what it needed for its last few documents.
        if self._path.suffix == ".pdf" and len(self._lines) == _SHEETS_IN_A_PART:
            self._write_part()
        self._lines.append(line)

    def finish(self) -> None:
        self._write_part()
        if self._parts[1:]:
            self._printer.wait()
            join_pdfs(self._parts, self._path)
            for path in self._parts[1:]:
                path.unlink()

    def _write_part(self) -> None:
        self._parts.append(self._path.with_suffix(f".{len(self._parts)}") if self._parts else self._path)
        self._printer.write(papers.answer_table(self._exam, self._lines), self._parts[-1])
        self._lines = []
