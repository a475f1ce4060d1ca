"""What is timed after start-up: each topic's draws, and the Python API. Prints JSON, in seconds."""

import json
import math
import secrets
import sys
import time
from collections.abc import Callable

import quizgen
from quizgen.problems.topic import LEVELS


def percentile_99(action: Callable[[], object], count: int) -> float:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return sorted(times)[math.ceil(0.99 * count) - 1]


def topic_times(topic: str, count: int) -> dict[str, float]:
    def fresh(level: str = "normal") -> quizgen.Problem:
        return quizgen.generate(topic, secrets.randbits(60), level)  # type: ignore[arg-type]

    fresh().mark({"1a": "1"})
    times = {level: percentile_99(lambda level=level: fresh(level), count) for level in LEVELS}
    waiting = [fresh("hard") for _ in range(count)]

    def mark_one() -> None:
        problem = waiting.pop()
        parts = problem.parts
        problem.mark({part.label: part.exact for part in parts} | {"1a": parts[-1].value})

    return times | {"mark": percentile_99(mark_one, count)}


if __name__ == "__main__":
    print(json.dumps({topic: topic_times(topic, int(sys.argv[1])) for topic in quizgen.topic_names()}))
