"""Reads and checks concept questions: the bank, a teacher's own, and those that key.json keeps."""

import re
import tomllib
from collections.abc import Hashable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from quizgen.maths.printers import UNICODE, printed
from quizgen.maths.prose import convert, plain_text
from quizgen.problems.inputs import OneOf, read_value
from quizgen.problems.topic import LEVELS
from quizgen.topics.courses import files_by_name
from quizgen.wording import ENGLISH, LANGUAGES, Language, QuizgenError, about, check_known

Question = dict[str, Any]
"""A ``[[question]]`` table with nothing left to infer. It is ready for JSON, and reads back unchanged."""
Texts = dict[str, str]

MOST_OPTIONS = 12
LONGEST_QUESTION, LONGEST_OPTION, LONGEST_NAME = 4000, 1000, 100

_QUESTION_KEYS = ["id", "subject", "family", "level", "kind", "text", "option", "answer", "why", "shuffle"]
_OPTION_KEYS = ["text", "right", "why", "aliases"]
_CHOICES = {"level": OneOf(*LEVELS), "kind": OneOf("single", "multiple", "true-false")}
# What "\frac" and "\theta" turn into between TOML's double quotes.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]|(?<![\n\t])\t[a-z]")


@cache
def bank(folders: tuple[Path, ...]) -> list[Question]:
    """The questions in each folder's ``concepts/*.toml``. Of two files with one name, the first is read."""
    questions: list[Question] = []
    for subject, path in sorted(files_by_name(folders, "concepts").items()):
        with about(path):
            try:
                content = tomllib.loads(path.read_text(encoding="utf-8-sig"), parse_float=str)
            except (OSError, ValueError, RecursionError) as error:
                raise QuizgenError("input.bad_toml", cause=error) from None
            if _table(content, ["question"]):  # an empty file switches a subject off
                found = read_questions(content["question"], Language(folders=folders), questions)
                questions += [question | {"subject": subject} for question in found]
    return questions


def read_questions(tables: Any, wording: Language, earlier: Sequence[Question] = ()) -> list[Question]:
    if not isinstance(tables, list) or not tables:
        raise QuizgenError("concepts.no_questions")
    ids, contents = {question.get("id") for question in earlier}, set(map(content_of, earlier))
    questions = []
    for number, table in enumerate(tables, start=1):
        try:
            question = read_question(table, wording)
            if "id" in question and question["id"] in ids:
                raise QuizgenError("concepts.repeated_id")
            if content_of(question) in contents:
                raise QuizgenError("concepts.repeated_question")
        except QuizgenError as error:
            raise QuizgenError("concepts.in_question", number=number, name=_name(table), cause=error) from None
        ids.add(question.get("id"))
        contents.add(content_of(question))
        questions.append(question)
    return questions


def read_question(raw: Any, wording: Language = ENGLISH) -> Question:
    table = _table(raw, _QUESTION_KEYS, required="text")
    question: Question = {}
    for key in ("id", "subject", "family"):
        if key in table:
            with about(key):
                question[key] = _text(table[key], LONGEST_NAME)
    for key, choice in _CHOICES.items():
        if key in table:
            with about(key):
                word = _text(table[key], LONGEST_NAME)
            question[key] = read_value(choice, word, key)
    text, why = _texts(table, "text", LONGEST_QUESTION, paragraphs=True), _texts(table, "why", LONGEST_OPTION)
    if "answer" in table or (question.get("kind") == "true-false" and "option" not in table):
        if "option" in table or question.setdefault("kind", "true-false") != "true-false":
            raise QuizgenError("concepts.answer_and_options")
        options = _true_and_false(table, why, wording)
    else:
        options = _options(table.get("option", []), why)
    right = sum(option["right"] for option in options)
    if not right:
        raise QuizgenError("concepts.none_right")
    if question.setdefault("kind", "multiple" if right > 1 else "single") != "multiple" and right > 1:
        raise QuizgenError("concepts.several_right", count=right)
    if not _flag(table, "shuffle", default=True):
        question["shuffle"] = False
    return question | {"text": text, "option": options}


def content_of(question: Question) -> Hashable:
    """What a question asks, whatever its id and the order of its options."""
    return question["text"]["en"], frozenset([option["text"]["en"] for option in question["option"]])


