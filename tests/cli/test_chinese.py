"""The command line for someone who reads only Chinese."""

import ast
import re
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from rich.cells import cell_len

import quizgen
from quizgen.cli import console
from quizgen.cli.main import main
from quizgen.cli.translation import translated
from quizgen.documents.formats.terminal import wrapped
from quizgen.exchange.exams.blanks import is_untouched
from quizgen.wording import Language


@pytest.mark.parametrize(
    "arguments", ["quiz --help --lang zh", "quiz --lang=zh -h", "--lang zh quiz --help", "quiz -h --lang 中文"]
)
def test_lang_chooses_the_help_wherever_it_stands(run, arguments):
    shown = run(*arguments.split()).stdout
    assert [words for words in ("用法：", "选项:", "显示本帮助", "  quizgen quiz --mock") if words not in shown] == []
    assert "Show this message and exit." in run("quiz", "--help").stdout


def test_the_environment_chooses_it_otherwise(run, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert run("--help").stdout.startswith("Usage:")
    monkeypatch.delenv("QUIZGEN_LANG")
    assert run("--help").stdout.startswith("用法：")
    assert run("--help", "--lang", "en").stdout.startswith("Usage:")


def test_lang_before_the_command_reaches_it(run):
    assert "岭回归" in run("--lang", "zh", "topics").stdout


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("quiz --levl 3", "没有“--levl”这个选项"),
        ("quiz --level x", "不能取“x”"),
        ("quiz --count x", "“x”不是整数"),
        ("quiz --count 0", "0 不在"),
        ("quiz --mock=1", "不带值"),
        ("quiz --count", "需要一个值"),
        ("solve", "缺少参数 '题型'"),
        ("export moodle", "缺少选项"),
        ("topics x y", "多余的参数：x y"),
        ("solv", "没有“solv”这个命令"),
        ("solve x", "未知的题型"),
    ],
)
def test_mistakes_on_the_command_line(run, arguments, told):
    shown = run("--lang", "zh", *arguments.split(), status=2).stderr
    assert told in shown.partition("错误：")[2]
    assert not re.search("Usage|Error|Try|Did you|Invalid", shown)


@pytest.mark.parametrize("command", ["main", *main.commands])
def test_every_command_and_option_has_chinese_help_that_fits(run, command):
    """What is missing goes in templates/help.zh.toml."""
    shown = run(*{command} - {"main"}, "--help", "--lang", "zh").stdout
    usage, *lines = (line for line in shown.splitlines() if not line.startswith("    quizgen "))
    assert not re.search("[A-Z]{2}", usage)
    assert [line for line in lines if cell_len(line) > 80] == []
    chinese = translated(main.commands.get(command, main), Language("zh").catalogue("help"))
    helps = {option.name: option.help for option in chinese.params if isinstance(option, click.Option)}
    assert [name for name, text in (helps | {command: chinese.help}).items() if not re.search("[一-鿿]", text)] == []


def test_each_translated_message_is_one_of_clicks():
    sources = (ast.parse(path.read_text(encoding="utf-8")) for path in Path(click.__file__).parent.glob("*.py"))
    known = {node.value for source in sources for node in ast.walk(source) if isinstance(node, ast.Constant)}
    ours = {key.removeprefix("click.") for key in Language("zh").catalogue("help") if key.startswith("click.")}
    assert len(ours) > 20
    assert ours - known == set()


@pytest.mark.parametrize(("word", "level"), [("简单", "easy"), ("基础", "easy"), ("中等", "normal"), ("较难", "hard")])
def test_levels_by_their_chinese_names(run_json, word, level):
    Path("exam.toml").write_text(f'[[problem]]\ntopic = "f1"\nlevel = "{word}"', encoding="utf-8")
    expected = quizgen.generate("f1", 3, level).given
    assert quizgen.generate("f1", 3, word).given == expected
    for arguments in (["f1", "--level", word], ["--exam", "exam.toml"]):
        (sheet,) = run_json("worksheet", *arguments, "--seed", 3, "--format", "md")["sheets"]
        assert sheet["problems"][0]["given"] == expected


def test_handing_in_a_mock(run):
    shown = run("quiz", "norms", "--mock", "--lang", "zh", "--seed", 1, typed="交卷\n").stdout
    assert "得分：0" in shown
    assert shown.count("> ") == 1


@pytest.mark.parametrize("headings", [("卷号:", "姓名:", "学号:"), ("sheet:", "name:", "id:")])
def test_an_answer_file_has_chinese_headings_and_is_read_with_either(run_json, headings):
    sheet = run_json("worksheet", "norms", "--lang", "zh", "--sheets", 2, "--format", "md", "-o", "exam")["sheets"][1]
    blank = Path(f"exam/handout/{sheet['id']}.txt")
    text = blank.read_text(encoding="utf-8")
    assert f"\n卷号: {sheet['id']}\n姓名: \n学号: \n" in text
    assert is_untouched(blank)
    filled = (headings[0], f"{headings[1]} 学生甲", f"{headings[2]} 0012")
    for printed, typed in zip(("卷号:", "姓名:", "学号:"), filled, strict=True):
        text = text.replace(printed, typed)
    Path("mine.txt").write_text(text.replace("1a:", f"1a: {sheet['problems'][0]['parts'][0]['exact']}"), "utf-8")
    (marked,) = run_json("grade", "exam", "mine.txt")["sheets"]
    assert (marked["student"]["name"], marked["student"]["id"], marked["score"] > 0) == ("学生甲", "0012", True)


@pytest.mark.parametrize("width", range(16, 44))
def test_wrapping_keeps_marks_with_their_words(width):
    text = "还可以输入 hint（提示）、skip（跳过），或“quit”！均值（mean）为 0.5，见《公式表》（“勘误”一节）。"
    lines = wrapped(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(cell_len, lines)) <= width
    assert [line for line in lines if line[0] in "，。、！）”》" or line[-1] in "（“《"] == []


def test_wording_cannot_steer_the_terminal():
    wording = Path("templates/messages/courses.en.toml")
    wording.parent.mkdir(parents=True)
    wording.write_text("""others = "\\u001b]0;title\\u0007one"\nunits.data = '{{ "\\x1b[31m\\x9b2J" }}two'""", "utf-8")
    shown = CliRunner().invoke(main, ["topics", "--templates", "templates"], color=True).stdout
    assert "one" in shown and "two" in shown
    assert set(re.findall(r"[\x00-\x09\x0b-\x1f\x7f-\x9f].{0,3}", shown)) == {"\x1b[1m", "\x1b[0m"}


def test_the_terminal_gets_no_control_codes_from_any_text(capsys):
    console.show("a\x1b[2Jb\x1b]52;c;x\x07\rc\x9b")
    assert capsys.readouterr().out == "a [2Jb ]52;c;x  c \n"
