"""Questions on what the course teaches in words. A problem is one question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from string import ascii_lowercase
from typing import Any

import quizgen.authoring as q
from quizgen.answers.form import Criterion
from quizgen.answers.formula import AsFormula
from quizgen.answers.stated import AsEssay, AsFillIn, AsStatedNumber
from quizgen.maths.numbers import to_rational
from quizgen.reading.answers import value_of
from quizgen.topics.concepts.dealing import identity_of, piles
from quizgen.topics.concepts.generators import generate
from quizgen.topics.concepts.pools import pool_of
from quizgen.topics.concepts.questions import Question, read_question, read_questions
from quizgen.topics.concepts.selection import Selection
from quizgen.wording import Language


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
    return selected(Selection(), own=read_questions(tables, wording))


def selected(selection: Selection, on_paper: Sequence[Selection] = (), own: Sequence[Question] = ()) -> q.Topic:
    """The topic, drawing only some of the bank or of a teacher's own questions."""
    pool = cache(lambda lang: pool_of(selection, on_paper, lang, own))

    def shortlists(sheet: q.Dice, exam: q.Dice, level: q.Level) -> Iterator[list[q.Given]]:
        return ([{"question": each} for each in pile] for pile in piles(pool(sheet.lang), sheet, exam, level))

    return q.Topic(
        "concepts",
        inputs={"question": q.Record(read_question)},
        needs=["question"],
        solve=solve,
        shortlists=shortlists,
        draw=lambda dice, level, picked: {"question": as_set(picked["question"], dice, level)},
        identity=lambda given: identity_of(given["question"]),
        minutes=1,
    )


def as_set(question: Question, dice: q.Dice, level: q.Level) -> Question:
    """With its numbers drawn if it is generated, and its options shuffled."""
    return _shuffled(question if "text" in question else generate(question["id"], dice, level), dice)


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


TOPIC = selected(Selection())
