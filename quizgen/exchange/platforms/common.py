"""What the Moodle and Canvas exports share: a problem as HTML that asks for decimals."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Figure, Paragraph
from quizgen.documents.formats.layouts import printable, render_blocks, svg
from quizgen.documents.pages import papers
from quizgen.maths.numbers import Number
from quizgen.maths.rounding import rounded
from quizgen.problems.exam import Exam, Item, Sheet, Slot
from quizgen.problems.tolerance import is_right
from quizgen.problems.topic import in_language
from quizgen.problems.working import Part
from quizgen.wording import Language, Prose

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
            if _is_lone_choice(item):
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


def statement(item: Item, lang: Language) -> list[Block]:
    blocks = question.statement(item.problem, lang, on_platform=True)
    # On paper a student may go on from a rounded answer. A platform knows only the key.
    if any(item.problem.places(slot.part) for slot in item.slots[1:]):
        blocks.append(Paragraph(lang.say("export.unrounded")))
    return blocks


def asking(
    item: Item,
    slot: Slot,
    lang: Language,
    places: int | None,
    *,
    entry: Sequence[int] = (),
    total: bool = False,
    power: int = 0,
) -> Prose:
    """Both platforms misread a fraction, so each part asks for a decimal.

    It may ask for only one ``entry`` of the answer or for their ``total``, and for that times a ``power`` of ten.
    """
    part = slot.part
    asked = "" if _is_lone_choice(item) else question.prompt(item.problem, part, lang)
    if part.options:
        return Prose(lang.say("export.choice", asked=asked, several=part.several))
    several = len(part.var.entries) > 1 and not entry and not total
    return Prose(
        lang.say("export.number", asked=asked, several=several, places=places, entry=entry, total=total, power=power)
    )


def lettered(part: Part, lang: Language) -> list[Prose]:
    """The options, with the letters by which the worked solution names them."""
    return [Prose(f"{letter}. {in_language(option.text, lang)}") for letter, option in part.lettered.items()]


def passes_for(value: Number, key: Number, places: int | None) -> list[bool]:
    """Whether a value counts as the key when typed in full, and when rounded as asked."""
    return [is_right(typed, key, places) for typed in (value, Fraction(rounded(value, places)) if places else value)]


def _is_lone_choice(item: Item) -> bool:
    return len(item.slots) == 1 and bool(item.slots[0].part.options)
