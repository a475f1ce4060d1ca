"""What a topic wants plotted, in its own coordinates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, SupportsFloat

Point = Sequence[SupportsFloat]


@dataclass(frozen=True)
class Dots:
    points: Sequence[Point]
    group: int = 0  # picks the shape, so that groups differ in black and white
    hollow: bool = False  # larger and open, for centres
    labels: Sequence[str] = ()


@dataclass(frozen=True)
class Line:
    points: Sequence[Point]
    dashed: bool = False


@dataclass(frozen=True)
class Plot:
    """Its caption is the wording ``plots.NAME``. Labels are short symbols in TeX."""

    name: str
    x_label: str
    y_label: str
    layers: Sequence[Dots | Line]
    fields: dict[str, Any] = field(default_factory=dict)
    on_sheet: bool = False  # printed with the question, to draw on, instead of with the solution
    same_scale: bool = False  # for distances


def curve(function: Callable[[float], float], low: float, high: float) -> Line:
    """A smooth line through a function's values."""
    xs = [low + (high - low) * step / 48 for step in range(49)]
    return Line([(x, function(x)) for x in xs])
