"""Compiles Typst to PDF, with fonts that have every character and no way to the user's files."""

from __future__ import annotations

import os
import re
import shutil
import sys
import tempfile
import threading
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import typst

from quizgen.documents.blocks import Document
from quizgen.documents.formats.layouts import FONTS, has_own_layouts, render
from quizgen.maths.printers import typst_string
from quizgen.wording import QuizgenError

_TIMESTAMP = 0  # so that the same seed gives the same bytes
# Typst has no switch against fetching packages. Two keywords fetch one, two functions run a string as code, and
# std holds those functions too.
_WAYS_TO_PACKAGES = re.compile("(?:import|include|eval|bibliography|std)(?![A-Za-z])")


class Press:
    """Makes PDFs, inside a ``with`` block. ``prepare`` is for the main thread; ``finish`` is for any."""

    def __init__(self) -> None:
        self.notices: list[str] = []
        """One for each student whose name had to be spelt another way."""
        self._fonts = typst.Fonts(include_system_fonts=False)
        self._has_system_fonts = False
        self._printable = {chr(code) for code in range(128)}
        self._unprintable: set[str] = set()
        self._respelt: dict[str, str] = {}
        self._local = threading.local()

    def __enter__(self) -> Press:
        # A document can read whatever lies under the compiler's root, so that holds nothing but the logo.
        self._root = Path(tempfile.mkdtemp(prefix="quizgen-"))
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._root, ignore_errors=True)

    def prepare(self, document: Document) -> bytes:
        if document.logo and not (copy := self._root / document.logo.name).exists():
            shutil.copyfile(document.logo, copy)
        source = render(document, "pdf")
        if self._missing(source):
            source = render(self._with_printable_names(document), "pdf")
            if missing := self._missing(source):
                raise QuizgenError("files.no_font", character=max(missing), platform=sys.platform)
        return _in_one_place(_without_packages(source) if has_own_layouts(document.lang.folders) else source).encode()

    def finish(self, source: bytes) -> bytes:
        if getattr(self._local, "fonts", None) is not self._fonts:
            self._local.fonts, self._local.compiler = self._fonts, self._compiler()
        compiler: typst.Compiler = self._local.compiler
        try:
            pdf = compiler.compile(source, format="pdf", root=self._root, timestamp=_TIMESTAMP, pdf_tags=False)
        except typst.TypstError as error:
            raise QuizgenError("files.typst", cause=error.message) from error
        assert isinstance(pdf, bytes)
        return pdf

    def _compiler(self) -> typst.Compiler:
        return typst.Compiler(root=self._root, font_paths=self._fonts)

    def _with_printable_names(self, document: Document) -> Document:
        if (student := document.student) and self._missing(str(student)):
            respelt = replace(student, name=self._spelt(student.name), id=self._spelt(student.id))
            self._respelt[str(student)] = str(respelt)
            notice = document.lang.say("files.name_respelt", student=student, sheet=document.sheet_id, printed=respelt)
            if notice not in self.notices:
                self.notices.append(notice)
            document = replace(document, student=respelt)
        # The table of answers names each student beside a heading.
        sections = [replace(part, aside=self._respelt.get(part.aside, part.aside)) for part in document.sections]
        return replace(document, sections=sections)

    def _spelt(self, name: str) -> str:
        """What no font has goes in brackets: in Latin letters, or else by its Unicode numbers."""
        from anyascii import anyascii

        pieces = []
        for is_missing, signs in groupby(name, self._unprintable.__contains__):
            run = "".join(signs)
            numbers = " ".join(f"U+{ord(sign):04X}" for sign in run)
            pieces.append(f"[{anyascii(run).strip() or numbers}]" if is_missing else run)
        return "".join(pieces)

    def _missing(self, text: str) -> set[str]:
        """The characters that no installed font has."""
        signs = set(text) - self._printable
        new = signs - self._unprintable
        if new and not self._can_print(new):
            if not self._has_system_fonts:  # looking through the system's fonts is slow, so only now
                folders = [folder for folder in os.environ.get("QUIZGEN_FONTS", "").split(os.pathsep) if folder]
                self._fonts, self._has_system_fonts = typst.Fonts(font_paths=folders), True
            if not self._can_print(new):
                self._unprintable |= {sign for sign in new if not self._can_print({sign})}
        self._printable |= new - self._unprintable
        return signs & self._unprintable

    def _can_print(self, signs: set[str]) -> bool:
        """An ordinary PDF prints a missing glyph as a box, silently; PDF/A refuses it."""
        source = f"#text(font: {FONTS}, {typst_string(' '.join(sorted(signs)))})".encode()
        try:
            self._compiler().compile(source, format="pdf", pdf_standards="a-2b", timestamp=_TIMESTAMP)
        except typst.TypstError as error:
            return "could not be displayed" not in error.message
        return True


def _in_one_place(source: str) -> str:
    """Typst reuses a layout only for the same content from the same place in a source, and ``eval`` is one place."""
    return f'#eval({typst_string(source)}, mode: "markup")'


def _without_packages(source: str) -> str:
    """A word with its first letter escaped prints the same in text and in a string, and is an error in code."""
    return _WAYS_TO_PACKAGES.sub(lambda word: f"\\u{{{ord(word[0][0]):x}}}{word[0][1:]}", source)


def as_bytes(document: Document, format_name: str) -> bytes:
    """One document as the content of a file."""
    if format_name != "pdf":
        return render(document, format_name).encode()
    with Press() as press:
        return press.finish(press.prepare(document))
