"""The site of an exam folder: a link for the teacher, and one for each student."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from urllib.parse import urlsplit

from quizgen.classroom.register import EMAIL
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.hand_ins.live_grading import LiveGrading
from quizgen.exchange.online.exam import OnlineExam, Seat, new_secret
from quizgen.exchange.plain.files import file_stem, write_whole
from quizgen.exchange.plain.spreadsheets import Cell, csv_file
from quizgen.exchange.scans.store import ScanStore
from quizgen.problems.exam import Student, sheet_at
from quizgen.topics.library import Library
from quizgen.web.fields import Field
from quizgen.web.own_site import TUTOR_BLUEPRINTS
from quizgen.web.sites import Site, Visitor, current_site, is_same_secret
from quizgen.wording import Language

_TEACHERS_BLUEPRINTS = frozenset({"overview", "review", "results"})


class ClassSite(Site):
    def __init__(self, folder: Path, library: Library, lang: str | None, *, reissue: bool = False) -> None:
        self.folder, self.library, self._lock = folder, library, RLock()
        self._key = Key(folder, library)  # first, so that nothing is written into a folder with no exam
        self.lang = lang or self._key.exam.lang.code
        self.online = OnlineExam(folder)
        if reissue or not self.online.setting("secret"):
            self.online.remember("secret", new_secret())
        self.own_secret = self.online.setting("secret")
        self.port = int(self.online.setting("port") or 0) or None
        self.links_path = folder / "key" / "links.csv"
        self._address = ""
        self._take_key()

    @property
    def key(self) -> Key:
        with self._lock:
            self.refresh()
            return self._key

    def refresh(self) -> None:
        """Reads the key again and seats any new students, if sheets were added or redrawn while the server ran."""
        self.online.database.check_in_place()
        with self._lock:
            if self._key.path.stat().st_mtime_ns != self._key_time:
                self._key = Key(self.folder, self.library)
                self._take_key()
                self.write_links()

    def _take_key(self) -> None:
        key = self._key
        self._key_time = key.path.stat().st_mtime_ns
        self._fields: dict[str, dict[str, Field]] = {}
        self._gradings: dict[str, LiveGrading] = {}
        taken = set(map(sheet_at, key.owners))
        self.online.add_seats([*key.owners, *(sheet for sheet in key.records if sheet not in taken)])

    def fields(self, seat: str) -> dict[str, Field]:
        """By label. They are kept, or every save would solve its sheet again."""
        key, kept = self.key, self._fields
        if (sheet := sheet_at(seat)) not in kept:
            items = key.sheet(sheet).items
            kept[sheet] = {slot.label: Field.of(item.problem, slot.part) for item in items for slot in item.slots}
        return kept[sheet]

    def grading(self, lang: Language) -> LiveGrading:
        with self._lock:
            key = self.key
            if lang.code not in self._gradings:
                self._gradings[lang.code] = LiveGrading(key, self.folder, self.online, lang)
            return self._gradings[lang.code]

    def admit(self, secret: str) -> Visitor | None:
        if is_same_secret(secret, self.own_secret):
            return Visitor(
                _TEACHERS_BLUEPRINTS | {"scans"} if ScanStore(self.folder).has_pages else _TEACHERS_BLUEPRINTS
            )
        if not (seat := self.online.seat_with(secret)):
            return None
        rules = self.online.rules()
        blueprints = frozenset({"paper", "feedback"} if rules.shows_feedback(seat, now()) else {"paper"})
        if not rules.has_tutor:
            return Visitor(blueprints, None, seat.id)
        history = self.folder / "key" / "histories" / f"{file_stem(seat.id)}.sqlite3"
        return Visitor(blueprints | TUTOR_BLUEPRINTS, history, seat.id)

    def open(self, address: str, port: int) -> list[str]:
        lang, earlier = self.library.language(self.lang), self.online.setting("address")
        self._address = address
        self.write_links()
        self.online.remember("address", address)
        self.online.remember("port", str(port))
        is_local = urlsplit(address).hostname in ("127.0.0.1", "localhost", "::1")
        notes = [lang.say("online.links", count=len(self.online.seats()), path=self.links_path, is_local=is_local)]
        if earlier not in ("", address):
            notes.append(lang.say("online.links_moved", earlier=earlier))
        return notes

    def student(self, seat: Seat) -> Student:
        return seat.student(self._key.owners)

    def link(self, seat: Seat) -> str:
        return f"{self._address}/{seat.secret}/"

    def links_csv(self) -> bytes:
        rows: list[list[Cell]] = [["name", "id", "email", "link"]]
        for seat in self.online.seats():
            student = self.student(seat)
            rows.append([student.name, student.id, student.identity.get(EMAIL, ""), self.link(seat)])
        return csv_file(rows)

    def write_links(self) -> None:
        """Only a change is written, since Windows refuses while a mail merge has the file open."""
        with self._lock:
            content = self.links_csv()
            if not self.links_path.exists() or self.links_path.read_bytes() != content:
                write_whole(self.links_path, content, is_private=True)


def current_class() -> ClassSite:
    site = current_site()
    assert isinstance(site, ClassSite)
    return site


def now() -> datetime:
    return datetime.now(UTC)
