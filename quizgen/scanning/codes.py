"""The QR codes in a page's corners. They say which page it is, and nothing secret."""

from __future__ import annotations

import io
import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

_TEXT = re.compile(r"QG:([^:]*):([^:]*):([1-9][0-9]{0,3}):([0-3])")


@dataclass(frozen=True)
class PageCode:
    """Capitals and digits, 12 at most in ``exam`` and ``sheet`` together, give the coarsest and so the best codes."""

    exam: str
    sheet: str
    page: int

    def text(self, corner: int) -> str:
        """Corners count from 0, clockwise from the top left."""
        return f"QG:{quote(self.exam, safe='')}:{quote(self.sheet, safe='')}:{self.page}:{corner}"

    def svg(self, corner: int) -> str:
        """Without a quiet zone, for which the layout leaves room."""
        import segno  # slow to load, and most exams have no answer sheet

        picture = io.BytesIO()
        segno.make_qr(self.text(corner), error="m").save(picture, kind="svg", border=0, xmldecl=False, omitsize=True)
        return picture.getvalue().decode().strip()


def parse(text: str) -> tuple[PageCode, int] | None:
    """The page and corner that a code's text names, unless it is someone else's code."""
    if not (match := _TEXT.fullmatch(text)):
        return None
    exam, sheet, page, corner = match.groups()
    return PageCode(unquote(exam), unquote(sheet), int(page)), int(corner)
