"""How wrong numbers stand to the right ones: what a teacher sees at a glance."""

from collections.abc import Sequence
from fractions import Fraction

from quizgen.answers.kind import Nearness, Reading
from quizgen.maths.expressions import Expr
from quizgen.maths.numbers import Number, Rational

_CLOSE = 0.3
_MISCOUNT = 2
_ABSURD_FACTOR = 100
_USUAL_FACTORS = [*range(2, 11), 100, 1000]
_MOST_ROWS_SHUFFLED = 20


def is_plain(entries: Sequence[Number]) -> bool:
    """Merely 0 and ±1, or one value repeated."""
    return all(entry in (0, 1, -1) for entry in entries) or (len(entries) > 1 and len(set(entries)) == 1)


def is_round(number: Number) -> bool:
    """It has one significant digit at most."""
    return float(f"{float(number):.0e}") == float(number)


def nearness(written: Sequence[Number], right: Sequence[Number], wrong_entries: int) -> Nearness:
    pairs = [(float(a), float(b)) for a, b in zip(written, right, strict=True)]
    size, right_size = (max(abs(pair[side]) for pair in pairs) for side in (0, 1))
    if size >= _ABSURD_FACTOR * (right_size or 1) or 0 < size * _ABSURD_FACTOR <= right_size:
        return Nearness.ABSURD
    if len(pairs) > 1 and wrong_entries <= max(1, len(pairs) // 3):
        return Nearness.SLIP
    if all(abs(a - b) <= _CLOSE * abs(b) for a, b in pairs):
        return Nearness.SLIP
    for factor in (-1, 2, 0.5):
        if all(abs(a - factor * b) <= 0.02 * abs(b) + 0.005 for a, b in pairs):
            return Nearness.SLIP
    if is_plain(written):
        return Nearness.ABSURD
    if len(pairs) > 2 and _is_shifted_or_scaled(pairs):
        return Nearness.SLIP
    is_miscounted = len(pairs) == 1 and any(abs(abs(pairs[0][0] - pairs[0][1]) - by) < 0.006 for by in (1, _MISCOUNT))
    return Nearness.SLIP if is_miscounted else Nearness.FAR


def _is_shifted_or_scaled(pairs: Sequence[tuple[float, float]]) -> bool:
    """One lost term or factor puts every entry out alike."""
    a, b = max(pairs, key=lambda pair: abs(pair[1]))
    is_shifted = all(abs((x - y) - (a - b)) <= 0.011 for x, y in pairs)
    return is_shifted or (b != 0 and all(abs(x - y * a / b) <= 0.011 * min(abs(a), 1) for x, y in pairs))


def factor_between(written: Sequence[Number], right: Sequence[Number], places: int | None) -> Rational | None:
    """The one simple factor, such as −1, 2 or 1/10, by which every entry is out."""
    pairs = [(float(a), float(b)) for a, b in zip(written, right, strict=True)]
    a, b = max(pairs, key=lambda pair: abs(pair[1]))
    if not (a and b):
        return None
    nearest = round(min(max(abs(a / b), abs(b / a)), 1e6))
    if not (nearest in _USUAL_FACTORS if a / b > 0 else nearest == 1):
        return None
    factor = Fraction(-1 if a / b < 0 else nearest if a / b > 1 else Fraction(1, nearest))
    tolerance = _tolerance(places) * max(float(factor), 1)
    return factor if all(abs(a - float(factor) * b) <= tolerance for a, b in pairs) else None


def are_rows_shuffled(reading: Reading, result: Expr, places: int | None) -> bool:
    """Whether a matrix has the right rows in another order. Those of the data's rows have only one."""
    if len(reading.shape) != 2 or result.axes[0] == "i" or reading.shape[0] > _MOST_ROWS_SHUFFLED:
        return False
    waiting = result.array.astype(float).tolist()
    for row in reading.value().astype(float).tolist():
        fitting = [
            right for right in waiting if all(abs(a - b) <= _tolerance(places) for a, b in zip(row, right, strict=True))
        ]
        if not fitting:
            return False
        waiting.remove(fitting[0])
    return bool(reading.entries != result.entries)


def _tolerance(places: int | None) -> float:
    return 1e-9 if places is None else 0.501 / 10.0**places
