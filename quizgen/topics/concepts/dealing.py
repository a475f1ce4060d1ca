"""Deals concept questions, so that the sheets of an exam get the same kind and level of question in each place."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass

from quizgen.problems.dice import Dice
from quizgen.problems.topic import LEVELS, Level
from quizgen.topics.concepts.generators import GENERATORS
from quizgen.topics.concepts.questions import Question, content_of


@dataclass(frozen=True)
class Pool:
    questions: Sequence[Question]
    """What a problem may be. A generated question has no text yet."""
    on_paper: Sequence[Question] = ()
    """What any problem of the paper may be."""
    spared: Collection[Hashable] = ()
    """The identities of those that another problem, with less to choose from, may need."""


def identity_of(question: Question) -> Hashable:
    """A family counts as one question, and so does a generated one. Other ids may recur from file to file."""
    if "family" in question:
        return str(question["family"])
    return question["id"] if question.get("id") in GENERATORS else content_of(question)


def piles(pool: Pool, dice: Dice, exam: Dice, level: Level) -> Iterator[list[Question]]:
    """Shuffled piles, each of one kind and level, in an order that every sheet shares. The level's own come first."""

    def pile_of(question: Question) -> tuple[str, Level]:
        return question["kind"], question.get("level", level)

    def distance(question: Question) -> int:
        return abs(LEVELS.index(pile_of(question)[1]) - LEVELS.index(level))

    # A family keeps to one pile for the whole exam. Otherwise what a sheet took from one pile would
    # decide what is left in another, and the piles would run out sooner on some sheets than on others.
    relatives = [question for question in pool.on_paper or pool.questions if "family" in question]
    homes: dict[str, tuple[str, Level]] = {}
    for question in sorted(exam.common().shuffled(relatives), key=distance):
        homes.setdefault(question["family"], pile_of(question))

    def rank(question: Question) -> tuple[bool, bool, int]:
        is_away = "family" in question and homes[question["family"]] != pile_of(question)
        return bool(pool.spared) and identity_of(question) in pool.spared, is_away, distance(question)

    # In shuffled order, a larger pile is the likelier to come first.
    found: dict[Hashable, list[Question]] = {}
    for question in exam.shuffled(pool.questions):
        found.setdefault((rank(question), pile_of(question)), []).append(question)
    return map(dice.shuffled, sorted(found.values(), key=lambda pile: rank(pile[0])))
