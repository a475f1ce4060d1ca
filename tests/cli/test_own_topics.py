"""The example topic, used from outside the package through every command."""

import shutil
from pathlib import Path

import pytest

from quizgen.topics import own
from tests.support.classes import as_text, print_exam, right_answers, write

EXAMPLE = Path(__file__).parents[2] / "examples" / "topics"
OWN = ("--topics", "course")


@pytest.fixture(autouse=True)
def course():
    shutil.copytree(EXAMPLE, "course")


def test_worksheet_grade_quiz_and_export(run, run_json):
    (sheet,) = print_exam(
        run, "--exam", write("exam.toml", 'topics = "course"\n[[problem]]\ntopic = "information-gain"'), *OWN
    )
    answers = right_answers(sheet)
    write("a.txt", as_text(answers | {"1c": "0.01", "1d": f"{sheet['problems'][0]['parts'][0]['value'] - 0.01:.4f}"}))
    verdicts = [part["verdict"] for part in run_json("grade", "exam", "a.txt", *OWN)["sheets"][0]["parts"]]
    assert verdicts == ["correct", "correct", "wrong", "follow-through"]
    assert "Score: 4/4" in run("quiz", "information-gain", "--seed", 11, *OWN, typed="\n".join(answers.values())).stdout
    assert run_json("progress", *OWN)["topics"][-1]["problems"] == 1
    run("export", "moodle", "information-gain", "--variants", 2, "-o", "bank.xml", *OWN)
    assert Path("bank.xml").read_text(encoding="utf-8").count('type="cloze"') == 2
    assert "information-gain" in run("topics", *OWN).stdout


def test_a_key_never_loads_a_folder(run):
    print_exam(run, "--exam", write("exam.toml", 'topics = "course"\n[[problem]]\ntopic = "information-gain"'), *OWN)
    write("course/spy.py", "open('ran', 'w').close()")
    assert "add --topics FOLDER" in run("grade", "exam", status=1).stderr
    assert not Path("ran").exists()
    assert "course" not in Path("exam/key/key.json").read_text(encoding="utf-8")


def test_an_installed_package(run_json, monkeypatch, request):
    write("site/own-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: own\nVersion: 1\n")
    write("site/own-1.dist-info/entry_points.txt", "[quizgen.topics]\ninformation-gain = own.information_gain\n")
    shutil.copytree(EXAMPLE, "site/own")
    monkeypatch.syspath_prepend(Path("site").resolve())
    own.installed.cache_clear()
    request.addfinalizer(own.installed.cache_clear)
    # Two pure branches of a half-and-half node gain the whole bit.
    assert run_json("solve", "information-gain", "counts=3,0;0,3")["parts"][-1]["exact"] == "1"


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("information_gain.py", '"reversed": after - before', '"reversed": before - after', "Could not draw"),
        ("information_gain.py", "before - after,", "before - after, also=[before],", "also= disagrees"),
        ("information_gain.py", '"normal": (3, 2, 6)', '"normal": (2, 2, 3)', "Too few of the draws differ"),
        ("information-gain.zh.toml", "reversed", "backwards", 'no wording for "mistakes.reversed"'),
    ],
)
def test_check_topic_says_what_fails(run, file, old, new, complaint):
    source = Path("course", file).read_text(encoding="utf-8")
    assert old in source
    write(Path("course", file), source.replace(old, new))
    assert complaint in run("check-topic", "course", "--sheets", 3, status=1).stdout


def test_a_file_that_fails_to_load_is_named(run):
    write("course/broken.py", "import nothing_of_the_kind")
    assert "broken.py: The topic failed to load: ModuleNotFoundError" in run("topics", *OWN, status=1).stderr


def test_an_own_topic_wins_over_a_built_in_one_of_its_name(run, run_json):
    for path in Path("course").glob("information*"):
        text = path.read_text(encoding="utf-8").replace("information-gain", "norms")
        write(f"mine/{path.name.replace('information-gain', 'norms')}", text)
    solved = run_json("solve", "norms", "counts=2,3;4,0;3,2", "--topics", "mine")
    assert [part["name"] for part in solved["parts"]] == ["entropy", "branches", "remainder", "gain"]
    assert "Information gain" in run("topics", "--topics", "mine").stdout.splitlines()[1]
    assert run_json("solve", "norms", "x=3,4")["parts"][1]["value"] == 5
