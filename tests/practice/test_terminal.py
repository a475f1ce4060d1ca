"""The real program on a pseudo-terminal."""

import os
import signal
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

import quizgen

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

L1 = quizgen.generate("norms", seed=1)["l1"].exact


def start(*arguments, **environment):
    environment = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"} | environment
    command = ["-m", "quizgen", *arguments]
    return pexpect.spawn(
        sys.executable, command, env=environment, cwd=Path(__file__).parents[2], encoding="utf-8", timeout=60
    )


def answer_first_part(**environment):
    child = start("quiz", "norms", "--seed", "1", **environment)
    child.expect("1a> ")
    child.sendline(L1)
    child.expect("1b> ")
    return child


def problems_saved(run_json):
    return run_json("progress")["topics"][0]["problems"]


def test_line_editing_and_history():
    pytest.importorskip("readline")
    child = start("quiz", "norms", "--seed", "1")
    child.expect("1a> ")
    child.sendline(f"= {L1}")
    child.expect("1a> ")
    child.sendline("\x1b[A\x01\x04")  # up, to the start of the line, delete the =
    child.expect("correct")
    child.expect("1b> ")
    child.sendeof()
    assert "Score: 1/1" in child.read()


def test_colour_unless_no_color():
    assert "\x1b[32m" in answer_first_part().before
    assert "\x1b[32m" not in answer_first_part(NO_COLOR="1").before


def test_ctrl_c_ends_with_the_score(run_json):
    child = answer_first_part()
    child.sendintr()
    assert "Score: 1/1" in child.read()
    assert (child.wait(), problems_saved(run_json)) == (0, 1)


def test_two_quizzes_at_once_and_a_kill_lose_nothing(run_json):
    children = [start("quiz", "norms", "--seed", "1") for _ in range(2)]
    for child in children:
        child.expect("1a> ")
    for child in children:
        child.sendline(L1)
    for child in children:
        child.expect("correct")
        child.kill(signal.SIGKILL)
    assert problems_saved(run_json) == 2


def test_a_progress_bar_on_a_terminal_only(run, tmp_path):
    arguments = ["worksheet", "norms", "--sheets", "30", "--format", "md", "-o"]
    assert "100%" in start(*arguments, str(tmp_path / "a")).read()
    assert run(*arguments, "b").stderr == ""


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_every_topic_fits_80_columns(run, lang, level):
    shown = run(
        "quiz", "--exam", "final", "--level", level, "--lang", lang, "--seed", 1, typed="hint\nsolution\n" * 31
    ).stdout
    assert shown.count("=" * 79) == 31
    assert [line for line in shown.splitlines() if cell_len(line) > 80] == []
