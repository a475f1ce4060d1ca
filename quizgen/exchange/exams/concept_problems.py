"""The problems of an exam file that draw concept questions: by subject, kind or id, or from a course."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from quizgen.problems.exam import MOST_PROBLEMS
from quizgen.problems.inputs import OneOf, Whole, read_value
from quizgen.problems.topic import Topic
from quizgen.topics.concepts.concepts import selected
from quizgen.topics.concepts.dealing import identity_of
from quizgen.topics.concepts.pools import matching, pool_of, whole_bank
from quizgen.topics.concepts.questions import KINDS, Question, read_questions
from quizgen.topics.concepts.selection import SELECTION_KEYS, Selection
from quizgen.topics.courses import names_in
from quizgen.topics.library import SUBJECTS_TOPIC, Library
from quizgen.wording import Language, QuizgenError, check_known

Table = dict[str, Any]


def topics_of(problem: Table, paper: Sequence[Table], usual: Sequence[str], lang: Language) -> list[Topic]:
    """A topic for each of a problem's places. The bank is not read yet, since a stored exam is marked without it.

    ``paper`` has all the exam's problems, and ``usual`` the subjects of those that name none.
    """
    alike = [
        other
        for other in paper
        if other.get("topic") == SUBJECTS_TOPIC and other.get("questions") == problem.get("questions")
    ]
    on_paper = [_selection(other, usual) for other in alike if "text" not in other]
    selection, own = _selection(problem, usual), _own_questions(problem, lang)
    count = count_of(problem)
    if len(names := _wanted_ids(selection)) == count:  # all of them, so in the teacher's order
        return [selected(replace(selection, ids=(name,)), on_paper, own) for name in names]
    return [selected(selection, on_paper, own)] * count


def count_of(problem: Table) -> int:
    """One, or one for each id, unless the problem says."""
    usual = len(_wanted_ids(_selection(problem, ()))) or 1
    count: int = read_value(Whole(1, MOST_PROBLEMS), problem.get("count", usual), "count")
    return count


def settle(problem: Table, usual: Sequence[str], library: Library) -> None:
    """Writes a problem's topic and subjects by their own names, and checks what it selects."""
    if not isinstance(problem["topic"], str):
        raise QuizgenError("input.wrong_type", kind="text").at("topic")
    problem["topic"], subjects = library.find_topic_or_subjects(problem["topic"])
    if subjects:
        problem["subjects"] = list(dict.fromkeys([*subjects, *names_in(problem, "subjects")]))
    if not (keys := [key for key in SELECTION_KEYS if key in problem]):
        return
    if problem["topic"] != SUBJECTS_TOPIC:
        raise QuizgenError("courses.needs_concepts", name=keys[0])
    if "subjects" in problem and "questions" not in problem:
        problem["subjects"] = list(library.find_subjects(names_in(problem, "subjects")))
    _check_selection(problem, usual, library.language("en"))


def _check_selection(problem: Table, usual: Sequence[str], lang: Language) -> None:
    """That whatever a problem names exists, and leaves enough questions."""
    selection, own = _selection(problem, usual), _own_questions(problem, lang)
    count = count_of(problem)
    everything = own or whole_bank(lang, with_cards=bool(selection.ids or selection.exclude))
    ids = [question["id"] for question in everything if "id" in question]
    subjects = [question["subject"] for question in everything if "subject" in question]
    if own:
        _check_among("subject", selection.subjects, subjects)
    _check_among("id", selection.ids, ids)
    _check_among("id", selection.exclude, [*ids, *subjects])
    allowed = {question.get("id") for question in matching(selection, lang, own)}
    ruled_out = [name for name in _wanted_ids(selection) if name not in allowed]
    if ruled_out and len(allowed) < count:
        raise QuizgenError("courses.ruled_out", name=ruled_out[0])
    found = set(map(identity_of, pool_of(selection, (), lang, own).questions))
    if len(found) < count:
        raise QuizgenError("courses.too_few", count=count, found=len(found))


def _check_among(kind: str, names: Sequence[str], known: Sequence[str]) -> None:
    """There may be hundreds, or none, so the error does not list them."""
    try:
        check_known(kind, names, known)
    except QuizgenError as error:
        raise error if error.fields["nearest"] else QuizgenError("courses.no_such", **error.fields) from None


def _selection(problem: Table, usual: Sequence[str]) -> Selection:
    subjects, ids, exclude = (names_in(problem, key) for key in ("subjects", "ids", "exclude"))
    for key in SELECTION_KEYS:
        if key != "exclude" and problem.get(key) == []:
            raise QuizgenError("concepts.empty").at(key)
    if not (subjects or ids or "questions" in problem):
        subjects = tuple(usual)
    kind = read_value(OneOf(*KINDS), problem["kind"], "kind") if "kind" in problem else ""
    return Selection(subjects, kind, ids, exclude)


def _wanted_ids(selection: Selection) -> list[str]:
    return [name for name in selection.ids if name not in selection.exclude]


def _own_questions(problem: Table, lang: Language) -> list[Question]:
    return read_questions(problem["questions"], lang) if "questions" in problem else []
