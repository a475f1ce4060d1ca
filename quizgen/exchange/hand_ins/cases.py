"""A review item with its decision so far, reduced to words and numbers: light enough to keep for a whole class."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from quizgen.classroom import review_items
from quizgen.classroom.questions import question_id
from quizgen.classroom.register import Entry
from quizgen.classroom.review_items import TOTAL, ReviewItem
from quizgen.classroom.scripts import Script, ScriptPart, Status
from quizgen.classroom.submissions import Decision, Submission
from quizgen.documents.pages import outline
from quizgen.documents.pages.script import asked_in, fraction, lines_met, problem_score
from quizgen.documents.reasons import rubric_lines, rubric_shares
from quizgen.documents.solution import answer
from quizgen.exchange.hand_ins.folder_grading import FolderGrading
from quizgen.exchange.hand_ins.review import ON_WHOSE, ON_WORK
from quizgen.exchange.hand_ins.review_rows import Row
from quizgen.marking.marks import Verdict
from quizgen.problems.exam import Item, points_json
from quizgen.wording import Language, Prose, QuizgenError

WHOSE = "whose"
"""The group of cases about whole submissions and files."""


class ShownAnswer(NamedTuple):
    label: str
    typed: str
    key: str = ""
    own_result: str = ""
    score: str = ""
    crops: Sequence[Path] = ()
    columns: int = 1


@dataclass(frozen=True)
class Case:
    kind: Literal["part", "written", "problem", "total", "whose"]
    script: str
    """The code of its script, or of its submission or file."""
    who: str
    label: str
    group: str
    """The same for one question, wherever it stands on a sheet."""
    asked: str = ""
    lines: Sequence[ShownAnswer] = ()
    reason: QuizgenError | None = None
    """Why it waits, if it does."""
    row: Row | None = None
    """Of the decision in force."""
    score: str = ""
    most: float = 0
    rubric: Sequence[tuple[Prose, float]] = ()
    ticked: Sequence[int] = ()
    has_held_marks: bool = False
    reference: str = ""
    """For a total, that of the submission."""
    circumstances: Hashable = field(default_factory=object)
    """Equal for cases that in fairness take the same decision."""

    @property
    def id(self) -> str:
        return f"{self.script}-{self.label}"

    @property
    def cells(self) -> Row:
        return {column: (self.row or {}).get(column, "") for column in (ON_WHOSE if self.kind == WHOSE else ON_WORK)}

    @property
    def state(self) -> str:
        """A code that changes with the answers or the decision."""
        return _code([line.typed for line in self.lines], self.reference, self.cells)


def script_code(entry: Entry) -> str:
    return _code(entry.person, entry.submission.place)


def entries_by_code(grading: FolderGrading) -> dict[str, Entry]:
    return {script_code(entry): entry for entry in grading.intake.entries}


def cases_of(script: Script, grading: FolderGrading) -> dict[str, tuple[Case, ReviewItem]]:
    """By label, everything in a script that can be decided."""
    waiting = {item.label: item.reason for item in review_items.items_of_script(script)}
    found = []
    for item in script.sheet.items:
        parts = script.counted_parts_of(item)
        found += [_on_part(script, part, grading) for part in parts if part.status != Status.BY_HAND]
        found += [_on_problem(script, item, grading)] if parts else []
    found.append(_on_total(script, grading))
    return {case.label: (replace(case, reason=waiting.get(case.label)), item) for case, item in found}


def cases_about_whose(grading: FolderGrading) -> dict[str, tuple[Case, ReviewItem]]:
    """By id. Those that were decided are known only by their rows."""
    found = {}
    for decision in grading.decisions.rows:
        if decision.right_sheet or decision.right_id or decision.use or decision.ignore:
            row, code = grading.review.row(decision.row), decision.reference or _code(decision.who)
            who, name, typed = decision.who, row.get("name", ""), row.get("typed", "")
            case = Case("whose", code, _named(who, name), "", WHOSE, typed, row=row)
            sent, reason = Submission("", "", decision.sheet), QuizgenError("class.changed")
            item = ReviewItem(sent, who, name, decision.sheet, "", typed, reason, file_reference=decision.reference)
            found[case.id] = case, replace(item, is_lasting=not decision.reference)
    for item in grading.grader.intake_items():
        code, answers = item.file_reference or item.submission.reference, item.submission.answers
        lines = [ShownAnswer(label, typed) for label, typed in answers.items() if typed and not item.file_reference]
        case = Case("whose", code, _named(item.who, item.name), "", WHOSE, item.typed, lines, item.reason)
        found[case.id] = replace(case, row=found[case.id][0].row if case.id in found else None), item
    return found


def _on_part(script: Script, part: ScriptPart, grading: FolderGrading) -> tuple[Case, ReviewItem]:
    lang, problem, worth = grading.lang, part.item.problem, part.slot.points
    form, line, question = problem.form(part.slot.part), _line(part, lang), question_id(problem.given)
    group = f"{question}.{part.slot.part.name}" if question else part.slot.label
    case = replace(
        _case(script, part.slot.label, part.decision, grading),
        kind="written" if form.rubric else "part",
        group=group,
        asked=asked_in(part, lang),
        lines=[line],
        score=line.score,
        most=points_json(worth),
        rubric=list(zip(rubric_lines(form, worth, lang), map(float, rubric_shares(form, worth)), strict=True)),
        ticked=lines_met(part),
    )
    if script.entry.submission.is_scanned:  # no two pieces of handwriting are alike
        return case, review_items.part_item(script, part)
    if form.rubric and not part.typed and script.entry.submission.seat:  # elsewhere it may be written on paper
        case = replace(case, circumstances=worth)
    elif not form.rubric:
        # After an earlier error, follow-through may make the same answer worth more.
        earlier = script.parts_of(part.item)[: part.item.slots.index(part.slot)]
        has_erred = any(each.mark.verdict not in (Verdict.CORRECT, Verdict.BLANK) for each in earlier)
        own_way = case.id if has_erred else None
        case = replace(case, circumstances=(part.typed, line.key, repr(form.options), worth, own_way))
    return case, review_items.part_item(script, part)


def _on_problem(script: Script, item: Item, grading: FolderGrading) -> tuple[Case, ReviewItem]:
    parts, label = script.parts_of(item), str(item.number)
    case = replace(
        _case(script, label, script.on_problems.get(item.number), grading),
        kind="problem",
        asked=outline.title_of(grading.key.exam, item, grading.lang),
        lines=[_line(part, grading.lang) for part in parts],
        score=problem_score(script, item),
        most=points_json(script.most_for(item)),
        has_held_marks=any(part.held_points for part in parts),
    )
    return case, review_items.problem_item(script, item)


def _on_total(script: Script, grading: FolderGrading) -> tuple[Case, ReviewItem]:
    case = _case(script, TOTAL, script.on_whole[-1] if script.on_whole else None, grading)
    case = replace(case, score=fraction(script.score, script.out_of), most=points_json(script.out_of))
    return replace(case, reference=script.entry.submission.reference), review_items.total_item(script)


def _case(script: Script, label: str, decision: Decision | None, grading: FolderGrading) -> Case:
    row = grading.review.row(decision.row) if decision else None
    return Case("total", script_code(script.entry), script.entry.who, label, label, row=row)


def _line(part: ScriptPart, lang: Language) -> ShownAnswer:
    problem, asked, own = part.item.problem, part.slot.part, part.mark.own_result
    key = "" if problem.form(asked).rubric else Prose(answer(problem, asked))
    own_result = Prose(answer(problem, asked, own)) if own else ""
    typed, score = "" if part.awaits_reading else part.typed, fraction(part.points, part.out_of)
    return ShownAnswer(
        part.slot.label, typed, key, own_result, score, list(map(Path, part.crops)), problem.form(asked).columns
    )


def _named(who: str, name: str) -> str:
    return who if name in ("", who) else f"{name} {who}"


def _code(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]
