"""The peers that PyPI has, run from an environment of their own."""

import csv
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.jobs import Job
from benchmarks.runs import SHEET, marked_class
from benchmarks.timing import Timing, time_process

_ITS_OWN_PROBLEMS = [
    "GradientDescentWalkthrough",
    "LossQuestion_Linear",
    "MatrixMultiplication",
    "VectorMagnitude",
    "DerivativeBasic",
]
_VERIFY = """
import json, sys
from math_verify import parse, verify
for key, typed in json.load(open(sys.argv[1])):
    verify(parse(f"${key}$"), parse(f"${typed}$"))
"""


def peer_jobs(python: Path) -> Iterator[Job]:
    yield Job("peer: QuizGenerator --help", partial(time_process, [python.with_name("quizgen"), "--help"]))
    yield Job("peer: QuizGenerator, 30 html", partial(_quiz_generator, python, "--num-htmls"))
    yield Job("peer: QuizGenerator, 30 QTI variants", partial(_quiz_generator, python, "--qti-variations"))
    yield Job("peer: math-verify, the numbers on 1000 sheets", partial(_math_verify, python), is_large=True)


def _quiz_generator(python: Path, option: str) -> Timing:
    questions = [{"name": name, "points": 1, "class": name} for name in _ITS_OWN_PROBLEMS]
    Path("peer.yaml").write_text(json.dumps({"name": "Peer", "questions": questions}))  # JSON is YAML
    return time_process([python.with_name("quizgen"), "generate", "--yaml", "peer.yaml", "--quiet", option, 30])


def _math_verify(python: Path) -> Timing:
    """The single numbers among the answers that quizgen marks, each against its key alone."""
    folder = marked_class(1000, SHEET)
    sheets = json.loads((folder / "key" / "key.json").read_bytes())["sheets"]
    with (folder / "class.csv").open(encoding="utf-8") as file:
        pairs = [
            (str(part["value"]), row[part["label"]])
            for sheet, row in zip(sheets, csv.DictReader(file), strict=True)
            for problem in sheet["problems"]
            for part in problem["parts"]
            if not isinstance(part["value"], list)
        ]
    Path("pairs.json").write_text(json.dumps(pairs))
    return time_process([python, "-c", _VERIFY, "pairs.json"])
