"""Scanned papers as submissions to mark, and which of their readings wait for the teacher."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from quizgen.answers.form import Form
from quizgen.classroom.confirming import to_confirm
from quizgen.classroom.submissions import Submission, Sureness
from quizgen.exchange.exams.answer_sheets import BoxJson
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.scans.pile import Cell, Paper, Pile
from quizgen.exchange.scans.store import ScanStore
from quizgen.problems.exam import Student
from quizgen.problems.inputs import shape_of
from quizgen.wording import QuizgenError


def scanned_work(folder: Path, key: Key) -> tuple[list[Submission], list[QuizgenError]]:
    """The submissions, and a notice if any pages need the teacher."""
    if not ScanStore(folder).has_pages:
        return [], []
    pile = Pile(key, folder)
    counts = {"unnamed": len(pile.unnamed), "repeated": len(pile.repeats), "unread": len(pile.unread)}
    notices = [QuizgenError("scan.open_pages", folder=folder, **counts)] if any(counts.values()) else []
    return [submission_of(pile, paper) for paper in pile.papers], notices


def submission_of(pile: Pile, paper: Paper) -> Submission:
    student, first = paper.student or Student(), paper.first
    origin = f"scan {paper.seat}" + (f" {first.id}" if paper.seat in pile.key.exam.versions else "")
    submission = Submission(f"{origin} ({first.file}, {first.number})", origin, paper.sheet, student.name, student.id)
    submission.file, submission.is_scanned = "scan", True
    submission.seat = paper.seat if paper.seat in pile.key.owners else ""  # anyone may write on an unnamed sheet
    printed: dict[str, list[BoxJson]] = {}
    for boxes in pile.printed[paper.sheet].values():
        for box in boxes:
            printed.setdefault(box["label"], []).append(box)
    found = paper.cells()
    for label, boxes in printed.items():
        cells = found.get(label, [])
        submission.crops[label] = [str(pile.store.picture(cell.page, cell.box.picture)) for cell in cells]
        if len(cells) < len(boxes):
            submission.unconfirmed[label] = Sureness.MISSING
            continue
        submission.answers[label] = _typed(pile.key, paper.sheet, label, [cell.text for cell in cells])
        if sureness := _sureness(cells):
            submission.unconfirmed[label] = sureness
    return submission


def waiting(pile: Pile) -> dict[str, list[Paper]]:
    """For each part in the exam's order, the papers on which the teacher has to read it."""
    papers: dict[str, list[Paper]] = {label: [] for label in pile.key.points}
    for paper in pile.papers:
        work = submission_of(pile, paper)
        for label in _waiting(pile.key, paper.sheet, tuple(work.answers.items()), tuple(work.unconfirmed.items())):
            papers[label].append(paper)
    return papers


@lru_cache(maxsize=4096)  # a confirmation changes one paper, and the rest need not be marked again
def _waiting(
    key: Key, sheet: str, answers: Sequence[tuple[str, str]], unconfirmed: Sequence[tuple[str, Sureness]]
) -> list[str]:
    return [label for item in key.sheet(sheet).items for label in to_confirm(item, dict(answers), dict(unconfirmed))]


def _typed(key: Key, sheet: str, label: str, texts: Sequence[str]) -> str:
    """The stored key has the shape, so that a large class's sheets need not be solved for it."""
    if len(texts) == 1:
        return texts[0]
    parts = (part for problem in key.records[sheet]["problems"] for part in problem["parts"])
    value = next(part["value"] for part in parts if part["label"] == label)
    return Form("numbers", shape_of(value)).joined(texts)


def _sureness(cells: Sequence[Cell]) -> Sureness | None:
    """None where the teacher has read it, or will mark it from its picture."""
    if all(cell.is_confirmed for cell in cells):
        return None
    if not any(cell.text or cell.doubt for cell in cells):
        return Sureness.BLANK
    if cells[0].box.is_written:
        return None
    return Sureness.CONFIDENT if all(cell.text and not cell.doubt for cell in cells) else Sureness.DOUBTFUL
