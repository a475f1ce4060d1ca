"""What a row of the review table means."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache

from quizgen.classroom.quotes import comparable
from quizgen.classroom.scripts import read_marks
from quizgen.classroom.submissions import Decision, Decisions
from quizgen.exchange.plain.headings import meaning
from quizgen.maths.numbers import Rational
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import problem_of
from quizgen.reading.keyboards import plain_words
from quizgen.wording import ENGLISH, Language, QuizgenError

Row = dict[str, str]
"""Cells by the column's name in the code."""

_WORDS = ("drop", "ignore", "use", "pay", "refuse", "total", "follow_through", "blank")
_MINUS_SIGNS = ("-", "−", "－", "–")


def read_decisions(
    rows: Mapping[int, Row], points: Mapping[str, Rational], questions: Collection[str]
) -> tuple[Decisions, list[tuple[int, QuizgenError]]]:
    """Also the rows that make no sense, by number."""
    most = dict(points)
    for label, worth in points.items():  # a whole problem can be given a mark too
        most[problem_of(label)] = most.get(problem_of(label), 0) + worth
    decided, dropped, follow_through, faults = [], [], None, []
    for number, row in rows.items():
        if not is_filled_in(row):
            continue
        student, part, marks = (row.get(column, "") for column in ("student", "part", "marks"))
        try:
            if _word(part) == "follow_through" and not student:
                follow_through = read_share(marks)
            elif _word(marks) == "drop" and part and not student:
                name = _droppable(part, points, questions)
                dropped += [name, *(label for label in points if problem_of(label) == name)]
            else:
                decided.append(_decision(number, row, most, sum(points.values())))
        except QuizgenError as error:
            faults.append((number, error))
    return Decisions(decided, dropped, follow_through), faults


def is_filled_in(row: Row) -> bool:
    return any(row.get(column) for column in ("marks", "answer", "note", "right_sheet", "right_id"))


def subject(row: Row) -> Hashable:
    """The same for two rows about the same thing."""
    if _word(row.get("part", "")) == "follow_through":
        return "follow_through", row.get("student", "")
    columns = ("reference",) if row.get("reference") and not row.get("part") else ("student", "sheet", "part")
    typed = comparable(row.get("typed", "")) if row.get("part") else ""
    return _word(row.get("marks", "")) == "drop", typed, *(plain_words(row.get(column, "")) for column in columns)


def is_penalty(marks: str) -> bool:
    return marks.startswith(_MINUS_SIGNS)


def drop_row(name: str, points: Mapping[str, Rational], questions: Collection[str], lang: Language) -> Row:
    return {"part": _droppable(name, points, questions), "marks": lang.say("class.words.drop")}


def read_share(typed: str) -> Rational:
    """0.5, 1/2 or 50%."""
    if (share := _amount(typed, 1)) is None:
        raise QuizgenError("class.bad_share", typed=typed[:20])
    return share


def _decision(number: int, row: Row, most: Mapping[str, Rational], whole: Rational) -> Decision:
    student, part, marks, corrected = (row.get(column, "") for column in ("student", "part", "marks", "answer"))
    label = "" if _word(part) == "total" else _label(part, most)
    if not student or (corrected and not label):
        raise QuizgenError("class.incomplete_decision")
    word, placing = _word(marks), _word(row.get("right_sheet", ""))
    decision = Decision(
        number,
        student,
        sheet=row.get("sheet", ""),
        label=label,
        typed=comparable(row.get("typed", "")),
        is_about_blank=_word(row.get("typed", "")) == "blank",
        answer=corrected,
        ticked=tuple(map(int, re.findall("[0-9]{1,3}", row.get("ticked", "")))),
        right_sheet="" if placing == "use" else row.get("right_sheet", ""),
        right_id=row.get("right_id", ""),
        ignore=placing == "ignore",
        use=placing == "use",
        note=row.get("note", ""),
        reference=row.get("reference", ""),
    )
    if not marks:
        return decision
    if not label:
        return _on_total(decision, marks, whole, may_set=bool(part))
    if label.isdigit() and word in ("pay", "refuse"):
        return replace(decision, pays_held=word == "pay")
    if (points := read_marks(marks, most[label])) is None:
        raise QuizgenError("class.bad_mark", typed=marks[:20], most=trimmed(most[label], 2))
    return replace(decision, marks=points)


def _on_total(decision: Decision, marks: str, whole: Rational, *, may_set: bool) -> Decision:
    """Any total but 0 must be asked for by name, or a forgotten part would replace a student's total."""
    if not is_penalty(marks):
        if (total := read_marks(marks, whole)) == 0 or (total is not None and may_set):
            return replace(decision, total=total)
    elif (penalty := _amount(marks[1:], whole)) is not None:
        return (
            replace(decision, penalty_share=Fraction(penalty, whole or 1))
            if _is_percent(marks)
            else replace(decision, penalty=penalty)
        )
    raise QuizgenError("class.bad_total", typed=marks[:20], most=trimmed(whole, 2))


def _amount(typed: str, most: Rational) -> Rational | None:
    """A number from 0 to ``most``, or a percentage of it."""
    if not _is_percent(typed):
        return read_marks(typed, most)
    percent = read_marks(typed[:-1], 100)
    return None if percent is None else Fraction(percent * most, 100)


def _is_percent(typed: str) -> bool:
    return typed.endswith(("%", "％"))


def _droppable(typed: str, points: Mapping[str, Rational], questions: Collection[str]) -> str:
    """A part's label, a problem's number or a question's id."""
    with suppress(QuizgenError):
        return _label(typed or " ", {*points, *map(problem_of, points)})
    if typed not in questions:
        raise QuizgenError("class.cannot_drop", label=typed[:100])
    return typed


def _label(typed: str, known: Container[str]) -> str:
    label = found[1] if (found := meaning(typed)) and found[0] == "label" else typed
    if label and label not in known:
        raise QuizgenError("class.unknown_label", label=typed[:20])
    return label


def _word(typed: str) -> str | None:
    """Which of the table's own words this is, in either language."""
    return _spellings().get(plain_words(typed))


@cache
def _spellings() -> dict[str, str]:
    return {plain_words(lang.say(f"class.words.{word}")): word for lang in ENGLISH.every() for word in _WORDS}
