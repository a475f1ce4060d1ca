"""The worked solution: each step's formula, the formula with numbers in, and the result."""

from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter

from quizgen.documents.blocks import Block, Equation, Figure, Step, from_prose
from quizgen.documents.fields import grid, table, wording
from quizgen.documents.question import figures, prompt
from quizgen.documents.reasons import reasons
from quizgen.maths import tex
from quizgen.maths.expressions import Var, View, map_entries
from quizgen.maths.tex import Tex
from quizgen.problems.exam import Item
from quizgen.problems.problem import Problem
from quizgen.problems.working import Note, Part, Quantity
from quizgen.wording import Language, Prose

_MOST_LINES = 10
_LONGEST_LIST = 24


def worked(item: Item, lang: Language, *, with_figures: bool = True) -> list[Block]:
    problem = item.problem
    labels = {slot.part.name: slot.label for slot in item.slots}
    blocks: list[Block] = []
    pictures = figures(problem, lang, on_sheet=False) if with_figures else []
    due: list[Figure] = []
    for step in problem.working.steps:
        if isinstance(step, Note):
            note = from_prose(wording(problem, lang, f"notes.{step.name}", brief=True, **step.fields))
            # A note stays folded with the step that it follows, or it would give that step away.
            if blocks and isinstance(last := blocks[-1], Step):
                blocks[-1] = Step(last.label, last.title, [*last.blocks, *note])
            else:
                blocks += note
        else:
            body = reasons(item, step, lang) if is_stated(problem, step) else _calculation(problem, step)
            blocks += [*due, Step(labels.get(step.name, ""), prompt(problem, step, lang), body)]
            due = []
        due += [figure for figure in pictures if figure.drawing.picture.beside == step.name]
    names = {step.name for step in problem.working.steps}
    return [*blocks, *due, *(figure for figure in pictures if figure.drawing.picture.beside not in names)]


def answer(problem: Problem, part: Part, result: Var | None = None) -> Prose:
    """The key, or another result for the same part."""
    return part.kind.write(result or part.var, problem.places(part))


def is_stated(problem: Problem, step: Quantity) -> bool:
    """Whether the step has reasons instead of a formula."""
    return isinstance(step, Part) and problem.form(step).is_stated


def formula(step: Quantity) -> str:
    """Empty for a value that comes from a procedure which only its wording describes."""
    symbol, in_symbols = (each.write(View({}, filled=False)) for each in (step.var, step.formula))
    return tex.chain([symbol, in_symbols]) if in_symbols.text else ""


def with_numbers(step: Quantity) -> list[str]:
    """The formula with numbers in, stopping short of the result."""
    if stages := step.formula.early_stages():
        return stages
    lines = []
    for view in _entries(step):
        filled = step.formula.write(view)
        if filled.text != step.var.write(view).text:
            lines.append(tex.chain([step.var.write(view._replace(filled=False)), filled]))
    return list(_packed(lines))


def _calculation(problem: Problem, step: Quantity) -> list[Block]:
    var = step.var
    places = max(tex.WORKING_PLACES, problem.places(step) or 0 if isinstance(step, Part) else 0)
    stages = step.formula.stages()
    if not var.axes:
        return [Equation(line) for line in _one_value(step, stages, places)]
    lines = stages or list(_packed(list(_entry_lines(step, places))))
    blocks: list[Block] = [Equation(line) for line in (formula(step), *lines) if line]
    if len(var.axes) <= 2 and any(map(var.labels, var.axes)) and var.entries[1:] and var.shape[0] <= _LONGEST_LIST:
        return blocks + from_prose(grid(var, lambda entry: step.kind.spellings(entry, places)[0]))
    if var.axes[0] == "i" and (len(var.axes) == 2 or var.shape[0] > _LONGEST_LIST):
        return blocks + from_prose(table(var, tall=isinstance(step, Part), brief=True))
    spellings = map_entries(lambda entry: step.kind.spellings(entry, places), var.value)
    exact = tex.arranged(map_entries(itemgetter(0), spellings))
    decimals = tex.arranged(map_entries(itemgetter(2), spellings))
    return [*blocks, Equation(tex.chain([Tex(var.base), exact, decimals]))]


def _one_value(step: Quantity, stages: Sequence[str], places: int) -> list[str]:
    symbol, value = Tex(step.var.base), step.var.value
    in_symbols, filled = (step.formula.write(View({}, filled)) for filled in (False, True))
    in_working, *results = step.kind.spellings(value, places)
    sides = [in_working if filled.text == tex.written(value) else filled, *results]
    if results[0].text != results[1].text == sides[0].text:  # 2.5 = 5/2 need not come back to 2.5
        del sides[-1]
    whole = tex.chain([symbol, in_symbols, *sides])
    if not stages and tex.width(whole) <= tex.LINE_WIDTH + 12:
        return [whole]
    return [line for line in (formula(step), *stages, tex.chain([symbol, *sides])) if line]


def _entry_lines(step: Quantity, places: int) -> Iterator[str]:
    views, is_begun = _entries(step), False
    for view in views:
        number = step.var.array[tuple(view.place.values())]
        filled, result = step.formula.write(view), step.kind.spellings(number, places)[0]
        if filled.text not in (result.text, tex.written(number)):
            yield tex.chain([step.var.write(view._replace(filled=False)), filled, result])
            is_begun = True
    if is_begun and len(views) < len(step.var.entries):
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
