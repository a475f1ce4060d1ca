"""Multiple-choice questions on what the course teaches in words. A problem is one question."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import cycle, islice, product
from string import ascii_lowercase
from typing import Any

import quizgen.authoring as q
from quizgen.problems.topic import LEVELS
from quizgen.topics.concepts.bank import Question, bank, content_of, read_question, read_questions
from quizgen.topics.concepts.generators import GENERATORS, generate
from quizgen.wording import Language

Pool = Sequence[Question | str]
"""Written questions, and the names of generated ones."""

# Drawing passes over a question that another student has, but gives in after a dozen. A level's
# questions are offered at least this many times, so that it gives in before the level changes.
_OFFERS = 200


def solve(work: q.Working, question: Question) -> None:
    work.choose("choice", [q.Option(**option) for option in question["option"]], several=question["kind"] == "multiple")


def with_questions(tables: Any, wording: Language) -> q.Topic:
    """The topic, drawing only from a teacher's own ``[[question]]`` tables."""
    questions = read_questions(tables, wording)
    return _topic(lambda lang: questions)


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

    def distance(entry: Question | str) -> int:
        own = level if isinstance(entry, str) else entry.get("level", level)
        return abs(LEVELS.index(own) - LEVELS.index(level))

    def kind(entry: Question | str) -> str:
        return "single" if isinstance(entry, str) else str(entry["kind"])

    kinds = dict.fromkeys([kind(exam.choice(pool)), *map(kind, pool)]) if pool else {}
    for steps, wanted in product(range(len(LEVELS)), kinds):
        entries = dice.shuffled([entry for entry in pool if distance(entry) == steps and kind(entry) == wanted])
        questions = (generate(entry, dice, level) if isinstance(entry, str) else entry for entry in entries)
        offers = ({"question": _shuffled(question, dice)} for question in questions)
        yield from islice(cycle(offers), max(len(entries), _OFFERS))


def _shuffled(question: Question, dice: q.Dice) -> Question:
    if question["kind"] == "true-false" or not question.get("shuffle", True):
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


TOPIC = _topic(lambda lang: [*bank(lang.folders), *GENERATORS])
