"""How a row of the review table quotes an answer. A decision lapses once its quote no longer fits."""

import hashlib
import re

from quizgen.classroom.submissions import Submission
from quizgen.problems.exam import Item
from quizgen.reading.keyboards import visible

_LONGEST_WHOLE = 30_000  # a spreadsheet's cell holds little more
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")  # which a workbook reads as one character
_SPACING = re.compile("[\\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")


def comparable(typed: str) -> str:
    """Without what a spreadsheet's cell does not keep."""
    unescaped = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), typed)
    return _SPACING.sub(" ", visible(unescaped)).strip()


def excerpt(typed: str) -> str:
    return " ".join(typed[:500].split())[:200].strip()


def quote(typed: str, *, is_written: bool = False) -> str:
    """All of a written answer, or the start of any other. A code stands for what is left out."""
    start = typed[:_LONGEST_WHOLE].strip() if is_written else excerpt(typed)
    if comparable(start) == comparable(typed):
        return start
    return f"{start}… #{hashlib.sha256(comparable(typed).encode(errors='replace')).hexdigest()[:6]}"


def quotes(typed: str, *, is_written: bool = False) -> set[str]:
    """Every way in which a row may quote an answer. Tables from 0.1.0 have a bare excerpt."""
    shorter = [] if is_written else [excerpt(typed)]
    return set(map(comparable, [typed, quote(typed, is_written=is_written), *shorter]))


def problem_answers(item: Item, submission: Submission) -> str:
    answers = [(slot.label, submission.answers.get(slot.label)) for slot in item.slots]
    return "  ".join(f"{label}: {typed}" for label, typed in answers if typed)
