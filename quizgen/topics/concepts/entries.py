"""Reads and checks the entries of a question's table: text in every language, flags and inner tables."""

import re
from typing import Any

from quizgen.maths.printers import UNICODE, printed
from quizgen.maths.prose import plain_text
from quizgen.wording import LANGUAGES, QuizgenError, about, check_known

Texts = dict[str, str]

# What "\frac" and "\theta" turn into between TOML's double quotes.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]|(?<![\n\t])\t[a-z]")

LONGEST_QUESTION, LONGEST_OPTION, LONGEST_NAME = 4000, 1000, 100


def read_texts(table: dict[str, Any], key: str, longest: int, *, paragraphs: bool = False) -> Texts:
    """Text in every language, one standing in for another that is missing. Only a reason may be empty."""
    raw = table.get(key, {})
    with about(key):
        written = read_table(raw, list(LANGUAGES)) if isinstance(raw, dict) else {LANGUAGES[0]: raw}
        texts = {lang: text for lang, entry in written.items() if entry != "" and (text := read_text(entry, longest))}
        if not texts and key == "text":
            raise QuizgenError("concepts.empty")
        if not paragraphs:
            texts = {lang: " ".join(text.split()) for lang, text in texts.items()}
        for text in texts.values():
            _check_maths(text, paragraphs=paragraphs)
    return {lang: texts.get(lang) or next(iter(texts.values())) for lang in LANGUAGES if texts}


def read_text(raw: Any, longest: int) -> str:
    if type(raw) not in (str, int, float):
        raise QuizgenError("input.wrong_type", kind="text")
    text = str(raw).replace("\r\n", "\n")
    if len(text) > longest:
        raise QuizgenError("concepts.too_long", length=len(text), most=longest)
    if _CONTROL.search(text.lstrip("\t")):
        raise QuizgenError("concepts.control_character")
    return text.strip()


def _check_maths(text: str, *, paragraphs: bool) -> None:
    """Maths that would fail on some student's sheet fails here instead."""
    for paragraph in re.split(r"\n\s*\n", text):
        line = paragraph.strip().replace("\n", " ")
        if paragraphs and line.startswith("$$") and line.endswith("$$"):
            printed(line[2:-2], UNICODE)
        else:
            plain_text(line)


def read_flag(table: dict[str, Any], key: str, *, default: bool = False) -> bool:
    if not isinstance(flag := table.get(key, default), bool):
        raise QuizgenError("input.wrong_type", kind="flag").at(key)
    return flag


def read_table(raw: Any, keys: list[str], required: str | None = None) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise QuizgenError("input.wrong_type", kind="table")
    check_known("key", raw, keys)
    if required and required not in raw:
        raise QuizgenError("input.required", name=required)
    return raw


def name_of(table: Any) -> str:
    """The id, or else the opening words, by which a teacher can find a faulty question."""
    name = table.get("id") or table.get("text") if isinstance(table, dict) else None
    name = next(iter(name.values()), None) if isinstance(name, dict) else name
    words = " ".join(_CONTROL.sub(" ", name[:200]).split()) if isinstance(name, str) else ""
    return words if len(words) <= 50 else f"{words[:49]}…"
