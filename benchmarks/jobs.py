"""The jobs: every command and format, at the usual size and ten times it."""

import csv
import os
import random
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import PYTHON, QUIZGEN, Timing, time_process

SHEET = ["least-squares", "normal-equations", "norms", "f1", "k-means"]


class Job(NamedTuple):
    name: str
    measure: Callable[[], Timing]
    target: float | None = None  # in units of U
    is_large: bool = False


def jobs() -> Iterator[Job]:
    """They write into the current folder."""
    yield Job("--help", partial(command, "--help"), 0.3)
    yield Job("topics", partial(command, "topics"), 0.3)
    targets = {("pdf", 1): 1.5, ("pdf", 30): 3.5, ("html", 30): 2.3}
    for format_name in ("pdf", "html", "md", "tex"):
        for size in (1, 30, 300):
            measure = partial(command, "worksheet", *SHEET, "--sheets", size, "--format", format_name, "-o", "out")
            yield Job(f"worksheet, {size} {format_name}", measure, targets.get((format_name, size)), size > 30)
    yield Job("worksheet, 1000 pdf", partial(command, "worksheet", *SHEET, "--sheets", 1000, "-o", "out"), 60, True)
    yield Job(
        "worksheet, 30 pdf, Chinese", partial(command, "worksheet", *SHEET, "--sheets", 30, "--lang", "zh", "-o", "out")
    )
    yield Job("worksheet, the mock final", partial(command, "worksheet", "--exam", "final", "-o", "out"))
    for size in (120, 1200):
        yield Job(f"worksheet, roster of {size}", partial(class_set, size), is_large=size > 120)
    for platform in ("moodle", "canvas"):
        for size in (30, 300):
            measure = partial(command, "export", platform, *SHEET, "--variants", size, "-o", "bank")
            yield Job(f"export {platform}, {size}", measure, 2.3 if size == 30 else None, size > 30)
    for size in (1, 1000, 10_000):
        target = 10 if size == 1000 else None
        yield Job(f"grade, {size} in a table", partial(grade, size, "class.csv", "--json"), target, size > 1000)
        yield Job(f"grade, {size} text files", partial(grade, size, "answers"), target, size > 1000)
    for size in (120, 1200):
        yield Job(f"grade, {size} with reports", partial(grade, size, "class.csv", "-o", "out"), is_large=size > 120)
    yield Job("solve, 5 points", partial(command, "solve", "least-squares", "x=1,2,3,4,5", "y=2,4,5,4,5"))
    for rows in (200, 2000):
        yield Job(f"solve, {rows} rows of 10 features", partial(solve_large, rows), is_large=rows > 200)
    yield Job("formulas, pdf", partial(command, "formulas", "-o", "formulas.pdf"))
    yield Job("check-topic", partial(command, "check-topic", "least-squares"))
    yield Job("quiz, first question", lambda: Timing(quiz_times()[0]), 1.5)
    yield Job("quiz, slowest feedback", lambda: Timing(quiz_times()[1]))
    for size in (100, 1000):
        yield Job(f"progress, {size} problems done", partial(progress, size), is_large=size > 100)
    api = "import quizgen; quizgen.generate('k-means').mark({'sse': '3'})"
    yield Job("Python: import, generate, mark", partial(time_process, [*PYTHON, "-c", api]))


def command(*arguments: object) -> Timing:
    shutil.rmtree("out", ignore_errors=True)
    return time_process([*QUIZGEN, *arguments])


def class_set(size: int) -> Timing:
    Path("roster.csv").write_text("name,id\n" + "".join(f"Student {at},{at:05}\n" for at in range(size)))
    return command("worksheet", *SHEET, "--roster", "roster.csv", "-o", "out")


@cache
def marked_class(size: int) -> Path:
    time_process([*PYTHON, "-m", "benchmarks.inputs", folder := Path(f"class-{size}"), size, *SHEET])
    return folder


def grade(size: int, source: str, *options: str) -> Timing:
    return command("grade", marked_class(size), marked_class(size) / source, *options)


def solve_large(rows: int) -> Timing:
    with Path("data.csv").open("w", newline="") as file:
        csv.writer(file).writerows([round(random.gauss(50, 20), 2) for _ in range(11)] for _ in range(rows))
    return command("solve", "normal-equations", "--data", "data.csv")


def progress(size: int) -> Timing:
    os.environ["QUIZGEN_HOME"] = f"home-{size}"
    for _ in range(0 if Path(f"home-{size}").exists() else size // 100):
        time_process([*QUIZGEN, "quiz", "--count", 100], typed="solution\n" * 100)
    return command("progress")


def quiz_times() -> tuple[float, float]:
    """On a pseudo-terminal: until the first prompt, and the longest wait for a verdict on a wrong answer."""
    import pexpect

    os.environ["QUIZGEN_HOME"] = f"home-{secrets.token_hex(4)}"
    start = time.perf_counter()
    child = pexpect.spawn(QUIZGEN[0], [*QUIZGEN[1:], "quiz"], encoding="utf-8")
    child.expect("1a> ")
    first, waits = time.perf_counter() - start, []
    child.close(force=True)
    child = pexpect.spawn(QUIZGEN[0], [*QUIZGEN[1:], "quiz", "least-squares", "--level", "hard"], encoding="utf-8")
    child.delaybeforesend = None
    for _ in range(12):
        child.expect(r"1\w> ")
        start = time.perf_counter()
        child.sendline(f"{random.uniform(100, 200):.2f}")
        child.expect("wrong|partial|correct|follow-through")
        waits.append(time.perf_counter() - start)
    child.close(force=True)
    return first, max(waits)
