"""What differs from one computer to the next: fonts, consoles, regional formats and permissions."""

import locale
import stat
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
import typst
from pypdf import PdfReader

from quizgen.cli import main
from quizgen.exchange.plain.files import draft_folder
from tests.support.classes import write


@pytest.fixture
def latin_fonts_only(monkeypatch):
    embedded = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda **options: embedded)


def text_of(pattern):
    (path,) = Path("exam").glob(pattern)
    return PdfReader(path).pages[0].extract_text()


def test_a_name_without_a_font_does_not_stop_the_class(run, latin_fonts_only):
    roster = write("class.csv", "name,id\nStudent Á,11\n学生 B,12\nStudent \U0010fffd,13\n")
    first, second = run("worksheet", "norms", "--roster", roster, "-o", "exam").stderr.splitlines()[-2:]
    assert '"学生 B 12"' in first
    assert "U+10FFFD] 13" in second
    assert "Student Á" in text_of("handout/**/11-*.pdf")
    for pattern in ("handout/**/12-*.pdf", "key/**/12-*.pdf", "key/answer-table.pdf"):
        assert "[XueSheng] B" in text_of(pattern)
    assert "学生 B" in Path("exam/key/key.json").read_text(encoding="utf-8")


def test_a_chinese_paper_still_needs_its_font(run, latin_fonts_only):
    roster = write("class.csv", "name,id\n学生甲,11\n")
    result = run("worksheet", "norms", "--roster", roster, "--lang", "zh", "-o", "exam", status=1)
    assert any(command in result.stderr for command in ("apt install", "brew install", "DISM"))
    assert not Path("exam").exists()


@pytest.mark.parametrize(
    ("name", "word"), [("en_150", "norms"), ("zh_Hans_HK", "范数"), ("Chinese (Simplified)_China.936", "范数")]
)
def test_any_regional_format_gives_a_language(run, monkeypatch, name, word):
    for variable in ("QUIZGEN_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    for function in ("setlocale", "_setlocale"):  # getlocale asks the second
        monkeypatch.setattr(locale, function, lambda *_: name)
    assert word in run("topics").stdout


def test_escape_codes_are_turned_on_for_windows(monkeypatch):
    colorama = Mock()
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(main, "sys", Mock(platform="win32"))
    main._set_up_process()
    colorama.just_fix_windows_console.assert_called_once_with()


def test_a_draft_folder_is_as_open_as_any_other():
    """Python gives a folder of mode 700 an owner-only ACL on Windows, which its content keeps when it is moved."""
    Path("usual").mkdir()
    with draft_folder(Path("out")) as draft:
        assert stat.S_IMODE(draft.stat().st_mode) == stat.S_IMODE(Path("usual").stat().st_mode)
    assert list(Path("out").iterdir()) == []
