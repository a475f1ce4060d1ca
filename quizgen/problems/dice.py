"""Random choices that come out the same on every machine and NumPy release."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from quizgen.wording import ENGLISH, Language

T = TypeVar("T")


class Dice:
    """A private stream. It uses only PCG64's raw output, which NumPy promises not to change."""

    def __init__(self, seed: int, *place: int, lang: Language = ENGLISH) -> None:
        self.lang = lang
        """The sheet's language, for a draw that has words in it."""
        self._seed = seed
        self._source = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=place))
        self._raw: list[int] = []

    def common(self) -> "Dice":
        """A stream that is the same for every sheet and place of an exam."""
        return Dice(self._seed, 0, 0, 0, lang=self.lang)

    def integer(self, low: int, high: int) -> int:
        """From ``low`` to ``high``, both included."""
        if not self._raw:
            self._raw = self._source.random_raw(64).tolist()
        return low + self._raw.pop() % (high - low + 1)

    def integers(self, low: int, high: int, count: int) -> list[int]:
        return [self.integer(low, high) for _ in range(count)]

    def table(self, low: int, high: int, rows: int, columns: int) -> list[list[int]]:
        return [self.integers(low, high, columns) for _ in range(rows)]

    def nonzero(self, size: int) -> int:
        """From ``-size`` to ``size``, but not 0."""
        return self.choice([1, -1]) * self.integer(1, size)

    def points(self, count: int, size: int, dimensions: int = 2) -> list[list[int]]:
        """Different points with whole coordinates from 0 to ``size``, or further if they need the room."""
        while (size + 1) ** dimensions < 2 * count:
            size *= 2
        points: dict[tuple[int, ...], None] = {}
        while len(points) < count:
            points[tuple(self.integers(0, size, dimensions))] = None
        return [list(point) for point in points]

    def vocabulary(self, subject: str) -> dict[str, Any]:
        """The words of ``vocabulary/SUBJECT.LANG.toml`` in the sheet's language, by dotted key."""
        return self.lang.catalogue(f"vocabulary/{subject}")

    def choice(self, items: Sequence[T]) -> T:
        return items[self.integer(0, len(items) - 1)]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """So many of the items, none twice, in random order."""
        pool = list(items)
        return [pool.pop(self.integer(0, len(pool) - 1)) for _ in range(count)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))
