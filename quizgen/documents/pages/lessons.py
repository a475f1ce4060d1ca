"""Lessons: what a topic is for, how it is done, a worked example and the traps."""

from collections.abc import Container, Hashable
from contextlib import suppress

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Document, Options, Paragraph, Section, from_prose
from quizgen.documents.pages.formulas import formula_blocks
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.problems.exam import Item
from quizgen.problems.problem import Problem
from quizgen.problems.topic import Topic
from quizgen.problems.working import Quantity
from quizgen.wording import Language, Prose, QuizgenError

_EXAMPLES_TRIED = 4


def topic_lesson(topic: Topic, lang: Language, never: Container[Hashable] = ()) -> Document:
    """Whichever sections the topic has words for. The example is none of the problems in ``never``."""
    words = topic.words(lang)
    method = [(str(number), Prose(step)) for number, step in enumerate(words.get("lesson.method", []), start=1)]
    contents: dict[str, list[Block]] = {
        "purpose": from_prose(words.get("lesson.purpose", "")),
        "idea": from_prose(words.get("lesson.idea", "")),
        "method": [Options(method)] if method else [],
        "formulas": formula_blocks(topic, lang),
        "example": _example(topic, lang, never),
        "traps": [Paragraph(Prose(f"• {trap}")) for trap in words.get("lesson.traps", [])],
    }
    sections = [Section(lang.say(f"practice.lesson.{name}"), blocks) for name, blocks in contents.items() if blocks]
    return Document(question.title(topic, lang), lang, sections)


def _example(topic: Topic, lang: Language, never: Container[Hashable]) -> list[Block]:
    problems = []
    for sample in range(_EXAMPLES_TRIED):
        with suppress(QuizgenError):  # the topic may have no other problem
            dice = Dice(sample, 1, lang=lang), Dice(sample, 0, lang=lang)
            problems.append(draw(Request(topic, "easy"), *dice, never=never))
    if not problems:
        return []
    smallest = min(problems, key=_size)
    return [*question.statement(smallest, lang), *solution.worked(Item(1, smallest, ()), lang)]


def _size(problem: Problem) -> int:
    return sum(len(step.var.entries) for step in problem.working.steps if isinstance(step, Quantity))
