"""What a topic wants pictured: plots in its own coordinates, trees and networks. Labels are short TeX."""

from __future__ import annotations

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
    """Its caption is the wording ``plots.NAME``, as for the other pictures."""

    name: str
    x_label: str
    y_label: str
    layers: Sequence[Dots | Line]
    fields: dict[str, Any] = field(default_factory=dict)
    on_sheet: bool = False  # printed with the question, to draw on, instead of with the solution
    same_scale: bool = False  # for distances
    x_names: Sequence[str] | None = None  # printed at 1, 2, ... instead of a scale; an empty list leaves the axis bare
    y_names: Sequence[str] | None = None
    beside: str = ""  # the name of the step that a key prints it beside; without one, the last


@dataclass(frozen=True)
class Node:
    label: str
    branches: Sequence[tuple[str, Node]] = ()  # each with the label of its edge


@dataclass(frozen=True)
class Tree:
    name: str
    root: Node
    fields: dict[str, Any] = field(default_factory=dict)
    on_sheet: bool = False
    beside: str = ""


@dataclass(frozen=True)
class Link:
    """From a unit of one layer to a unit of the next, all counted from 0."""

    layer: int
    source: int
    target: int
    label: str = ""
    is_strong: bool = False


@dataclass(frozen=True)
class Network:
    """Layers of labelled units from left to right, as in a neural network or a trellis."""

    name: str
    layers: Sequence[Sequence[str]]
    links: Sequence[Link]
    headings: Sequence[str] = ()
    fields: dict[str, Any] = field(default_factory=dict)
    on_sheet: bool = False
    beside: str = ""


Picture = Plot | Tree | Network


def curve(function: Callable[[float], float], low: float, high: float) -> Line:
    """A smooth line through a function's values."""
    xs = [low + (high - low) * step / 48 for step in range(49)]
    return Line([(x, function(x)) for x in xs])


def grouped_dots(points: Sequence[Point], groups: Sequence[object]) -> list[Dots]:
    """Points numbered from 1, with a shape for each group in order of first appearance."""
    layers = []
    for shape, group in enumerate(dict.fromkeys(groups)):
        members = [at for at, own in enumerate(groups) if own == group]
        layers.append(Dots([points[at] for at in members], shape, labels=[str(at + 1) for at in members]))
    return layers
