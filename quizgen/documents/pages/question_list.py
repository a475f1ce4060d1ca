"""Concept questions with their answers, to browse and to choose from by id."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from quizgen.documents.blocks import Block, Callout, Document, Options, Paragraph, Section, from_prose
from quizgen.maths.prose import plain_text
from quizgen.problems.dice import Dice
from quizgen.topics.concepts.concepts import as_set
from quizgen.topics.concepts.dealing import identity_of
from quizgen.topics.concepts.questions import Question
from quizgen.topics.library import Library
from quizgen.wording import Language, Prose, in_language


def questions_json(questions: Sequence[Question], lang: Language) -> list[dict[str, Any]]:
    return [
        {
            "id": question.get("id"),
            "subject": question["subject"],
            "kind": question["kind"],
            "level": question.get("level"),
            "family": question.get("family"),
            "generated": "text" not in question,
            "text": _plain(in_language(shown["text"], lang)),
            "options": [
                {"text": _plain(in_language(option["text"], lang)), "right": option["right"]}
                for option in shown.get("option", [])
            ],
        }
        for question in questions
        for shown in [_as_listed(question, lang)]
    ]


def question_list(questions: Sequence[Question], library: Library, lang: Language) -> Document:
    by_subject: dict[str, list[Block]] = {}
    for question in questions:
        twins = [other.get("id") for other in questions if other is not question and _are_twins(question, other)]
        by_subject.setdefault(question["subject"], []).append(_entry(question, list(filter(None, twins)), lang))
    sections = [Section(f"{library.subject_title(name, lang)} ({name})", blocks) for name, blocks in by_subject.items()]
    return Document(lang.say("courses.questions"), lang, sections)


def _entry(question: Question, twins: list[str], lang: Language) -> Block:
    shown = _as_listed(question, lang)
    blocks = from_prose(in_language(shown["text"], lang))
    if lettered := list(zip(ascii_uppercase, shown.get("option", []), strict=False)):
        blocks.append(Options([(letter, in_language(option["text"], lang)) for letter, option in lettered]))
    answers = [
        *(letter for letter, option in lettered if option["right"]),
        *(in_language(line["text"], lang) for line in shown.get("rubric", [])),
        *shown.get("accept", []),
        *([shown["answer"]] if "answer" in shown else []),
    ]
    notes = [lang.say("courses.right", answer=(", " if lettered else " / ").join(answers))]
    notes += [lang.say("courses.generated")] if "text" not in question else []
    notes += [lang.say("courses.family", names=twins)] if twins else []
    blocks += [Paragraph(Prose(note), quiet=True) for note in notes]
    level = lang.say(f"practice.levels.{question['level']}") if "level" in question else ""
    facts = ", ".join(filter(None, [lang.say(f"courses.kinds.{question['kind']}"), level]))
    return Callout(f"{question.get('id', '')} ({facts})".strip(), blocks)


def _are_twins(first: Question, second: Question) -> bool:
    return "family" in first and "family" in second and identity_of(first) == identity_of(second)


def _as_listed(question: Question, lang: Language) -> Question:
    """The files have their right options first. The shuffle is the same in every list and language."""
    name = question.get("id") or question["text"]["en"]
    return as_set(question, Dice(zlib.crc32(name.encode()), lang=lang), "normal")


def _plain(text: Prose) -> str:
    return plain_text(Prose(text.replace("$$", "$")))
