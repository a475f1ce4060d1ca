"""Reads and checks the options of a concept question that is answered by choosing."""

from typing import Any

from quizgen.maths.prose import convert
from quizgen.topics.concepts.entries import (
    LONGEST_NAME,
    LONGEST_OPTION,
    Texts,
    read_flag,
    read_table,
    read_text,
    read_texts,
)
from quizgen.topics.courses import one_or_many
from quizgen.wording import LANGUAGES, Language, QuizgenError, about

MOST_OPTIONS = 12
_OPTION_KEYS = ["text", "right", "why", "aliases"]


def read_choice(
    table: dict[str, Any], question: dict[str, Any], text: Texts, why: Texts, wording: Language
) -> dict[str, Any]:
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
    if not read_flag(table, "shuffle", default=True):
        question["shuffle"] = False
    return question | {"text": text, "option": options}


def _true_and_false(table: dict[str, Any], why: Texts, wording: Language) -> list[dict[str, Any]]:
    if "answer" not in table:
        raise QuizgenError("input.required", name="answer")
    words = {lang.code: lang.catalogue("topics/concepts") for lang in wording.every()}
    options = []
    for name, truth in (("true", True), ("false", False)):
        right = read_flag(table, "answer") == truth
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
    table = read_table(raw, _OPTION_KEYS, required="text")
    option: dict[str, Any] = {
        "text": read_texts(table, "text", LONGEST_OPTION),
        "right": read_flag(table, "right"),
        "why": read_texts(table, "why", LONGEST_OPTION),
    }
    if "aliases" in table:
        with about("aliases"):
            aliases = one_or_many(table["aliases"])
            option["aliases"] = [read_text(alias, LONGEST_NAME) for alias in aliases]
    return option
