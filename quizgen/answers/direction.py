"""A direction, or one in each row. It is right up to its sign, and only as a whole."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, product
from typing import Any

import numpy as np

from quizgen.answers.form import Form
from quizgen.answers.kind import Match, Nearness, Reading, whole_rows
from quizgen.answers.numbers import AsNumbers
from quizgen.answers.tolerance import Precision
from quizgen.maths.expressions import Expr, Value
from quizgen.maths.indexing import pick
from quizgen.maths.numbers import Rational

_MOST_VARIANTS = 8
_WIDEST_ANGLE = 0.02  # for a vector so short that its rounding allows more

_NUMBERS = AsNumbers()


@dataclass(frozen=True)
class AsDirection(AsNumbers):
    """The key is of unit length, with its first non-zero entry positive."""

    any_scale: bool = False

    def form(self, key: Expr, places: int | None) -> Form:
        return replace(super().form(key, places), advice="any_scale" if self.any_scale else "any_sign")

    def platform_form(self, key: Expr, places: int | None) -> Form | None:
        return replace(super().form(key, places), advice="signed_direction")

    def read(self, typed: str, shape: tuple[int, ...]) -> Reading:
        return super().read(typed.replace("±", "").replace(r"\pm", ""), shape)

    def compare(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> Match:
        shares, flaws, meant = [], [], []
        for row, keys in _rows(reading, results):
            matches = [_NUMBERS.compare(row, signed, precision) for signed in (keys, [-key for key in keys])]
            whole = [match for match in matches if match.share == 1 or match.flaw]
            best = max(whole, key=lambda match: match.share, default=Match(0, row.entries))
            if best.share < 1 and self.any_scale and any(_is_parallel(row, key, precision) for key in keys):
                best = Match(1, row.entries)
            shares.append(Fraction(1, 2) if best.flaw else best.share)
            flaws += [best.flaw] if best.share < 1 else []
            meant += best.meant
        return Match(Fraction(sum(shares), len(shares)), meant, flaw=flaws[0] if flaws and all(flaws) else None)

    def is_rounded_early(self, reading: Reading, results: Sequence[Expr], precision: Precision) -> bool:
        return all(
            any(_NUMBERS.is_rounded_early(row, signed, precision) for signed in (keys, [-key for key in keys]))
            for row, keys in _rows(reading, results)
        )

    def lost_with(self, gaps: Sequence[int], shape: tuple[int, ...]) -> set[int]:
        return whole_rows(gaps, shape)

    def variants(self, key: Expr) -> list[Value]:
        rows = key.array.reshape(-1, key.shape[-1])
        flips = islice(product((1, -1), repeat=len(rows)), 1, _MOST_VARIANTS)
        return [(rows * np.array(signs, dtype=object)[:, None]).reshape(key.shape) for signs in flips]

    def own_mistake(self, reading: Reading, result: Expr, precision: Precision) -> str | None:
        if all(_is_parallel(row, key, precision) for row, (key,) in _rows(reading, [result])):
            return "not-unit"
        return super().own_mistake(reading, result, precision)

    def nearness(self, reading: Reading, result: Expr, precision: Precision) -> Nearness:
        found = [_NUMBERS.nearness(reading, signed, precision) for signed in (result, -result)]
        return min(found)

    def is_apart(self, a: Expr, b: Expr, margin: Rational) -> bool:
        return _NUMBERS.is_apart(a, b, margin) and _NUMBERS.is_apart(a, -b, margin)


def _rows(reading: Reading, results: Sequence[Expr]) -> Iterator[tuple[Reading, Sequence[Expr]]]:
    """Each direction that was written, and the same one of each result."""
    if len(reading.shape) == 1:
        yield reading, results
        return
    count, length = reading.shape
    for row in range(count):
        span = slice(row * length, (row + 1) * length)
        keys = [pick(result, result.axes[0], row) for result in results]
        yield Reading((length,), reading.entries[span], reading.chains[span]), keys


def _is_parallel(row: Reading, key: Expr, precision: Precision) -> bool:
    written, right = (np.array(entries, dtype=float) for entries in (row.entries, key.entries))
    if not (written.any() and right.any()):
        return False
    is_rounded = any(chain[-1].has_decimal for chain in row.chains)
    rounding = 0.75 / 10.0 ** (precision.places or 0) / abs(written).max()
    tolerance = min(rounding, _WIDEST_ANGLE) if is_rounded else 1e-9
    return any(abs(_unit(written) - sign * _unit(right)).max() <= tolerance for sign in (1, -1))


def _unit(vector: Any) -> Any:
    scaled = vector / abs(vector).max()
    return scaled / np.linalg.norm(scaled)
