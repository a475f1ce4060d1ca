"""Fresh inputs for the jobs. Run as a program, so that building them does not swell the timing process."""

import csv
import json
import random
import sys
from fractions import Fraction
from pathlib import Path

from quizgen.answers.numbers import AsNumbers
from quizgen.exchange import parallel
from quizgen.exchange.exams.exam_file import load_exam_file
from quizgen.exchange.exams.exam_settings import problems_named, read_exam, settle
from quizgen.exchange.exams.key_file import key_content, key_path, record_of
from quizgen.maths.expressions import Value, Var, map_entries, symbol_for
from quizgen.problems.exam import Item, Sheet
from quizgen.problems.problem import Problem
from quizgen.problems.sheet_draws import draw_sheets, seed_or_random
from quizgen.problems.working import Part
from quizgen.reading.answers import read_answer
from quizgen.topics.library import Library

_WRONG = 0.2


def write_class(folder: Path, size: int, exam: list[str]) -> None:
    """From topics or an exam file: a key with a sheet for each student, and their answers as text and as a table."""
    library, seed = Library(), seed_or_random(None)
    is_file = exam[0].endswith(".toml")
    settings = load_exam_file(exam[0], library)[0] if is_file else {"problem": problems_named(exam, library)}
    settle(settings, library)
    (folder / "answers").mkdir(parents=True)
    key_path(folder).parent.mkdir()
    sheets, records = draw_sheets(read_exam(settings, library), seed, [None] * size), []
    with (folder / "class.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        for number, (record, answers) in enumerate(parallel.mapped_heavy(_sat, sheets)):
            records.append(record)
            row = {"id": f"{number:05}"} | answers
            table.writerows([row.values()] if number else [row.keys(), row.values()])
            lines = "".join(f"{key}: {text}\n" for key, text in row.items())
            (folder / "answers" / f"{number}.txt").write_text(lines, encoding="utf-8")
    key_path(folder).write_bytes(key_content(seed, settings, "pdf", records, (), has_own_templates=False))


def _sat(sheet: Sheet) -> tuple[str, dict[str, str]]:
    answers = {label: text for item in sheet.items for label, text in answers_to(item).items()}
    return json.dumps(record_of(sheet)), {"sheet": sheet.id} | answers


def answers_to(item: Item) -> dict[str, str]:
    """A student who rounds as asked, gets a fifth of the parts wrong, and works on from the numbers they wrote."""
    problem, carried, typed = item.problem, {}, {}
    for slot in item.slots:
        part = slot.part
        if type(part.kind) is not AsNumbers or part.kind.any_length:
            typed[slot.label] = _other_answer(problem, part)
            continue
        typed[slot.label] = _numbers(problem, part, carried)
        written = iter(read_answer(typed[slot.label], part.var.shape))
        carried[part.name] = map_entries(lambda _, written=written: next(written)[0].value, part.var.value)
    return typed


def _numbers(problem: Problem, part: Part, carried: dict[str, Value]) -> str:
    def wrong(entry: Fraction) -> Fraction | int:
        return random.randint(1, 2) if part.kind.domain.whole else entry + Fraction(random.randint(1, 30), 10)

    run = problem.rework(part.name, carried)
    result = run.methods()[0] if run and run.methods() and run.var.shape == part.var.shape else part.var
    value = map_entries(wrong, result.value) if random.random() < _WRONG else result.value
    return problem.as_asked(part, Var(symbol_for(part.var.axes), value, part.name))


def _other_answer(problem: Problem, part: Part) -> str:
    """A wrong one is any option, or else a named mistake if there is one."""
    form = problem.form(part)
    if form.widget == "essay":
        return "It lowers the variance, at the cost of some bias."
    if random.random() >= _WRONG:
        return problem.as_asked(part)
    if form.options:
        return random.choice(list(form.lettered))
    return problem.as_asked(part, random.choice(list(part.mistakes.values()) or [part.var]))


if __name__ == "__main__":
    write_class(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
