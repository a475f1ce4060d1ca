"""Reads words from a known vocabulary: alone, in a row, in sets, and in groups."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, TypeVar

from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

T = TypeVar("T", bound=Hashable)

LONGEST = 20_000
_MOST_LISTED = 30
_SYNONYMS = [("yes", "是", "是的"), ("no", "否", "不是"), ("1", "+1"), ("true", "真"), ("false", "假")]
_BETWEEN = re.compile(
    r"""[\s,;、，。.:!'"“”‘’`*$()\[\]{}→⇒⟶➔➜┋┦|/]|(?:--?|=)>|\\(?:to|rightarrow)\b|\b(?:and|then)\b"""
    r"|(?<=\w)[-–—_>+&∧和与到]|(?<= )[-–—>+&∧和与](?= )"
)
_NUMBERED_ENTRY = re.compile(r"\s?[^\d=:]{0,10}(\d{1,4})[)} ]{0,3}(?:[=:→]|->) ?(.+)")
_COUNT = re.compile(r"(?<=[^\s\d]) ?(?:[:=] ?\d+|\(\d+\))(?= ?(?:[,;、 ]|$))")
_NAME = re.compile(r"[^=<>:,;{}]{1,40}[=:]|(?:the )?(?:answer|class|path)(?: is)? |(?:答案|类别)[是为]?")
_TEX = re.compile(r"\\(?:text|mathrm|boxed|left|right(?!arrow))|\\(?=[{}])")
_NOTHING = re.compile(r"∅|ø|[φϕ]|\\emptyset|\\varnothing|[{\[(] ?[}\])]|none|nothing|empty( set)?|空集?|无|没有")
_INNERMOST = re.compile(r"[{\[(]([^{}\[\]()]*)[}\])]")
_GROUP_NAME = re.compile(r"(?:(?:cluster|group|class) )?(?:[^\W\d]\w{0,20}|\d{1,4}) ?[=:]")
_GROUP_SEPARATORS = (r"[;\n|/]", r"\band\b|[和与]", ", ", " ", ",", "、")  # the loosest first


