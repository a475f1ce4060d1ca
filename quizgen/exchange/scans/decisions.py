"""What the teacher says about scanned pages."""

from __future__ import annotations

from collections.abc import Sequence

from quizgen.classroom.register import Register
from quizgen.classroom.submissions import Submission
from quizgen.documents.formats.notation import printable
from quizgen.exchange.scans.pile import Cell, Pile
from quizgen.exchange.scans.store import StoredPage
from quizgen.problems.exam import Student, sheet_at
from quizgen.wording import QuizgenError

LONGEST_NAME = 100


def confirm(pile: Pile, cells: Sequence[Cell], texts: Sequence[str]) -> None:
    for page in {cell.page.id: cell.page for cell in cells}.values():
        with pile.store.deciding(page) as decisions:
            read = zip(cells, texts, strict=True)
            decisions.confirmed |= {cell.box.name: text for cell, text in read if cell.page is page}


def identify(pile: Pile, page: StoredPage, name: str, student_id: str) -> Student:
    """Whom a name or an id means. Raises ``QuizgenError`` if they contradict the roster."""
    name, student_id = (printable(text).strip()[:LONGEST_NAME] for text in (name, student_id))
    if not (name or student_id):
        raise QuizgenError("scan.no_writer")
    register = Register(pile.key.records, pile.key.owners)
    student = register.enter(Submission("", "", sheet_at(page.seat), name, student_id)).student
    return Student(student.name, student.id)


def doubt_about(pile: Pile, page: StoredPage, student: Student) -> QuizgenError | None:
    """Why the teacher may have mistyped."""
    if pile.key.owners and student not in pile.key.owners.values():
        return QuizgenError("scanned.not_on_roster", who=str(student))
    theirs = (other for other in pile.in_use if other is not page and pile.writer(other) == student)
    if any(other.page == page.page for other in theirs):
        return QuizgenError("scanned.has_another", who=str(student), page=page.page)
    return None


def name_writer(pile: Pile, page: StoredPage, student: Student) -> None:
    with pile.store.deciding(page) as decisions:
        decisions.name, decisions.student_id = student.name, student.id


def set_aside(pile: Pile, page: StoredPage, *, is_aside: bool) -> None:
    with pile.store.deciding(page) as decisions:
        decisions.is_set_aside = is_aside
