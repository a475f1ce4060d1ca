"""A problem as it is set: its wording, its data and what each part asks for."""

from quizgen.documents.blocks import AnswerBox, Block, Figure, Options, Space, from_prose
from quizgen.documents.fields import wording
from quizgen.documents.figures.drawing import draw_plot
from quizgen.maths.numbers import Rational
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Item, Slot
from quizgen.problems.problem import Problem
from quizgen.problems.topic import Topic, in_language
from quizgen.problems.working import Part, Quantity
from quizgen.wording import Language, Prose


def title(topic: Topic, lang: Language) -> Prose:
    return topic.say(lang, "title", {})


def statement(problem: Problem, lang: Language, *, brief: bool = False, on_platform: bool = False) -> list[Block]:
    """A platform shows the options itself, and marks them by its own rule."""
    blocks = from_prose(wording(problem, lang, "question", brief=brief, on_platform=on_platform))
    for part in problem.parts.values():
        if part.options and not on_platform:
            blocks.append(
                Options([(letter, in_language(option.text, lang)) for letter, option in part.lettered.items()])
            )
    return blocks


def prompt(problem: Problem, step: Quantity, lang: Language) -> Prose:
    return wording(problem, lang, f"steps.{step.name}")


def answer_form(problem: Problem, part: Part, lang: Language) -> str:
    """What to write, where it is more than one number to the sheet's usual places."""
    places = problem.places(part)
    return lang.say(
        "paper.answer_form",
        shape=part.var.shape,
        options=bool(part.options),
        several=part.several,
        places=places if places != problem.decimals else None,
    )


def marks(points: Rational, lang: Language) -> str:
    return lang.say("paper.marks", points=trimmed(points, 2))


def figures(problem: Problem, lang: Language, *, on_sheet: bool) -> list[Figure]:
    return [
        Figure(draw_plot(plot), wording(problem, lang, f"plots.{plot.name}", **plot.fields))
        for plot in problem.topic.plots(problem.values)
        if plot.on_sheet == on_sheet
    ]


def on_paper(item: Item, lang: Language) -> list[Block]:
    """The statement, a box for each answer, and room to work."""
    problem = item.problem
    blocks = [*statement(problem, lang), *(_box(problem, slot, lang) for slot in item.slots)]
    if any(not slot.part.options for slot in item.slots):
        entries = sum(len(step.var.entries) for step in problem.working.steps if isinstance(step, Quantity))
        grid = next(iter(figures(problem, lang, on_sheet=True)), None)
        blocks.append(Space(round(min(2.2 + 0.22 * entries, 8.0), 1), grid))
    return blocks


def _box(problem: Problem, slot: Slot, lang: Language) -> AnswerBox:
    shape = slot.part.var.shape
    return AnswerBox(
        slot.label,
        prompt(problem, slot.part, lang),
        answer_form(problem, slot.part, lang),
        marks(slot.points, lang),
        rows=shape[0] if len(shape) == 2 else 1 + len(slot.part.var.entries) // 7,
        is_wide=len(slot.part.var.entries) > 1,
    )