def _true_and_false(table: dict[str, Any], why: Texts, wording: Language) -> list[dict[str, Any]]:
    if "answer" not in table:
        raise QuizgenError("input.required", name="answer")
    words = {lang.code: lang.catalogue("topics/concepts") for lang in wording.every()}
    options = []
    for name, truth in (("true", True), ("false", False)):
        right = _flag(table, "answer") == truth
        text = {lang: words[lang][f"{name}.text"] for lang in LANGUAGES}
        aliases = [alias for lang in LANGUAGES for alias in words[lang][f"{name}.aliases"]]
        # The reason goes with the wrong option, where it is also the feedback.
        options.append({"text": text, "right": right, "why": {} if right else why, "aliases": aliases})
    return options


def _options(tables: Any, why: Texts) -> list[dict[str, Any]]:
    if not isinstance(tables, list):
        raise QuizgenError("input.wrong_type", kind="tables").at("option")
    if not 2 <= len(tables) <= MOST_OPTIONS:
        raise QuizgenError("concepts.option_count", count=len(tables), most=MOST_OPTIONS)
    options: list[dict[str, Any]] = []
    seen: dict[str, int] = {}
    for number, table in enumerate(tables, start=1):
        try:
            options.append(option := _option(table))
            for text in (*option["text"].values(), *option.get("aliases", ())):
                if (first := seen.setdefault("".join(convert(text, str.casefold, str).split()), number)) != number:
                    raise QuizgenError("concepts.repeated_option", first=first)
        except QuizgenError as error:
            raise QuizgenError("concepts.in_option", number=number, cause=error) from None
    if why:  # the whole question's reason explains its first right option that has none
        unexplained = [option for option in options if option["right"] and not option["why"]]
        if unexplained:
            unexplained[0]["why"] = why
        elif any(option["right"] for option in options):
            raise QuizgenError("concepts.why_twice")
    return options


def _option(raw: Any) -> dict[str, Any]:
    table = _table(raw, _OPTION_KEYS, required="text")
    option: dict[str, Any] = {
        "text": _texts(table, "text", LONGEST_OPTION),
        "right": _flag(table, "right"),
        "why": _texts(table, "why", LONGEST_OPTION),
    }
    if "aliases" in table:
        with about("aliases"):
            aliases = table["aliases"] if isinstance(table["aliases"], list) else [table["aliases"]]
            option["aliases"] = [_text(alias, LONGEST_NAME) for alias in aliases]
    return option


def _texts(table: dict[str, Any], key: str, longest: int, *, paragraphs: bool = False) -> Texts:
    """Text in every language, one standing in for another that is missing. Only a reason may be empty."""
    raw = table.get(key, {})
    with about(key):
        written = _table(raw, list(LANGUAGES)) if isinstance(raw, dict) else {LANGUAGES[0]: raw}
        texts = {lang: text for lang, entry in written.items() if entry != "" and (text := _text(entry, longest))}
        if not texts and key == "text":
            raise QuizgenError("concepts.empty")
        if not paragraphs:
            texts = {lang: " ".join(text.split()) for lang, text in texts.items()}
        for text in texts.values():
            _check_maths(text, paragraphs=paragraphs)
    return {lang: texts.get(lang) or next(iter(texts.values())) for lang in LANGUAGES if texts}


def _text(raw: Any, longest: int) -> str:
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


def _flag(table: dict[str, Any], key: str, *, default: bool = False) -> bool:
    if not isinstance(flag := table.get(key, default), bool):
        raise QuizgenError("input.wrong_type", kind="flag").at(key)
    return flag


def _table(raw: Any, keys: list[str], required: str | None = None) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise QuizgenError("input.wrong_type", kind="table")
    check_known("key", raw, keys)
    if required and required not in raw:
        raise QuizgenError("input.required", name=required)
    return raw


def _name(table: Any) -> str:
    """The id, or else the opening words, by which a teacher can find a faulty question."""
    name = table.get("id") or table.get("text") if isinstance(table, dict) else None
    name = next(iter(name.values()), None) if isinstance(name, dict) else name
    words = " ".join(_CONTROL.sub(" ", name[:200]).split()) if isinstance(name, str) else ""
    return words if len(words) <= 50 else f"{words[:49]}…"
