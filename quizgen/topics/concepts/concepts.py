"""Questions on what the course teaches in words. A problem is one question."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice, product
from string import ascii_lowercase
from typing import Any

import quizgen.authoring as q
from quizgen.answers.form import Criterion
from quizgen.answers.formula import AsFormula
from quizgen.answers.stated import AsEssay, AsFillIn, AsStatedNumber
from quizgen.maths.numbers import to_rational
from quizgen.problems.topic import LEVELS
from quizgen.reading.answers import value_of
from quizgen.topics.concepts.bank import bank, cards
from quizgen.topics.concepts.generators import GENERATORS, UNWRITTEN, generate
from quizgen.topics.concepts.questions import Question, content_of, read_question, read_questions
from quizgen.topics.concepts.selection import CHOICE_KINDS, Selection
from quizgen.topics.library import Library
from quizgen.wording import Language

Pool = Sequence[Question]
"""Written questions, and generated ones that have no text yet."""

# Drawing passes over a question that another student has, but gives in after a dozen. A level's
# questions are offered at least this many times, so that it gives in before the level changes.
_OFFERS = 200


def solve(work: q.Working, question: Question) -> None:
    kind = question["kind"]
    if kind == "number":
        tolerance = to_rational(value_of(question["tolerance"])) if "tolerance" in question else None
        number = AsStatedNumber(tolerance=tolerance, why=question["why"])
        work.ask("number", "", q.Var("a", value_of(question["answer"])), kind=number)
    elif kind == "fill-in":
        work.ask("blank", "", question["accept"][0], kind=AsFillIn(question["accept"], question["why"]))
    elif kind == "formula":
        work.ask("formula", "", question["formula"], kind=AsFormula(question["symbols"], question["why"]))
    elif kind == "written":
        rubric = [Criterion(line["text"], to_rational(value_of(line["points"]))) for line in question["rubric"]]
        space = float(value_of(question["space"])) if "space" in question else None
        work.ask("written", "", "", kind=AsEssay(rubric, space, question["why"]))
    else:
        work.choose("choice", _options(question), several=kind == "multiple")


def _options(question: Question) -> list[q.Option]:
    """A true-or-false question keeps its reason as the wrong option's feedback, but it explains the right one too."""
    options = [q.Option(**option) for option in question["option"]]
    why = next((option.why for option in options if option.why), {}) if question["kind"] == "true-false" else {}
    return [replace(option, why=option.why or why) if option.right else option for option in options]


def with_questions(tables: Any, wording: Language) -> q.Topic:
    """The topic, drawing only from a teacher's own ``[[question]]`` tables."""
    questions = read_questions(tables, wording)
    return _topic(lambda lang: questions)


def selected(selection: Selection) -> q.Topic:
    """The topic, drawing only some of the bank."""
    return _topic(lambda lang: in_bank(selection, lang))


def in_bank(selection: Selection, lang: Language) -> Pool:
    """Without ids or subjects, those of the default course; without ids or a kind, only choices."""
    if not selection.ids and not selection.subjects:
        selection = replace(selection, subjects=Library(lang.folders).default_subjects())
    written = cards(lang.folders) if selection.ids or selection.kind == "written" else []
    found = filter(selection.allows, [*bank(lang.folders), *UNWRITTEN, *written])
    return [question for question in found if selection.ids or selection.kind or question["kind"] in CHOICE_KINDS]


def _topic(pool: Callable[[Language], Pool]) -> q.Topic:
    return q.Topic(
        "concepts",
        inputs={"question": q.Record(read_question)},
        needs=["question"],
        solve=solve,
        options=lambda sheet, exam, level: {"offers": _offers(pool(sheet.lang), sheet, exam, level)},
        draw=lambda dice, level, fixed: next(fixed["offers"], None),
        identity=_identity,
        minutes=1,
    )


def _offers(pool: Pool, dice: q.Dice, exam: q.Dice, level: q.Level) -> Iterator[q.Given]:
    """Every question in random order, the level's own first. Every sheet gets one kind of question in one place."""

    def distance(entry: Question) -> int:
        return abs(LEVELS.index(entry.get("level", level)) - LEVELS.index(level))

    def kind(entry: Question) -> str:
        return str(entry["kind"])

    kinds = dict.fromkeys([kind(exam.choice(pool)), *map(kind, pool)]) if pool else {}
    for steps, wanted in product(range(len(LEVELS)), kinds):
        entries = dice.shuffled([entry for entry in pool if distance(entry) == steps and kind(entry) == wanted])
        questions = (entry if "text" in entry else generate(entry["id"], dice, level) for entry in entries)
        offers = ({"question": _shuffled(question, dice)} for question in questions)
        yield from islice(cycle(offers), max(len(entries), _OFFERS))


def _shuffled(question: Question, dice: q.Dice) -> Question:
    if question["kind"] not in ("single", "multiple") or not question.get("shuffle", True):
        return question
    options = dice.shuffled(question["option"])
    # An option that reads "b" is always option B, or a student's "b" could mean either.
    for place, letter in enumerate(ascii_lowercase[: len(options)]):
        for at, option in enumerate(options):
            if any(text.strip("$().").lower() == letter for text in option["text"].values()):
                options[place], options[at] = option, options[place]
                break
    return question | {"option": options}


def _identity(given: q.Given) -> Hashable:
    """A generated question counts as one, whatever its numbers. Other ids may recur from file to file."""
    question = given["question"]
    return question["id"] if question.get("id") in GENERATORS else content_of(question)


TOPIC = selected(Selection())
