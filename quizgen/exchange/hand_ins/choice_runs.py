"""The choices for a run of questions, typed as one string under a heading such as ``1-10``."""

from collections.abc import Mapping

from quizgen.reading.choice_strings import split_string


def labels_in_run(run: str, sizes: Mapping[str, int]) -> list[str]:
    """Empty unless each of those problems has just one part, whose answer is no number."""
    first, last = map(int, run.split("-"))
    numbers = range(first, last + 1)
    is_run = all(sizes.get(f"{number}a") == 0 and f"{number}b" not in sizes for number in numbers)
    return [f"{number}a" for number in numbers] if is_run else []


def answers_in_run(run: str, typed: str, sizes: Mapping[str, int]) -> dict[str, str]:
    """By label. If the string is unclear, each part gets all of it, which cannot be read and so goes to review."""
    labels = labels_in_run(run, sizes) if typed else []
    answers = split_string(typed, len(labels)) or [f"{run}? {typed[:500]}"] * len(labels)
    return dict(zip(labels, answers, strict=True))
