"""Lessons: what a topic is for, how it is done, a worked example and the traps."""

from collections.abc import Container, Hashable, Sequence
from contextlib import suppress

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Document, Options, Paragraph, Section, Step, from_prose
from quizgen.documents.pages.formulas import formula_blocks
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.problems.exam import Item
from quizgen.problems.problem import Problem
from quizgen.problems.topic import Topic
from quizgen.topics.library import SUBJECTS_TOPIC, Library
from quizgen.wording import Language, Prose, QuizgenError, in_language

_EXAMPLES_TRIED = 4


def lesson_named(name: str, library: Library, lang: Language) -> Document:
    """On a topic or a subject, by any of its names. The topic of concept questions has all the course's subjects."""
    topic, subjects = library.find_topic_or_subjects(name)
    if topic != SUBJECTS_TOPIC:
        return topic_lesson(library.find(topic), lang)
    return subject_lesson(subjects or library.course.subjects, library, lang)


def lesson_on(problem: Problem, lang: Language) -> Document:
    """One that does not hold the problem itself. It has no sections if there is nothing to teach."""
    library, topic = Library(lang.folders), problem.topic
    if topic.name != SUBJECTS_TOPIC:
        return topic_lesson(topic, lang, never=[problem.identity])
    subject = library.subject_of(topic.name, problem.given)
    return subject_lesson([subject], library, lang, never=[library.question_id(topic.name, problem.given)])


def subject_lesson(subjects: Sequence[str], library: Library, lang: Language, never: Container[str] = ()) -> Document:
    """The idea of each subject, and its cards with their marking points, but for those whose id is in ``never``."""
    sections = []
    for subject in subjects:
        idea = from_prose(lang.catalogue("messages/subjects").get(f"{subject}.lesson", ""))
        cards: list[Block] = [
            Step(
                "",
                in_language(card["text"], lang),
                [_point(in_language(line["text"], lang)) for line in card["rubric"]],
            )
            for card in library.bank(subject, cards=True)
            if card.get("id") not in never
        ]
        heading = library.subject_title(subject, lang) if subjects[1:] else lang.say("practice.lesson.idea")
        sections += [Section(heading, idea), Section(lang.say("practice.lesson.cards"), cards)]
    title = library.title(SUBJECTS_TOPIC, lang) if len(subjects) != 1 else library.subject_title(subjects[0], lang)
    return Document(title, lang, [section for section in sections if section.blocks])


def _point(text: str) -> Paragraph:
    return Paragraph(Prose(f"• {text}"))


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
        "traps": [_point(trap) for trap in words.get("lesson.traps", [])],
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
    smallest = min(problems, key=lambda problem: problem.size)
    return [*question.statement(smallest, lang), *solution.worked(Item(1, smallest, ()), lang)]
