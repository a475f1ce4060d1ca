"""What the Moodle and Canvas exports share: a problem as HTML that asks for decimals."""

from collections.abc import Sequence

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Figure
from quizgen.documents.formats import render_blocks, svg
from quizgen.problems.exam import Item, Slot
from quizgen.wording import Prose, say

EXTRA_PLACES = 6
"""A key is written to this many more places than are asked, so that it hardly moves the tolerance."""


def as_html(blocks: Sequence[Block], lang: str) -> str:
    return render_blocks(blocks, "platform", lang, sources=[])


def worked_html(item: Item, lang: str, folder: str, stem: str) -> tuple[str, dict[str, bytes]]:
    """The worked solution, and the pictures that it finds under ``folder``."""
    blocks = solution.worked(item, lang)
    figures = [block for block in blocks if isinstance(block, Figure)]
    pictures = {f"{stem}_{at + 1}.svg": svg(figure.drawing).encode() for at, figure in enumerate(figures)}
    return render_blocks(blocks, "platform", lang, sources=[f"{folder}/{name}" for name in pictures]), pictures


def asking(item: Item, slot: Slot, lang: str, places: int | None, **fields: object) -> Prose:
    """Both platforms misread a fraction, so each part asks for a decimal."""
    asked = question.prompt(item.problem, slot.part, lang)
    fields = {"entry": None, "power": 0} | fields
    return Prose(
        say(
            lang,
            "export.part",
            asked=asked,
            places=places,
            is_choice=bool(slot.part.options),
            several=slot.part.several,
            **fields,
        )
    )
