"""Large classes: several cores, and PDFs that are joined."""

import json
from pathlib import Path

import pypdf
import pytest

from quizgen.exchange import parallel
from quizgen.exchange.exams import answer_table


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*.*")}


@pytest.mark.parametrize(
    "command",
    [
        ["worksheet", "norms", "concepts", "--sheets", 14, "--format", "html", "--class-set"],
        ["export", "moodle", "norms", "f1", "--variants", 51],
    ],
)
def test_several_cores_write_what_one_does(run, monkeypatch, command):
    for folder in ("several", "one"):
        Path(folder).mkdir()
        run(*command, "--seed", 3, "-o", f"{folder}/out.xml" if "export" in command else folder)
        monkeypatch.setattr(parallel, "_MOST_WORKERS", 1)
    assert files("one")
    assert files("several") == files("one")


def test_a_long_table_of_answers_is_one_whole_file_and_repeatable(run, monkeypatch):
    monkeypatch.setattr(answer_table, "_SHEETS_IN_A_PART", 2)
    for folder in ("first", "second"):
        run("worksheet", "norms", "--sheets", 5, "--class-set", "--seed", 3, "-o", folder)
    assert [path.name for path in Path("first/key").glob("answer-table*")] == ["answer-table.pdf"]
    ids = [sheet["id"] for sheet in json.loads(Path("first/key/key.json").read_bytes())["sheets"]]
    pages = [page.extract_text() for page in pypdf.PdfReader("first/key/answer-table.pdf", strict=True).pages]
    assert [[each for each in ids if each in page] for page in pages] == [ids[:2], ids[2:4], ids[4:]]
    assert files("first") == files("second")
