"""Checks an exam's settings, from a file, the command line or key.json, and turns them into an ``Exam``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from quizgen.answers.numbers import PROBABILITY, Domain
from quizgen.documents.formats.layouts import LOGO_TYPES
from quizgen.exchange.exams import concept_problems
from quizgen.exchange.plain.files import MEGABYTE, read_bytes
from quizgen.problems.draws import Request
from quizgen.problems.exam import MOST_PROBLEMS, Exam, ExamSection, in_problem
from quizgen.problems.inputs import Input, Numbers, OneOf, Whole, read_value
from quizgen.problems.names import read_inputs
from quizgen.problems.problem import MOST_DECIMALS
from quizgen.problems.topic import LEVELS, STEPS
from quizgen.reading.keyboards import plain_words
from quizgen.topics.concepts.entries import read_flag
from quizgen.topics.concepts.questions import QUESTION_KEYS, read_question
from quizgen.topics.concepts.selection import SELECTION_KEYS
from quizgen.topics.courses import names_in, one_or_many
from quizgen.topics.library import SUBJECTS_TOPIC, Library
from quizgen.wording import ENGLISH, LANGUAGES, Language, QuizgenError, about, check_known, in_language

Settings = dict[str, Any]
"""An exam as its file has it, with nothing left in other files but the logo."""

_TEXTS = ("title", "course", "date", "instructions")
_CHOICES: dict[str, Input] = {
    "lang": OneOf(*LANGUAGES),
    "paper": OneOf("a4", "letter"),
    "level": OneOf(*LEVELS),
    "steps": OneOf(*STEPS),
    "total": Numbers("t", domain=Domain(Fraction(1, 100))),
    "decimals": Whole(1, MOST_DECIMALS),
    "follow_through": Numbers("s", domain=PROBABILITY),
}
_SHAPE_KEYS = ["answer_sheet", "compact", "fields", "sealing_line", "score_table", "versions"]
EXAM_KEYS = [*_TEXTS, *_CHOICES, *_SHAPE_KEYS, "time_allowed", "logo", "subjects", "section", "problem"]
_PROBLEM_KEYS = ["topic", "count", "level", "steps", "points", "given", "questions", *SELECTION_KEYS]
_POINTS = Numbers("p", domain=Domain(Fraction(1, 100), 10_000))
_LONGEST_TEXT = 5000
_MOST_FIELDS, _LONGEST_FIELD = 6, 30
_VERSION = re.compile(r"[^\W_]{1,8}")


def settle(settings: Settings, library: Library) -> None:
    """Checks a new exam, and spells out its topics and subjects, so that its key can do without the course."""
    if "subjects" in settings:
        settings["subjects"] = list(library.find_subjects(names_in(settings, "subjects")))
    elif library.chosen_course and library.course.subjects:
        settings["subjects"] = list(library.course.subjects)
    number = 1
    for problem in problem_tables(settings):
        with in_problem(number):
            if "topic" in problem and "text" not in problem:
                concept_problems.settle(problem, names_in(settings, "subjects"), library)
            number += concept_problems.count_of(problem) if "text" not in problem else 1
    read_exam(settings, library)


def problems_named(specs: Sequence[str], library: Library) -> list[dict[str, Any]]:
    """``TOPIC[:COUNT]`` arguments as the problems of an exam file. A subject may stand for a topic."""
    problems = []
    for spec in specs:
        name, colon, count = spec.replace("：", ":").partition(":")
        with about(spec):
            number = read_value(Whole(1, MOST_PROBLEMS), count, "count") if colon else 1
        topic, subjects = library.find_topic_or_subjects(name)
        problems.append({"topic": topic, "count": number} | ({"subjects": list(subjects)} if subjects else {}))
    return problems


def read_exam(settings: Settings, library: Library) -> Exam:
    check_known("key", settings, EXAM_KEYS)
    chosen = {
        key: read_value(kind, settings[key], key) for key, kind in _CHOICES.items() if settings.get(key) is not None
    }
    usual = {"level": chosen.pop("level", "normal"), "steps": chosen.pop("steps", "all")}
    lang = library.language(chosen.pop("lang", "en"))
    texts: dict[str, Any] = {key: text_setting(settings[key], key, lang) for key in _TEXTS if key in settings}
    if isinstance(time := settings.get("time_allowed", ""), int):
        texts["time_allowed"] = read_value(Whole(1, 10_000), time, "time_allowed")
    else:
        texts["time_allowed"] = text_setting(time, "time_allowed", lang)
    requests: list[Request] = []
    sections: list[ExamSection] = []
    for section in _section_tables(settings):
        first = len(requests) + 1
        for problem in section["problem"]:
            with in_problem(len(requests) + 1):
                requests += _requests(problem, settings, usual, library, lang)
            if len(requests) > MOST_PROBLEMS:
                raise QuizgenError("input.too_many_problems", most=MOST_PROBLEMS)
        words = [text_setting(section.get(key, ""), key, lang) for key in ("title", "instructions")]
        sections.append(ExamSection(range(first, len(requests) + 1), *words))
    chosen |= {
        "sections": sections if "section" in settings else (),
        "fields": _fields(settings.get("fields", []), lang),
        "answer_sheet": read_flag(settings, "answer_sheet"),
        "compact": read_flag(settings, "compact"),
        "sealing_line": read_flag(settings, "sealing_line"),
        "score_table": read_flag(settings, "score_table", default="section" in settings),
        "versions": _versions(settings["versions"]) if "versions" in settings else (),
    }
    logo = _logo(Path(text_setting(settings["logo"], "logo"))) if "logo" in settings else None
    return Exam(**texts, **chosen, lang=lang, logo=logo, requests=requests)


def _requests(
    problem: dict[str, Any], settings: Settings, usual: dict[str, str], library: Library, lang: Language
) -> list[Request]:
    problem = _with_own_question(problem) if "text" in problem else problem
    if "topic" not in problem and problem.keys() & {"answer", "option", "formula", "rubric"}:
        raise QuizgenError("input.required", name="text")
    check_known("key", problem, _PROBLEM_KEYS)
    if "topic" not in problem:
        raise QuizgenError("input.required", name="topic")
    topic = library.find(text_setting(problem["topic"], "topic"))
    topics = [topic] * concept_problems.count_of(problem)
    if topic.name == SUBJECTS_TOPIC and (not topic.home or "questions" in problem):
        topics = concept_problems.topics_of(problem, problem_tables(settings), names_in(settings, "subjects"), lang)
    elif "questions" in problem:
        raise QuizgenError("files.questions_need_concepts")
    if not isinstance(given := problem.get("given", {}), dict):
        raise QuizgenError("input.wrong_type", kind="table").at("given")
    request = Request(
        topic,
        read_value(_CHOICES["level"], problem.get("level", usual["level"]), "level"),
        read_inputs(topic, given),
        read_value(_POINTS, problem.get("points"), "points"),
        read_value(_CHOICES["steps"], problem.get("steps", usual["steps"]), "steps"),
    )
    return [replace(request, topic=each) for each in topics]


def _with_own_question(problem: dict[str, Any]) -> dict[str, Any]:
    """A question that stands in the exam file is a question file of one."""
    check_known("key", problem, [*QUESTION_KEYS, "topic", "points"])
    question = {key: value for key, value in problem.items() if key in QUESTION_KEYS}
    read_question(question)  # so that an error does not speak of a list of questions
    return {"topic": problem.get("topic", SUBJECTS_TOPIC), "points": problem.get("points"), "questions": [question]}


def problem_tables(settings: Settings) -> list[dict[str, Any]]:
    """Every problem's table, in a section or not."""
    return [problem for section in _section_tables(settings) for problem in section["problem"]]


