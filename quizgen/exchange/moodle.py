"""A Moodle question bank: a category for each problem, holding a cloze question for each variant."""

from __future__ import annotations

import base64
import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

from markupsafe import Markup

from quizgen.documents import papers, question
from quizgen.documents.blocks import Block, Paragraph, Table
from quizgen.documents.fields import wording
from quizgen.documents.formats import inline, render_xml
from quizgen.exchange.platforms import EXTRA_PLACES, as_html, asking, worked_html
from quizgen.maths.numbers import Number, magnitude
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import ends_within, rounded, trimmed
from quizgen.problems.exam import Exam, Item, Sheet, Slot
from quizgen.problems.tolerance import half_unit, is_right
from quizgen.problems.topic import in_language
from quizgen.wording import Prose, say


def moodle_bank(exam: Exam, variants: Iterable[Sheet]) -> bytes:
    lang, title = exam.lang, _level_name(papers.exam_title(exam))
    categories: dict[str, list[dict[str, object]]] = {}
    for number, sheet in enumerate(variants, start=1):
        for item in sheet.items:
            name = f"P{item.number} {_level_name(plain_text(question.title(item.problem.topic, lang)))}"
            feedback, pictures = worked_html(item, lang, "@@PLUGINFILE@@", f"p{item.number}_v{number}")
            variant = say(lang, "export.variant", number=number, code=sheet.id)
            cloze: dict[str, object] = {
                "name": f"{name}, {variant}",
                "text": as_html([Paragraph(variant), *_stem(item, lang)], lang),
                "feedback": feedback,
                "pictures": {file: base64.b64encode(content).decode() for file, content in pictures.items()},
            }
            categories.setdefault(f"$course$/top/{title}/{name}", []).append(cloze)
    return render_xml("moodle", categories=categories).encode()


def _level_name(text: str) -> str:
    """A slash would start a new level of category."""
    return text.replace("/", "∕")


def _stem(item: Item, lang: str) -> Iterator[Block]:
    yield from question.statement(item.problem, lang, with_options=False)
    # Weights must be whole, so each entry's share of the points is scaled up.
    shares = [Fraction(slot.points) / len(slot.part.var.entries) for slot in item.slots]
    scale = math.lcm(*(share.denominator for share in shares))
    for slot, share in zip(item.slots, shares, strict=True):
        yield Paragraph(Prose(f"({slot.label}) {asking(item, slot, lang, item.problem.places(slot.part))}"))
        weight = int(share * scale)
        if slot.part.options:
            yield Paragraph(_choice_gap(slot, weight, lang))
            continue
        gaps = [_number_gap(item, slot, at, weight, lang) for at in range(len(slot.part.var.entries))]
        columns = (1, *slot.part.var.shape)[-1]
        yield Table([gaps[at : at + columns] for at in range(0, len(gaps), columns)])


def _number_gap(item: Item, slot: Slot, at: int, weight: int, lang: str) -> Markup:
    """The first alternative that matches counts: the key, then near misses, named mistakes, and the rest."""
    part, places = slot.part, item.problem.places(slot.part)
    key, tolerance = part.var.entries[at], half_unit(places) if places else 0

    def alternative(credit: str, value: Number, within: Number, feedback: str) -> str:
        # All to the same places, since the box is as wide as the longest.
        number = rounded(value, places + EXTRA_PLACES if places else 0)
        return f"{credit}{number}:{trimmed(within, 30)}#{_in_gap(feedback)}"

    alternatives = [alternative("=", key, tolerance, say(lang, "marking.correct"))]
    if places:
        coarse, advice = Fraction(rounded(key, places - 1)), say(lang, "marking.rounding", places=places)
        alternatives += [] if ends_within(key, places) else [alternative("%50%", key, 2 * tolerance, advice)]
        alternatives += [] if is_right(coarse, key, places) else [alternative("%50%", coarse, 0, advice)]
    for name, slip in part.mistakes.items():
        if slip.shape == part.var.shape and magnitude(slip.entries[at] - key) > 3 * tolerance:
            feedback = plain_text(wording(item.problem, lang, f"mistakes.{name}"))
            alternatives.append(alternative("%0%", slip.entries[at], tolerance, feedback))
    alternatives.append(f"%0%*#{_in_gap(say(lang, 'marking.wrong'))}")
    return Markup(f"{{{weight}:NUMERICAL:{'~'.join(alternatives)}}}")


def _choice_gap(slot: Slot, weight: int, lang: str) -> Markup:
    choices = []
    for option in slot.part.options:
        text = _in_gap(in_language(option.text, lang))
        text = f"<span>{text}</span>" if text[0] in "=%" else text  # either would be taken for a credit
        choices.append(
            f"{'=' if option.right else ''}{text}#{_in_gap(in_language(option.why, lang))}".removesuffix("#")
        )
    return Markup(f"{{{weight}:{'MULTIRESPONSE' if slot.part.several else 'MULTICHOICE_V'}:{'~'.join(choices)}}}")


def _in_gap(text: str) -> str:
    """Moodle decodes entities once before it treats a choice or feedback as HTML."""
    html = str(inline(text, "platform")).replace("&", "&amp;")
    return html.replace("}", r"\}").replace("#", r"\#").replace("~", "∼")
