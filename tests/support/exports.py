"""What the Moodle and Canvas tests share: exams to export, the problems they should hold, and checks of HTML."""

import json
import re
from fractions import Fraction
from functools import cache
from html.parser import HTMLParser
from itertools import combinations
from pathlib import Path

import numpy as np
from pylatexenc.latexwalker import LatexWalker

from quizgen.answers.numbers import AsNumbers
from quizgen.answers.tolerance import Precision
from quizgen.maths.expressions import Var, symbol_for
from quizgen.maths.rounding import rounded
from quizgen.problems.problem import Problem
from quizgen.topics.library import Library
from tests.support.problems import LIBRARY

EXAMPLES = Path(__file__).parents[2] / "examples"
OWN_TOPIC_AND_QUESTIONS = (
    *("--topics", EXAMPLES / "topics", "information-gain"),
    *("--questions", EXAMPLES / "questions.toml", "concepts:3"),
)
EXPORTABLE = [name for name in Library().names() if name != "derivations"]  # no platform judges a formula
EVERY_TOPIC = [(name, lang, level) for name in EXPORTABLE for lang, level in (("en", "normal"), ("zh", "hard"))]
AWKWARD = [
    "} # ~ = % { ]]> < & \\ / end",
    "=first",
    "%50%half",
    "{1:NUMERICAL:=3:0} and {#1} and {:SA:=x}",
    "a trailing backslash\\",
    "<b>bold</b> &amp; &#126; &lt;",
    "\\} \\# \\~ a~=b #",
    "0",
]

# Commands that both MathJax and KaTeX know. pylatexenc checks the structure, but takes any name.
KNOWN_COMMANDS = """
    alpha approx bar begin beta biggl biggr cdot cdots delta Delta div ell end epsilon eta exp frac gamma ge gt hat in
    infty lambda lbrace ldots le left leftarrow ln log lt max min mu nabla ne notin operatorname partial pi pm prod quad
    rbrace right cup emptyset Rightarrow det odot lfloor rfloor tanh cos mid Sigma rho tau phi
    sigma sqrt sum text theta times to top vdots
"""


class Html(HTMLParser):
    """A fragment as a browser shows it. Its tags must be expected ones and nest, and its formulas must parse."""

    def __init__(self, source):
        super().__init__()
        self.text, self.pictures, self.formulas, self._open = "", [], [], []
        self.feed(source)
        self.close()
        assert not self._open

    def handle_starttag(self, tag, attrs):
        assert tag in ("p", "div", "table", "tr", "td", "strong", "ul", "li", "img", "br")
        if tag == "img":
            assert dict(attrs)["alt"]
            self.pictures.append(dict(attrs)["src"])
        elif tag != "br":
            self._open.append(tag)

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        self.text += data
        pieces = re.split(r"\\\((.*?)\\\)", data)
        assert not any(r"\(" in words or r"\)" in words for words in pieces[::2])
        self.formulas += map(parsed, pieces[1::2])


@cache
def parsed(tex):
    LatexWalker(f"${tex}$", tolerant_parsing=False).get_latex_nodes()
    assert set(re.findall(r"\\([A-Za-z]+)", tex.replace("\\\\", " "))) <= set(KNOWN_COMMANDS.split()), tex
    assert tex.count(r"\left") - tex.count(r"\leftarrow") == tex.count(r"\right"), tex
    assert tex.count("{") == tex.count("}"), tex  # or Moodle's filter escapes the tags that follow
    return tex


def on_paper(run_json, *arguments, sheets, decimals=2):
    """For each sheet of the same worksheet, each problem solved again from its data, with its parts' JSON."""
    printed = run_json("worksheet", *arguments, "--sheets", sheets, "--format", "md", "-o", "paper")
    return [
        [(Problem.from_raw(LIBRARY.find(each["topic"]), each["given"], decimals), each["parts"]) for each in problems]
        for problems in (sheet["problems"] for sheet in printed["sheets"])
    ]


def exam_file(topics, points=None, **settings):
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    for topic in topics:
        lines += ["[[problem]]", f'topic = "{topic}"', *([f"points = {points}"] if points else [])]
    Path("exam.toml").write_text("\n".join(lines), encoding="utf-8")
    return "exam.toml"


def question_file(text, options, right):
    """One question whose options keep their order. Each option's reason is its own text."""
    lines = ["[[question]]", "shuffle = false", f"text = {json.dumps(text)}"]
    for at, option in enumerate(options):
        lines += ["[[question.option]]", f"text = {json.dumps(option)}", f"why = {json.dumps(option)}"]
        lines.append(f"right = {json.dumps(at in right)}")
    Path("questions.toml").write_text("\n".join(lines), encoding="utf-8")
    return "questions.toml"


def typed(value, places=18):
    return rounded(value, places or 0)


def around(key, places, step):
    """Decimals on both sides of both ends of the tolerance: the nearest multiples of ``step``."""
    ends = [Fraction(typed(key)) + sign * Fraction(5 if places else 0, 10 ** ((places or 0) + 1)) for sign in (-1, 1)]
    values = {(round(end / step) + steps) * step for end in ends for steps in (-1, 0, 1)}
    blur = Fraction(1, 10 ** ((places or 0) + 6))  # a key that never ends is cut off in the file
    return sorted(value for value in values if not any(0 < abs(value - end) < blur for end in ends))


def entry_share(problem, part, at, text):
    """What quizgen's own marker gives one entry against the key alone, when the other entries are right."""
    entries = [text if position == at else typed(key) for position, key in enumerate(part.var.entries)]
    columns = (1, *part.var.shape)[-1]
    answer = "; ".join(", ".join(entries[start : start + columns]) for start in range(0, len(entries), columns))
    share = (
        AsNumbers()
        .compare(
            AsNumbers().read(answer, part.var.shape),
            [Var(symbol_for(part.var.axes), part.var.value)],
            Precision(problem.places(part), 20),
        )
        .share
    )
    return max(0, share * len(entries) - (len(entries) - 1))


def named_mistakes(part):
    """Those that fit the part's boxes."""
    return {name: slip.entries for name, slip in part.mistakes.items() if slip.shape == part.var.shape}


def exported(problem, listed):
    """Each part that a platform is given, with its JSON and the form that it takes there."""
    parts = zip(problem.parts.values(), listed, strict=True)
    forms = [(part, each, part.kind.platform_form(part.var, problem.places(part))) for part, each in parts]
    return [triple for triple in forms if triple[2]]


def right_options(form, each):
    """By the worksheet's JSON: the letters of a choice, or the members of a set."""
    if isinstance(each["exact"], str):
        return {ord(letter) - ord("A") for letter in each["exact"]}
    members = [sorted(map(str, np.ravel(member))) for member in each["exact"]]
    shown = [sorted(re.findall(r"\w+", option.text["en"].replace(r"\text", ""))) for option in form.options]
    assert all(member in shown for member in members)
    return {at for at, option in enumerate(shown) if option in members}


def selections(form, right):
    """Every way to choose among a few options; among many, the right ones and each change of one."""
    everything = range(len(form.options))
    if len(everything) > 6:
        return [tuple(chosen) for chosen in (right, *(right ^ {at} for at in everything)) if chosen]
    return [chosen for count in (everything if form.several else [0]) for chosen in combinations(everything, count + 1)]
