"""A class's answers as a table: typed in by the teacher, or downloaded from a form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import digits

from quizgen.classroom.submissions import Submission
from quizgen.exchange.hand_ins.choice_runs import answers_in_run, labels_in_run
from quizgen.exchange.plain.headings import Columns
from quizgen.exchange.plain.tables import FoundTable
from quizgen.problems.exam import problem_of
from quizgen.wording import QuizgenError

_NO_ANSWER = {"(空)", "（空）", "(跳过)", "（跳过）", "-"}  # as 问卷星 and Moodle write it
_ACCOUNTING = re.compile(r"[$¥￥€£]?\s*\([$¥￥€£]?\s*([\d.,]+%?)\s*\)")


def header_score(cells: Sequence[str], labels: Mapping[str, int]) -> int:
    columns = Columns(cells)
    answers = sum(label in labels for _, label in columns.labels) + len(columns.hand_marks)
    answers += sum(len(labels_in_run(run, labels)) for _, run in columns.runs)
    return answers and answers + columns.sureness("sheet", "id", "name")


def read_answer_table(
    table: FoundTable, place: str, origin: str, labels: Mapping[str, int], errors: list[QuizgenError]
) -> Iterator[Submission]:
    columns = Columns(table.header)
    tab = f" [{table.tab}]" if table.tab else ""
    errors += [fault.at(place + tab) for fault in table.faults]
    known = {*labels, *map(problem_of, labels)}  # parts, and whole problems
    wanted = [(at, label) for at, label in [*columns.labels, *columns.hand_marks] if label in known]
    for at, label in [*columns.labels, *columns.hand_marks]:
        is_a_word = len(label.lstrip(digits)) > 1  # "2 or 3 words on the course"
        if label not in known and not is_a_word and any(cells[at] for _, cells in table.rows):
            errors.append(QuizgenError("class.unknown_label", label=table.header[at][:40]).at(place + tab))
    for at, run in columns.runs:
        if not labels_in_run(run, labels) and any(cells[at] for _, cells in table.rows):
            errors.append(QuizgenError("class.not_a_run", run=run).at(place + tab))
    for number, raw in table.rows:
        cells = ["" if cell in _NO_ANSWER else cell for cell in raw]
        sheet, student_id, email, time = (columns.cell(role, cells) for role in ("sheet", "id", "email", "time"))
        email = "" if email == "anonymous" else email  # Microsoft Forms
        row = f"{tab}:{number}"
        submission = Submission(place + row, origin + row, sheet, columns.name(cells), student_id, email, time)
        answers = [(label, _both_signs(cells[at]) if labels.get(label) == 1 else cells[at]) for at, label in wanted]
        answers += [pair for at, run in columns.runs for pair in answers_in_run(run, cells[at], labels).items()]
        for label, typed in answers:
            if not submission.enter(label, typed):
                errors.append(QuizgenError("class.answered_twice", label=label).at(submission.place))
        if not submission.is_empty or sheet or submission.is_signed:
            yield submission


def _both_signs(cell: str) -> str:
    """A spreadsheet's accounting format writes -0.2 as (0.2), so the teacher has to say which was meant."""
    return f"{found[1]} or -{found[1]}" if (found := _ACCOUNTING.fullmatch(cell)) else cell
