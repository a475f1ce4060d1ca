import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from quizgen.cli.main import main
from quizgen.topics.library import Library
from tests.support.classes import as_csv, write, write_workbook

LINE = ("least-squares", "x=1,2,3,4,5", "y=2,4,5,4,5")


def exact(problem):
    return {part["name"]: part["exact"] for part in problem["parts"]}


def test_each_step_has_the_formula_the_numbers_and_the_result(run):
    assert "w = S_xy/S_xx = 6/10 = 3/5 = 0.6" in run("solve", *LINE).stdout
    assert "√14 ≈ 3.7417" in run("solve", "norms", "x=1,-2,3").stdout


def test_json_goes_back_in(run_json):
    problem = run_json("solve", *LINE)
    assert problem["parts"][4] == {"label": "1e", "name": "w", "exact": "3/5", "value": 0.6, "points": 1, "places": 2}
    for content in (problem, problem["given"]):
        assert run_json("solve", "ols", "--given", write("g.json", json.dumps(content), "utf-16")) == problem


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n1,2\n2,4\n3,5.5\n",
        "y,note,x\n2,a,1\n4,b,2\n5.5,c,3\n",
        "1,2\n2,4\n3,5.5\n",
        "Homework 2\n\nid;rooms;price\n7;1;2\n8;2;4\n\n9;3;5,5\n",
        "1;2\n2;4\n3;5,5\n",
        ",X,Y\n0,1,2\n1,2,4\n2,3,5.5\n",
        "x\ty\r\n1\t2\r\n2\t4\r\n3\t5.5\r\n",
        "id,x,y\n7,1,2\n8,2,4\n9,3,5.5\nTotal,6,11.5\n",
        ",0,1\n0,1,2\n1,2,4\n2,3,5.5\n",
    ],
)
def test_data_files(run_json, content):
    assert exact(run_json("solve", "least-squares", "--data", write("d.csv", content)))["w"] == "7/4"


def test_a_workbook_of_points(run_json):
    name = write_workbook("d.xlsx", [["a", "b"], [0, 0], [0.1, 0], [5, 5]])
    assert exact(run_json("solve", "k-means", "--data", name, "centers=0,0;5,5"))["centers"] == [
        ["1/20", "0"],
        ["5", "5"],
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,y\n1,2\n2,\n", "d.csv: row 3: y: The cell is empty"),
        ("x,y\n1,2\n2,n/a\n", 'row 3: y: "n/a": This is not a number'),
        ("x;y\n1;2\n2;1,250\n", "Write 1.250 or 1250"),
        ("x,y\n1,2\n2,(4)\n", "positive or negative"),
        ("a,b,c\n1,2,3\n", "Cannot tell which of the columns (a, b, c)"),
        ("x,y\n1,2\n2,5,5\n3,1\n", "row 3: It has 3 cells"),
        ("1,2\n2,5\n3,1,5\n", "row 3: It has 3 cells"),
        ("1,2\nn/a,n/a\n3,1\n4,4\n", "not a number"),
    ],
)
def test_a_doubtful_data_file_is_refused(run, content, cause):
    assert cause in run("solve", "least-squares", "--data", write("d.csv", content), status=1).stderr


def test_real_homework_stays_short_and_right(run, run_json):
    table = np.random.default_rng(1).normal(50, 20, (400, 11)).round(3)
    write("d.csv", as_csv([[*(f"f{at}" for at in range(10)), "target"], *table.tolist()]))
    parts = {part["name"]: part["value"] for part in run_json("solve", "normal-equations", "--data", "d.csv")["parts"]}
    expected = np.linalg.lstsq(np.c_[np.ones(400), table[:, :10]], table[:, 10], rcond=None)[0]
    np.testing.assert_allclose([parts["b"], *parts["w"]], expected, rtol=1e-8)
    lines = run("solve", "normal-equations", "--data", "d.csv").stdout.splitlines()
    assert len(lines) < 250
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("suffix", ["pdf", "html", "md", "tex"])
def test_documents(run, suffix):
    run("solve", *LINE, "-o", f"out/s.{suffix}")
    assert Path(f"out/s.{suffix}").stat().st_size > 2000


def test_checking_homework_names_the_mistake_and_keeps_the_answer(run, run_json):
    shown = run("solve", *LINE, "--check", "w=5/3", "--check", "b=-1", "--check", "sxx=10").stdout
    assert "wrong way round" in shown
    assert "follow-through" in shown
    assert [text for text in ("3/5", "0.6", "2.2", "11/5") if text in shown] == []
    assert [part["verdict"] for part in run_json("solve", *LINE, "--check", "mse=0.5")["parts"]] == ["partial"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["norms", "x=1,", "2"], 2, '"2" is not NAME=VALUE'),
        (["norms", "x=1", "x=2"], 2, "second time"),
        (["norms", "x=1", "--check", "l3=1"], 2, "Unknown part"),
        (["norms", "x=1", "-o", "a.docx"], 2, "must end in .pdf"),
        (["norms", "x=9^9^9^9"], 1, "too large"),
        (["norms", "--given", "absent.json"], 1, "absent.json: No such file"),
        (["z-score", "x=1,1", "--lang", "zh"], 1, "标准差为 0"),
    ],
)
def test_bad_input(run, arguments, status, cause):
    assert cause in run("solve", *arguments, status=status).stderr


@pytest.mark.parametrize(
    ("typed", "name"),
    [("kmeans", "k-means"), ("OLS", "least-squares"), ("岭回归", "ridge"), ("K_Means++", "k-means++")],
)
def test_common_names(typed, name):
    assert Library().find(typed).name == name


def test_topics_in_the_systems_language(run_json, monkeypatch):
    monkeypatch.delenv("QUIZGEN_LANG")
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert {"topic": "ridge", "title": "岭回归", "unit": "regression"} in run_json("topics")


@pytest.mark.parametrize("command", main.commands)
def test_help_has_an_example(run, command):
    assert f"  quizgen {command}" in run(command, "--help").stdout.partition("Example")[2]


def process(*arguments, **environment):
    root = Path(__file__).parents[2]
    command = [sys.executable, "-m", "quizgen", *arguments]
    return subprocess.run(command, env=os.environ | environment, cwd=root, capture_output=True, check=False)


def test_shell_completion():
    done = process(_QUIZGEN_COMPLETE="bash_complete", COMP_WORDS="quizgen quiz k-m", COMP_CWORD="2")
    assert done.stdout.split() == [b"plain,k-means", b"plain,k-means++"]


def test_redirected_output_in_a_windows_code_page():
    done = process("solve", "k-means", "points=0,1,5", "centers=0,5", "--lang", "zh", PYTHONIOENCODING="cp1252")
    assert "质心" in done.stdout.decode()
