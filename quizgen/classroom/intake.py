"""From everything that was handed in to one entry for each student."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from quizgen.classroom import repeats
from quizgen.classroom.register import Entry, Register, name_key
from quizgen.classroom.submissions import Decision, Decisions, Submission
from quizgen.maths.numbers import Rational
from quizgen.problems.exam import Student
from quizgen.reading.keyboards import plain_words
from quizgen.wording import QuizgenError


@dataclass
class Intake:
    entries: list[Entry] = field(default_factory=list)
    unplaced: list[tuple[Submission, QuizgenError]] = field(default_factory=list)
    notices: list[QuizgenError] = field(default_factory=list)
    missing: list[Student] = field(default_factory=list)
    decisions_used: list[int] = field(default_factory=list)


def take_in(
    submissions: Sequence[Submission],
    register: Register,
    decisions: Decisions,
    rule: str,
    score: Callable[[Entry], Rational],
) -> Intake:
    intake, owners = Intake(), register.owners
    by_person: dict[tuple[str, str], list[Entry]] = {}
    untouched: list[Entry] = []
    for entry in _placed(submissions, register, decisions, intake):
        if entry.submission.is_empty and entry.person[0] in ("roster", "place"):
            untouched.append(entry)
        else:
            by_person.setdefault(entry.person, []).append(entry)
    for entries in by_person.values():
        for own in _one_person_each(entries, intake):
            intake.entries.append(_counted(own, rule, score, intake))
    # An empty row of the class workbook is no news, but an empty file is.
    blanks = [entry for entry in untouched if entry.person not in by_person and not entry.submission.hand_marks]
    intake.notices += [QuizgenError("class.untouched").at(entry.submission.place) for entry in blanks]
    if len(untouched) == 1 and not (by_person or owners or intake.unplaced):
        intake.entries = untouched  # someone marking their own sheet sees its answers all the same
    if owners and (guests := [entry.who for entry in intake.entries if entry.person[0] != "roster"]):
        intake.notices.append(QuizgenError("class.guests", names=guests[:20]))
    intake.missing = [student for sheet, student in owners.items() if ("roster", sheet) not in by_person]
    names = Counter(
        plain_words(student.name) for student in (*intake.missing, *(entry.student for entry in intake.entries))
    )
    intake.entries = [
        replace(entry, has_namesake=names[plain_words(entry.student.name)] > 1) for entry in intake.entries
    ]
    roster_order = {("roster", sheet): at for at, sheet in enumerate(owners)}
    intake.entries.sort(key=lambda entry: roster_order.get(entry.person, len(roster_order)))
    return intake


def _placed(submissions: Sequence[Submission], register: Register, decisions: Decisions, intake: Intake) -> list[Entry]:
    entries = []
    senders = Counter(plain_words(submission.who) for submission in submissions if not submission.is_empty)
    for submission in submissions:
        rows = decisions.placing(submission, is_only_one=senders[plain_words(submission.who)] == 1)
        intake.decisions_used += [row.row for row in rows]
        if any(row.ignore for row in rows):
            continue
        try:
            entries.append(register.enter(submission, _merged(rows)))
        except QuizgenError as error:
            if submission.is_empty:
                intake.notices.append(QuizgenError("class.untouched").at(submission.place))
            else:
                intake.unplaced.append((submission, error))
    return entries


def _merged(rows: Sequence[Decision]) -> Decision | None:
    """What the teacher said about whose work this is; a later row outranks an earlier one."""
    if not rows:
        return None
    sheet = next((row.right_sheet for row in reversed(rows) if row.right_sheet), "")
    return replace(
        rows[-1], right_sheet=sheet, right_id=next((row.right_id for row in reversed(rows) if row.right_id), "")
    )


def _one_person_each(entries: Sequence[Entry], intake: Intake) -> list[list[Entry]]:
    """Submissions under one id or name, unless something in them says that they are from different people."""
    filled = [entry for entry in entries if not entry.submission.is_empty] or list(entries[:1])
    kind = filled[0].person[0]
    if kind == "name" and len(emails := {plain_words(entry.submission.email) for entry in filled}) > 1 and all(emails):
        return [[entry for entry in filled if plain_words(entry.submission.email) == email] for email in sorted(emails)]
    doubtful: list[Entry] = []
    if kind == "id" and len({name_key(entry.submission.name) for entry in filled} - {""}) > 1:
        doubtful = [entry for entry in filled if not entry.is_decided]
    elif any(entry.submission.is_signed and any(entry.submission.answers.values()) for entry in filled):
        doubtful = [entry for entry in filled if not (entry.submission.is_signed or entry.is_decided)]
    error = QuizgenError(
        "class.shared_id" if kind == "id" else "class.unsigned", who=filled[0].who, id=filled[0].student.id
    )
    intake.unplaced += [(entry.submission, error) for entry in doubtful]
    held = set(map(id, doubtful))
    return [sure] if (sure := [entry for entry in filled if id(entry) not in held]) else []


def _counted(entries: Sequence[Entry], rule: str, score: Callable[[Entry], Rational], intake: Intake) -> Entry:
    """One submission of answers, joined by any marks that the teacher entered apart from it."""
    answered = [entry for entry in entries if any(entry.submission.answers.values())] or list(entries)
    chosen = repeats.choose(answered, rule, score) if answered[1:] else answered[0]
    by_hand = [
        entry
        for entry in entries
        if entry is not chosen
        and entry.sheet == chosen.sheet
        and entry.submission.is_teachers
        and not any(entry.submission.answers.values())
    ]
    used = {id(entry) for entry in (chosen, *by_hand)}
    if others := [entry.submission.place for entry in entries if id(entry) not in used]:
        intake.notices.append(
            QuizgenError("class.repeated", who=chosen.who, rule=rule, used=chosen.submission.place, others=others)
        )
    if by_hand:
        sources = [entry.submission for entry in (*by_hand, chosen) if entry.submission.is_teachers]
        marks = {number: mark for source in sources for number, mark in source.hand_marks.items() if mark}
        return replace(chosen, submission=replace(chosen.submission, hand_marks=marks, is_teachers=True))
    return chosen
