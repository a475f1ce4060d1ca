"""Concept questions that have fresh numbers on every sheet. Their wording is in the topic's files."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from quizgen.maths.rounding import trimmed
from quizgen.problems.dice import Dice
from quizgen.problems.topic import Level
from quizgen.topics.concepts.entries import Texts
from quizgen.topics.concepts.questions import Question

Fields = dict[str, Any]
Outline = tuple[Fields, list[tuple[str, Fields]]]
"""A question's fields, and for each option the name of its reason and its own fields."""


def rate_from_costs(dice: Dice, level: Level) -> Outline:
    """On c(w − a)², each step multiplies w − a by 1 − 2cα."""
    scale = dice.choice({"easy": [1], "normal": [1, 2], "hard": [2, 5]}[level])
    best = dice.integer(1, 9) if level == "hard" else 0
    gap = dice.choice([10, -10, 20, -20])
    # A factor and its negative give the same costs, so no two options have factors of one size.
    sizes = dice.sample([2, 4, 5, 6, 8] if level == "easy" else [2, 3, 4, 5, 6, 7, 8, 12, 15], 4)
    factors = [Fraction(size, 10) * (-1 if size > 10 else 1) for size in sizes]
    if level == "hard":
        factors = [-factor if factor > 0 and dice.integer(0, 1) else factor for factor in factors]
    runs = [
        {
            "rate": trimmed((1 - factor) / (2 * scale), 4),
            "factor": trimmed(factor, 4),
            "run": [trimmed(scale * (gap * factor**step) ** 2, 4) for step in range(3)],
        }
        for factor in factors
    ]
    fields = {"scale": scale, "best": best, "start": best + gap, "costs": runs[0]["run"]}
    return fields, [("wrong" if at else "right", run) for at, run in enumerate(runs)]


def fits_needed(dice: Dice, level: Level) -> Outline:
    folds, lambdas = dice.choice([4, 5, 6, 8, 10]), dice.integer(3, 9)
    degrees, refits = dice.integer(2, 4) if level == "hard" else 1, int(level != "easy")
    samples, candidates = folds * 10 * dice.integer(2, 9), lambdas * degrees
    counts = {
        "right": folds * candidates,
        "one-fold-short": (folds - 1) * candidates,
        "per-sample": samples * candidates,
        "added": folds + candidates,
    }
    fields = {"folds": folds, "lambdas": lambdas, "degrees": degrees, "refits": refits, "samples": samples}
    return fields, [(name, {"fits": count + refits}) for name, count in counts.items()]


def stratified_counts(dice: Dice, level: Level) -> Outline:
    folds, few = dice.choice([4, 5, 10] if level == "easy" else [3, 4, 5, 6, 8]), dice.integer(2, 9)
    many = few + 2 * dice.integer(2, 12)
    asked, other = (folds - 1, 1) if level == "hard" else (1, folds - 1)
    size = asked * (many + few)
    counts = {
        "right": (asked * many, asked * few),
        "other-side": (other * many, other * few),
        "balanced": (size // 2, size // 2),
        "one-class": (size, 0),
    }
    fields = {"folds": folds, "negatives": folds * many, "positives": folds * few, "training": level == "hard"}
    return fields, [(name, {"negative": pair[0], "positive": pair[1]}) for name, pair in counts.items()]


def step_direction(dice: Dice, level: Level) -> Outline:
    slope, start = (dice.choice([-1, 1]) * dice.integer(2, 9) for _ in range(2))
    rate = Fraction(dice.choice([10, 50] if level == "easy" else [1, 5, 10, 20]), 100)
    scale = dice.integer(2, 4) if level == "hard" else 0
    # At the hard level the slope is that of scale·w² + linear·w, which the student differentiates.
    linear = slope - 2 * scale * start
    multiples = {"right": -rate, "uphill": rate, "no-rate": Fraction(-1), "uphill-no-rate": Fraction(1)}
    changes = {name: multiple * slope for name, multiple in multiples.items()}
    fields = {"slope": slope, "start": start, "rate": trimmed(rate, 4), "scale": scale, "linear": linear}
    return fields, [(name, {"rises": by > 0, "by": trimmed(abs(by), 4)}) for name, by in changes.items()]


GENERATORS: dict[str, tuple[str, Callable[[Dice, Level], Outline]]] = {
    "rate-from-costs": ("learning-rate", rate_from_costs),
    "fits-needed": ("validation", fits_needed),
    "stratified-counts": ("validation", stratified_counts),
    "step-direction": ("gradient-sign", step_direction),
}
"""By id, the subject and what makes the question."""

UNWRITTEN: list[Question] = [
    {"id": name, "subject": subject, "family": name, "kind": "single"} for name, (subject, _) in GENERATORS.items()
]
"""What is known of each before its numbers are drawn. It suits any level."""


def generate(name: str, dice: Dice, level: Level) -> Question:
    subject, outline = GENERATORS[name]
    fields, outlines = outline(dice, level)

    def texts(key: str, more: Fields) -> Texts:
        return {
            lang.code: lang.fill(lang.catalogue("topics/concepts")[f"{name}.{key}"], fields | more)
            for lang in dice.lang.every()
        }

    options = [
        {"text": texts("option", own), "right": reason == "right", "why": texts(f"why.{reason}", own)}
        for reason, own in outlines
    ]
    return {
        "id": name,
        "subject": subject,
        "level": level,
        "kind": "single",
        "text": texts("text", {}),
        "option": options,
    }
