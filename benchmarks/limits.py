"""The largest problems that ``solve`` accepts. Each must take at most 30 s of processor time and 1 GB.

``python -m benchmarks.limits [TEXT]`` runs the cases whose names hold the text, each in its own process.
"""

import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

import quizgen
from benchmarks.timing import peak_megabytes
from quizgen.answers.numbers import MOST_ENTRIES

ROWS, COLUMNS = 2000, 20
DIGITS = {"real": 3, "long": 37}  # decimal places, after up to two digits


def cases(places: int) -> dict[str, Callable[[], dict[str, Any]]]:
    """Inputs by name. A name is a topic, and perhaps a remark."""

    def numbers(count: int = ROWS, low: int = -99, high: int = 99) -> list[Fraction]:
        return [Fraction(random.randrange(low * 10**places + 1, high * 10**places), 10**places) for _ in range(count)]

    def table(rows: int = ROWS, columns: int = COLUMNS) -> list[list[Fraction]]:
        return [numbers(columns) for _ in range(rows)]

    def scattered(rows: int = ROWS) -> list[list[Fraction]]:
        """Huge numbers beside tiny ones, which is the longest that a common denominator can make them."""
        return [[random.choice([entry, Fraction(round(entry * 10**places))]) for entry in row] for row in table(rows)]

    def far_off(rows: int) -> list[list[Fraction]]:
        """Too close together for floats to tell apart."""
        return [[10**places + Fraction(round(entry)) for entry in row] for row in table(rows)]

    def bits() -> list[int]:
        return random.choices([0, 1], k=ROWS)

    def words(count: int, kinds: int) -> list[str]:
        return [f"w{random.randrange(kinds)}" for _ in range(count)]

    def pairs(**more: Any) -> dict[str, Any]:
        return {"x": numbers(), "y": numbers(), **more}

    def fit(**more: Any) -> dict[str, Any]:
        return {"X": table(), "y": numbers(), **more}

    def clusters(**more: Any) -> dict[str, Any]:
        return {"points": table(), "centers": table(COLUMNS), **more}

    def small() -> list[Fraction]:
        return numbers(COLUMNS, -1, 1)

    rate = Fraction(10 ** min(places, 34) - 1, 10 ** min(places + 5, 39))
    return {
        "norms": lambda: {"x": numbers()},
        "min-max": lambda: {"x": numbers()},
        "z-score": lambda: {"x": numbers()},
        "decimal-scaling": lambda: {"x": numbers()},
        "quartiles": lambda: {"x": numbers()},
        "distances": lambda: {"a": numbers(), "b": numbers(), "p": "7.3"},
        "pca": lambda: {"X": table(), "k": COLUMNS},
        "pca of 8 features": lambda: {"X": table(ROWS, 8), "k": 8},
        "pca of 2 features": lambda: {"X": table(ROWS, 2), "k": 2},
        "apriori": lambda: {"transactions": [sorted(set(words(15, 10))) for _ in range(ROWS)], "min_count": 2},
        "least-squares": pairs,
        "correlation": pairs,
        "r-squared": pairs,
        "normal-equations": fit,
        "gradient-descent exact": lambda: fit(alpha=rate, w=small(), steps=10),
        "gradient-descent long": lambda: fit(alpha=rate, steps=10_000),
        "gradient-descent by row": lambda: fit(alpha=rate, steps=10_000, batch=1),
        "regularized-cost": lambda: fit(w=small(), b=1, lambda_=rate),
        "ridge": lambda: fit(lambda_=rate),
        "ridge on mixed sizes": lambda: fit(X=scattered(), lambda_=rate),
        "lasso": lambda: fit(lambda_=20_000),
        "lasso on mixed sizes": lambda: fit(X=scattered(), lambda_=rate),
        "lasso with few rows": lambda: {"X": table(15), "y": numbers(15), "lambda_": rate},
        "cross-validation in 24 folds": lambda: pairs(k=24),
        "cross-validation in 400 folds": lambda: pairs(k=400),
        "cross-validation leaving one out": lambda: pairs(k=ROWS),
        "logistic": lambda: {"X": table(), "w": small(), "b": 1},
        "cross-entropy": lambda: {"y": bits(), "p": numbers(ROWS, 0, 1)},
        "logistic-step": lambda: {"X": table(), "y": bits(), "alpha": rate, "w": small()},
        "f1": lambda: {"actual": bits(), "predicted": bits()},
        "multiclass-f1": lambda: {"matrix": [[round(n * 10**places) % 10**12 for n in row] for row in table(COLUMNS)]},
        "naive-bayes": lambda: {
            "table": [words(COLUMNS, 50) for _ in range(ROWS)],
            "labels": words(ROWS, COLUMNS),
            "query": words(COLUMNS, 50),
            "smoothing": rate,
        },
        "k-means": clusters,
        "k-means for 100 rounds": lambda: clusters(iterations=100),
        "k-means far from 0": lambda: {"points": far_off(ROWS), "centers": far_off(COLUMNS), "iterations": 100},
        "k-means++": lambda: clusters(u="0.5"),
        "fuzzy-c-means": clusters,
        "fuzzy-c-means with m = 3": lambda: clusters(m=3),
        "fuzzy-c-means with m = 1.7": lambda: clusters(m="1.7"),
        "fuzzy-c-means with m = 1.01": lambda: clusters(m="1.01"),
        "hierarchical": lambda: {"points": table(150), "linkage": "average", "k": 5},
        "gmm": lambda: {
            "x": numbers(),
            "weights": ["0.05"] * COLUMNS,
            "means": numbers(COLUMNS),
            "variances": numbers(COLUMNS, 50, 99),
        },
    }


def measure(name: str, digits: str) -> str:
    """Solving, then each thing that can follow it. The answers checked are the first, a middle one and the last."""
    random.seed(0)
    given, times = cases(DIGITS[digits])[name](), [time.process_time()]
    try:
        problem = quizgen.solve(name.split()[0], **given)
    except quizgen.QuizgenError as error:
        return f"refused after {time.process_time() - times[0]:.1f}: {error} | | | |"
    times.append(time.process_time())
    str(problem)
    times.append(time.process_time())
    parts = problem.to_json()["parts"]
    times.append(time.process_time())
    parts = [part for part in parts if np.size(np.array(part["value"], dtype=object)) <= MOST_ENTRIES]
    problem.mark({part["name"]: _a_little_off(part["value"]) for part in (parts[0], parts[len(parts) // 2], parts[-1])})
    times.append(time.process_time())
    megabytes = peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))
    return " | ".join([*(f"{b - a:.1f}" for a, b in pairwise(times)), f"{megabytes:.0f}"])


def _a_little_off(value: Any) -> str:
    if isinstance(value, list):
        return ("; " if isinstance(value[0], list) else ", ").join(map(_a_little_off, value))
    return f"{value * 1.02:.2f}" if isinstance(value, float) else str(value).replace("2", "1")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(f"| {sys.argv[1]} | {sys.argv[2]} | {measure(*sys.argv[1:])} |")
    else:
        print(
            "| Case | Numbers | Solve, s | Print, s | JSON, s | Check, s | MB |\n|---|---|--:|--:|--:|--:|--:|",
            flush=True,
        )
        for case in (name for name in cases(3) if "".join(sys.argv[1:]) in name):
            for kind in DIGITS:
                subprocess.run([sys.executable, "-m", "benchmarks.limits", case, kind], check=False)
