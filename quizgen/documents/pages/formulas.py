"""The revision sheet: each topic's conventions and formulas, taken from its own working."""

import re
from collections.abc import Sequence

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Callout, Document, Paragraph, Section, Table, from_prose
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.problems.topic import Topic
from quizgen.problems.working import Quantity
from quizgen.wording import Language, Prose

_SAMPLES = 8  # enough draws to meet each option of a topic


def formula_sheet(topics: Sequence[Topic], lang: Language, paper: str = "a4") -> Document:
    sections = [
        Section(question.title(topic, lang), blocks) for topic in topics if (blocks := formula_blocks(topic, lang))
    ]
    errors = dict.fromkeys(error for topic in topics for error in topic.words(lang).get("errata", []))
    if errors:
        box = Callout(lang.say("paper.errata"), [Paragraph(Prose(error)) for error in errors])
        sections.append(Section("", [box]))
    return Document(lang.say("paper.formulas"), lang, sections, paper=paper)


def formula_blocks(topic: Topic, lang: Language) -> list[Block]:
    """A topic's part of the sheet, which its lesson shows too."""
    if not (formulas := _formulas(topic, lang)):
        return []
    header = [lang.say("paper.quantity"), lang.say("paper.formula")]
    blocks = [*from_prose(topic.say(lang, "conventions", {}, optional=True)), Table([header, *formulas], wide=(0, 1))]
    if derivation := topic.say(lang, "derivation", {}, optional=True):
        blocks.append(Callout(lang.say("paper.derivation"), from_prose(derivation)))
    return blocks


def _formulas(topic: Topic, lang: Language) -> list[list[str]]:
    """Each distinct formula of some sample problems, in the order of the working; a loop's first pass only."""
    rows: dict[str, dict[str, str]] = {}
    order: list[str] = []
    for sample in range(_SAMPLES):
        problem, place = draw(Request(topic), Dice(sample, 1, lang=lang), Dice(sample, 0, lang=lang)), 0
        for step in problem.working.steps:
            is_repeat = re.search(r"_([2-9]|\d\d+)$", step.name)
            if not isinstance(step, Quantity) or is_repeat or solution.is_stated(problem, step):
                continue
            if not (formula := solution.formula(step)):
                continue
            # A row goes by its wording, unless that holds the sample's numbers and the formula is already there.
            known = next((asked for asked, formulas in rows.items() if formula.lower() in formulas), None)
            asked = known or question.prompt(problem, step, lang)
            if asked not in rows:
                order.insert(place, asked)
            rows.setdefault(asked, {}).setdefault(formula.lower(), rf"$\displaystyle {formula}$")
            place = order.index(asked) + 1
    return [[asked, Prose(f" {lang.say('paper.or')} ".join(rows[asked].values()))] for asked in order]
