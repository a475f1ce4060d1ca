"""How much paper a sheet or key takes, and what stands beside what."""

import io
import re
from dataclasses import replace

import pdfplumber
import pypdfium2
import pytest

from quizgen.documents import question, solution
from quizgen.documents.blocks import AnswerBox, Document, Figure, Paragraph, Section, Space, Step
from quizgen.documents.formats import pdf
from quizgen.documents.formats.layouts import render
from quizgen.documents.pages import papers
from quizgen.documents.pages.formulas import formula_sheet
from quizgen.exchange.exams.exam_file import load_exam_file
from quizgen.exchange.exams.exam_settings import read_exam
from quizgen.problems.exam import Item
from quizgen.problems.problem import Problem
from quizgen.problems.sheet_draws import draw_sheets
from quizgen.topics.library import Library
from quizgen.wording import ENGLISH
from tests.support.classes import write

SETTINGS = [(1, "a4", "en"), (2, "letter", "en"), (3, "a4", "zh"), (4, "letter", "zh"), (5, "letter", "en")]
POINTS = {"points": [[0, 0], [1, 0], [3, 0], [7, 1], [9, 2]], "centers": [[0, 0], [1, 0]], "iterations": 2}


def ready(name, seed, **settings):
    exam = read_exam(load_exam_file(name, Library())[0] | settings, Library())
    return exam, next(draw_sheets(exam, seed, [None]))


def filled(document):
    """For each page, how far down its ink goes, as a share of the height between the margins."""
    shares = []
    for page in pypdfium2.PdfDocument(pdf.as_bytes(document, "pdf")):
        body = page.render(scale=0.5, grayscale=True).to_numpy()[21:-25]
        shares.append((body.reshape(len(body), -1).min(axis=1) < 250).nonzero()[0].max() / len(body))
    return shares


def item(topic, given):
    return Item.place(Problem.from_raw(Library().find(topic), given))


@pytest.mark.parametrize(("seed", "paper", "lang"), SETTINGS)
@pytest.mark.parametrize(("compact", "most"), [(False, 12), (True, 7)])
def test_the_final_is_short_and_has_no_page_mostly_empty(seed, paper, lang, compact, most):
    pages = filled(papers.worksheet(*ready("final", seed, paper=paper, lang=lang, compact=compact)))
    assert len(pages) <= most
    assert min(pages) > 0.4


@pytest.mark.parametrize(("seed", "paper", "lang"), SETTINGS)
def test_the_default_key_is_short_and_has_no_page_mostly_empty(seed, paper, lang):
    pages = filled(papers.key(*ready("mixed", seed, paper=paper, lang=lang)))
    assert len(pages) <= 4
    assert min(pages) > 0.4


def test_a_few_lines_never_have_the_last_page_to_themselves():
    for count in range(52, 64, 2):
        pages = filled(Document("", ENGLISH, [Section("", [Paragraph("A line.")] * count)]))
        assert min(pages) > 0.33
    assert len(pages) == 2


def test_each_plot_stands_beside_its_step():
    rounds = item("k-means", POINTS)
    kinds = [block.label if isinstance(block, Step) else type(block) for block in solution.worked(rounds, ENGLISH)]
    assert [kinds[at - 1] for at, kind in enumerate(kinds) if kind is Figure] == ["1b", "1d"]
    with pdfplumber.open(io.BytesIO(pdf.as_bytes(papers.solved(rounds, ENGLISH), "pdf"))) as printed:
        step, caption = (printed.pages[0].search(text)[0] for text in (r"\(1b\)", "after round 1"))
        following = printed.pages[0].search("Round 2: squared")[0]
    assert step["top"] < caption["top"] < following["top"]
    assert caption["x0"] > 400


def test_a_list_or_matrix_has_a_cell_for_each_entry():
    blocks = question.on_paper(item("k-means", POINTS), ENGLISH)
    boxes = [block for block in blocks if isinstance(block, AnswerBox)]
    assert [(box.rows, box.columns) for box in boxes] == [(1, 5), (2, 2), (1, 5), (2, 2), (1, 1)]
    document = Document("", ENGLISH, [Section("", boxes)])
    assert render(document, "html").count("<textarea") == 19
    assert len(re.findall("_{6,}", render(document, "md"))) == 19


@pytest.mark.parametrize("format_name", ["pdf", "html", "md", "tex"])
def test_cells_are_labelled_where_their_axis_is(format_name):
    box = AnswerBox("1a", "", "", "", 2, True, 2, row_labels=["yes", "never"], column_labels=["sunny", "rainy"])
    source = render(Document("", ENGLISH, [Section("", [box])]), format_name)
    assert re.search("sunny.*rainy.*yes.*never", source, re.DOTALL)


def test_compact_is_an_option_and_an_exam_key(run):
    write("exam.toml", 'compact = true\n[[problem]]\ntopic = "norms"')
    for folder, arguments in {"a": ["norms"], "b": ["norms", "--compact"], "c": ["--exam", "exam.toml"]}.items():
        run("worksheet", *arguments, "--format", "tex", "-o", folder)
        assert ("Working" in next(write(f"{folder}/x", "").parent.glob("handout/*.tex")).read_text()) == (folder == "a")
    assert not any(
        isinstance(block, Space) for block in question.on_paper(item("k-means", POINTS), ENGLISH, compact=True)
    )


def test_the_head_of_a_key_prints_a_list_once():
    exam, sheet = ready("mixed", 1)
    sheet = replace(sheet, items=[item("min-max", {"x": [0, 1, 3]})])
    head = render(papers.key(exam, sheet), "md").split("## 1")[0]
    assert "(0, 0.33, 1)" in head
    assert "frac" not in head


def test_the_formula_sheet_holds_no_drawn_value():
    text = render(
        formula_sheet([Library().find(name) for name in ("least-squares", "apriori", "quartiles")], ENGLISH),
        "md",
    )
    assert r"at $x = x_{\text{new}}$" in text
    assert not re.search(r"s_\{[3-9]", text)
    assert not re.search(r"(=|\\ge) [1-9]\d*(\$|\\rbrace)", text)
