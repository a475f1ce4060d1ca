"""Finds the questions that a selection stands for, in the bank or among a teacher's own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from quizgen.topics.concepts.bank import bank, cards
from quizgen.topics.concepts.dealing import Pool, identity_of
from quizgen.topics.concepts.generators import UNWRITTEN
from quizgen.topics.concepts.questions import Question
from quizgen.topics.concepts.selection import CHOICE_KINDS, Selection
from quizgen.topics.library import Library
from quizgen.wording import Language


def whole_bank(lang: Language, *, with_cards: bool = False) -> list[Question]:
    """A subject that is switched off loses its generated questions too."""
    written = bank(lang.folders)
    subjects = {question["subject"] for question in written}
    generated = [question for question in UNWRITTEN if question["subject"] in subjects]
    return [*written, *generated, *(cards(lang.folders) if with_cards else ())]


def matching(selection: Selection, lang: Language, own: Sequence[Question] = ()) -> list[Question]:
    """From the bank, only choices come without ids or a kind, and only the default course without ids or subjects."""
    if own:
        return list(filter(selection.allows, own))
    if not selection.ids and not selection.subjects:
        selection = replace(selection, subjects=Library(lang.folders).default_subjects())
    found = filter(selection.allows, whole_bank(lang, with_cards=bool(selection.ids) or selection.kind == "written"))
    return [question for question in found if selection.ids or selection.kind or question["kind"] in CHOICE_KINDS]


def pool_of(selection: Selection, on_paper: Sequence[Selection], lang: Language, own: Sequence[Question] = ()) -> Pool:
    """``on_paper`` has the selections of all the paper's problems that draw on the same questions."""
    found = {each: matching(each, lang, own) for each in dict.fromkeys([*on_paper, selection])}

    def needs_them_more(other: Selection) -> bool:
        if bool(other.ids) != bool(selection.ids):
            return bool(other.ids)
        is_narrower = other.ids or other.subjects != selection.subjects
        return bool(is_narrower) and len(found[other]) < len(found[selection])

    questions = found[selection]
    if selection.ids:  # a teacher who names two of a family means to have both
        named = {question["id"]: question for each in found if each.ids for question in found[each]}
        sizes = Counter(map(identity_of, named.values()))
        questions = [_without_family(each) if sizes[identity_of(each)] > 1 else each for each in questions]
    spared = {identity_of(question) for other in filter(needs_them_more, found) for question in found[other]}
    return Pool(questions, [question for each in found.values() for question in each], spared)


def _without_family(question: Question) -> Question:
    return {key: value for key, value in question.items() if key != "family"}
