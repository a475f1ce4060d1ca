"""From a printed, filled and distorted page to its readings."""

import io
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks.scanned.distorting import Distortion, distort
from benchmarks.scanned.handwriting import STRIKES, Hand
from benchmarks.scanned.printing import PIXELS, on_paper
from quizgen.scanning.codes import PageCode
from quizgen.scanning.layout import Field, Style, lay_out
from quizgen.scanning.readings import Doubt
from quizgen.scanning.recognising import decode
from quizgen.scanning.scanner import scan_page
from tests.support.answer_sheets import print_sheet

CODE = PageCode("EXAM", "Q3QC", 1)
(PAGE,) = lay_out(
    [
        Field("1", "Weights", rows=2, columns=6),
        Field("2", style=Style.LETTERS),
        Field("3", style=Style.WORD),
        Field("4", style=Style.LINE),
        Field("5", style=Style.WRITTEN, rows=3),
    ]
)
PHOTO = Distortion(dpi=160, angle=98, perspective=0.05, curl=3, shadow=0.5, lost_codes=(1,))
ONE_BIT = Distortion(dpi=200, angle=181, noise=8, is_one_bit=True)

printed = cache(lambda code: on_paper(print_sheet(code, PAGE)))


def sheet(code=CODE):
    return printed(code).copy()


def scanned(paper, how=None, page=PAGE):
    path = Path("scan.png")
    if how:
        path.write_bytes(distort(paper, PAGE, how, np.random.default_rng(0)))
    else:
        Image.fromarray(paper).save(path, compress_level=1)
    return scan_page(path, 1, lambda code: page if code.exam == "EXAM" else None)


def at(box, right, down):
    return round((box.x + right) * PIXELS), round((box.y + down) * PIXELS)


def write(paper, box, text, right=12, down=19):
    cv2.putText(paper, text, at(box, right, down), cv2.FONT_HERSHEY_SIMPLEX, 2, 30, 2, cv2.LINE_AA)


@pytest.mark.parametrize("how", [PHOTO, ONE_BIT, Distortion(dpi=100, angle=272, quality=50)])
def test_handwritten_numbers_are_read_and_empty_boxes_are_blank(how):
    texts = ["3", "-0.75", "12", "4.5", "-8", "160", "0.09", "27.3"]
    paper, hand = sheet(), Hand(np.random.default_rng(0))
    for box, text in zip(PAGE.boxes, texts, strict=False):
        hand.write(paper, box, text)
    result = scanned(paper, how)
    readings = [box.reading for box in result.boxes]
    accepted = [(reading.text, text) for reading, text in zip(readings, texts, strict=False) if reading.is_confident]
    assert result.code == CODE
    assert len(accepted) >= 6
    assert all(read == written for read, written in accepted)
    assert [reading.is_blank for reading in readings] == [False] * 8 + [True] * 8
    assert Image.open(io.BytesIO(result.jpeg)).size == (893, 1263)


def test_each_style_is_read_in_its_own_way():
    paper = sheet()
    for box, text in zip(
        (*PAGE.boxes[-5:], PAGE.name), ("1/2", "A, C", "sparse", "{1, 3}", "Because", "A"), strict=True
    ):
        write(paper, box, text)
    result = scanned(paper)
    fraction, letters, word, line, written = (box.reading for box in result.boxes[-5:])
    assert (fraction.text, fraction.doubt) == ("1/2", Doubt.UNCLEAR)
    assert [(reading.text, reading.doubt) for reading in (letters, word)] == [("AC", None), ("sparse", None)]
    assert line.doubt == written.doubt == Doubt.FREE_TEXT
    name, student_id = (np.array(Image.open(io.BytesIO(png))) for png in (result.name_png, result.student_id_png))
    assert name[32:-32, 32:-32].min() < 100 < 240 < student_id[32:-32, 32:-32].min()


def test_a_faint_stroke_is_not_blank_but_a_speck_of_dust_is():
    paper = sheet()
    for box, right in zip(PAGE.boxes, (3, 20, 40, 73), strict=False):
        cv2.line(paper, at(box, right, 8), at(box, right, 18), 225, 2)
    cv2.circle(paper, at(PAGE.boxes[4], 30, 10), 1, 60, -1)
    assert [box.reading.is_blank for box in scanned(paper, Distortion()).boxes[:6]] == [False] * 4 + [True] * 2


