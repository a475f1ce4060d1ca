import json
import re
from pathlib import Path

import pypdf
import pytest

from quizgen.exchange.exams import blanks
from tests.support.classes import as_text, print_exam, right_answers, write


def text_of(pdf):
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(pdf).pages)


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


def test_alone_it_writes_a_mixed_sheet_whose_handout_holds_no_secret(run_json):
    (sheet,) = run_json("worksheet")["sheets"]
    name, written = sheet["id"], files("worksheet")
    assert set(written) == {
        f"handout/{name}.pdf",
        f"handout/{name}.txt",
        f"answers/{name}.txt",
        f"key/{name}-key.pdf",
        "key/key.json",
    }
    assert len({problem["topic"] for problem in sheet["problems"]}) == 5
    seed = json.loads(written["key/key.json"])["seed"]
    assert seed > 10**9
    assert [path for path, content in written.items() if str(seed).encode() in content] == ["key/key.json"]
    assert all(name in page.extract_text() for page in pypdf.PdfReader(f"worksheet/handout/{name}.pdf").pages)
    assert run_json("worksheet", "norms", "--format", "md")["folder"] == "worksheet-2"


def test_the_same_seed_gives_the_same_bytes(run):
    for folder in ("a", "b"):
        run("worksheet", "f1:2", "k-means", "--seed", 5, "--sheets", 2, "-o", folder)
    assert files("a") == files("b")


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_sizes(run, paper, size):
    run("worksheet", "norms", "--paper", paper)
    box = pypdf.PdfReader(next(Path("worksheet/handout").glob("*.pdf"))).pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


EXAM = """
title = "Week 3: #1 $5 *deals* \\\\"
course = "ML 101"
date = 2027-03-05
time_allowed = 45
instructions = "No calculators.\\nWrite in pen."
logo = "logo.svg"
decimals = 3
follow_through = 0.5

[[problem]]
topic = "ols"
count = 2
level = "easy"
points = 10

[[problem]]
topic = "norms"
given = { x = [0.1, -2, 3] }
"""


def test_an_exam_file(run, run_json):
    write(
        "set/logo.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><text y="15">CREST</text></svg>'
    )
    exam = write("set/exam.toml", EXAM, "utf-8-sig")
    # Seeded, since where Sxy is 1 the slip -1 could be a guess, and what follows from it is held for the teacher.
    sheets = run_json("worksheet", "--exam", exam, "--sheets", 2, "--seed", 1, "-o", "exam")["sheets"]
    problems = sheets[1]["problems"]
    assert [sum(part["points"] for part in problem["parts"]) for problem in problems] == [10, 10, 2]
    assert (problems[2]["parts"][0]["exact"], problems[2]["parts"][1]["places"]) == ("51/10", 3)
    printed = text_of(f"exam/handout/{sheets[1]['id']}.pdf")
    for words in (
        "Week 3: #1 $5 *deals* \\",
        "ML 101",
        "2027-03-05",
        "45 minutes",
        "Write in pen.",
        "3 decimal places",
        "CREST",
    ):
        assert words in printed
    Path("set/logo.svg").unlink()
    sxx, sxy = (part["value"] for part in problems[0]["parts"][2:4])
    write("a.txt", as_text({"1d": -sxy, "1e": f"{-sxy}/{sxx}"}, sheet=sheets[1]["id"]))
    assert run_json("grade", "exam", "a.txt", "-o", "report")["sheets"][0]["score"] == 0.625


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('titel = "x"\n[[problem]]\ntopic = "f1"', 'Unknown key "titel". Did you mean "title"?'),
        ('[[problem]]\ntopic = "f1"\ncuont = 2', 'problem 1: Unknown key "cuont". Did you mean "count"?'),
        (
            '[[problem]]\ntopic = "f1"\n[[problem]]\ntopic = "k-mean"',
            'problem 2: Unknown topic "k-mean". Did you mean "k-means"?',
        ),
        ('[[problem]]\ntopic = "f1"\ncount = 1000000000', "count: 1000000000 is not allowed"),
        ('[[problem]]\ntopic = "f1"\npoints = -1', "points: -1 is not allowed"),
        ('[[problem]]\ntopic = "f1"\ngiven = 3', "given: This must be a table"),
        ('[[problem]]\ntopic = "z-score"\ngiven = { divisor = "m" }', "divisor: Unknown value"),
        ('[[problem]]\ntopic = "z-score"\ngiven = { x = [1, 1] }', "problem 1: All the values are equal"),
        ('title = 3\n[[problem]]\ntopic = "f1"', "title: This must be text"),
        ('logo = "none.png"\n[[problem]]\ntopic = "f1"', "none.png: No such file"),
        ('title = "x"', "at least one [[problem]]"),
        ("title = x", "line 1"),
    ],
)
def test_a_bad_exam_file_is_explained_and_leaves_nothing(run, content, cause):
    assert cause in run("worksheet", "--exam", write("e.toml", content), "-o", "out/exam", status=1).stderr
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["nroms"],
        ["norms:0"],
        ["norms:x"],
        ["--sheets", 10**6],
        ["--sheets", 2, "--roster", "r"],
        ["--add"],
        ["--seed", -1],
    ],
)
def test_wrong_usage(run, arguments):
    assert "Error" in run("worksheet", *arguments, status=2).stderr


