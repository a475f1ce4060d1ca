import importlib.util
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from quizgen.cli.main import main

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

CJK_FONTS = Path(importlib.util.find_spec("mplfonts").origin).parent / "fonts"


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test has its own folder and history, and English."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QUIZGEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("QUIZGEN_LANG", "en")
    monkeypatch.setenv("QUIZGEN_FONTS", str(CJK_FONTS))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("QUIZGEN_TOPICS", "QUIZGEN_TEMPLATES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run():
    """Runs the command line, and fails on a traceback or an unexpected exit status."""

    def invoke(*arguments, status=0, typed=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def run_json(run):
    return lambda *arguments, status=0: json.loads(run(*arguments, "--json", status=status).stdout)
