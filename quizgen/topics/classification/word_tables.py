"""What the topics on tables of words share: their inputs, and the settings that their tables are drawn from."""

from collections.abc import Sequence
from typing import NamedTuple

import quizgen.authoring as q

SETTINGS = ("tennis", "melon", "loan", "mushroom")
INPUTS = {
    "table": q.Words("x_{ij}"),
    "labels": q.Words("y_i"),
    "names": q.Words("a_j"),
}
SETTING = q.OneOf("none", *SETTINGS)
_MOST_CLASSES = 20


class Attribute(NamedTuple):
    name: str
    values: Sequence[str]


def names_of(table: q.Var, names: q.Var | None) -> list[str]:
    chosen: list[str] = names.value if names else [f"x{j + 1}" for j in range(table.size("j"))]
    if len(set(chosen)) < len(chosen):
        raise q.UnsolvableError("names")
    return chosen


def classes_of(labels: q.Var) -> list[str]:
    if len(classes := q.distinct(labels.value)) > _MOST_CLASSES:
        raise q.UnsolvableError("classes", most=_MOST_CLASSES)
    return classes


def draw_attributes(dice: q.Dice, setting: str, sizes: Sequence[int]) -> tuple[list[Attribute], list[str]]:
    """An attribute with each of these numbers of values (2 or 3), and the two classes, in the sheet's language."""
    words = dice.vocabulary("tables")
    setting = setting if setting in SETTINGS else SETTINGS[0]
    pool = [Attribute(name, values) for name, *values in dice.shuffled(words[f"{setting}.attributes"])]
    chosen: list[Attribute] = []
    for size in sizes:
        chosen.append(next(each for each in pool if len(each.values) == size and each not in chosen))
    return chosen, words[f"{setting}.classes"]


def as_given(attributes: Sequence[Attribute], rows: Sequence[Sequence[int]], labels: Sequence[str]) -> q.Given:
    """A table in words, from each cell's place among its attribute's values."""
    table = [[each.values[at] for each, at in zip(attributes, row, strict=True)] for row in rows]
    return {"table": table, "labels": list(labels), "names": [each.name for each in attributes]}


def completed(dice: q.Dice, fixed: q.Given) -> q.Given | None:
    """A bare table and labels to go with whichever of its words a teacher has fixed; None if there are none."""
    if not {"table", "labels", "names", "query"} & set(fixed):
        return None
    count = len(fixed.get("table") or fixed.get("labels") or range(10))
    firsts = fixed.get("query") or ["a"] * len(fixed.get("names") or range(3))
    table = [[dice.choice([first, "b", "c"]) for first in firsts] for _ in range(count)]
    labels = [dice.choice(dice.vocabulary("tables")["none.classes"]) for _ in range(count)]
    return {"table": fixed.get("table", table), "labels": labels, "setting": "none"}
