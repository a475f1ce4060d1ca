"""From everything that was handed in to one entry for each student."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from quizgen.classroom import repeats
from quizgen.classroom.register import Entry, Person, Register, name_key
from quizgen.classroom.submissions import Decision, Decisions, Submission
from quizgen.maths.numbers import Rational
from quizgen.problems.exam import Student
from quizgen.reading.keyboards import plain_words
from quizgen.wording import QuizgenError


@dataclass
class Intake:
    entries: list[Entry] = field(default_factory=list)
    unplaced: list[tuple[Submission, QuizgenError]] = field(default_factory=list)
    rivals: list[tuple[Submission, QuizgenError]] = field(default_factory=list)
    """Repeated submissions among which the teacher has to choose."""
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
    by_person: dict[Person, list[Entry]] = {}
    untouched: list[Entry] = []
    for entry in _placed(submissions, register, decisions, intake):
        if entry.submission.is_empty and entry.person.known_by in ("roster", "place"):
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
    if owners and (guests := [entry.who for entry in intake.entries if not entry.person.is_on_roster]):
        intake.notices.append(QuizgenError("class.guests", names=guests[:20]))
    intake.missing = [student for sheet, student in owners.items() if Person("roster", sheet) not in by_person]
    names = Counter(
        plain_words(student.name) for student in (*intake.missing, *(entry.student for entry in intake.entries))
    )
    intake.entries = [
        replace(entry, has_namesake=names[plain_words(entry.student.name)] > 1) for entry in intake.entries
    ]
    roster_order = {Person("roster", sheet): at for at, sheet in enumerate(owners)}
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
        rows[-1],
        use=any(row.use for row in rows),
        right_sheet=sheet,
        right_id=next((row.right_id for row in reversed(rows) if row.right_id), ""),
    )


def _one_person_each(entries: Sequence[Entry], intake: Intake) -> list[list[Entry]]:
    """Submissions under one id or name, unless something in them says that they are from different people."""
    filled = [entry for entry in entries if not entry.submission.is_empty] or list(entries[:1])
    known_by = filled[0].person.known_by
    emails = {plain_words(entry.submission.email) for entry in filled}
    if known_by == "name" and len(emails) > 1 and all(emails):
        return [[entry for entry in filled if plain_words(entry.submission.email) == email] for email in sorted(emails)]
    doubtful: list[Entry] = []
    if known_by == "id" and len({name_key(entry.submission.name) for entry in filled} - {""}) > 1:
        doubtful = [entry for entry in filled if not entry.is_decided]
    elif any(entry.submission.is_signed and any(entry.submission.answers.values()) for entry in filled):
        doubtful = [
            entry
            for entry in filled
            if not (entry.submission.is_signed or entry.is_decided or entry.is_from_own_account)
        ]
    error = QuizgenError(
        "class.shared_id" if known_by == "id" else "class.unsigned", who=filled[0].who, id=filled[0].student.id
    )
    intake.unplaced += [(entry.submission, error) for entry in doubtful]
    held = set(map(id, doubtful))
    return [sure] if (sure := [entry for entry in filled if id(entry) not in held]) else []


def _counted(entries: Sequence[Entry], rule: str, score: Callable[[Entry], Rational], intake: Intake) -> Entry:
    """One submission of answers, joined by the teacher's marks for its sheet."""
    answered = [entry for entry in entries if any(entry.submission.answers.values())]
    candidates = answered or [entry for entry in entries if entry.submission.is_teachers] or entries
    chosen = repeats.choose(candidates, rule, score) if candidates[1:] else candidates[0]
    if not chosen:
        return _with_hand_marks(_stand_in(candidates, score, intake), entries)
    others = [
        entry.submission.place
        for entry in entries
        if entry is not chosen
        and (entry in answered or entry.sheet != chosen.sheet or not entry.submission.is_teachers)
    ]
    if others:
        why = "chosen" if chosen.is_chosen else rule if repeats.versions(entries)[1:] else "same"
        intake.notices.append(
            QuizgenError("class.repeated", who=chosen.who, rule=why, used=chosen.submission.place, others=others)
        )
    return _with_hand_marks(chosen, entries)


def _stand_in(entries: Sequence[Entry], score: Callable[[Entry], Rational], intake: Intake) -> Entry:
    """The best, provisionally. Each version goes to review with the answers that set it apart."""
    rivals = repeats.versions(entries)
    labels = dict.fromkeys(label for entry in rivals for label in entry.submission.answers)
    differing = [label for label in labels if len({entry.submission.answers.get(label, "") for entry in rivals}) > 1]
    several = repeats.may_be_from_several(entries)
    for entry in rivals:
        answers = [f"{label}: {entry.submission.answers.get(label, '')[:30]}" for label in differing[:4]]
        reason = QuizgenError("class.rival", who=entry.who, count=len(rivals), several=several, answers=answers)
        intake.rivals.append((entry.submission, reason))
    return replace(max(rivals, key=score), has_rivals=True)


def _with_hand_marks(chosen: Entry, entries: Sequence[Entry]) -> Entry:
    """Two different marks for one problem are both kept, for the teacher to choose."""
    sources = [entry.submission for entry in entries if entry.submission.is_teachers and entry.sheet == chosen.sheet]
    if not sources:
        return chosen
    joined = replace(chosen.submission, hand_marks={}, is_teachers=True)
    for source in sources:
        for number, mark in source.hand_marks.items():
            joined.enter(number, mark)
    return replace(chosen, submission=joined)
