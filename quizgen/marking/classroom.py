"""From everything that was handed in to one entry for each student."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from quizgen.marking import repeats
from quizgen.marking.register import Entry, Register
from quizgen.marking.submissions import Decision, Decisions, Submission
from quizgen.maths.numbers import Rational
from quizgen.problems.exam import Student
from quizgen.wording import QuizgenError


@dataclass
class Intake:
    entries: list[Entry] = field(default_factory=list)
    unplaced: list[tuple[Submission, QuizgenError]] = field(default_factory=list)
    notices: list[QuizgenError] = field(default_factory=list)
    missing: list[Student] = field(default_factory=list)
    decisions_used: list[int] = field(default_factory=list)


def take_in(
    submissions: Iterable[Submission],
    register: Register,
    decisions: Decisions,
    rule: str,
    score: Callable[[Entry], Rational],
) -> Intake:
    intake, owners = Intake(), register.owners
    by_person: dict[tuple[str, str], list[Entry]] = {}
    untouched: list[Entry] = []
    for submission in submissions:
        decision = _placing(submission, decisions, intake.decisions_used)
        if decision and decision.ignore:
            continue
        try:
            entry = register.enter(submission, decision)
        except QuizgenError as error:
            if not submission.is_empty:
                intake.unplaced.append((submission, error))
            else:
                intake.notices.append(QuizgenError("class.untouched").at(submission.place))
            continue
        if submission.is_empty and entry.person[0] in ("roster", "place"):
            untouched.append(entry)
        else:
            by_person.setdefault(entry.person, []).append(entry)
    for entries in by_person.values():
        filled = [entry for entry in entries if not entry.submission.is_empty] or entries[:1]
        chosen = repeats.choose(filled, rule, score) if filled[1:] else filled[0]
        intake.entries.append(chosen)
        if others := [entry.submission.place for entry in filled if entry is not chosen]:
            who, used = chosen.submission.who, chosen.submission.place
            intake.notices.append(QuizgenError("class.repeated", who=who, rule=rule, used=used, others=others))
    # An empty row of the class workbook is no news, but an empty file is.
    blanks = [entry for entry in untouched if entry.person not in by_person and not entry.submission.hand_marks]
    intake.notices += [QuizgenError("class.untouched").at(entry.submission.place) for entry in blanks]
    if len(untouched) == 1 and not (by_person or owners or intake.unplaced):
        intake.entries = untouched  # someone marking their own sheet sees its answers all the same
    intake.missing = [student for sheet, student in owners.items() if ("roster", sheet) not in by_person]
    roster_order = {("roster", sheet): at for at, sheet in enumerate(owners)}
    intake.entries.sort(key=lambda entry: roster_order.get(entry.person, len(roster_order)))
    return intake


def _placing(submission: Submission, decisions: Decisions, used: list[int]) -> Decision | None:
    """What the teacher said about whose work this is, over all the rows that say anything."""
    merged = None
    for row in decisions.about([submission.who], [submission.sheet]):
        if row.right_sheet or row.right_id or row.ignore:
            if not row.sheet and submission.sheet and not row.label and row.typed:
                continue  # the row is about another submission of theirs, which named no sheet
            used.append(row.row)
            earlier = merged or row
            merged = replace(
                row, right_sheet=row.right_sheet or earlier.right_sheet, right_id=row.right_id or earlier.right_id
            )
    return merged