def _section_tables(settings: Settings) -> list[dict[str, Any]]:
    """Problems in no section come last, as one more."""
    if not _are_tables(sections := settings.get("section", [])):
        raise QuizgenError("input.wrong_type", kind="tables").at("section")
    for section in sections:
        check_known("key", section, ["title", "instructions", "problem"])
        if not section.get("problem") or not _are_tables(section["problem"]):
            raise QuizgenError("files.empty_section")
    if not _are_tables(loose := settings.get("problem", [])) or not (loose or sections):
        raise QuizgenError("files.no_problems")
    return [*sections, {"problem": loose}] if loose else list(sections)


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(table, dict) for table in value)


def _fields(value: Any, lang: Language) -> list[str]:
    names = [text_setting(name, "fields", lang) for name in one_or_many(value)]
    if len(names) > _MOST_FIELDS or not all(0 < len(name) <= _LONGEST_FIELD for name in names):
        raise QuizgenError("files.bad_fields", most=_MOST_FIELDS, longest=_LONGEST_FIELD)
    return names


def _versions(value: Any) -> list[str]:
    """A list, or text such as ``A,B``. Students type sheet ids in either case."""
    written = value if isinstance(value, list) else re.split("[,，、]", text_setting(value, "versions"))
    names = [plain_words(str(name)).upper() for name in written]
    if not all(map(_VERSION.fullmatch, names)) or len(set(names)) < len(names) or not 0 < len(names) <= 26:
        raise QuizgenError("files.bad_versions")
    if len(names) == 1 and names[0].isdigit():  # meant as a count
        raise QuizgenError("files.bad_versions")
    return names


def text_setting(value: Any, key: str, lang: Language = ENGLISH) -> str:
    """Text, or a table of it by language."""
    if isinstance(value, dict) and set(value) <= set(LANGUAGES) and all(isinstance(v, str) for v in value.values()):
        value = "".join(in_language(value, lang))  # plain text: a dollar sign in a title is a dollar sign
    if not isinstance(value, str):
        raise QuizgenError("input.wrong_type", kind="text").at(key)
    if len(value) > _LONGEST_TEXT:
        raise QuizgenError("files.text_too_long", most=_LONGEST_TEXT).at(key)
    return value


def _logo(path: Path) -> Path:
    with about(path):
        if path.suffix.lower() not in LOGO_TYPES:
            raise QuizgenError("files.logo", suffixes=list(LOGO_TYPES))
        if path.is_symlink():  # beside a key.json; an exam file's links have been followed
            raise QuizgenError("files.link")
        read_bytes(path, 5 * MEGABYTE)
    return path
