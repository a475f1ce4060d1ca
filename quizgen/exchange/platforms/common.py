"""What the Moodle and Canvas exports share: a problem as HTML that asks for decimals."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction

from quizgen.answers.form import Form
from quizgen.answers.tolerance import half_unit, is_right
from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Figure, Paragraph, Table
from quizgen.documents.formats.layouts import render_blocks, svg
from quizgen.documents.formats.notation import printable
from quizgen.documents.pages import papers
from quizgen.maths.numbers import Number, Rational
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import rounded, trimmed
from quizgen.problems.exam import Exam, Item, Sheet, Slot
from quizgen.wording import Language, Prose, QuizgenError, in_language

EXTRA_PLACES = 6
"""A key is written to this many more places than are asked, so that it hardly moves the tolerance."""

_LONGEST_NAME = 200  # both platforms keep 255 characters, and a variant's number is still to be added


def exam_name(exam: Exam) -> str:
    return as_name(exam.title) or papers.exam_title(Exam(lang=exam.lang))


def as_name(text: str) -> str:
    name = " ".join(printable(text).split())
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def variants_of(sheets: Iterable[Sheet]) -> Iterator[tuple[int, Sheet, Item]]:
    """Every problem, with its sheet and the sheet's number.

    A platform draws each problem on its own. So that no student meets a concept question twice, it is
    kept only in the position where it first came up.
    """
    positions: dict[Hashable, int] = {}
    for number, sheet in enumerate(sheets, start=1):
        for item in sheet.items:
            if _is_lone_question(item):
                first = positions.setdefault(item.problem.identity, item.number)
                if first != item.number and number > 1:
                    continue
            yield number, sheet, item


def as_html(blocks: Sequence[Block], lang: Language) -> str:
    return render_blocks(blocks, "platform", lang, sources=[])


def worked_html(item: Item, lang: Language, folder: str, stem: str) -> tuple[str, dict[str, bytes]]:
    """The worked solution, and the pictures that it finds under ``folder``."""
    blocks = solution.worked(item, lang)
    figures = [block for block in blocks if isinstance(block, Figure)]
    pictures = {f"{stem}_{at + 1}.svg": svg(figure.drawing, lang.folders).encode() for at, figure in enumerate(figures)}
    return render_blocks(blocks, "platform", lang, sources=[f"{folder}/{name}" for name in pictures]), pictures


def asked_slots(item: Item) -> list[tuple[Slot, Form]]:
    """The parts that a platform can mark fairly, each with the form that it takes there."""
    forms = [slot.part.kind.platform_form(slot.part.var, item.problem.places(slot.part)) for slot in item.slots]
    return [(slot, form) for slot, form in zip(item.slots, forms, strict=True) if form]


def departures(item: Item) -> list[QuizgenError]:
    """What the teacher must be told about a problem: the parts that were left out or changed."""
    asked = {slot.label: form for slot, form in asked_slots(item)}
    notices = []
    for slot in item.slots:
        if slot.label not in asked:
            notices.append(QuizgenError("export.left_out", label=slot.label, name=slot.part.name))
        elif asked[slot.label].accepted:
            notices.append(QuizgenError("export.no_synonyms", label=slot.label))
        elif rule := _rule(item, slot, asked[slot.label]):
            change = QuizgenError(f"answers.changes.{rule}")
            notices.append(QuizgenError("export.changed", label=slot.label, name=slot.part.name, change=change))
    return notices


def statement(item: Item, lang: Language) -> list[Block]:
    blocks = question.statement(item.problem, lang, on_platform=True)
    asked = asked_slots(item)
    rules = dict.fromkeys(rule for slot, form in asked if (rule := _rule(item, slot, form)))
    blocks += [Paragraph(lang.say(f"answers.rules.{rule}")) for rule in rules]
    # On paper a student may go on from a rounded answer. A platform knows only the key.
    if any(form.places for _, form in asked[1:]):
        blocks.append(Paragraph(lang.say("export.unrounded")))
    return blocks


def asking(
    item: Item,
    slot: Slot,
    form: Form,
    lang: Language,
    *,
    entry: Sequence[int] = (),
    total: bool = False,
    power: int = 0,
) -> Prose:
    """Both platforms misread a fraction, so each part asks for a decimal.

    It may ask for only one ``entry`` of the answer or for their ``total``, and for that times a ``power`` of ten.
    """
    asked = "" if _is_lone_question(item) else question.prompt(item.problem, slot.part, lang)
    if any(form.labels):
        asked = f"{asked} {question.described(Form('numbers', form.shape, form.labels), lang)}".strip()
    if form.widget in ("line", "essay"):
        return Prose(asked)
    if form.tolerance is not None:
        return Prose(lang.say("export.within", tolerance=trimmed(form.tolerance, 12)))
    if form.widget != "numbers":
        return Prose(lang.say("export.choice", asked=asked, several=form.several, each=form.cells > 1))
    several = form.cells > 1 and not entry and not total
    fields = {"several": several, "places": form.places, "entry": entry, "total": total, "power": power}
    return Prose(lang.say("export.number", asked=asked, **fields))


def margin(form: Form) -> Rational:
    """How far a typed number may be from the key."""
    return half_unit(form.places) if form.places else form.tolerance or 0


def phrases(form: Form) -> list[str]:
    """The accepted words as a student types them."""
    return [plain_text(phrase) for phrase in form.accepted]


def lettered(form: Form, lang: Language) -> list[Prose]:
    """The options, with the letters by which the worked solution names them."""
    return [Prose(f"{letter}. {in_language(option.text, lang)}") for letter, option in form.lettered.items()]


def in_cells(cells: Sequence[str], form: Form) -> Block:
    if len(cells) == 1:
        return Paragraph(cells[0])
    columns = form.shape[-1]
    return Table([cells[at : at + columns] for at in range(0, len(cells), columns)])


def passes_for(value: Number, key: Number, places: int | None) -> list[bool]:
    """Whether a value counts as the key when typed in full, and when rounded as asked."""
    return [is_right(typed, key, places) for typed in (value, Fraction(rounded(value, places)) if places else value)]


def _rule(item: Item, slot: Slot, form: Form) -> str:
    """What the platform's form insists on, and the paper's does not."""
    return form.advice if form.advice != item.problem.form(slot.part).advice else ""


def _is_lone_question(item: Item) -> bool:
    return len(item.slots) == 1 and item.problem.form(item.slots[0].part).is_stated
