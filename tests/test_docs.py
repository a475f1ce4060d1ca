"""The docs' commands run, their links lead somewhere, and what they list is what exists."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from quizgen.topics.library import UNIT_OF, Library
from quizgen.web.server import Server
from tests.support.classes import workbook_rows
from tests.support.problems import drawn

ROOT = Path(__file__).parent.parent
PAGES = sorted(path.relative_to(ROOT).as_posix() for path in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("quizgen ")]
    return [shlex.split(line.replace("0.0.0.0", "127.0.0.1"), comments=True)[1:] for line in lines]


@pytest.fixture
def follow(run, monkeypatch):
    monkeypatch.setattr(Server, "run", lambda server: None)
    shutil.copytree(ROOT / "examples", "examples")
    return lambda page: [run(*command, typed="solution\n").output for command in commands(page)]


def test_the_teachers_guide_with_totals_worked_by_hand(follow):
    outputs = follow("docs/teachers.md")
    assert ["14/14" in outputs[2], "11/14" in outputs[2], "13/14 (provisional)" in outputs[2]] == [True] * 3
    totals = [(row["id"], row["total"], row["status"]) for row in workbook_rows("report/gradebook.xlsx")]
    assert totals[:3] == [("0012", 13, "final"), ("0013", 11, "final"), ("0014", 13, "final")]
    assert [(student_id, total) for student_id, total, _ in totals[3:]] == [("0015", None), ("0016", None)]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page) and page != "docs/teachers.md"])
def test_commands_run(follow, page):
    assert all(follow(page))


@pytest.mark.parametrize("page", ["README.md", "docs/scripting.md"])
def test_python_examples_hold(page):
    (example,) = blocks(page, "python")
    assert "assert" in example
    exec(example, {})


def test_links():
    texts = {page: (ROOT / page).read_text("utf-8") for page in [*PAGES, "CHANGELOG.md"]}
    links = [(page, link) for page, text in texts.items() for link in re.findall(r"\]\(([^)]+)", text)]
    assert len(links) > 20
    assert [(page, link) for page, link in links if not leads_somewhere(ROOT / page, link)] == []


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE) if anchor and target.exists() else []
    anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    return anchor in anchors if anchor else target.exists()


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md", "sh")[0].splitlines()[1] in (ROOT / ".ci/run").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", UNIT_OF)
def test_the_topics_page_names_every_input_and_part(name):
    row = re.search(rf"^\| `{re.escape(name)}` \|.*", (ROOT / "docs/topics.md").read_text("utf-8"), re.MULTILINE)[0]
    parts = {re.sub(r"_[1-9]$", "_n", part) for item in drawn(name, "normal") for part in item.problem.parts}
    inputs = set(Library().find(name).inputs) - {"setting", "question"}
    assert (parts | inputs) - set(re.findall(r"\w+", re.sub(r"_[1-9]\b", "_n", row))) == set()