def test_struck_out_answers_are_never_confident():
    paper, hand = sheet(), Hand(np.random.default_rng(1))
    for box, strike, text in zip(PAGE.boxes, 2 * STRIKES, ["3.25"] * 5 + ["8"] * 5, strict=False):
        hand.write(paper, box, text, strike)
    doubts = [box.reading.doubt for box in scanned(paper, Distortion()).boxes[:10]]
    assert all(doubts)
    assert doubts[:4] == [Doubt.STRUCK_OUT] * 4


def test_a_sign_that_is_easily_lost_is_read_or_doubted():
    paper = sheet()
    outside, small_point, leading_point, on_frame = PAGE.boxes[0], *PAGE.boxes[2:5]
    write(paper, outside, "5", right=5)
    cv2.line(paper, at(outside, -6, 14), at(outside, 1, 14), 30, 4)
    for box, down in ((small_point, 19), (leading_point, 19), (on_frame, 25.5)):
        write(paper, box, "7", right=15, down=down)
        write(paper, box, "2", right=28, down=down)
        cv2.circle(paper, at(box, 11 if box is leading_point else 25, down), 2, 30, -1)
    readings = [box.reading for box in scanned(paper, Distortion()).boxes]
    assert readings[0].doubt == Doubt.OVERFLOWS
    assert all(read.doubt or read.text == text for read, text in zip(readings[2:5], ("7.2", ".72", "7.2"), strict=True))


def test_a_box_that_is_covered_is_not_blank():
    paper = sheet()
    cv2.rectangle(paper, at(PAGE.boxes[0], -3, -3), at(PAGE.boxes[0], 79, 29), 255, -1)
    cv2.rectangle(paper, at(PAGE.boxes[2], 4, 4), at(PAGE.boxes[2], 72, 22), 20, -1)
    cv2.rectangle(paper, at(PAGE.boxes[4], 0, 0), at(PAGE.boxes[4], 76, 26), 120, -1)
    hidden, _, blacked_out, _, shaded, *_ = (box.reading for box in scanned(paper).boxes)
    assert hidden.doubt == Doubt.NO_FRAME
    assert blacked_out.doubt
    assert shaded.doubt


def test_what_was_rubbed_out_is_left_to_a_person():
    paper = sheet()
    cv2.putText(paper, "42", at(PAGE.boxes[0], 12, 19), cv2.FONT_HERSHEY_SIMPLEX, 2, 235, 2)
    assert scanned(paper).boxes[0].reading.doubt == Doubt.UNCLEAR


def other_sheet():
    return sheet(PageCode("EXAM", "ZZ99", 1))


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        (lambda: np.hstack([sheet(), other_sheet()]), "several_sheets"),
        (lambda: np.hstack([sheet(), sheet()]), "several_sheets"),
        (lambda: np.vstack([sheet()[:1700], other_sheet()[1700:]]), "several_sheets"),
        (lambda: np.vstack([sheet()[:1700], np.rot90(sheet()[1700:], 2)]), "bent"),
        (lambda: sheet()[:1700], "few_codes"),
        (lambda: sheet()[400:1700], "no_codes"),
        (lambda: np.fliplr(sheet()), "bent"),
        (lambda: sheet(PageCode("OTHER", "Q3QC", 1)), "foreign"),
        (lambda: np.full((900, 600), 240, np.uint8), "empty_page"),
        (lambda: np.zeros((1, 1), np.uint8), "no_codes"),
    ],
)
def test_a_page_that_cannot_be_placed_is_given_to_nobody(picture, reason):
    assert scanned(picture()).reason.key == f"scan.{reason}"


def test_a_page_whose_boxes_are_elsewhere_is_refused():
    (other_layout,) = lay_out([Field("1", rows=12, columns=4)])
    assert scanned(sheet(), page=other_layout).reason.key == "scan.no_frames"


def test_decoding_adds_up_every_way_of_writing_a_text():
    # "1" comes from 11, 1_ and _1; "11" would need a gap, and so a third step.
    assert decode(["", "1"], np.array([[0.6, 0.4], [0.7, 0.3]])) == pytest.approx({"": 0.42, "1": 0.58})
    assert decode(["", "1"], np.array([[0, 1.0], [1, 0], [0, 1]])) == {"11": 1}
