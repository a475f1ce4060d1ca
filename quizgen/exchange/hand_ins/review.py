"""The review table: a workbook in the exam's folder, where the teacher has the last word."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path

from quizgen.classroom.review_items import ReviewItem
from quizgen.classroom.scripts import excerpt, read_marks
from quizgen.classroom.submissions import Decision, Decisions
from quizgen.documents.solution import answer
from quizgen.exchange.plain.files import read_bytes, write_whole
from quizgen.exchange.plain.headings import meaning
from quizgen.exchange.plain.spreadsheets import workbook
from quizgen.exchange.plain.tables import find_tables
from quizgen.maths.numbers import Rational
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import problem_of
from quizgen.reading.keyboards import plain_words
from quizgen.wording import Language, QuizgenError, about

_WIDTHS = {
    "student": 14, "name": 16, "sheet": 7, "part": 6, "typed": 20, "key": 16, "reason": 44,
    "marks": 8, "answer": 16, "right_sheet": 10, "right_id": 12, "note": 30, "reference": 12,
}  # fmt: skip
_NEEDED = ("student", "part", "marks")
_PLACING = ("right_sheet", "right_id")
_DROP, _IGNORE = ("drop", "作废"), ("ignore", "忽略")
_USE = ("use", "采用")
_PAYS_HELD = {"pay": True, "给分": True, "refuse": False, "不给分": False}

Row = dict[str, str]


class ReviewTable:
    """Rows are only ever added: whatever the teacher wrote is written back."""

    def __init__(self, folder: Path, lang: Language) -> None:
        self.path, self._lang = folder / "review.xlsx", lang
        self.backup_path = folder / "review-previous.xlsx"
        self._header = {column: lang.say(f"class.columns.{column}") for column in _WIDTHS}
        self._rows: dict[int, Row] = {}
        self._is_changed = False
        self._as_read = b""
        if self.path.exists():
            with about(self.path):
                self._read()
        self._known = {_subject(row): row for row in self._rows.values()}

    def _read(self) -> None:
        names = {
            plain_words(lang.say(f"class.columns.{column}")): column
            for lang in self._lang.every()
            for column in _WIDTHS
        }

        def score(cells: Sequence[str]) -> int:
            return int(set(_NEEDED) <= {names.get(plain_words(cell)) for cell in cells})

        self._as_read = read_bytes(self.path)
        if not (tables := find_tables(self._as_read, score)):
            raise QuizgenError("class.bad_review", columns=[self._header[column] for column in _NEEDED])
        columns = [names.get(plain_words(heading), f"extra {at}") for at, heading in enumerate(tables[0].header)]
        found = dict(zip(columns, tables[0].header, strict=True))
        self._header = found | {column: heading for column, heading in self._header.items() if column not in found}
        self._rows = {number: dict(zip(columns, cells, strict=True)) for number, cells in tables[0].rows}

    def decisions(self, points: Mapping[str, Rational], errors: list[QuizgenError]) -> Decisions:
        most = dict(points)
        for label, worth in points.items():  # a whole problem can be given a mark too
            problem = problem_of(label)
            most[problem] = most.get(problem, 0) + worth
        decided, dropped = [], []
        for number, row in self._rows.items():
            try:
                if not any(row.get(column) for column in ("marks", "answer", "note", *_PLACING)):
                    continue
                label = _label(row.get("part", ""), most)
                if row["marks"].lower() in _DROP and label and not row["student"]:
                    dropped += [part for part in points if label in (part, problem_of(part))]
                else:
                    decided.append(_decision(number, row, label, most))
            except QuizgenError as error:
                errors.append(self.at_row(number, error))
        return Decisions(decided, dropped)

    def at_row(self, number: int, cause: QuizgenError) -> QuizgenError:
        return QuizgenError("files.in_row", row=number, cause=cause).at(self.path)

    def drop(self, labels: Iterable[str], points: Mapping[str, Rational]) -> None:
        known = {*points, *map(problem_of, points)}
        for label in labels:
            self.add({"student": "", "part": _label(label or " ", known), "marks": _DROP[self._lang.code == "zh"]})

    def add(self, row: Row) -> None:
        if (known := self._known.setdefault(_subject(row), row)) is row:
            self._rows[max(next(reversed(self._rows), 0), 1) + 1] = row
            self._is_changed = True
        elif known.get("reference", "") != row.get("reference", "") and not any(map(known.get, _PLACING)):
            known["reference"], self._is_changed = row["reference"], True  # the same answer, sent again

    def save(self) -> None:
        if not self._is_changed:
            return
        if self.path.exists() and read_bytes(self.path) != self._as_read:
            raise QuizgenError("class.review_changed").at(self.path)
        rows = [[row.get(column, "") for column in self._header] for row in self._rows.values()]
        widths = [_WIDTHS.get(column, 12) for column in self._header]
        if self._as_read:  # with its formatting and any other tabs, which a rewrite does not keep
            write_whole(self.backup_path, self._as_read)
        self._as_read = workbook(
            self._lang.say("class.review"), list(self._header.values()), rows, widths=widths, frozen=4
        )
        write_whole(self.path, self._as_read)
        self._is_changed = False


def row_of(item: ReviewItem, lang: Language) -> Row:
    key = plain_text(answer(item.part.item.problem, item.part.slot.part)) if item.part else ""
    return {
        "student": item.who,
        "name": item.name,
        "sheet": item.sheet,
        "part": item.label,
        "typed": item.typed,
        "key": key,
        "reason": item.reason.text(lang),
        "reference": item.submission.reference,
    }


def _subject(row: Row) -> tuple[object, ...]:
    is_drop = row.get("marks", "").lower() in _DROP
    columns = ("student", "sheet", "part", "typed") if row.get("part") else ("reference",)
    return is_drop, *(plain_words(row.get(column, "")) for column in columns)


def _label(typed: str, known: Container[str]) -> str:
    label = found[1] if (found := meaning(typed)) and found[0] == "label" else typed
    if label and label not in known:
        raise QuizgenError("class.unknown_label", label=typed[:20])
    return label


def _decision(number: int, row: Row, label: str, most: Mapping[str, Rational]) -> Decision:
    marks, corrected, right_sheet = row["marks"], row.get("answer", ""), row.get("right_sheet", "")
    if not row["student"] or ((marks or corrected) and not label):
        raise QuizgenError("class.incomplete_decision")
    pays_held = _PAYS_HELD.get(marks.lower()) if label.isdigit() else None
    points = read_marks(marks, most[label]) if marks else None
    if marks and points is None and pays_held is None:
        raise QuizgenError("class.bad_mark", typed=marks[:20], most=trimmed(most[label], 2))
    ignore, use = right_sheet.lower() in _IGNORE, right_sheet.lower() in _USE
    text = {column: row.get(column, "") for column in ("sheet", "right_id", "note", "reference")}
    typed = excerpt(row.get("typed", ""))
    return Decision(
        number,
        row["student"],
        label=label,
        typed=typed,
        marks=points,
        answer=corrected,
        right_sheet="" if use else right_sheet,
        use=use,
        ignore=ignore,
        pays_held=pays_held,
        **text,
    )
