"""Splits typed text into rows and entries by its brackets, separators and spaces."""

import re
from collections.abc import Iterator
from itertools import islice

from quizgen.reading.arithmetic import DEEPEST
from quizgen.wording import QuizgenError

_BRACKET = re.compile(r"[()\[\]]")
# A space starts a new entry unless an operator or a function name joins the two sides.
_GAP = r"(?<=[\d.)\]%|e])\s+(?=[\w.(\[√|]|[-+]\S)"


def check_brackets(text: str) -> None:
    depth = 0
    for bracket in _BRACKET.findall(text):
        depth += 1 if bracket in "([" else -1
        if depth > DEEPEST:
            raise QuizgenError("reading.too_deep")
        if depth < 0:
            break
    if depth:
        raise QuizgenError("reading.brackets")


def split(text: str, separator: str) -> list[str]:
    """Split at a pattern, outside brackets only. A separator at the very end is ignored."""
    pieces, start, depth = [], 0, 0
    for match in re.finditer(rf"{separator}|(?P<bracket>[()\[\]])", text):
        if match["bracket"]:
            depth += 1 if match[0] in "([" else -1
        elif not depth:
            pieces.append(text[start : match.start()].strip())
            start = match.end()
    last = text[start:].strip()
    return [*pieces, last] if last or not pieces else pieces


def unwrapped(text: str) -> str:
    """Without the brackets that enclose all of it."""
    while text[:1] in ("(", "[") and _is_one_group(text):
        text = text[1:-1].strip()
    return text


def words(text: str) -> list[str]:
    return split(text, _GAP)


def entries(text: str) -> list[str]:
    """The entries of a list. Semicolons outrank commas, which may then be decimal commas."""
    text = unwrapped(text)
    for separator in (r";\s*|[\r\n]+", "、", ","):
        if len(pieces := split(text, separator)) > 1:
            return pieces
    return words(pieces[0])


def rows(text: str) -> list[str]:
    """The rows of a matrix: bracketed groups, or lines, or what semicolons separate, or commas as in 1 2, 3 4."""
    text = unwrapped(text)
    if len(pieces := split(text, r",?\s*;\s*|,?[\r\n]+")) > 1:
        return pieces
    groups = split(text, r"\s*[,、]|(?<=[)\]])\s*(?=[(\[])")
    is_list_of_rows = all(group[:1] in ("(", "[") and _is_one_group(group) for group in groups)
    return groups if is_list_of_rows or all(len(words(group)) > 1 for group in groups) else [text]


def factored(text: str) -> Iterator[tuple[str, str]]:
    """Each way to take the text as one bracketed group and a factor: the group, and the factor as text."""
    depth = start = 0
    for match in islice(_BRACKET.finditer(text), 200):
        start = match.start() if not depth else start
        depth += 1 if match[0] in "([" else -1
        before, after = text[:start].rstrip("* "), text[match.end() :].strip()
        if not depth and (before or after) and after[:1] in ("", "/", "*"):
            factor = {"": "1", "-": "-1", "+": "1"}.get(before, before)
            yield text[start : match.end()], f"({factor}){after}"


def _is_one_group(text: str) -> bool:
    depth = 0
    for match in _BRACKET.finditer(text):
        depth += 1 if match[0] in "([" else -1
        if not depth:
            return match.end() == len(text)
    return False
