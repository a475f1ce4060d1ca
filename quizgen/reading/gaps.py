"""Finds the empty cells of a list or matrix, so that the others keep their places."""

import math
import re

from quizgen.reading import layout
from quizgen.reading.arithmetic import LONGEST
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

GAP = "?"

_HELD = "gap0"  # keeps a gap's place, and splits from its neighbours as a number would
_PUNCTUATION = str.maketrans("；，？（）【】＿", ";,?()[]_")
_MARKED = re.compile(r"(?<![^\s,;、(\[])(\?+|_+)(?![^\s,;、)\]])")
_EMPTY = re.compile(r"(?<![^,;、(\[]) ?([-–—] ?)?(?=[,;、])|(?<=;) ?(?=[)\]]|$)|(?<=[,;、]) ?[-–—] ?(?=[)\]]|$)")


def cells_around_gaps(text: str, shape: tuple[int, ...]) -> list[str] | None:
    """Each cell's text, row by row, with "" for a gap. None unless there is a gap and every cell has its place."""
    count = math.prod(shape)
    if count < 2 or len(text) > LONGEST * count:
        return None
    lines = visible(text).translate(_PUNCTUATION).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
    text = _EMPTY.sub(_HELD, _MARKED.sub(_HELD, text))
    if _HELD not in text:
        return None
    try:
        layout.check_brackets(text)
    except QuizgenError:
        return None
    is_list = len(shape) == 1 or 1 in shape
    rows = [layout.entries(row) for row in ([text] if is_list else layout.rows(text))]
    if list(map(len, rows)) != ([count] if is_list else [shape[1]] * shape[0]):
        return None
    cells = ["" if layout.unwrapped(cell) == _HELD else cell for row in rows for cell in row]
    return None if any(_HELD in cell for cell in cells) else cells
