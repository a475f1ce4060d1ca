"""Fresh inputs for the jobs. Run as a program, so that building them does not swell the timing process."""

import csv
import json
import random
import sys
from fractions import Fraction
from pathlib import Path

from quizgen.exchange.exams.exam_file import problems_named, read_exam
from quizgen.exchange.exams.key_file import key_content, key_path, record_of
from quizgen.maths.expressions import map_entries
from quizgen.problems.exam import Item, draw_sheets, seed_or_random
from quizgen.problems.problem import as_asked
from quizgen.reading.answers import read_answer
from quizgen.topics.library import Library


def write_class(folder: Path, size: int, topics: list[str]) -> None:
    """An exam's key with a sheet for each student, and their answers as text files and as one table."""
    settings, seed = {"problem": problems_named(topics, Library())}, seed_or_random(None)
    (folder / "answers").mkdir(parents=True)
    key_path(folder).parent.mkdir()
    records = []
    with (folder / "class.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        for number, sheet in enumerate(draw_sheets(read_exam(settings, Library()), seed, [None] * size)):
            records.append(json.dumps(record_of(sheet)))
            row = {"sheet": sheet.id, "id": f"{number:05}"}
            for item in sheet.items:
                row |= answers_to(item)
            table.writerows([row.values()] if number else [row.keys(), row.values()])
            (folder / "answers" / f"{number}.txt").write_text("".join(f"{key}: {text}\n" for key, text in row.items()))
    key_path(folder).write_bytes(key_content(seed, settings, "pdf", records))


def answers_to(item: Item) -> dict[str, str]:
    """A student who rounds as asked, gets a fifth of the parts wrong, and works on from what they wrote."""
    problem, carried, typed = item.problem, {}, {}
    for slot in item.slots:
        run = problem.rework(slot.part.name, carried)
        value = ((run and run.methods()) or [slot.part.var])[0].value
        if random.random() < 0.2:
            whole = slot.part.domain.whole
            value = map_entries(
                lambda entry, whole=whole: (
                    random.randint(1, 2) if whole else entry + Fraction(random.randint(1, 30), 10)
                ),
                value,
            )
        typed[slot.label] = as_asked(problem, slot.part, value)
        written = iter(read_answer(typed[slot.label], slot.part.var.shape))
        carried[slot.part.name] = map_entries(lambda _, written=written: next(written)[0].value, slot.part.var.value)
    return typed


if __name__ == "__main__":
    write_class(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
