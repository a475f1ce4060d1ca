"""Makes a decision on cases that the teacher has before them, provided that they are still as they were shown."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from quizgen.classroom.confirming import marks_of
from quizgen.classroom.review_items import TOTAL, ReviewItem
from quizgen.exchange.hand_ins import review_rows
from quizgen.exchange.hand_ins.cases import Case, cases_about_whose, cases_of, entries_by_code
from quizgen.exchange.hand_ins.folder_grading import FolderGrading
from quizgen.exchange.hand_ins.review import ReviewTable, row_of
from quizgen.exchange.hand_ins.review_rows import Row
from quizgen.wording import QuizgenError


class StaleError(QuizgenError):
    def __init__(self) -> None:
        super().__init__("class.changed_meanwhile")


def find_cases(grading: FolderGrading, ids: Iterable[str]) -> list[tuple[Case, ReviewItem]]:
    """Those that still exist."""
    entries, whose = entries_by_code(grading), cases_about_whose(grading)
    found = []
    for case_id in ids:
        code, _, label = case_id.rpartition("-")
        if label and code in entries:
            found.append(cases_of(grading.grader.script(entries[code]), grading).get(label))
        else:
            found.append(whose.get(case_id))
    return [pair for pair in found if pair]


def decide(grading: FolderGrading, seen: Mapping[str, str], cells: Row) -> None:
    """``seen`` has the state of each case by its id. Empty cells take the decision back."""
    found = find_cases(grading, seen)
    if {case.id: case.state for case, _ in found} != seen:
        raise StaleError
    table = ReviewTable(grading.folder, grading.lang)
    with table.together():
        for case, item in found:
            own = {column: cells.get(column, "") for column in case.cells}
            if item.label == TOTAL:
                item = replace(item, is_lasting=not own["marks"] or review_rows.is_penalty(own["marks"]))
            _check(grading, item, own)
            table.decide(item, replaces=case.row, **own)


def _check(grading: FolderGrading, item: ReviewItem, cells: Row) -> None:
    row, key = row_of(item, grading.lang) | cells, grading.key
    for _, fault in review_rows.read_decisions({0: row}, key.points, key.questions)[1]:
        raise fault
    if item.part and (corrected := cells["answer"]):
        for mark in marks_of(item.part.item, {item.label: corrected}, 0):
            if mark.cause:
                raise mark.cause
