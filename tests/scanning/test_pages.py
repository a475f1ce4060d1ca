"""Scanned files of each kind, whole and damaged."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter

from quizgen.scanning import pages
from quizgen.scanning.scanner import scan_page
from quizgen.wording import QuizgenError


def saved(name, *levels, size=(200, 300)):
    first, *rest = (Image.new("L", size, level) for level in levels)
    first.save(name, **({"save_all": True, "append_images": rest} if rest else {}))
    return Path(name)


@pytest.mark.parametrize("name", ["scan.PDF", "scan.tiff"])
def test_pages_come_in_order_and_the_file_is_unchanged(name):
    path = saved(name, 40, 120, 200)
    before = path.read_bytes()
    levels = [np.median(pages.open_page(path, number + 1)) for number in range(pages.count_pages(path))]
    assert levels == pytest.approx([40, 120, 200], abs=2)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("picture", "level"),
    [
        (Image.fromarray(np.full((9, 9), 100 * 257, np.uint16)), 100),
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), 255),
        (Image.new("RGB", (9, 9), (100, 100, 100)), 100),
        (Image.new("1", (9, 9), 1), 255),
    ],
)
def test_any_depth_of_colour_gives_the_grey_that_a_person_sees(picture, level):
    picture.save("scan.png")
    assert pages.open_page(Path("scan.png"), 1).tolist() == [[level] * 9] * 9


@pytest.mark.parametrize("name", ["scan.pdf", "scan.jpg", "scan.png", "scan.tif"])
@pytest.mark.parametrize("share", [0, 0.1, 0.6])
def test_a_file_that_was_cut_short_is_refused(name, share):
    content = saved(name, 200).read_bytes()
    Path(name).write_bytes(content[: int(share * len(content))])
    with pytest.raises(QuizgenError, match="damaged"):
        pages.open_page(Path(name), pages.count_pages(Path(name)))


def test_a_locked_or_missing_file_is_refused():
    writer = PdfWriter(saved("scan.pdf", 200))
    writer.encrypt("word")
    writer.write("locked.pdf")
    for name in ("locked.pdf", "missing.pdf", "missing.png"):
        with pytest.raises(QuizgenError, match="locked or missing"):
            pages.count_pages(Path(name))


@pytest.mark.parametrize("name", ["scan.pdf", "scan.tif"])
def test_the_limits_hold_and_one_bad_page_does_not_stop_the_rest(name, monkeypatch):
    Image.new("L", (400, 400), 255).save(name, save_all=True, append_images=[Image.new("L", (200, 300), 255)])
    monkeypatch.setattr(pages, "MOST_PIXELS", 100_000)
    found = [scan_page(Path(name), number, lambda _: None).reason.key for number in (1, 2)]
    assert found == ["scan.too_many_pixels", "scan.empty_page"]
    monkeypatch.setattr(pages, "MOST_PAGES", 1)
    with pytest.raises(QuizgenError, match="more than 1 pages"):
        pages.count_pages(Path(name))
