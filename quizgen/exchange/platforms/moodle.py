"""A Moodle question bank: a category for each problem, holding a cloze or essay question for each variant."""

from __future__ import annotations

import base64
import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

from markupsafe import Markup

from quizgen.answers.form import Form
from quizgen.answers.tolerance import Precision, is_coarse, is_right
from quizgen.documents import question
from quizgen.documents.blocks import Block, Paragraph
from quizgen.documents.fields import wording
from quizgen.documents.formats.layouts import render_xml
from quizgen.documents.formats.notation import inline
from quizgen.exchange import parallel
from quizgen.exchange.platforms import common
from quizgen.maths.numbers import Number, magnitude, to_rational
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import ends_within, rounded, trimmed
from quizgen.problems.exam import Exam, Item, Sheet, Slot
from quizgen.wording import Language, Prose, in_language

_LARGEST_MARK = 99_999  # Moodle stores a question's mark, the sum of its weights, in five whole digits
# In a name, a slash would start a new level of category, and what looks like a tag would be removed.
_NAME_SIGNS = str.maketrans("/<>", "∕＜＞")
# Braces in a formula that Moodle would take for a gap, or for its own placeholder of one.
_FALSE_GAP = re.compile(r"\{(?=\d*:[A-Z_]+:|#\d)")


def moodle_bank(exam: Exam, variants: Iterable[Sheet]) -> bytes:
    lang, title = exam.lang, common.exam_name(exam).translate(_NAME_SIGNS)
    markable = [
        (number, sheet, item) for number, sheet, item in common.variants_of(variants) if common.asked_slots(item)
    ]
    categories: dict[str, list[dict[str, object]]] = {}
    for category, entry in parallel.mapped(lambda variant: _entry(*variant, lang), markable):
        categories.setdefault(f"$course$/top/{title}/{category}", []).append(entry)
    return render_xml("moodle", lang, categories=categories).encode()


def _entry(number: int, sheet: Sheet, item: Item, lang: Language) -> tuple[str, dict[str, object]]:
    """One variant's category, and its question."""
    asked = common.asked_slots(item)
    topic = common.as_name(plain_text(question.title(item.problem.topic, lang))).translate(_NAME_SIGNS)
    name, variant = f"P{item.number} {topic}", lang.say("export.variant", number=number, code=sheet.id)
    feedback, pictures = common.worked_html(item, lang, "@@PLUGINFILE@@", f"p{item.number}_v{number}")
    entry: dict[str, object] = {
        "name": f"{name}, {variant}",
        "text": _stem(item, asked, variant, lang),
        "feedback": feedback,
        "essay_marks": trimmed(item.points, 4) if asked[0][1].widget == "essay" else None,
        "pictures": {file: base64.b64encode(content).decode() for file, content in pictures.items()},
    }
    # A random question's mark is set by hand in the quiz, so the category says what it should be.
    marks = question.marks(sum(slot.points for slot, _ in asked), lang)
    return lang.say("export.category", name=name, marks=marks), entry


def _stem(item: Item, asked: Sequence[tuple[Slot, Form]], variant: str, lang: Language) -> str:
    def without_gaps(*blocks: Block) -> str:
        return _FALSE_GAP.sub("&#123;", common.as_html(blocks, lang))

    html = without_gaps(Paragraph(variant), *common.statement(item, lang))
    for (slot, form), weight in zip(asked, _weights(asked), strict=True):
        if form.widget == "essay":  # Moodle adds the box itself
            continue
        asking = common.asking(item, slot, form, lang)
        html += without_gaps(Paragraph(Prose(f"({slot.label}) {asking}")))
        html += common.as_html([_gaps(item, slot, form, weight, lang)], lang)
    return html


def _weights(asked: Sequence[tuple[Slot, Form]]) -> list[int]:
    """The weight of one entry of each part. Weights must be whole, so the shares of the points are scaled up."""
    points, cells = sum(slot.points for slot, _ in asked), sum(form.cells for _, form in asked)
    shares = [Fraction(slot.points) / form.cells for slot, form in asked]
    scale = Fraction(math.lcm(*(share.denominator for share in shares)))
    if scale * points > _LARGEST_MARK:
        scale /= math.gcd(*(int(share * scale) for share in shares))
        scale = min(scale, Fraction(_LARGEST_MARK - cells) / points)  # leaves room to round up
    return [math.ceil(share * scale) for share in shares]


