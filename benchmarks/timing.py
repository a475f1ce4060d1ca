"""Runs a process and reports its time and peak memory."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

PYTHON = [sys.executable]
QUIZGEN = [sys.executable, "-m", "quizgen"]


class Timing(NamedTuple):
    seconds: float
    megabytes: float = 0


def time_process(command: Sequence[object], typed: str = "") -> Timing:
    start = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        assert process.stdin and process.stderr
        process.stdin.write(typed.encode())
        process.stdin.close()
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed: {errors.decode()[-2000:]}")
    return Timing(time.perf_counter() - start, peak_megabytes(usage))


def peak_megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def median(measure: Callable[[], Timing], repeats: int, seconds: float) -> Timing:
    """Of so many runs, or of fewer once they have taken so many seconds."""
    timings = [measure()]
    while len(timings) < repeats and sum(timing.seconds for timing in timings) < seconds:
        timings.append(measure())
    return Timing(statistics.median(timing.seconds for timing in timings), max(timing.megabytes for timing in timings))


def unit() -> Timing:
    return time_process([*PYTHON, "-c", "import sympy, numpy, jinja2, click"])
