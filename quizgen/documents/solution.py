"""The worked solution: each step's formula, the formula with numbers in, and the result."""

from collections.abc import Iterator, Sequence
from itertools import product

from quizgen.documents.blocks import Block, Equation, Options, Paragraph, Step, from_prose
from quizgen.documents.fields import table, wording
from quizgen.documents.question import figures, prompt
from quizgen.maths import tex
from quizgen.maths.expressions import Var, View, map_entries
from quizgen.maths.numbers import Number
from quizgen.maths.tex import Tex
from quizgen.problems.exam import Item
from quizgen.problems.problem import Problem, right_letters
from quizgen.problems.topic import in_language
from quizgen.problems.working import Note, Part, Quantity
from quizgen.wording import Language, Prose

_MOST_LINES = 10
_LONGEST_LIST = 24


def worked(item: Item, lang: Language, *, with_figures: bool = True) -> list[Block]:
    problem = item.problem
    labels = {slot.part.name: slot.label for slot in item.slots}
    blocks: list[Block] = []
    for step in problem.working.steps:
        if isinstance(step, Note):
            note = from_prose(wording(problem, lang, f"notes.{step.name}", brief=True, **step.fields))
            # A note stays folded with the step that it follows, or it would give that step away.
            if blocks and isinstance(last := blocks[-1], Step):
                blocks[-1] = Step(last.label, last.title, [*last.blocks, *note])
            else:
                blocks += note
        else:
            body = _reasons(step, lang) if isinstance(step, Part) and step.options else _calculation(problem, step)
            blocks.append(Step(labels.get(step.name, ""), prompt(problem, step, lang), body))
    return [*blocks, *figures(problem, lang, on_sheet=False)] if with_figures else blocks


def answer(problem: Problem, part: Part, result: Var | None = None) -> Prose:
    """The key, or another result for the same part: rounded as asked, then exact where that is short."""
    if part.options:
        return Prose(", ".join(right_letters(part)))
    value, places = (result or part.var).value, problem.places(part) or 0
    decimals = tex.arranged(map_entries(lambda number: tex.to_places(number, places), value))
    exact = tex.arranged(map_entries(_exact, value))
    if exact.rounded or (isinstance(value, list) and not decimals.rounded):
        return Prose(rf"$\approx {decimals.text}$" if decimals.rounded else f"${decimals.text}$")
    if decimals.rounded:  # the decimal is what was asked for
        return Prose(rf"$\approx {decimals.text}$ (${exact.text}$)")
    return Prose(f"${tex.chain([decimals, exact])}$")


def formula(step: Quantity) -> str:
    symbolic = View({}, filled=False)
    return tex.chain([step.var.write(symbolic), step.formula.write(symbolic)])


def with_numbers(step: Quantity) -> list[str]:
    """The formula with numbers in, stopping short of the result."""
    if stages := step.formula.stages():
        return stages[:1]
    lines = []
    for view in _entries(step):
        filled = step.formula.write(view)
        if filled.text != step.var.write(view).text:
            lines.append(tex.chain([step.var.write(view._replace(filled=False)), filled]))
    return list(_packed(lines))


def _calculation(problem: Problem, step: Quantity) -> list[Block]:
    var = step.var
    places = max(tex.WORKING_PLACES, problem.places(step) or 0 if isinstance(step, Part) else 0)
    if not var.axes:
        symbol, in_symbols, filled = Tex(var.base), *(step.formula.write(View({}, filled)) for filled in (False, True))
        result = [filled, _exact(var.value, places), tex.decimal(var.value, places)]
        if tex.width(whole := tex.chain([symbol, in_symbols, *result])) <= tex.LINE_WIDTH + 12:
            return [Equation(whole)]
        return [Equation(formula(step)), Equation(tex.chain([symbol, *result]))]
    lines = step.formula.stages() or list(_packed(list(_entry_lines(step, places))))
    blocks: list[Block] = [Equation(line) for line in (formula(step), *lines)]
    if var.axes[0] == "i" and (len(var.axes) == 2 or var.shape[0] > _LONGEST_LIST):
        return blocks + from_prose(table(var, tall=isinstance(step, Part), brief=True))
    exact = tex.arranged(map_entries(lambda number: tex.shortest(number, places), var.value))
    decimals = tex.arranged(map_entries(lambda number: tex.decimal(number, places), var.value))
    return [*blocks, Equation(tex.chain([Tex(var.base), exact, decimals]))]


def _entry_lines(step: Quantity, places: int) -> Iterator[str]:
    views = _entries(step)
    for view in views:
        number = step.var.array[tuple(view.place.values())]
        filled, result = step.formula.write(view), tex.shortest(number, places)
        if filled.text != result.text:
            yield tex.chain([step.var.write(view._replace(filled=False)), filled, result])
    if len(views) < len(step.var.entries):
        yield r"\ldots"


def _entries(step: Quantity) -> list[View]:
    """The entries to write out: all of them, or the first few of many."""
    positions = list(product(*map(range, step.var.shape)))
    if len(positions) > (4 if step.brief else _MOST_LINES):
        positions = positions[:3]
    return [View(dict(zip(step.var.axes, position, strict=True)), filled=True) for position in positions]


def _packed(lines: Sequence[str]) -> Iterator[str]:
    """Short equations share a line."""
    line = ""
    for following in lines:
        if line and following != r"\ldots" and tex.width(line) + tex.width(following) > tex.LINE_WIDTH:
            yield line
            line = ""
        line = rf"{line},\quad {following}" if line else following
    if line:
        yield line


def _exact(number: Number, places: int = tex.WORKING_PLACES) -> Tex:
    return tex.closed_form(number) or tex.decimal(number, places)


def _reasons(part: Part, lang: Language) -> list[Block]:
    reasons = [
        (letter, Prose(lang.say("paper.option_reason", right=option.right, why=in_language(option.why, lang))))
        for letter, option in part.lettered.items()
    ]
    return [Paragraph(lang.say("paper.choice_answer", letters=", ".join(right_letters(part)))), Options(reasons)]