def _gaps(item: Item, slot: Slot, form: Form, weight: int, lang: Language) -> Block:
    if form.widget == "options":
        return Paragraph(_choice_gap(form, weight, lang))
    if form.accepted:
        return Paragraph(_phrase_gap(form, weight))
    if form.widget == "words":
        return common.in_cells([_menu_gap(form, place, weight) for place in slot.part.var.entries], form)
    return common.in_cells([_number_gap(item, slot, at, weight, lang) for at in range(form.cells)], form)


def _phrase_gap(form: Form, weight: int) -> Markup:
    """Moodle compares these as plain text, and takes a star for any characters."""
    phrases = [escape(phrase, quote=False).replace("*", r"\*") for phrase in common.phrases(form)]
    escaped = [phrase.replace("~", "&#126;").replace("#", r"\#").replace("}", r"\}") for phrase in phrases]
    return Markup(f"{{{weight}:SHORTANSWER:{'~'.join(f'={phrase}' for phrase in escaped)}}}")


def _menu_gap(form: Form, right: int, weight: int) -> Markup:
    words = [f"{'=' if place == right else '%0%'}{_in_gap(word)}" for place, word in enumerate(form.words, start=1)]
    return Markup(f"{{{weight}:MULTICHOICE:{'~'.join(words)}}}")


def _number_gap(item: Item, slot: Slot, at: int, weight: int, lang: Language) -> Markup:
    """The first alternative that matches counts: the key, then named mistakes, near misses, and the rest."""
    part, places = slot.part, item.problem.places(slot.part)
    key, tolerance = part.var.entries[at], common.margin(item.problem.form(part))

    def alternative(credit: str, value: Number, within: Number, feedback: str) -> str:
        # All to the same places, since the box is as wide as the longest.
        number = rounded(value, places + common.EXTRA_PLACES) if places else trimmed(value, 2 * common.EXTRA_PLACES)
        return f"{credit}{number}:{trimmed(within, 30)}#{_in_gap(feedback)}"

    alternatives = [alternative("=", key, tolerance, lang.say("marking.correct"))]
    slips = {name: slip.entries[at] for name, slip in part.mistakes.items() if slip.shape == part.var.shape}
    slips = {name: value for name, value in slips.items() if not all(common.passes_for(value, key, places))}
    for value in slips.values():
        # Moodle shows the first match's feedback, so it must speak for every mistake that comes near this value.
        alike = [name for name, other in slips.items() if magnitude(other - value) <= 2 * tolerance]
        texts = [plain_text(wording(item.problem, lang, f"mistakes.{name}")) for name in alike]
        feedback = " ".join([lang.say("export.shared_value"), *texts] if alike[1:] else texts)
        alternatives.append(alternative("%0%", value, tolerance, feedback))
    if places:
        advice = lang.say("marking.rounding", places=places, kept=Precision(places, item.problem.decimals).kept)
        alternatives += [] if ends_within(key, places) else [alternative("%50%", key, 2 * tolerance, advice)]
        alternatives += [alternative("%50%", coarse, 0, advice) for coarse in _one_place_short(key, places)]
    alternatives.append(f"%0%*#{_in_gap(lang.say('marking.wrong'))}")
    return Markup(f"{{{weight}:NUMERICAL:{'~'.join(alternatives)}}}")


def _one_place_short(key: Number, places: int) -> list[Fraction]:
    """The key rounded to one place fewer than asked, both ways if it lies halfway, unless that is right anyway."""
    unit = Fraction(1, 10 ** (places - 1))
    below = to_rational(key) // unit * unit
    near = [value for value in (below, below + unit) if is_coarse(value, places - 1, key, places)]
    return [value for value in near if not is_right(value, key, places)]


def _choice_gap(form: Form, weight: int, lang: Language) -> Markup:
    """As on paper, a wrong tick loses the whole part. Unlike on paper, a missed one loses only its share."""
    kind, wrong = ("MULTIRESPONSE", "%-100%") if form.several else ("MULTICHOICE_V", "")
    choices = []
    for option, text in zip(form.options, common.lettered(form, lang), strict=True):
        why = _in_gap(in_language(option.why, lang))
        choices.append(f"{'=' if option.right else wrong}{_in_gap(text)}{'#' if why else ''}{why}")
    return Markup(f"{{{weight}:{kind}:{'~'.join(choices)}}}")


def _in_gap(text: str) -> str:
    """Moodle decodes entities once before it treats a choice or feedback as HTML."""
    html = str(inline(text, "platform")).replace("~", "&#126;").replace("&", "&amp;")
    return html.replace("}", r"\}").replace("#", r"\#")
