"""The geometry of answer sheets, and that Typst prints exactly it."""

import io
import itertools
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.scanning.codes import PageCode, parse
from quizgen.scanning.layout import GAP, PAPERS, Field, Style, lay_out
from quizgen.wording import QuizgenError
from tests.support.answer_sheets import print_sheet

SHAPES = [(1, 1)] * 8 + [(1, 5), (1, 1), (1, 4), (3, 3), (1, 3), (1, 2), (1, 1), (2, 2), (2, 2), (1, 3), (1, 6)]
USUAL_EXAM = [Field(str(number), style=Style.LETTERS) for number in range(1, 7)] + [
    Field(f"{number}a", r"Sum of squares $S_{xx}$", Style.NUMBER, *shape) for number, shape in enumerate(SHAPES, 7)
]


def distance(one, other):
    across = max(one.x - other.x - other.width, other.x - one.x - one.width)
    return max(across, one.y - other.y - other.height, other.y - one.y - one.height)


@pytest.mark.parametrize("paper", PAPERS)
def test_a_usual_exam_fits_on_one_page(paper):
    assert (len(USUAL_EXAM), [len(page.boxes) for page in lay_out(USUAL_EXAM, paper)]) == (25, [56])


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.text(max_size=60), st.sampled_from(Style), st.integers(1, 20), st.integers(1, 9)), max_size=6
    ),
    st.sampled_from(list(PAPERS)),
)
def test_every_entry_has_a_box_in_order_with_clear_paper_round_it(wanted, paper):
    fields = [Field(str(number), *details) for number, details in enumerate(wanted)]
    pages = lay_out(fields, paper)
    assert [(box.label, box.entry) for page in pages for box in page.boxes] == [
        (field.label, entry + 1)
        for field in fields
        for entry in range(1 if field.style is Style.WRITTEN else field.rows * field.columns)
    ]
    for page in pages:
        printed = [*page.codes, *page.captions, page.title, page.instructions, page.name, page.student_id, page.footer]
        assert all(distance(*pair) >= GAP for pair in itertools.combinations(page.boxes, 2))
        assert all(distance(*pair) >= GAP / 2 for pair in itertools.product(page.boxes, printed))
        assert all(28 < x < page.size[0] - 28 and y < page.size[1] - 28 for box in page.boxes for x, y in box.corners)


def test_long_captions_give_way_only_to_save_a_page():
    def fields(count):
        return [Field(str(number), "The sum of the squared distances from the centres") for number in range(count)]

    (roomy,), (crowded,) = lay_out(fields(12)), lay_out(fields(80))
    assert roomy.captions[0].width > 2 * crowded.captions[0].width


def test_a_matrix_keeps_its_shape_and_stands_apart_from_the_next():
    a, b, c, d, following, *_ = lay_out([Field("1a", rows=2, columns=2), Field("1b", rows=2, columns=2)])[0].boxes
    assert (a.y, c.y, a.x, b.x) == (b.y, d.y, c.x, d.x)
    assert distance(b, following) > 2 * distance(a, b)


@pytest.mark.parametrize("shape", [(0, 1), (1, 0), (1, 500)])
def test_an_impossible_field_is_refused(shape):
    with pytest.raises(QuizgenError, match="cannot hold 3b"):
        lay_out([Field("3b", "", Style.NUMBER, *shape)])


def test_frames_are_printed_where_the_layout_says():
    (page,) = lay_out(USUAL_EXAM, "letter")
    with pdfplumber.open(io.BytesIO(print_sheet(PageCode("E", "Q3QC", 1), page, name="#panic() *A*"))) as pdf:
        frames = [(rect["x0"], rect["top"], rect["width"], rect["height"]) for rect in pdf.pages[0].rects]
        assert "#panic() *A*" in pdf.pages[0].extract_text()
    areas = (page.name, page.student_id, *page.boxes)
    assert frames == [pytest.approx((area.x, area.y, area.width, area.height), abs=0.01) for area in areas]


def test_a_code_carries_any_names():
    code = PageCode("期末 1:2", "a/b%", 12)
    assert parse(code.text(3)) == (code, 3)
    assert [parse(text) for text in ("https://example.org", "QG:E:S:1:4", "QG:E:S:0:1")] == [None] * 3


def test_printing_needs_nothing_from_the_extra():
    program = "import sys, quizgen.scanning.layout, quizgen.scanning.codes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=Path(__file__).parents[2]).split()
    assert "quizgen.scanning.codes" in loaded
    assert not {"cv2", "numpy", "PIL", "zxingcpp", "onnxruntime", "pypdfium2"} & set(loaded)
