"""Every topic's papers in every format and both languages."""

import io
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pdfplumber
import pypdfium2
import pytest
import typst

from quizgen.documents.blocks import Document, Equation, Section
from quizgen.documents.formats import pdf
from quizgen.documents.formats.layouts import render
from quizgen.documents.pages import papers
from quizgen.documents.pages.formulas import formula_sheet
from quizgen.problems.draws import Request
from quizgen.problems.exam import Exam, Item, Student
from quizgen.problems.problem import Problem
from quizgen.problems.sheet_draws import draw_sheets
from quizgen.topics.library import UNIT_OF, Library
from quizgen.wording import ENGLISH, Language, QuizgenError
from tests.support.oracles import own_tests

AWKWARD = r"#a $b$ *c* _d_ <e> @f \g{h} & 50% ~^ [i] `j` // k"


def whole_course(lang, level="normal", student=None):
    exam = Exam(title=AWKWARD, lang=Language(lang), requests=[Request(Library().find(name), level) for name in UNIT_OF])
    sheet = next(draw_sheets(exam, 3, [student]))
    return papers.worksheet(exam, sheet), papers.key(exam, sheet)


def pages_inked_in_the_margin(document):
    """Looks at the pixels, so that rules and drawings count as well as text."""
    pages = [
        np.array(page.render(scale=1, grayscale=True).to_numpy())
        for page in pypdfium2.PdfDocument(pdf.as_bytes(document, "pdf"))
    ]
    return [
        number
        for number, page in enumerate(pages, start=1)
        if min(page[:, -50:].min(), page[:, :50].min(), page[-25:].min()) < 250
    ]


def test_the_margin_check_sees_maths_running_off_the_page():
    too_wide = Equation(r"\frac{" + " + ".join(["123456"] * 30) + "}{2}")
    assert pages_inked_in_the_margin(Document("", ENGLISH, [Section("", [too_wide])])) == [1]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_nothing_runs_off_the_page(lang, level):
    assert [pages_inked_in_the_margin(document) for document in whole_course(lang, level)] == [[], []]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_formula_sheet(lang):
    sheet = formula_sheet([Library().find(name) for name in UNIT_OF], Language(lang))
    assert pages_inked_in_the_margin(sheet) == []
    assert len(sheet.sections[0].blocks[0].blocks) >= 10  # the errors in revision notes
    assert r"w = \frac{S_{xy}}{S_{xx}}" in render(sheet, "md")


@pytest.mark.parametrize("name", [name for name in UNIT_OF if UNIT_OF[name] != "concepts"])
def test_large_homework_stays_on_the_page(name):
    item = Item.place(Problem.from_raw(Library().find(name), own_tests(name).homework()))
    assert pages_inked_in_the_margin(papers.solved(item, ENGLISH)) == []


def test_no_problem_is_split_from_its_data_and_users_text_stays_text():
    sheet, _ = whole_course("en", "hard", Student(AWKWARD, "0012"))
    with pdfplumber.open(io.BytesIO(pdf.as_bytes(sheet, "pdf"))) as printed:
        pages = [page.extract_text() for page in printed.pages]
    assert "#a $b$ *c* _d_ <e> @f" in pages[0]
    for page in pages:
        assert set(re.findall(r"\((\d+)[a-z]\)", page)) == set(re.findall(r"^(\d+)\. [A-Za-z(]", page, re.MULTILINE))


def test_a_missing_font_stops_the_run_and_names_the_command(monkeypatch):
    embedded = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda **options: embedded)
    with pytest.raises(QuizgenError, match=r'No installed font has "质".*(apt install|brew install|DISM)'):
        pdf.as_bytes(Document("质", ENGLISH, []), "pdf")


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.links = set(), []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href") and not value.startswith("data:")]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_html_is_self_contained_and_its_key_unfolds(lang):
    sheet, key = (Tags(render(document, "html")) for document in whole_course(lang))
    assert (sheet.links, key.links) == ([], [])
    assert {"math", "svg", "details"} <= key.tags
    assert not {"details", "e"} & sheet.tags


@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs XeLaTeX")
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_latex_compiles_with_every_glyph_and_within_the_margins(lang):
    if lang == "zh" and not subprocess.run(["kpsewhich", "ctex.sty"], capture_output=True, check=False).stdout:
        pytest.skip("needs ctex")
    for document in whole_course(lang, "hard", Student("Zoë", "0012")):
        Path("paper.tex").write_text(render(document, "tex"), encoding="utf-8")
        subprocess.run(
            ["xelatex", "-halt-on-error", "-no-pdf", "paper.tex"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        )
        log = Path("paper.log").read_text(encoding="utf-8", errors="replace")
        assert "Missing character" not in log
        assert [points for points in re.findall(r"Overfull \\hbox \((\d+)", log) if int(points) > 25] == []
