"""Reads words that a topic is given: from Python, JSON or TOML, or as ``"sunny,hot;rain,mild"``."""

import re
from collections import Counter
from collections.abc import Sequence, Sized
from typing import Any

from quizgen.maths.expressions import Value, map_entries
from quizgen.reading.keyboards import plain_words, visible
from quizgen.wording import QuizgenError

LONGEST_WORD = 60
_MOST_IN_A_ROW = 200


def read_words(raw: Any, depth: int, most_rows: int) -> Value:
    """A word, a list, or rows of equal length. A table of one row or column may come back flat."""
    if not depth:
        return _word(raw)
    rows = _rows(raw, most_rows)
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        is_nested = depth == 2 and (
            len(rows) > 1 or (isinstance(raw, list | tuple) and isinstance(raw[0], list | tuple))
        )
        return _one_spelling(rows if is_nested else [word for row in rows for word in row])
    if depth == 1:
        raise QuizgenError("input.not_a_list")
    check_equal_rows(rows)
    return _one_spelling(rows)


def check_equal_rows(rows: Sequence[Sized]) -> None:
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise QuizgenError("input.ragged", row=number, size=len(row), expected=len(rows[0]))


def read_word_lists(raw: Any, most_rows: int) -> list[list[str]]:
    """``"A,B;B,C"``, ``["A, B", "B, C"]`` or lists. A word that a list repeats is kept once."""
    if isinstance(raw, list | tuple):
        raw = [_cells(row) if isinstance(row, str) else row for row in raw]
    rows = _one_spelling(_rows(raw, most_rows))
    if longest := next((len(row) for row in rows if len(row) > _MOST_IN_A_ROW), 0):
        raise QuizgenError("input.too_many", count=longest, most=_MOST_IN_A_ROW)
    return [list(dict.fromkeys(row)) for row in rows]


def _rows(raw: Any, most: int) -> list[list[str]]:
    if hasattr(raw, "ndim"):  # NumPy and pandas
        raw = (raw.to_numpy() if hasattr(raw, "to_numpy") else raw).tolist()
    if isinstance(raw, str):
        lines = re.split(r"[;；\n→⇒]|[-=]>|(?<=[\]}])[\s,，]*(?=[\[{])", raw)
        raw = [cells for line in lines if (cells := _cells(line))]
    if not isinstance(raw, list | tuple) or not raw:
        raise QuizgenError("input.empty")
    rows = raw if any(isinstance(row, list | tuple | set | frozenset) for row in raw) else [raw]
    if (count := max(len(rows), len(raw))) > most:
        raise QuizgenError("input.too_many", count=count, most=most)
    if not all(isinstance(row, list | tuple | set | frozenset) and row for row in rows):
        raise QuizgenError("input.not_a_word", most=LONGEST_WORD)
    return [list(map(_word, sorted(row, key=str) if isinstance(row, set | frozenset) else row)) for row in rows]


def _cells(line: str) -> list[str]:
    line = line.strip().strip("[]{} ")
    cells = re.split("[,，、\t]", line) if re.search("[,，、\t]", line) else line.split()
    return [cell.strip().strip("'\"") for cell in cells]


def _word(raw: Any) -> str:
    if isinstance(raw, float) and raw.is_integer():
        raw = int(raw)
    is_text = isinstance(raw, str | int | float) and raw == raw  # a missing cell in pandas is NaN
    word = " ".join(visible(str(raw)[: 10 * LONGEST_WORD]).split()) if is_text else ""
    if not word or len(word) > LONGEST_WORD or not word.isprintable():
        raise QuizgenError("input.not_a_word", most=LONGEST_WORD)
    return word


def spelt_as(words: Value, model: Value) -> Value:
    """Each word as the model most often spells it. Single letters keep their case, since A and a may differ."""
    counts: Counter[str] = Counter()
    map_entries(lambda word: counts.update([word]), model)
    usual = {_bare(word): word for word, _ in reversed(counts.most_common())}
    return map_entries(lambda word: usual.get(_bare(word), word) if len(word) > 1 else word, words)


def _bare(word: str) -> str:
    """A stray full stop would make a value of its own, and so another tree."""
    return plain_words(word).rstrip(".。") or word


def _one_spelling(words: Value) -> Value:
    return spelt_as(words, words)
