"""Multiple-choice questions on what the course teaches in words. A problem is one question."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import cycle, islice
from string import ascii_lowercase
from typing import Any

from quizgen import wording
from quizgen.authoring import Dice, Given, Level, Option, Record, Topic, Working
from quizgen.problems.topic import LEVELS
from quizgen.topics.concept_bank import Question, bank, content_of, read_question, read_questions
from quizgen.topics.concept_generators import GENERATORS, generate

Pool = Sequence[Question | str]
"""Written questions, and the names of generated ones."""

# Drawing passes over a question that another student has, but gives in after a dozen. A level's
# questions are offered at least this many times, so that it gives in before the level changes.
_OFFERS = 200


def solve(work: Working, question: Question) -> None:
    work.choose("choice", [Option(**option) for option in question["option"]], several=question["kind"] == "multiple")


def with_questions(tables: Any) -> Topic:
    """The topic, drawing only from a teacher's own ``[[question]]`` tables."""
    questions = read_questions(tables)
    return _topic(lambda: questions)


def _topic(pool: Callable[[], Pool]) -> Topic:
    return Topic(
        "concepts",
        inputs={"question": Record(read_question)},
        needs=["question"],
        solve=solve,
        options=lambda sheet, exam, level: {"offers": _offers(pool(), sheet, level)},
        draw=lambda dice, level, fixed: next(fixed["offers"], None),
        identity=_identity,
        minutes=1,
    )


def _offers(pool: Pool, dice: Dice, level: Level) -> Iterator[Given]:
    """Every question in random order: the level's own first, then those of the nearest level."""

    def distance(entry: Question | str) -> int:
        own = level if isinstance(entry, str) else entry.get("level", level)
        return abs(LEVELS.index(own) - LEVELS.index(level))

    for steps in range(len(LEVELS)):
        entries = dice.shuffled([entry for entry in pool if distance(entry) == steps])
        questions = (generate(entry, dice, level) if isinstance(entry, str) else entry for entry in entries)
        offers = ({"question": _shuffled(question, dice)} for question in questions)
        yield from islice(cycle(offers), max(len(entries), _OFFERS))


def _shuffled(question: Question, dice: Dice) -> Question:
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


def _identity(given: Given) -> Hashable:
    """A generated question counts as one, whatever its numbers. Other ids may recur from file to file."""
    question = given["question"]
    return question["id"] if question.get("id") in GENERATORS else content_of(question)


TOPIC = _topic(lambda: [*bank(tuple(wording.folders)), *GENERATORS])