def test_nothing_overwrites_a_key_or_a_filled_answer_file(run):
    (sheet,) = print_exam(run, "norms")
    write(f"exam/answers/{sheet['id']}.txt", as_text(right_answers(sheet)))
    before = files("exam")
    for arguments in (["norms"], ["norms", "--seed", 12], ["f1", "--seed", 11]):
        assert "already holds another exam" in run("worksheet", *arguments, "-o", "exam", status=1).stderr
    assert "belongs to an exam" in run("solve", "norms", "x=1", "-o", f"exam/key/{sheet['id']}-key.md", status=1).stderr
    print_exam(run, "norms")
    assert files("exam") == before


def test_an_interrupted_run_leaves_no_half_written_exam(run, monkeypatch):
    written = []

    def interrupt(exam, sheet):
        written.append(sheet)
        if len(written) == 3:
            raise KeyboardInterrupt
        return b""

    monkeypatch.setattr(blanks, "answer_file", interrupt)
    run("worksheet", "norms", "--sheets", 5, "-o", "exam", status=1)
    assert (len(written), list(Path().iterdir())) == (3, [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:200], "Not valid JSON"),
        (lambda text: re.sub(r'"value": [\d.]+', '"value": null', text), "not a whole quizgen key"),
        (lambda text: text.replace('"label": "1a"', '"label": "x"'), "not a whole quizgen key"),
        (lambda text: "[]", "not a whole quizgen key"),
        (lambda text: text.replace('"format_version": 2', '"format_version": 3'), "Upgrade quizgen"),
        (lambda text: re.sub(r'"value": \d+', '"value": 12345', text), "edited or damaged"),
        (lambda text: text.replace('"problem"', '"topics": ".", "problem"'), 'Unknown key "topics"'),
    ],
)
def test_a_damaged_key_marks_nothing(run, change, cause):
    print_exam(run, "norms")
    write("exam/key/key.json", change(Path("exam/key/key.json").read_text(encoding="utf-8")))
    result = run("grade", "exam", write("a.txt", "1a: 6"), status=1)
    assert (cause in result.stderr, result.stdout) == (True, "")


def test_own_templates_override_single_files(run):
    write("school/layouts/pdf/header.typ.j2", "= School of Computing\n{{ document.title }}")
    write("school/topics/norms.en.toml", "[steps]\nl1 = 'Taxicab length'")
    run("worksheet", "norms", "--templates", "school", "--title", "#panic()")
    printed = text_of(next(Path("worksheet/handout").glob("*.pdf")))
    assert [words in printed for words in ("School of Computing", "#panic()", "Taxicab length", "L2 norm")] == [
        True
    ] * 4
    assert "Add --templates" in run("worksheet", "-o", "worksheet", "--add", "--spare", 1, status=1).stderr
    write("broken/layouts/md/header.md.j2", "{{ nothing }}")
    assert "'nothing' is undefined" in run("worksheet", "--templates", "broken", "--format", "md", status=1).stderr


def test_a_path_that_the_system_refuses_gets_a_message(run):
    assert "xxx" in run("worksheet", "norms", "-o", "x" * 300, status=1).stderr


@pytest.mark.parametrize("change", [("--add", "--spare", 1), ("--redraw", 1)])
@pytest.mark.parametrize("seed", [0, 1])
def test_a_printed_exam_takes_no_other_seed(run, change, seed):
    run("worksheet", "norms", "-o", "exam", "--seed", 5, "--format", "md")
    before = Path("exam/key/key.json").read_bytes()
    run("worksheet", "-o", "exam", *change, "--seed", seed, status=2)
    assert Path("exam/key/key.json").read_bytes() == before
