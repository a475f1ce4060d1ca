"""What a run of ``scan`` has to tell: about the pages that came, and about those that are still wanted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quizgen.exchange.scans.pile import Gap, Pile
from quizgen.exchange.scans.work import waiting
from quizgen.problems.exam import sheet_at, student_json
from quizgen.wording import Language, QuizgenError

_MOST_NAMED = 20


@dataclass(frozen=True)
class Arrival:
    """What became of one page of a file."""

    file: Path
    number: int
    status: str
    """``read``, ``known`` if it was read before, ``empty``, ``foreign`` or ``unreadable``."""
    page_id: str
    reason: QuizgenError | None = None


class Summary:
    def __init__(
        self, pile: Pile, arrivals: Sequence[Arrival], file_errors: Sequence[QuizgenError], lang: Language
    ) -> None:
        self._pile, self._lang = pile, lang
        self._stored = {page.id: page for page in pile.pages}
        self._counted = {repeat.id: counted for repeat, counted in pile.repeats}
        self._gaps = list(pile.gaps())
        self._waiting = sum(map(len, waiting(pile).values()))
        self._pages = list(map(self._page_json, arrivals))
        self.errors = [error.text(lang) for error in file_errors] + self._messages("foreign", "unreadable")
        self.notices = self._messages("repeated") + [gap_text(gap, lang) for gap in self._gaps[:_MOST_NAMED]]
        if more := self._gaps[_MOST_NAMED:]:
            self.notices.append(lang.say("scan.more_missing", count=len(more)))
        if unused := [str(paper.student or paper.sheet) for paper in pile.papers if paper.is_unused]:
            self.notices.append(lang.say("scan.unused", count=len(unused), names=unused[:_MOST_NAMED]))

    def to_json(self) -> dict[str, Any]:
        missing = [{"sheet": gap.sheet, "page": gap.page, "student": student_json(gap.student)} for gap in self._gaps]
        counts = {"waiting": self._waiting, "unnamed": len(self._pile.unnamed)}
        return {"pages": self._pages, "missing": missing, **counts, "errors": self.errors, "notices": self.notices}

    def conclusion(self, folder: Path) -> str:
        counts = Counter(page["status"] for page in self._pages)
        return self._lang.say(
            "scan.done",
            **{status: counts[status] for status in ("read", "known", "empty")},
            papers=len(self._pile.papers),
            waiting=self._waiting,
            unnamed=len(self._pile.unnamed),
            folder=folder,
        )

    def _page_json(self, arrival: Arrival) -> dict[str, Any]:
        status, reason, page = arrival.status, arrival.reason, self._stored.get(arrival.page_id)
        if page and (counted := self._counted.get(page.id)):
            facts = {"sheet": sheet_at(page.seat), "page": page.page, "is_named": bool(self._pile.writer(page))}
            status, reason = "repeated", QuizgenError("scan.repeated", counted=counted.place, **facts)
        place = QuizgenError("scan.place", file=arrival.file, number=arrival.number)
        return {
            "file": str(arrival.file),
            "page": arrival.number,
            "status": status,
            "sheet": sheet_at(page.seat) if page else None,
            "sheet_page": page.page if page else None,
            "student": student_json(self._pile.writer(page)) if page else None,
            "message": reason.at(place).text(self._lang) if reason else None,
        }

    def _messages(self, *statuses: str) -> list[str]:
        return [page["message"] for page in self._pages if page["status"] in statuses]


def gap_text(gap: Gap, lang: Language) -> str:
    return lang.say("scan.missing", sheet=gap.sheet, page=gap.page, who=str(gap.student or ""))
