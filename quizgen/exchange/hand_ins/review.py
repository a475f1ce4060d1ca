"""The review table: a workbook in the exam's folder, where the teacher has the last word."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from quizgen.classroom.review_items import TOTAL, ReviewItem
from quizgen.classroom.submissions import Decisions
from quizgen.documents.reasons import expected
from quizgen.documents.solution import answer
from quizgen.exchange.hand_ins import review_rows
from quizgen.exchange.hand_ins.review_rows import Row
from quizgen.exchange.plain.files import locked, read_bytes, write_whole
from quizgen.exchange.plain.spreadsheets import EditedTab, Tab, workbook
from quizgen.exchange.plain.tables import FoundTable, find_tables
from quizgen.maths.numbers import Rational
from quizgen.maths.prose import plain_text
from quizgen.reading.keyboards import plain_words
from quizgen.wording import Language, QuizgenError, about

_WIDTHS = {
    "student": 14, "name": 16, "sheet": 7, "part": 15, "typed": 30, "key": 16, "reason": 56,
    "marks": 8, "answer": 18, "right_sheet": 12, "right_id": 12, "note": 30, "reference": 12,
}  # fmt: skip
_NEEDED = ("student", "part", "marks")
ON_WORK, ON_WHOSE = ("marks", "answer", "note", "ticked"), ("right_sheet", "right_id")
"""The columns that a decision fills in. The one for a rubric's ticked lines is added when it is first needed."""


