"""Drawing an exam's sheets: the same parts and marks for everyone, on different data."""

from __future__ import annotations

import secrets
import zlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from quizgen.problems.dice import Dice
from quizgen.problems.draws import draw
from quizgen.problems.exam import Exam, Item, Sheet, Student, in_problem, points_json
from quizgen.wording import QuizgenError

MOST_SHEETS = 20_000

# No 0/O, 1/I/L, 2/Z, 5/S or 8/B; and letter-digit-letter-letter is neither a number nor a date.
_LETTERS, _DIGITS = "ACDEFGHJKMNPQRTUVWXY", "34679"


def seed_or_random(seed: int | None) -> int:
    """The seed, or without one an unguessable one."""
    if seed is not None and seed < 0:
        raise QuizgenError("input.outside", number=seed, low=0, high=None, whole=True).at("seed")
    return secrets.randbits(63) if seed is None else seed


def draw_sheets(
    exam: Exam, seed: int, students: Sequence[Student | None], earlier: Iterable[Sheet] = ()
) -> Iterator[Sheet]:
    """A sheet for each student, unlike one another and unlike the ``earlier`` sheets of the exam."""
    already_set: list[set[Hashable]] = [set() for _ in exam.requests]
    taken: set[str] = set()
    first: Sequence[Item] = ()
    for sheet in earlier:
        first = first or sheet.items
        taken.add(sheet.id)
        for identities, item in zip(already_set, sheet.items, strict=True):
            identities.add(item.problem.identity)
    if len(taken) + len(students) > MOST_SHEETS:
        raise QuizgenError("input.too_many_sheets", most=MOST_SHEETS)
    ids = _sheet_ids(exam, seed, taken)
    for number, student in enumerate(students, start=len(taken) + 1):
        items: list[Item] = []
        on_this_sheet: dict[str, set[Hashable]] = {}
        for position, request in enumerate(exam.requests):
            siblings = on_this_sheet.setdefault(request.topic.name, set())
            dice = Dice(seed, number, position, lang=exam.lang), Dice(seed, 0, position, lang=exam.lang)
            like = first[position].problem if first else None
            with in_problem(position + 1):
                problem = draw(
                    request, *dice, decimals=exam.decimals, never=siblings, rather_not=already_set[position], like=like
                )
            siblings.add(problem.identity)
            already_set[position].add(problem.identity)
            # Rubrics differ in length, but a place is worth the same on every sheet.
            items.append(Item.place(problem, position + 1, first[position].points if first else request.points))
        if not first:
            _check_total(exam, items)
        first = first or items
        yield Sheet(next(ids), items, student)


def redrawn(exam: Exam, seed: int, number: int, sheets: Sequence[Sheet]) -> Iterator[Sheet]:
    """The sheets with another problem in one place. It has the same parts and marks as the old one."""
    position = number - 1
    already_set = {sheet.items[position].problem.identity for sheet in sheets}
    for count, sheet in enumerate(sheets, start=1):
        old = sheet.items[position]
        on_this_sheet = {
            item.problem.identity for item in sheet.items if item.problem.topic.name == old.problem.topic.name
        }
        # Mixed with the old data, so that redrawing again gives something new again.
        dice = Dice(seed, count, position, zlib.crc32(repr(old.problem.given_json()).encode()), lang=exam.lang)
        try:
            problem = draw(
                exam.requests[position],
                dice,
                Dice(seed, 0, position, lang=exam.lang),
                decimals=exam.decimals,
                never=on_this_sheet,
                rather_not=already_set,
                like=old.problem,
            )
        except QuizgenError:
            problem = old.problem
        if problem.identity == old.problem.identity:
            raise QuizgenError("files.cannot_redraw", number=number)
        already_set.add(problem.identity)
        new = Item.place(problem, number, old.points)
        yield replace(sheet, items=[new if item is old else item for item in sheet.items])


def _check_total(exam: Exam, items: Sequence[Item]) -> None:
    if exam.total not in (None, found := sum(item.points for item in items)):
        sums = [sum(items[number - 1].points for number in section.numbers) for section in exam.sections]
        total, sections = points_json(exam.total or 0), list(map(points_json, sums))
        raise QuizgenError("files.wrong_total", total=total, found=points_json(found), sections=sections)


def _sheet_ids(exam: Exam, seed: int, taken: set[str]) -> Iterator[str]:
    # Mixed with the topics, so that one seed used for two exams gives them different ids.
    outline = " ".join(f"{request.topic.name}:{request.level}" for request in exam.requests)
    dice, used = Dice(seed, 0, 0, zlib.crc32(outline.encode())), set(taken)
    while True:
        candidate = "".join(dice.choice(signs) for signs in (_LETTERS, _DIGITS, _LETTERS, _LETTERS))
        if candidate not in used:
            used.add(candidate)
            yield candidate
