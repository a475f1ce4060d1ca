"""Turns printed answer sheets into pixels."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium

DPI = 300
PIXELS = DPI / 72  # to a point


def on_paper(pdf: Path | bytes, page: int = 1) -> np.ndarray:
    with closing(pdfium.PdfDocument(pdf)) as document:
        return np.array(document[page - 1].render(scale=PIXELS, grayscale=True).to_pil().convert("L"))
