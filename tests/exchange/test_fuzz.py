"""Damaged files of every kind are read or refused with a message, and never crash a reader."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from quizgen.cli.main import main
from tests.support.classes import CANVAS, print_exam, write, write_workbook

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLE = [
    ["Timestamp", "id", "1a", "1b", "mark 1"],
    ["3/5/2026 1:02", "1", "6", "3.7", ""],
    ["3/5/2026 1:03", "1", "", "", "2"],
]
SCRAPS = [
    b'"',
    b",",
    b";",
    b"\n",
    b"\0",
    b"\xff",
    b"[",
    b"{",
    b"}",
    b"=",
    b"-1",
    b"1e999",
    b"9" * 5000,
    b"null",
    b"true",
    b"[]",
    b"$",
    "：质".encode(),
]
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.sampled_from([b"", *SCRAPS])), min_size=1, max_size=3)


def damaged(content, edits):
    if zipfile.is_zipfile(io.BytesIO(content)) and len(edits) > 1:  # inside the sheet, past the zip's checksums
        source, output = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for name in source.namelist():
                archive.writestr(name, damaged(source.read(name), edits[1:]) if "sheet1" in name else source.read(name))
        return output.getvalue()
    for place, length, scrap in edits:
        at = int(place * len(content))
        content = content[:at] + scrap + content[at + length :]
    return content


@pytest.fixture
def samples(run):
    """For each kind of file: its name, sound content, and a command that reads it."""
    print_exam(run, "norms")
    print_exam(run, "norms", "concepts", folder="other")
    write("b.txt", "1a: 6\n1b: x\n")
    run("grade", "other", "b.txt", "--drop", "1a")
    printing = ["--format", "md", "--seed", "1"]
    text = {
        "a.txt": ("name: A\n1a: 6  # L1\n1b: sqrt(14)\n", ["grade", "exam", "a.txt"]),
        "a.csv": ("\n".join(map(",".join, TABLE)), ["grade", "exam", "a.csv"]),
        "r.csv": (CANVAS, ["worksheet", "norms", "--roster", "r.csv", *printing]),
        "d.csv": ("a,b,y\n1,2,3\n2,3.5,5\n3,1,4\n0,1,1\n", ["solve", "ridge", "lambda=1", "--data", "d.csv"]),
        "g.json": (
            json.dumps({"points": [[0, 1], [2, 3.5]], "centers": [[0, 1]], "iterations": 1}),
            ["solve", "k-means", "--given", "g.json"],
        ),
    }
    write_workbook("a.xlsx", TABLE)
    stored = {
        "a.xlsx": ("a.xlsx", ["grade", "exam", "a.xlsx"]),
        "e.toml": (EXAMPLES / "week3.toml", ["worksheet", "--exam", "e.toml", *printing]),
        "q.toml": (EXAMPLES / "questions.toml", ["worksheet", "--questions", "q.toml", *printing]),
        "other/key/key.json": ("other/key/key.json", ["grade", "other", "b.txt"]),
        "other/review.xlsx": ("other/review.xlsx", ["grade", "other", "b.txt"]),
    }
    return {name: (content.encode(), command) for name, (content, command) in text.items()} | {
        name: (Path(source).read_bytes(), command) for name, (source, command) in stored.items()
    }


@pytest.mark.parametrize(
    "name",
    [
        "a.txt",
        "a.csv",
        "a.xlsx",
        "r.csv",
        "d.csv",
        "g.json",
        "e.toml",
        "q.toml",
        "other/key/key.json",
        "other/review.xlsx",
    ],
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(edits=EDITS)
def test_a_damaged_file_is_read_or_refused(samples, name, edits):
    content, command = samples[name]
    write(name, damaged(content, edits))
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert result.exit_code == 0 or (result.exit_code == 1 and result.stderr)
