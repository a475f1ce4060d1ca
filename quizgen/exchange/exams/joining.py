"""Joins PDFs that Typst made into one."""

import os
import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

_FILE_ID = re.compile(rb"/ID\s*\[[^]]*\]")
_TRAILER = 300  # bytes


def join_pdfs(paths: Sequence[Path], target: Path, *, for_duplex: bool = False) -> None:
    """``for_duplex`` starts each on a fresh leaf."""
    from pypdfium2 import PdfDocument

    with closing(PdfDocument(paths[0].read_bytes())) as whole, target.open("w+b") as file:
        for at, path in enumerate(paths):
            if at:
                with closing(PdfDocument(path.read_bytes())) as part:
                    whole.import_pages(part)
            if for_duplex and len(whole) % 2:
                whole.new_page(*whole.get_page_size(len(whole) - 1)).close()
        whole.save(file)
        # PDFium ends with a random id, which is optional. Without it the same seed gives the same bytes.
        start = file.seek(-_TRAILER, os.SEEK_END)
        ending = _FILE_ID.sub(b"", file.read())
        file.truncate(file.seek(start))
        file.write(ending)
