"""Compiles Typst to PDF, with fonts that have every character."""

import os
import sys
import threading
from pathlib import Path

import typst

from quizgen.documents.blocks import Document
from quizgen.documents.formats.layouts import FONTS, render
from quizgen.maths.printers import typst_string
from quizgen.wording import QuizgenError

_TIMESTAMP = 0  # so that the same seed gives the same bytes


class Press:
    """Turns documents into files. ``prepare`` is for the main thread; ``finish`` may run in any."""

    def __init__(self) -> None:
        self._fonts = typst.Fonts(include_system_fonts=False)
        self._has_system_fonts = False
        self._printable = {chr(code) for code in range(128)}
        self._local = threading.local()

    def prepare(self, document: Document) -> bytes:
        source = render(document, "pdf")
        if new := set(source) - self._printable:
            self._find_fonts("".join(sorted(new)))
            self._printable |= new
        return source.encode()

    def finish(self, source: bytes, logo: Path | None = None) -> bytes:
        if getattr(self._local, "fonts", None) is not self._fonts:
            self._local.fonts, self._local.compiler = self._fonts, typst.Compiler(font_paths=self._fonts)
        compiler: typst.Compiler = self._local.compiler
        try:
            root = str(logo.parent) if logo else None
            pdf = compiler.compile(source, format="pdf", root=root, timestamp=_TIMESTAMP, pdf_tags=False)
        except typst.TypstError as error:
            raise QuizgenError("files.typst", cause=error.message) from error
        assert isinstance(pdf, bytes)
        return pdf

    def _find_fonts(self, characters: str) -> None:
        if self._can_print(characters):
            return
        if not self._has_system_fonts:  # looking through the system's fonts is slow, so only now
            folders = [folder for folder in os.environ.get("QUIZGEN_FONTS", "").split(os.pathsep) if folder]
            self._fonts, self._has_system_fonts = typst.Fonts(font_paths=folders), True
            if self._can_print(characters):
                return
        missing = next((sign for sign in reversed(characters) if not self._can_print(sign)), characters[-1])
        raise QuizgenError("files.no_font", character=missing, platform=sys.platform)

    def _can_print(self, characters: str) -> bool:
        """An ordinary PDF prints a missing glyph as a box, silently; PDF/A refuses it."""
        source = f"#text(font: {FONTS}, {typst_string(' '.join(characters))})".encode()
        try:
            typst.Compiler(font_paths=self._fonts).compile(
                source, format="pdf", pdf_standards="a-2b", timestamp=_TIMESTAMP
            )
        except typst.TypstError as error:
            return "could not be displayed" not in error.message
        return True


def as_bytes(document: Document, format_name: str) -> bytes:
    """One document as the content of a file."""
    if format_name != "pdf":
        return render(document, format_name).encode()
    press = Press()
    return press.finish(press.prepare(document), document.logo)
