"""A word, or a sequence of words, from those of the question. A solver gives each word's place in the list, from 1."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from quizgen.answers.form import Form
from quizgen.answers.kind import Kind, Reading, labels_of
from quizgen.maths.expressions import Expr, map_entries
from quizgen.maths.tex import Tex
from quizgen.reading.words import Vocabulary
from quizgen.wording import QuizgenError


@dataclass(frozen=True)
class AsWords(Kind):
    words: Sequence[str]
    numbered: bool = False
    """The question numbers the words too, so a number will do, and JSON gives the numbers."""

    @cached_property
    def _vocabulary(self) -> Vocabulary[int]:
        places = {word: place for place, word in enumerate(self.words, start=1)}
        return Vocabulary(places, {str(place): place for place in places.values()} if self.numbered else None)

    def form(self, key: Expr, places: int | None) -> Form:
        return Form("words", key.shape, labels_of(key), words=self.words, is_either_or=len(self.words) == 2)

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        places = self._vocabulary.read(typed)
        if len(places) != math.prod(shape):
            raise QuizgenError(
                "reading.word_count", expected=math.prod(shape), found=len(places), words=self.words[:30]
            )
        return Reading(shape, places)

    def is_possible(self, entries: Sequence[Any]) -> bool:
        return all(entry in range(1, len(self.words) + 1) for entry in entries)

    def is_guessable(self, key: Expr) -> bool:
        return len(key.entries) == 1

    def spellings(self, entry: Any, places: int) -> tuple[Tex, Tex, Tex]:
        return super().spellings(self.words[entry - 1], places)

    def json_value(self, result: Expr) -> Any:
        return result.value if self.numbered else self.json_exact(result)

    def json_exact(self, result: Expr) -> Any:
        return map_entries(lambda place: self.words[place - 1], result.value)
