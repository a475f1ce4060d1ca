"""Opens a scanned file, one grey page at a time. The file is only read."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from quizgen.wording import QuizgenError

Grey = NDArray[np.uint8]

SUFFIXES = (".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff")
MOST_PAGES = 5000
MOST_PIXELS = 80_000_000  # A3 at 600 dpi, or a phone's 64-megapixel photo

_LONG_SIDE = 2600  # 220 dpi on A4; more only takes longer
_FORMATS = ("JPEG", "PNG", "TIFF")


def count_pages(path: Path) -> int:
    """Also refuses a file that cannot be opened at all."""
    with _explained():
        if _is_pdf(path):
            with closing(pdfium.PdfDocument(path)) as document:
                count = len(document)
        else:
            with Image.open(path, formats=_FORMATS) as picture:
                # Further frames of a JPEG or PNG are previews or animation.
                count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    if count > MOST_PAGES:
        raise QuizgenError("scan.too_many_pages", most=MOST_PAGES)
    return count


def open_page(path: Path, number: int) -> Grey:
    """Pages count from 1. The file is opened afresh for each, since PDFium keeps every picture it has seen."""
    with _explained():
        return _pdf_page(path, number - 1) if _is_pdf(path) else _picture_page(path, number - 1)


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def _pdf_page(path: Path, index: int) -> Grey:
    with closing(pdfium.PdfDocument(path)) as document:
        page = document[index]
        for picture in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
            _check_size(*picture.get_px_size())
        bitmap = page.render(scale=_LONG_SIDE / max(page.get_size()), grayscale=True)
        return np.array(bitmap.to_pil().convert("L"))


def _picture_page(path: Path, index: int) -> Grey:
    with Image.open(path, formats=_FORMATS) as picture:
        picture.seek(index)
        _check_size(*picture.size)
        ImageOps.exif_transpose(picture, in_place=True)
        grey = _as_grey(picture)
        # A photo has more than the page in it, so it keeps more pixels.
        return np.array(grey.reduce(max(1, max(grey.size) // _LONG_SIDE)))


def _as_grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):  # Pillow would clip these levels at 255 instead of scaling them
        return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("L")


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise Image.DecompressionBombError


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, of sizes and damage that are refused below
            yield
    except Image.DecompressionBombError:
        raise QuizgenError("scan.too_many_pixels", millions=MOST_PIXELS // 10**6) from None
    except UnidentifiedImageError:
        raise QuizgenError("scan.not_a_scan") from None
    # Pillow's decoders report damage with all of these.
    except (pdfium.PdfiumError, OSError, EOFError, SyntaxError, ValueError, TypeError, KeyError) as error:
        raise QuizgenError("scan.damaged", cause=getattr(error, "strerror", None) or error) from error
