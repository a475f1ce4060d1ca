"""The shape of the code: imports go one way, the core does no I/O, and both languages are whole."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest
from jinja2 import Environment, meta

from quizgen.topics.library import UNIT_OF
from quizgen.web.app import create_app
from quizgen.web.sites import Site
from quizgen.wording import BUILT_IN, Language

PACKAGE = Path(__file__).parent.parent / "quizgen"
LAYERS = [
    "sandbox", "wording", "maths", "reading", "answers", "problems", "authoring", "topics", "marking", "classroom",
    "scanning", "documents", "checks", "exchange", "practice", "api", "web", "cli",
]  # fmt: skip


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def modules():
    found = [(path.relative_to(PACKAGE).with_suffix("").parts[0], path) for path in PACKAGE.rglob("*.py")]
    return [(layer, path) for layer, path in found if not layer.startswith("__")]


def test_imports_point_up_the_list():
    against = [
        (path.name, name)
        for layer, path in modules()
        for name in imports(path)
        if name.startswith("quizgen.")
        and name != "quizgen.__version__"
        and LAYERS.index(name.split(".")[1]) > LAYERS.index(layer)
    ]
    assert against == []


def test_the_core_has_no_terminal_clock_or_global_randomness():
    banned = {"click", "rich", "os", "time", "random", "sqlite3", "subprocess", "typst"}
    core = [path for layer, path in modules() if layer in LAYERS[1 : LAYERS.index("scanning")]]
    assert [(path.name, name) for path in core for name in imports(path) if name.split(".")[0] in banned] == []


def test_no_topic_is_named_outside_the_topics():
    named = [
        (path.name, node.value)
        for layer, path in modules()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if layer != "topics" and isinstance(node, ast.Constant) and node.value in UNIT_OF
    ]
    assert named == []


@pytest.mark.parametrize("arguments", [["--help"], ["topics"], ["worksheet", "--help"], ["quiz", "-h", "--lang=zh"]])
def test_help_and_topics_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "quizgen", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True, cwd=PACKAGE.parent).stderr
    assert "click" in log
    assert not re.search(r"\| +(numpy|sympy|jinja2|typst|lark|rich)$", log, re.MULTILINE)


SUBJECTS = sorted({f"{path.parent.name}/{path.name[:-8]}" for path in BUILT_IN.glob("*/*.??.toml")})


@pytest.mark.parametrize("subject", SUBJECTS)
def test_both_languages_have_every_message_with_the_same_fields(subject):
    def fields(lang):
        parse = Environment().parse
        return {
            key: meta.find_undeclared_variables(parse(text)) if isinstance(text, str) else None
            for key, text in Language(lang).catalogue(subject).items()
        }

    english, chinese = fields("en"), fields("zh")
    assert english.keys() == chinese.keys()
    # Chinese has no plurals, so it may use fewer fields; it may not need one that is not passed.
    assert [key for key in english if chinese[key] and not chinese[key] <= english[key] | {"kind"}] == []


def test_every_message_that_the_code_names_exists():
    areas = "|".join(subject.removeprefix("messages/") for subject in SUBJECTS if subject.startswith("messages/"))
    named = {
        key for _, path in modules() for key in re.findall(rf'(?<!f)"({areas})\.([\w.-]+)"', path.read_text("utf-8"))
    }
    assert len(named) > 100
    pages = create_app(Site()).view_functions
    keys = [(area, name) for area, name in named if name not in ("html", "xlsx", "sqlite3")]
    missing = {f"{area}.{name}" for area, name in keys if name not in Language().catalogue(f"messages/{area}")}
    assert missing - set(pages) == set()
