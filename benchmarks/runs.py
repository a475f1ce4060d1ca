"""One timed run of each kind of job, with its input. They write into the current folder."""

import csv
import os
import random
import secrets
import shutil
import time
from functools import cache
from pathlib import Path

from benchmarks.timing import PYTHON, QUIZGEN, Timing, time_process

SHEET = ("least-squares", "normal-equations", "norms", "f1", "k-means")


def command(*arguments: object, typed: str = "") -> Timing:
    shutil.rmtree("out", ignore_errors=True)
    return time_process([*QUIZGEN, *arguments], typed)


def worksheet(*arguments: object) -> Timing:
    return command("worksheet", *arguments, "-o", "out")


def class_set(size: int, *options: object) -> Timing:
    Path("roster.csv").write_text("name,id\n" + "".join(f"Student {at},{at:05}\n" for at in range(size)))
    return worksheet(*SHEET, "--roster", "roster.csv", *options)


@cache
def marked_class(size: int, exam: tuple[str, ...]) -> Path:
    """``exam`` is some topics, or an exam file."""
    folder = Path(f"class-{secrets.token_hex(4)}")
    time_process([*PYTHON, "-m", "benchmarks.inputs", folder, size, *exam])
    return folder


def grade(size: int, exam: tuple[str, ...], source: str, *options: str) -> Timing:
    folder = marked_class(size, exam)
    return command("grade", folder, folder / source, *options)


def solve_numbers(rows: int) -> Timing:
    return _solve("normal-equations", [[round(random.gauss(50, 20), 2) for _ in range(11)] for _ in range(rows)])


def solve_words(topic: str, rows: int, *inputs: str) -> Timing:
    """Four attributes and a class."""
    records = [[*random.choices(["low", "mid", "high"], k=4), random.choice(["yes", "no"])] for _ in range(rows)]
    return _solve(topic, [["age", "income", "rent", "debt", "buys"], *records], *inputs)


def solve_baskets(rows: int) -> Timing:
    goods = ["bread", "milk", "eggs", "tea", "rice", "salt", "jam", "oil"]
    baskets = [random.sample(goods, random.randint(2, 5)) for _ in range(rows)]
    return _solve("apriori", baskets, f"min_count={max(2, rows // 10)}")


def _solve(topic: str, rows: list[list], *inputs: str) -> Timing:
    with Path("data.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return command("solve", topic, "--data", "data.csv", *inputs)


@cache
def _history(size: int) -> Path:
    """Of a student who gave up on so many problems."""
    shutil.rmtree(os.environ["QUIZGEN_HOME"], ignore_errors=True)
    for _ in range(size // 100):
        command("quiz", "--count", 100, typed="solution\n" * 100)
    return Path(os.environ["QUIZGEN_HOME"]).rename(f"history-{size}")


def with_history(size: int, *arguments: object) -> Timing:
    """A quiz is left at its first question. No other job sees the history."""
    shutil.copytree(_history(size), os.environ["QUIZGEN_HOME"], dirs_exist_ok=True)
    try:
        return command(*arguments, typed="quit\n")
    finally:
        shutil.rmtree(os.environ["QUIZGEN_HOME"])


def quiz_times() -> tuple[float, float]:
    """On a pseudo-terminal: until the first prompt, and the longest wait for a verdict on a wrong answer."""
    import pexpect

    shutil.rmtree(os.environ["QUIZGEN_HOME"], ignore_errors=True)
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
