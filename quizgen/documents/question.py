"""A problem as it is set: its wording, its data and what each part asks for."""

from dataclasses import replace

from quizgen.answers.form import Form
from quizgen.documents.blocks import AnswerBox, Block, Figure, Options, Space, from_prose
from quizgen.documents.fields import wording
from quizgen.documents.figures.pictures import draw_picture
from quizgen.maths import tex
from quizgen.maths.numbers import Rational
from quizgen.maths.prose import literal
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Item, Slot
from quizgen.problems.pictures import Plot
from quizgen.problems.problem import Problem
from quizgen.problems.topic import Topic
from quizgen.problems.working import Part, Quantity
from quizgen.wording import Language, Prose, in_language

_MOST_LISTED = 12
_WIDEST_BOX = 11.0  # centimetres


def title(topic: Topic, lang: Language) -> Prose:
    return topic.say(lang, "title", {})


def statement(problem: Problem, lang: Language, *, brief: bool = False, on_platform: bool = False) -> list[Block]:
    """A platform shows the options itself, and marks them by its own rule."""
    blocks = from_prose(wording(problem, lang, "question", brief=brief, on_platform=on_platform))
    for form in map(problem.form, () if on_platform else problem.asked):
        if form.options:
            blocks.append(
                Options([(letter, in_language(option.text, lang)) for letter, option in form.lettered.items()])
            )
    return blocks


def beside_fields(problem: Problem, lang: Language) -> list[Block]:
    """The statement and its figures, for a page whose fields show a choice's options themselves."""
    blocks = [block for block in statement(problem, lang) if not isinstance(block, Options)]
    return [*blocks, *filter(_is_for_reading, figures(problem, lang, on_sheet=True))]


def _is_for_reading(figure: Figure) -> bool:
    """A plot on a sheet is there to be drawn on."""
    return not isinstance(figure.drawing.picture, Plot)


def prompt(problem: Problem, step: Quantity, lang: Language) -> Prose:
    return wording(problem, lang, f"steps.{step.name}")


def answer_form(problem: Problem, part: Part, lang: Language) -> Prose:
    """What to write, where it is more than one number to the sheet's usual places."""
    return _on_sheet(problem.form(part), problem, lang)


def _on_sheet(form: Form, problem: Problem, lang: Language) -> Prose:
    return described(replace(form, places=None) if form.places == problem.decimals else form, lang)


def described(form: Form, lang: Language) -> Prose:
    labels = [each if 1 < len(each) <= _MOST_LISTED else () for each in form.labels] or [()]
    is_table = len(form.shape) == 2 and form.shape[0] > 1
    text = lang.say(
        "answers.form",
        advice=lang.say(f"answers.advice.{form.advice}") if form.advice else "",
        shape=form.shape,
        cells=form.cells,
        order=() if is_table else labels[-1],
        rows=labels[0] if is_table else (),
        columns=labels[-1] if is_table else (),
        words=form.words if len(form.words) <= _MOST_LISTED else (),
        places=form.places,
        symbols=form.symbols,
        tolerance=trimmed(form.tolerance, 12) if form.tolerance else None,
    )
    return literal(text)


def marks(points: Rational, lang: Language) -> str:
    return lang.say("paper.marks", points=trimmed(points, 2))


def figures(problem: Problem, lang: Language, *, on_sheet: bool) -> list[Figure]:
    return [
        Figure(draw_picture(plot), wording(problem, lang, f"plots.{plot.name}", **plot.fields))
        for plot in problem.topic.plots(problem.values)
        if plot.on_sheet == on_sheet
    ]


def on_paper(item: Item, lang: Language, *, compact: bool = False) -> list[Block]:
    """The statement, a box for each answer, and room to work unless it is ``compact``."""
    problem = item.problem
    if space := sum(problem.form(slot.part).space for slot in item.slots):
        return [*statement(problem, lang), Space(space, is_for_answer=True)]
    blocks = [*statement(problem, lang), *(_box(problem, slot, lang) for slot in item.slots)]
    if any(not (form.options or form.accepted) for form in map(problem.form, problem.asked)):
        grid = next(iter(figures(problem, lang, on_sheet=True)), None)
        if not compact:
            blocks.append(Space(round(min(2 + 0.07 * problem.size, 4.5), 1), grid))
        elif grid and _is_for_reading(grid):
            blocks.append(Space(0, grid))
    return blocks


def _box(problem: Problem, slot: Slot, lang: Language) -> AnswerBox:
    form, note = problem.form(slot.part), answer_form(problem, slot.part, lang)
    box = AnswerBox(slot.label, prompt(problem, slot.part, lang), note, marks(slot.points, lang), 1, False, note=note)
    if form.options:
        return replace(box, is_choice=True, cell_width=1.5, cell_height=0.52)
    if form.widget not in ("numbers", "words"):
        return replace(box, is_wide=True, cell_width=9, cell_height=0.8)
    if form.cells == 1:
        return box
    rows, columns = (1, *form.shape)[-2:]
    if len(form.shape) > 2 or columns > _MOST_LISTED or rows > 2 * _MOST_LISTED:
        return replace(box, is_wide=True, cell_width=_WIDEST_BOX, cell_height=min(0.75 * (1 + form.cells // 7), 12))
    down, across = ((), (), *form.labels)[-2:]
    note = _on_sheet(replace(form, shape=(), labels=()), problem, lang)
    box = replace(box, note=note, rows=rows, columns=columns, is_wide=True, row_labels=down, column_labels=across)
    width = max([1.4, *(0.3 + 0.16 * tex.width(word) for word in (*across, *form.words))])
    width = min(width, (_WIDEST_BOX - box.label_width) / columns)
    return replace(box, cell_width=round(width, 2), cell_height=box.cell_height if rows == 1 else 0.58)
