"""The jobs: every command, format and kind of answer, at the usual size and ten times it."""

import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import runs
from benchmarks.runs import SHEET, command, grade, worksheet
from benchmarks.timing import PYTHON, Timing, time_process

_ROOT = Path(__file__).parent.parent
_DEPARTMENT_PAPER = str(_ROOT / "examples" / "midterm.toml")
_COURSES = sorted(path.stem for path in (_ROOT / "templates" / "courses").glob("*.toml"))
_KINDS_OF_ANSWER = {
    "choices": ("concepts:10",),
    "words": ("naive-bayes", "tree-split"),
    "sets": ("apriori", "svm"),
    "rankings": ("knn",),
    "groups and merges": ("hierarchical",),
    "directions": ("pca",),
    "formulas": ("derivations",),
    "a department paper, with blanks and essays": (_DEPARTMENT_PAPER,),
}


class Job(NamedTuple):
    name: str
    measure: Callable[[], Timing]
    target: float | None = None  # in units of U
    is_large: bool = False
    most_megabytes: int | None = None


def jobs() -> Iterator[Job]:
    """They write into the current folder."""
    for group in (_looking_up, _printing, _exporting, _marking, _solving, _practising):
        yield from group()


def _looking_up() -> Iterator[Job]:
    yield Job("--help", partial(command, "--help"), 0.3)
    yield Job("topics", partial(command, "topics"), 0.3)
    yield Job("topics of a course", partial(command, "topics", "--course", "machine-learning"))
    yield Job("questions, one subject", partial(command, "questions", "validation"))
    yield Job("questions, a whole course", partial(command, "questions", "--course", "machine-learning"))
    yield Job("learn, a topic", partial(command, "learn", "backprop"))
    yield Job("learn, a subject", partial(command, "learn", "validation"))
    yield Job("learn, pdf", partial(command, "learn", "svm", "-o", "lesson.pdf"))
    yield Job("formulas, pdf", partial(command, "formulas", "-o", "formulas.pdf"))
    yield Job("check-topic", partial(command, "check-topic", "least-squares"))


def _printing() -> Iterator[Job]:
    targets = {("pdf", 1): 0.75, ("pdf", 30): 3.5, ("html", 30): 1.8}
    for format_name in ("pdf", "html", "md", "tex"):
        for size in (1, 30, 300):
            measure = partial(worksheet, *SHEET, "--sheets", size, "--format", format_name)
            yield Job(f"worksheet, {size} {format_name}", measure, targets.get((format_name, size)), size > 30)
    for option in ("--lang zh", "--compact", "--steps final"):
        yield Job(f"worksheet, 30 pdf, {option}", partial(worksheet, *SHEET, "--sheets", 30, *option.split()))
    yield Job(
        "worksheet, 300 pdf, --steps final --compact",
        partial(worksheet, *SHEET, "--sheets", 300, "--steps", "final", "--compact"),
        is_large=True,
    )
    papers = {f"the mock of {course}": _mock_of(course) for course in _COURSES}
    for name, exam in (papers | {"a department paper": _DEPARTMENT_PAPER}).items():
        for size in (1, 10):
            measure = partial(worksheet, "--exam", exam, "--sheets", size)
            yield Job(f"worksheet, {size} of {name}", measure, is_large=size > 1)
    yield Job("worksheet, roster of 120", partial(runs.class_set, 120))
    yield Job("worksheet, roster of 1200", partial(runs.class_set, 1200), 140, True, most_megabytes=400)
    for size in (120, 1200):
        measure = partial(runs.class_set, size, "--versions", "A,B")
        yield Job(f"worksheet, roster of {size} with two versions", measure, is_large=size > 120)


def _mock_of(course: str) -> str:
    return tomllib.loads((_ROOT / "templates" / "courses" / f"{course}.toml").read_text(encoding="utf-8"))["mock"]


def _exporting() -> Iterator[Job]:
    for platform in ("moodle", "canvas"):
        for size in (30, 300):
            measure = partial(command, "export", platform, *SHEET, "--variants", size, "-o", "bank")
            yield Job(
                f"export {platform}, {size}", measure, 1.8 if (platform, size) == ("moodle", 30) else None, size > 30
            )


def _marking() -> Iterator[Job]:
    for size in (1, 1000, 10_000):
        measure = partial(grade, size, SHEET, "class.csv", "--json")
        yield Job(f"grade, {size} in a table", measure, 5.5 if size == 1000 else None, size > 1000)
    for size in (1, 100, 1000):
        yield Job(f"grade, {size} text files", partial(grade, size, SHEET, "answers"), 5.5 if size == 1000 else None)
    for size in (100, 1000):
        measure = partial(grade, size, SHEET, "class.csv", "-o", "out")
        yield Job(f"grade, {size} with reports", measure, is_large=size > 100)
    for kind, exam in _KINDS_OF_ANSWER.items():
        for size in (30, 300):
            yield Job(f"grade, {size} of {kind}", partial(grade, size, exam, "class.csv", "--json"), is_large=size > 30)


def _solving() -> Iterator[Job]:
    yield Job("solve, 5 points", partial(command, "solve", "least-squares", "x=1,2,3,4,5", "y=2,4,5,4,5"))
    for rows in (200, 2000):
        yield Job(f"solve, {rows} rows of 10 features", partial(runs.solve_numbers, rows), is_large=rows > 200)
    for rows in (20, 200):
        measures = {
            "id3": partial(runs.solve_words, "id3", rows),
            "naive-bayes": partial(runs.solve_words, "naive-bayes", rows, "query=low,mid,high,low", "smoothing=1"),
            "apriori": partial(runs.solve_baskets, rows),
        }
        for topic, measure in measures.items():
            yield Job(f"solve {topic}, {rows} rows of words", measure, is_large=rows > 20)
    api = "import quizgen; quizgen.generate('k-means').mark({'sse': '3'})"
    yield Job("Python: import, generate, mark", partial(time_process, [*PYTHON, "-c", api]))


def _practising() -> Iterator[Job]:
    yield Job("quiz, first question", lambda: Timing(runs.quiz_times()[0]), 1.5)
    yield Job("quiz, slowest feedback", lambda: Timing(runs.quiz_times()[1]))
    for size in (100, 1000):
        for words in ("progress", "quiz", "quiz --missed", "quiz --cards", "quiz --mock --course machine-learning"):
            measure = partial(runs.with_history, size, *words.split())
            yield Job(f"{words}, {size} problems done", measure, is_large=size > 100)
