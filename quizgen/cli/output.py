"""Sends one document to the terminal or to a file."""

from pathlib import Path

from quizgen.cli import console, options
from quizgen.documents.blocks import Document
from quizgen.documents.formats.pdf import as_bytes
from quizgen.documents.formats.terminal import document_lines
from quizgen.exchange.exams.key_file import key_path
from quizgen.exchange.plain.files import write_whole
from quizgen.wording import QuizgenError


def deliver(document: Document, path: Path | None) -> None:
    if path is None:
        console.show(document_lines(document, console.width()))
        return
    check_replaceable(path)
    write_whole(path, as_bytes(document, options.format_of(path)))
    console.warn(document.lang.say("files.wrote", path=path))


def check_replaceable(path: Path) -> None:
    """Nothing that an exam's folder already holds is written over."""
    folder = path.resolve().parent
    if path.exists() and folder.name in ("key", "handout", "answers") and key_path(folder.parent).exists():
        raise QuizgenError("files.belongs_to_exam").at(path)
