"""What students hand in, and what the teacher decides about it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from quizgen.maths.numbers import Rational
from quizgen.reading.keyboards import plain_words


@dataclass(slots=True)
class Submission:
    place: str
    """The file and row, for messages."""
    origin: str
    """The same without the folder, so that it stays the same from one regrade to the next."""
    sheet: str = ""
    name: str = ""
    id: str = ""
    email: str = ""
    time: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    hand_marks: dict[str, str] = field(default_factory=dict)
    """By problem number, for a paper that was marked by hand."""

    def enter(self, label: str, typed: str) -> bool:
        """False if the label already has another answer; both are kept, for the teacher to choose."""
        into = self.hand_marks if label.isdigit() else self.answers
        earlier = into.get(label, "")
        is_clash = bool(earlier and typed and earlier != typed)
        into[label] = f"{earlier[:500]} or {typed}" if is_clash else earlier or typed
        return not is_clash

    @property
    def who(self) -> str:
        return self.id or self.name or self.email or self.origin

    @property
    def is_empty(self) -> bool:
        return not any(self.answers.values()) and not any(self.hand_marks.values())


@dataclass(frozen=True)
class Decision:
    """A row of the review table."""

    row: int
    who: str
    sheet: str = ""
    label: str = ""
    typed: str = ""
    marks: Rational | None = None
    answer: str = ""
    right_sheet: str = ""
    right_id: str = ""
    ignore: bool = False
    note: str = ""


class Decisions:
    def __init__(self, rows: Iterable[Decision] = (), dropped: Iterable[str] = ()) -> None:
        self.dropped = frozenset(dropped)
        self.rows = list(rows)
        self._by_who: dict[str, list[Decision]] = {}
        for decision in self.rows:
            self._by_who.setdefault(plain_words(decision.who), []).append(decision)

    def about(self, names: Sequence[str], sheets: Sequence[str]) -> list[Decision]:
        """The rows for a student who goes by any of these names, on any of these sheets."""
        if not self._by_who:
            return []
        known = {"", *map(plain_words, sheets)}
        found = (row for name in set(map(plain_words, names)) - {""} for row in self._by_who.get(name, ()))
        return sorted((row for row in found if plain_words(row.sheet) in known), key=lambda row: row.row)
