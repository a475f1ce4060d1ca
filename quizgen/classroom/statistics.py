"""Figures about a class."""

from collections import Counter
from collections.abc import Sequence

from quizgen.classroom.grades import Grade, PartGrade

BANDS = 10


def bands(results: Sequence[Grade]) -> list[int]:
    """How many scores fall in each tenth of the marks; full marks count in the top one."""
    counts = Counter(min(int(round(BANDS * result.score / (result.max or 1), 6)), BANDS - 1) for result in results)
    return [counts[band] for band in range(BANDS)]


def success_rates(results: Sequence[Grade]) -> dict[str, float]:
    """The share of each part's marks that the class earned, by label."""
    rates = {}
    for column in zip(*(result.parts for result in results), strict=True):
        if possible := sum(part.max for part in column if part.counts):
            rates[column[0].label] = sum(part.points for part in column) / possible
    return rates


def commonest_mistakes(results: Sequence[Grade], count: int) -> list[tuple[PartGrade, int]]:
    """An example of each, and how many students made it."""
    made = [part for result in results for part in result.parts if part.mistake and part.counts]
    examples = {_kind(part): part for part in reversed(made)}
    return [(examples[kind], times) for kind, times in Counter(map(_kind, made)).most_common(count)]


def _kind(part: PartGrade) -> tuple[str, str | None]:
    """Letters are shuffled from sheet to sheet, so a wrong option goes by its explanation."""
    return part.label, part.feedback if str(part.mistake).startswith("option-") else part.mistake