class ReviewTable:
    """Changes are made in place, under a lock, to the file as it is at that moment. One object serves one thread."""

    def __init__(self, folder: Path, lang: Language) -> None:
        self.path, self._lang = folder / "review.xlsx", lang
        self.backup_path = folder / "review-previous.xlsx"
        self._columns = {
            plain_words(lang.say(f"class.columns.{column}")): column
            for lang in lang.every()
            for column in (*_WIDTHS, *ON_WORK)
        }
        self._changes: list[tuple[Row, Row]] = []
        self._saves_at_once = True
        self._read()

    def decisions(
        self, points: Mapping[str, Rational], questions: Collection[str], errors: list[QuizgenError]
    ) -> Decisions:
        decisions, faults = review_rows.read_decisions(self._rows, points, questions)
        errors += [self.at_row(number, fault) for number, fault in faults]
        return decisions

    def at_row(self, number: int, cause: QuizgenError) -> QuizgenError:
        return QuizgenError("files.in_row", row=number, cause=cause).at(self.path)

    def row(self, number: int) -> Row:
        return dict(self._rows[number])

    def decide(self, item: ReviewItem, *, replaces: Row | None = None, **cells: str) -> None:
        """Saves a decision, as the teacher would type it. It replaces any earlier one on the item.

        ``replaces`` is the row that is now in force, which the teacher may have written in their own way.
        """
        self._refuse_if_open()
        empty = dict.fromkeys(ON_WORK if item.label else ON_WHOSE, "")
        if replaces:
            self.add(replaces, empty)
        self.add(row_of(item, self._lang), empty | cells)
        if self._saves_at_once:
            self.save()

    @contextmanager
    def together(self) -> Iterator[None]:
        """The decisions made inside are saved at the end, all or none."""
        self._saves_at_once = False
        try:
            yield
        finally:
            self._saves_at_once = True
        self.save()

    def _refuse_if_open(self) -> None:
        """Excel and LibreOffice leave these beside a file that they have open, and would save over the decision."""
        for name in (f"~${self.path.name}", f".~lock.{self.path.name}#"):
            if self.path.with_name(name).exists():
                raise QuizgenError("class.review_is_open", name=name)

    def drop(self, names: Iterable[str], points: Mapping[str, Rational], questions: Collection[str]) -> None:
        for name in names:
            self.add(review_rows.drop_row(name, points, questions, self._lang))

    def set_follow_through(self, share: str) -> None:
        review_rows.read_share(share)
        self.add({"part": self._lang.say("class.words.follow_through")}, {"marks": share})

    def add(self, row: Row, cells: Row | None = None) -> None:
        """Adds a row unless the table has one on the same subject, and fills in some of its cells."""
        self._changes.append((row, cells or {}))
        self._apply(row, cells or {})

    def save(self) -> None:
        if not self._changes:
            return
        with locked(self.path):
            self._read()
            for row, cells in self._changes:
                self._apply(row, cells)
            if self._edits:
                with about(self.path):
                    content = self._edited()
                if self._content:
                    write_whole(self.backup_path, self._content)
                write_whole(self.path, content)
        self._changes = []

    def _read(self) -> None:
        self._table = FoundTable([self._heading(column) for column in _WIDTHS], [])
        with about(self.path):
            self._content = read_bytes(self.path) if self.path.exists() else None
            if self._content is not None:
                self._table = self._find_table(self._content)
        columns = [self._columns.get(plain_words(heading), "") for heading in self._table.header]
        self._rows = {number: dict(zip(columns, cells, strict=True)) for number, cells in self._table.rows}
        self._numbers = {review_rows.subject(row): number for number, row in self._rows.items()}
        self._last_row = max(self._rows, default=self._table.header_row)
        self._edits: dict[int, Row] = {}

    def _find_table(self, content: bytes) -> FoundTable:
        def score(cells: Sequence[str]) -> int:
            return int(set(_NEEDED) <= {self._columns.get(plain_words(cell)) for cell in cells})

        if not (tables := find_tables(content, score)):
            raise QuizgenError("class.bad_review", columns=list(map(self._heading, _NEEDED)))
        ours = [lang.say("class.review") for lang in self._lang.every()]
        return next((table for table in tables if table.tab in ours), tables[0])  # not the teacher's copy of it

    def _apply(self, row: Row, cells: Row) -> None:
        new_number = max(self._last_row, next(reversed(self._rows), 0)) + 1
        number = self._numbers.setdefault(review_rows.subject(row), new_number)
        known = self._rows.setdefault(number, {})
        if not known:
            cells = row | cells
        elif "reference" in row and not (known.get("right_sheet") or known.get("right_id")):
            cells = {"reference": row["reference"]} | cells  # the same answer may have been sent again
        if "reason" in row and not review_rows.is_filled_in(known):
            cells = {"reason": row["reason"]} | cells  # the marks at stake change with the policy
        if changed := {column: text for column, text in cells.items() if known.get(column, "") != text}:
            known |= changed
            self._edits.setdefault(number, {}).update(changed)

    def _edited(self) -> bytes:
        table = self._table
        empty = Tab(self._lang.say("class.review"), table.header, [], list(_WIDTHS.values()), frozen=4)
        tab = EditedTab(self._content or workbook(empty), table.tab, table.header_row)
        headings = {self._columns.get(plain_words(heading)): heading for heading in tab.headings}
        tab.keep_results(heading for column, heading in headings.items() if column)
        for number, cells in self._edits.items():
            named = {headings.get(column) or self._heading(column): text for column, text in cells.items()}
            if number > self._last_row:
                tab.append(named)
            else:
                tab.fill(number, named)
        return tab.content()

    def _heading(self, column: str) -> str:
        return self._lang.say(f"class.columns.{column}")


def _key_of(item: ReviewItem, lang: Language) -> str:
    """With what the student's own earlier answers lead to, which is what a fair mark goes by."""
    texts = [plain_text(expected(item.part.item, item.part.slot, lang))] if item.part else []
    for part in [item.part] if item.part else item.parts:
        if part.mark.own_result:
            own = plain_text(answer(part.item.problem, part.slot.part, part.mark.own_result))
            texts.append(lang.say("marking.own_result", label=part.slot.label, own=own))
    return "; ".join(texts)


def row_of(item: ReviewItem, lang: Language) -> Row:
    return {
        "student": item.who,
        "name": item.name,
        "sheet": item.sheet,
        "part": lang.say("class.words.total") if item.label == TOTAL else item.label,
        "typed": item.typed or (lang.say("class.words.blank") if item.part or item.parts else ""),
        "key": _key_of(item, lang),
        "reason": item.reason.text(lang),
        "reference": "" if item.is_lasting else item.file_reference or item.submission.reference,
    }