class Vocabulary(Generic[T]):
    """Words and what each stands for. Case, width and spacing do not matter, and an initial will do if it is unique."""

    def __init__(self, meanings: Mapping[str, T], others: Mapping[str, T] | None = None) -> None:
        self._words = dict(meanings)
        folded = {_folded(word): meaning for word, meaning in meanings.items()}
        initials = Counter(word[:1] for word in folded)
        self._spellings = {word[0]: to for word, to in folded.items() if word[:1].isalpha() and initials[word[0]] == 1}
        for synonyms in _SYNONYMS:
            self._spellings |= {other: folded[word] for word in synonyms if word in folded for other in synonyms}
        for subscript in (r"_\1", r"_{\1}"):
            self._spellings |= {re.sub(r"(?<=[^\W\d])(\d+)$", subscript, word): to for word, to in folded.items()}
        self._spellings |= others or {}
        self._spellings |= {word.replace(" ", ""): meaning for word, meaning in folded.items()} | folded
        self._lengths = sorted({len(spelling) for spelling in self._spellings if spelling}, reverse=True)

    def read(self, text: str) -> list[T]:
        """The words in order, whether they are set apart or run together."""
        if text.strip() in self._words:  # even where two words differ only in case
            return [self._words[text.strip()]]
        text = _folded(text)
        for candidate in (_without_numbering(text), _without_name(text)):
            if meanings := self._split(candidate):
                return meanings
        words = list(self._words)
        raise QuizgenError("reading.unknown_word", words=words[:_MOST_LISTED], more=len(words) > _MOST_LISTED)

    def read_set(self, text: str) -> frozenset[T]:
        return frozenset() if self._is_nothing(text) else frozenset(self.read(text))

    def read_sets(self, text: str, size: int | None = None) -> list[frozenset[T]]:
        """``{A, B}, {A, C}``, ``AB AC`` and the like. ``size`` is how many each holds, if the question says."""
        if self._is_nothing(text):
            return []
        text = _without_name(_folded(text))
        if not any(spelling[:1].isdigit() for spelling in self._spellings):
            text = _COUNT.sub("", text)  # how often each set occurs, as in {A, B}: 3
        groups = _INNERMOST.findall(text)
        if len(groups) > 1 and not re.search(r"\w", _BETWEEN.sub("", _INNERMOST.sub(" ", text))):
            return [frozenset(self.read(group)) for group in groups]
        if len(groups) > 1:
            raise QuizgenError("reading.sets")
        everything = self.read(text)
        for separator in (r"[;\n|/]", "[,、]", " ", "[和与]"):
            pieces = [piece for piece in re.split(separator, text) if _BETWEEN.sub("", piece)]
            sets = [self._split(piece) or [] for piece in pieces]
            if len(pieces) > 1 and all(len(members) == size if size else members for members in sets):
                return list(map(frozenset, sets))
        if size == 1:
            return [frozenset([member]) for member in everything]
        if size and len(everything) != size and not (groups and len(set(everything)) == len(everything)):
            raise QuizgenError("reading.sets")
        return [frozenset(everything)]

    def read_groups(self, text: str) -> list[list[T]]:
        """Groups of any sizes, perhaps with names: ``C1 = {1, 3}, C2 = {2}``, ``{1, 3}, 2``, ``1 3; 2``, ``13 2``."""
        text = _GROUP_NAME.sub(";", _folded(text)).strip("; .。$")
        if (whole := _INNERMOST.fullmatch(text)) and text[0] != "{":  # round a list, not round a group
            text = whole[1]
        if bracketed := _INNERMOST.findall(text):
            loose = _INNERMOST.sub(" ", text)
            alone = self.read(loose) if _BETWEEN.sub("", loose) else []
            return [*map(self.read, bracketed), *([member] for member in alone)]
        separator = next((each for each in _GROUP_SEPARATORS if re.search(each, text)), ";")
        return [self.read(piece) for piece in re.split(separator, text) if _BETWEEN.sub("", piece)]

    def _is_nothing(self, text: str) -> bool:
        text = _without_name(_folded(text)).strip("$ .。")
        return text not in self._spellings and bool(_NOTHING.fullmatch(text))

    def _split(self, text: str) -> list[T] | None:
        """Longer words are tried first. Worked from the end, so that no choice is tried twice."""
        steps: dict[int, tuple[int, Sequence[T]]] = {len(text): (len(text), ())}
        for start in reversed(range(len(text))):
            for length in self._lengths:
                if start + length in steps and (word := text[start : start + length]) in self._spellings:
                    steps[start] = start + length, [self._spellings[word]]
                    break
            else:
                if (gap := _BETWEEN.match(text, start)) and gap.end() in steps:
                    steps[start] = gap.end(), ()
        if 0 not in steps:
            return None
        meanings: list[T] = []
        at = 0
        while at < len(text):
            at, found = steps[at]
            meanings += found
        return meanings


def read_labels(text: str, count: int) -> list[str] | None:
    """So many labels of the writer's own, as in ``1 1 2`` or ``aab``; None if the text is anything else."""
    text = _without_name(_folded(text))
    if len(_INNERMOST.findall(text)) > 1 or (re.search("[;|/]", text) and re.search(r"\w[, ]+\w", text)):
        return None
    labels = re.findall(r"\w+", text)
    labels = list(labels[0]) if len(labels) == 1 and count > 1 else labels
    is_one_set = text.startswith("{") and len(set(labels)) == len(labels)
    return labels if len(labels) == count and not is_one_set else None


def _folded(text: str) -> str:
    if len(text) > LONGEST:
        raise QuizgenError("reading.too_long")
    text = _TEX.sub("", unicodedata.normalize("NFKC", visible(text))).casefold().replace("−", "-")
    return re.sub(r"[^\S\n]+", " ", text).strip()


def _without_numbering(text: str) -> str:
    """``t1 = H, t2 = C`` becomes ``H, C``, if the numbers run in order."""
    entries = [_NUMBERED_ENTRY.fullmatch(piece) for piece in re.split(r"[,;、\n]", text)]
    numbers = [int(entry[1]) for entry in entries if entry]
    if len(entries) < 2 or numbers != list(range(1, len(entries) + 1)):
        return text
    return ", ".join(entry[2] for entry in entries if entry)


def _without_name(text: str) -> str:
    """Drops ``class =`` and the like."""
    name = _NAME.match(text)
    return text[name.end() :].strip() if name else text
