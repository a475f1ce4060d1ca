"""Text with ``$maths$`` in it."""

import re
from collections.abc import Callable
from functools import lru_cache

from quizgen.maths.printers import UNICODE, printed
from quizgen.wording import Prose

# As in Pandoc, a dollar sign opens maths only before a non-space, and closes it only after one.
_MATHS = re.compile(r"(?<!\\)\$(?!\s)((?:[^$\\]|\\.)+?)(?<!\s)\$(?!\d)")


def convert(prose: str, text: Callable[[str], str], maths: Callable[[str], str]) -> str:
    """Pass the words through one function and the maths through another."""
    pieces = _MATHS.split(prose)
    return "".join(
        maths(piece) if at % 2 else text(piece.replace(r"\$", "$")) for at, piece in enumerate(pieces) if piece
    )


@lru_cache(maxsize=4096)
def plain_text(prose: str) -> str:
    return convert(prose, str, lambda tex: printed(tex, UNICODE))


def literal(text: str) -> Prose:
    """Prose that prints letter for letter, for text that may quote a user."""
    return Prose(text.replace("$", r"\$"))
