"""The revision sheet: each topic's conventions and formulas, taken from its own working."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Callout, Document, Paragraph, Section, Table, from_prose
from quizgen.documents.fields import wording
from quizgen.maths.expressions import Var
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.problems.topic import Topic
from quizgen.problems.working import Quantity
from quizgen.wording import Language, Prose

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
# A bare number for a formula, or entries that were picked by the size of the data, such as the fifth and sixth.
_OF_ONE_DRAW = re.compile(rf" = {_NUMBER.pattern}$| = .*[a-z]_\{{(?:[3-9]|\d\d+)\}}")
_DRAWS = 8  # enough draws to meet each option of a topic


def formula_sheet(topics: Sequence[Topic], lang: Language, paper: str = "a4") -> Document:
    sections = [
        Section(question.title(topic, lang), blocks) for topic in topics if (blocks := formula_blocks(topic, lang))
    ]
    errors = dict.fromkeys(error for topic in topics for error in topic.words(lang).get("errata", []))
    if errors:
        box = Callout(lang.say("paper.errata"), [Paragraph(Prose(error)) for error in errors])
        sections.insert(0, Section("", [box]))
    return Document(lang.say("paper.formulas"), lang, sections, paper=paper)


def formula_blocks(topic: Topic, lang: Language) -> list[Block]:
    """A topic's part of the sheet, which its lesson shows too."""
    if not (formulas := _formulas(topic, lang)):
        return []
    header = [lang.say("paper.quantity"), lang.say("paper.formula")]
    table = Table([header, *formulas], wide=(0, 1), flows=True)
    blocks = [*from_prose(topic.say(lang, "conventions", {}, optional=True)), table]
    if derivation := topic.say(lang, "derivation", {}, optional=True):
        blocks.append(Callout(lang.say("paper.derivation"), from_prose(derivation)))
    return blocks


class _Sample(NamedTuple):
    step: str
    asked: str
    formula: str


class _Symbol(Var):
    """A given value that wording prints as its symbol."""

    def __str__(self) -> str:
        return self.base

    @property
    def stated(self) -> str:
        return self.base


def _formulas(topic: Topic, lang: Language) -> list[list[str]]:
    """Each distinct formula of some sample problems under its name, without whatever changes with their data."""
    samples = _samples(topic, lang)
    rows: dict[str, dict[str, str]] = {}
    for sample in samples:
        others = [other for other in samples if other.step == sample.step and other != sample]
        is_known = any(sample.formula.lower() in formulas for formulas in rows.values())
        if is_known or any(_differ_in_data(sample.formula, other.formula) for other in others):
            continue
        is_named_by_data = any(
            _differ_in_data(sample.asked, other.asked) and other.formula == sample.formula for other in others
        )
        formulas = rows.setdefault("" if is_named_by_data else sample.asked, {})
        formulas[sample.formula.lower()] = rf"$\displaystyle {sample.formula}$"
    either = f" {lang.say('paper.or')} "
    return [[asked, Prose((either if asked else ", ").join(formulas.values()))] for asked, formulas in rows.items()]


def _differ_in_data(one: str, other: str) -> bool:
    return one != other and _NUMBER.sub("0", one) == _NUMBER.sub("0", other)


def _samples(topic: Topic, lang: Language) -> list[_Sample]:
    """The distinct steps of some draws, in the order of the working; a loop's first pass only."""
    samples: list[_Sample] = []
    for seed in range(_DRAWS):
        problem, place = draw(Request(topic), Dice(seed, 1, lang=lang), Dice(seed, 0, lang=lang)), 0
        given = problem.arguments.items()
        symbols: dict[str, Any] = {
            name: _Symbol(var.base, var.value) for name, var in given if isinstance(var, Var) and not var.axes
        }
        for step in problem.working.steps:
            is_repeat = re.search(r"_([2-9]|\d\d+)$", step.name)
            if not isinstance(step, Quantity) or is_repeat or solution.is_stated(problem, step):
                continue
            formula = solution.formula(step)
            if not formula or _OF_ONE_DRAW.search(formula):
                continue
            sample = _Sample(step.name, wording(problem, lang, f"steps.{step.name}", **symbols), formula)
            if sample not in samples:
                samples.insert(place, sample)
            place = samples.index(sample) + 1
    return samples
