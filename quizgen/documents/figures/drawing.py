"""A picture as lines, marks and labels on a small canvas, measured in points from the top left."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from quizgen.problems.pictures import Picture
from quizgen.wording import for_templates

Spot = tuple[float, float]


class Stroke(NamedTuple):
    points: Sequence[Spot]
    style: str  # grid, axis, line or dashed


class Glyph(NamedTuple):
    spot: Spot
    outline: tuple[Spot, ...]  # each corner from the one before, the first from the spot
    style: str  # dot or ring


class Label(NamedTuple):
    spot: Spot
    tex: str
    anchor: str  # start, middle or end


@dataclass
class Drawing:
    picture: Picture
    width: int
    height: int
    strokes: list[Stroke] = field(default_factory=list)
    markers: list[Glyph] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    @for_templates
    def paths(self) -> dict[str, str]:
        """SVG path data by style."""
        paths: dict[str, list[str]] = {}
        for points, style in self.strokes:
            paths.setdefault(style, []).append("M" + " ".join([f"{x},{y}" for x, y in points]))
        for (x, y), corners, style in self.markers:
            paths.setdefault(style, []).append(f"M{x},{y}{_relative_path(corners)}")
        return {style: "".join(pieces) for style, pieces in paths.items()}


@cache
def outline(corners: int, turn: float, radius: float) -> tuple[Spot, ...]:
    points = [0, *(cmath.rect(radius, math.tau * (turn + corner / corners)) for corner in range(corners))]
    return tuple((round((b - a).real, 2), round((b - a).imag, 2)) for a, b in pairwise(points))


@cache
def _relative_path(outline: tuple[Spot, ...]) -> str:
    return "m" + " ".join(f"{x},{y}" for x, y in outline) + "z"
