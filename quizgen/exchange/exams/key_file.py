"""key.json: the seed, the exam's settings, and each sheet's data, parts and answers."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

from quizgen import __version__
from quizgen.classroom.answer_key import AnswerKey, Figures, figures_of, numbers_in
from quizgen.classroom.questions import question_id
from quizgen.documents.formats.notation import printable
from quizgen.exchange.exams.exam_settings import Settings, problem_tables, read_exam
from quizgen.exchange.plain.files import MEGABYTE, parse_json, read_bytes
from quizgen.problems.exam import Item, Sheet, Slot, Student, problem_of, seats, sheet_at
from quizgen.problems.problem import Problem
from quizgen.topics.library import UNIT_OF, Library
from quizgen.wording import QuizgenError, about

FORMAT_VERSION = 2
"""Format 1 had no sections, versions, results-only problems or questions other than choices."""
_LARGEST = 1000 * MEGABYTE

SheetJson = dict[str, Any]
"""A sheet as JSON."""


def key_path(folder: Path) -> Path:
    return folder / "key" / "key.json"


def record_of(sheet: Sheet) -> SheetJson:
    identity = sheet.student.identity if sheet.student else {}
    return sheet.to_json() | ({"roster": identity} if identity else {})


def key_content(
    seed: int,
    settings: Settings,
    format_name: str,
    records: Sequence[str],
    roster: Sequence[Student],
    *,
    has_own_templates: bool,
) -> bytes:
    """``records`` are sheets already in JSON, and are written one a line. A ``roster`` shares them."""
    if "logo" in settings:  # a copy lies beside the key
        settings = settings | {"logo": f"logo{Path(settings['logo']).suffix.lower()}"}
    head = {"format_version": FORMAT_VERSION, "quizgen": __version__, "seed": seed, "format": format_name}
    head["own_templates"] = has_own_templates
    if roster:
        head["students"] = [{"name": who.name, "id": who.id, "roster": who.identity} for who in roster]
    opening = json.dumps(head | {"exam": settings}, indent=1, ensure_ascii=False).removesuffix("\n}")
    return (opening + ',\n "sheets": [\n' + ",\n".join(records) + "\n]}\n").encode()


class Key:
    """An exam that was printed. A sheet is solved from its stored data when it is needed."""

    def __init__(self, folder: Path, library: Library) -> None:
        self._library = library
        self.path = key_path(folder)
        if not self.path.is_file():
            raise QuizgenError("files.no_key").at(folder)
        with about(self.path):
            content = parse_json(read_bytes(self.path, _LARGEST))
            try:
                self._read(content)
            except (KeyError, IndexError, TypeError, AttributeError, OverflowError, RecursionError) as error:
                raise QuizgenError("files.bad_key", cause=repr(error)) from None
        # Holding more solved sheets slows a large class, since their memory goes cold.
        self.sheet = lru_cache(maxsize=2 + len(self.exam.versions))(self._solved)
        self.answers = AnswerKey(self.exam, self.sheet, self.owners, self._figures)

    def _read(self, content: dict[str, Any]) -> None:
        if content["format_version"] > FORMAT_VERSION:
            raise QuizgenError("files.newer_key", version=content["format_version"])
        self.seed: int = content["seed"]
        self.format: str = content["format"]
        self.has_own_templates = bool(content["own_templates"])
        self.settings: Settings = content["exam"]
        logo = self.settings.pop("logo", None)
        if logo and (path := self.path.with_name(Path(logo).name)).is_file():
            self.settings["logo"] = str(path)
        own = {problem["topic"] for problem in problem_tables(self.settings) if "text" not in problem} - set(UNIT_OF)
        if own and (missing := own - set(self._library.names())):
            raise QuizgenError("files.own_topic_needed", topic=min(missing))
        self.exam = read_exam(self.settings, self._library)
        self.records: dict[str, SheetJson] = {record["id"].upper(): record for record in content["sheets"]}
        self.owners: dict[str, Student] = {
            sheet_id: Student(printable(student["name"]), printable(student["id"]), dict(record.get("roster", {})))
            for sheet_id, record in self.records.items()
            if (student := record["student"])
        }
        """By seat."""
        for seat, who in zip(seats(self.exam.versions), content.get("students", ()), strict=False):
            self.owners[seat] = Student(printable(who["name"]), printable(who["id"]), dict(who["roster"]))
        parts = [part for problem in content["sheets"][0]["problems"] for part in problem["parts"]]
        self.points = {part["label"]: _points(part) for part in parts}
        """By label; every sheet has the same."""
        self.sizes = {part["label"]: len(numbers_in(part["value"])) for part in parts}
        """How many numbers each part of the first sheet has."""
        self._figures = {sheet_id: self._stored_values(record) for sheet_id, record in self.records.items()}
        problems = (problem for record in self.records.values() for problem in record["problems"])
        self.questions = {name for problem in problems if (name := question_id(problem["given"]))}
        """The ids of the questions from a bank that are on any sheet."""

    def _stored_values(self, record: SheetJson) -> list[Figures]:
        values = figures_of(record)
        labels = [(str(number), label) for number, problem in enumerate(values, start=1) for label in problem]
        is_whole = len(values) == len(self.exam.requests) and [label for _, label in labels] == list(self.points)
        if not is_whole or not record["id"].isalnum() or any(problem_of(label) != number for number, label in labels):
            raise QuizgenError("files.bad_key", cause=printable(record["id"]))
        return values

    def sheets(self) -> Iterator[Sheet]:
        return map(self.sheet, self.records)

    def _solved(self, seat: str) -> Sheet:
        sheet_id = sheet_at(seat)
        with about(f"{self.path}, {sheet_id}"):
            try:
                problems = enumerate(self.records[sheet_id]["problems"], start=1)
                items = [self._item(number, stored) for number, stored in problems]
            except (KeyError, TypeError, AttributeError, ArithmeticError) as error:
                raise QuizgenError("files.bad_key", cause=repr(error)) from None
        return Sheet(sheet_id, items, self.owners.get(seat))

    def _item(self, number: int, stored: dict[str, Any]) -> Item:
        steps = self.exam.requests[number - 1].steps
        problem = Problem.from_raw(self._library.find(stored["topic"]), stored["given"], self.exam.decimals, steps)
        slots = []
        for part in stored["parts"]:
            solved = problem.parts.get(part["name"])
            if not solved or not _agrees(solved.kind.json_value(solved.var), part["value"]):
                raise QuizgenError("files.key_disagrees", label=part["label"])
            slots.append(Slot(part["label"], solved, self.points[part["label"]]))
        return Item(number, problem, slots)


def _points(part: dict[str, Any]) -> int | Fraction:
    points = part["points"]
    if not 0 <= points <= 10_000:
        raise QuizgenError("files.bad_key", cause=f"points: {points}")
    return points if isinstance(points, int) else Fraction(repr(points))


def _agrees(solved: Any, stored: Any) -> bool:
    """Whether two answers in JSON are the same."""
    if solved == stored:
        return True
    if isinstance(solved, list):
        return isinstance(stored, list) and len(solved) == len(stored) and all(map(_agrees, solved, stored))
    return not isinstance(solved, str) and math.isclose(solved, stored, rel_tol=1e-12)
