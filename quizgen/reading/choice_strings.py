"""Several questions' choices as one string, such as ``ABDCA B[AC]TFD``. A dash is a question left blank."""

import re
import unicodedata
from collections.abc import Sequence

from quizgen.reading.keyboards import visible

_GROUP = 5
_LONGEST = 4000
_BLANKS = "-_?"
_BRACKETS = str.maketrans("(){}【】—–", "[][][]--")
_ANSWER = re.compile(rf"\[[A-Za-z ,、]*\]|[A-Za-z对错√×✓✔✗✘{re.escape(_BLANKS)}]")
_WORD = re.compile(r"(?:\[[^\[\]]*\]|[^\s,;、])+")


def as_string(choices: Sequence[str]) -> str:
    """In groups of five, with several letters in brackets."""
    answers = [letters if len(letters) == 1 else f"[{letters}]" for letters in choices]
    return " ".join("".join(answers[at : at + _GROUP]) for at in range(0, len(answers), _GROUP))


def split_string(text: str, count: int) -> list[str] | None:
    """Each question's choice, or None unless the text gives that many in just one way."""
    if len(text) > _LONGEST:
        return None
    words = _WORD.findall(unicodedata.normalize("NFKC", visible(text)).translate(_BRACKETS))
    groups = [_ANSWER.findall(word) for word in words]
    if not words or ["".join(group) for group in groups] != words:
        return None
    sizes = list(map(len, groups))
    # In "A B AC D" a letter each would make five, but it may be four answers with one left out.
    is_evenly_grouped = all(size == sizes[0] for size in sizes[:-1]) and sizes[-1] <= sizes[0]
    if sum(sizes) == count and (is_evenly_grouped or "[" in "".join(words)):
        answers = [answer for group in groups for answer in group]
    elif len(words) == count and all(
        len(group) == 1 or _is_one_choice(word) for group, word in zip(groups, words, strict=True)
    ):
        answers = words
    else:
        return None
    return [answer.strip("[] " + _BLANKS) for answer in answers]


def _is_one_choice(word: str) -> bool:
    return word.isalpha() and (len(set(word.upper())) == len(word) or word.lower() in ("true", "false"))
