"""Reads and checks concept questions: the bank's, a teacher's own, and those that key.json keeps."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any

from quizgen.answers.formula import AsFormula, read_symbols
from quizgen.answers.numbers import NON_NEGATIVE, Domain
from quizgen.maths.rounding import exact_text
from quizgen.problems.inputs import Numbers, OneOf, read_value
from quizgen.problems.topic import LEVELS
from quizgen.topics.concepts.choices import read_choice
from quizgen.topics.concepts.entries import (
    LONGEST_NAME,
    LONGEST_OPTION,
    LONGEST_QUESTION,
    name_of,
    read_table,
    read_text,
    read_texts,
)
from quizgen.topics.courses import one_or_many
from quizgen.wording import ENGLISH, Language, QuizgenError, about

Question = dict[str, Any]
"""A ``[[question]]`` table with nothing left to infer. It is ready for JSON, and reads back unchanged."""

MOST_ACCEPTED, MOST_CRITERIA = 50, 20

# The keys that hold each kind's answer. The first is the one that it needs.
_ANSWER_KEYS = {
    "single": ["option"],
    "multiple": ["option"],
    "true-false": ["answer", "option"],
    "number": ["answer", "tolerance"],
    "fill-in": ["accept"],
    "formula": ["formula", "symbols"],
    "written": ["rubric", "space"],
}
KINDS = list(_ANSWER_KEYS)
_ALL_ANSWER_KEYS = list(dict.fromkeys(key for keys in _ANSWER_KEYS.values() for key in keys))
QUESTION_KEYS = ["id", "subject", "family", "level", "kind", "text", "why", "shuffle", *_ALL_ANSWER_KEYS]
_CHOICES = {"level": OneOf(*LEVELS), "kind": OneOf(*KINDS)}
_POINTS = Numbers("p", domain=Domain(Fraction(1, 100), 100))
_CENTIMETRES = Numbers("s", domain=Domain(1, 22))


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
            raise QuizgenError("concepts.in_question", number=number, name=name_of(table), cause=error) from None
        ids.add(question.get("id"))
        contents.add(content_of(question))
        questions.append(question)
    return questions


def read_question(raw: Any, wording: Language = ENGLISH) -> Question:
    table = read_table(raw, QUESTION_KEYS, required="text")
    question: Question = {}
    for key in ("id", "subject", "family"):
        if key in table:
            with about(key):
                question[key] = read_text(table[key], LONGEST_NAME)
    for key, choice in _CHOICES.items():
        if key in table:
            with about(key):
                word = read_text(table[key], LONGEST_NAME)
            question[key] = read_value(choice, word, key)
    text, why = read_texts(table, "text", LONGEST_QUESTION, paragraphs=True), read_texts(table, "why", LONGEST_OPTION)
    kind = question.get("kind") or _evident_kind(table)
    if kind not in _STATED:
        _check_answer_keys(table, "true-false")
        return read_choice(table, question, text, why, wording)
    _check_answer_keys(table, kind)
    if (needed := _ANSWER_KEYS[kind][0]) not in table:
        raise QuizgenError("input.required", name=needed)
    return question | {"kind": kind, "text": text, "why": why} | _STATED[kind](table)


def _evident_kind(table: dict[str, Any]) -> str | None:
    """None for a choice, whose kind goes by its options."""
    if "option" in table or isinstance(table.get("answer"), bool):
        return None
    if kind := next((kind for kind in _STATED if _ANSWER_KEYS[kind][0] in table), None):
        return kind
    raise QuizgenError("concepts.no_answer")


def _check_answer_keys(table: dict[str, Any], kind: str) -> None:
    for key in _ALL_ANSWER_KEYS:
        if key in table and key not in _ANSWER_KEYS[kind]:
            raise QuizgenError("concepts.stray_key", name=key)


def _number(table: dict[str, Any]) -> Question:
    """The tolerance may be a percentage of the answer."""
    answer = read_value(Numbers("a"), table["answer"], "answer")
    if "tolerance" not in table:
        return {"answer": exact_text(answer)}
    tolerance = read_value(Numbers("t", domain=NON_NEGATIVE), table["tolerance"], "tolerance")
    if str(table["tolerance"]).strip().endswith(("%", "％")):
        tolerance *= abs(answer)
    return {"answer": exact_text(answer), "tolerance": exact_text(tolerance)}


def _fill_in(table: dict[str, Any]) -> Question:
    phrases = one_or_many(table["accept"])
    with about("accept"):
        if not 1 <= len(phrases) <= MOST_ACCEPTED:
            raise QuizgenError("concepts.entry_count", count=len(phrases), most=MOST_ACCEPTED)
        texts = [read_texts({"text": phrase}, "text", LONGEST_NAME) for phrase in phrases]
    return {"accept": list(dict.fromkeys(phrase for by_language in texts for phrase in by_language.values()))}


def _formula(table: dict[str, Any]) -> Question:
    with about("symbols"):
        symbols = read_symbols(table.get("symbols"))
    with about("formula"):
        AsFormula(symbols).check(formula := read_text(table["formula"], LONGEST_OPTION))
    return {"formula": formula, "symbols": symbols}


def _written(table: dict[str, Any]) -> Question:
    lines = one_or_many(table["rubric"])
    with about("rubric"):
        if not 1 <= len(lines) <= MOST_CRITERIA:
            raise QuizgenError("concepts.entry_count", count=len(lines), most=MOST_CRITERIA)
        written: Question = {"rubric": list(map(_criterion, lines))}
    if "space" in table:
        written["space"] = exact_text(read_value(_CENTIMETRES, table["space"], "space"))
    return written


def _criterion(raw: Any) -> dict[str, Any]:
    table = read_table({"text": raw} if isinstance(raw, str) else raw, ["text", "points"], required="text")
    points = read_value(_POINTS, table.get("points", 1), "points")
    return {"text": read_texts(table, "text", LONGEST_OPTION), "points": exact_text(points)}


_STATED = {"number": _number, "fill-in": _fill_in, "formula": _formula, "written": _written}


def content_of(question: Question) -> Hashable:
    """What a question asks, whatever its id and the order of its options."""
    return question["text"]["en"], frozenset([option["text"]["en"] for option in question.get("option", ())])
