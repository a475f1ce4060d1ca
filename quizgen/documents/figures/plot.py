"""Turns a plot into a drawing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from quizgen.documents.figures.drawing import Drawing, Glyph, Label, Spot, Stroke, outline
from quizgen.maths import tex
from quizgen.problems.pictures import Dots, Line, Plot

WIDTH, HEIGHT = 210, 160
_LEFT, _RIGHT, _TOP, _BOTTOM = 32, 16, 16, 18
_MOST_LABELS = 12
_SHAPES = [(12, 0.0), (3, 0.75), (4, 0.125), (4, 0.0), (3, 0.25)]  # corners and turn: circle, triangle, square...
_REACH = {12: 1, 4: 1.45, 3: 1.7}  # by corners. Any smaller, and a printed polygon passes for a circle.


class Axis(NamedTuple):
    ticks: list[float]
    names: Sequence[str] | None = None

    @classmethod
    def named(cls, names: Sequence[str]) -> Axis:
        return cls([float(tick) for tick in range(len(names) + 2)], names)

    @property
    def is_bare(self) -> bool:
        """Whether distance along it means nothing, as with the height of a box plot."""
        return self.names is not None and not self.names

    def label(self, tick: float) -> str:
        if self.names is None:
            return tick_text(tick)
        return self.names[int(tick) - 1] if 1 <= tick <= len(self.names) else ""

    @classmethod
    def covering(cls, values: list[float], *, step: float | None = None) -> Axis:
        low, high = min(values), max(values)
        step = step or _tick_step(_span(values))
        if all(value.is_integer() for value in values):
            step = max(step, 1.0)
        # A little slack keeps points off the frame, but does not reach past 0, or past 1 for a probability.
        first, last = math.floor(low / step - 0.2), math.ceil(high / step + 0.2)
        first = max(first, 0) if low >= 0 else first
        last = min(last, round(1 / step)) if low >= 0 and high <= 1 and step <= 1 else last
        return cls([tick * step for tick in range(first, max(last, first + 1) + 1)])

    def fraction(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def axes_of(plot: Plot) -> tuple[Axis, Axis]:
    xs, ys = ([float(point[at]) for layer in plot.layers for point in layer.points] for at in (0, 1))
    step = _tick_step(max(_span(xs), _span(ys))) if plot.same_scale else None
    across, up = (
        Axis.named(names) if names else Axis.covering(values, step=step)._replace(names=names)
        for values, names in ((xs, plot.x_names), (ys, plot.y_names))
    )
    return across, up


@lru_cache(maxsize=1024)
def tick_text(tick: float) -> str:
    digits, _, exponent = f"{tick:.7g}".partition("e")
    return rf"{digits}\text{{e}}{{{int(exponent)}}}" if exponent else digits


def draw_plot(plot: Plot) -> Drawing:
    across, up = axes_of(plot)
    wide, tall = float(WIDTH - _LEFT - _RIGHT), float(HEIGHT - _TOP - _BOTTOM)
    if plot.on_sheet:  # to be drawn on
        wide, tall = 1.2 * wide, 1.3 * tall
    if up.is_bare:
        tall /= 2
    if plot.same_scale:
        unit = min(wide / (len(across.ticks) - 1), tall / (len(up.ticks) - 1))
        wide, tall = unit * (len(across.ticks) - 1), unit * (len(up.ticks) - 1)
    right, bottom = round(_LEFT + wide, 1), round(_TOP + tall, 1)

    def spot(x: float, y: float) -> Spot:
        return round(_LEFT + wide * across.fraction(x), 1), round(bottom - tall * up.fraction(y), 1)

    beyond = max(_RIGHT, 6 + 6.5 * tex.width(plot.x_label))  # room for the name of the axis
    drawing = Drawing(plot, width=math.ceil(right + beyond), height=math.ceil(bottom + _BOTTOM))
    strokes, labels = drawing.strokes, drawing.labels
    crowding = math.ceil(sum(tex.width(across.label(tick)) * 4.2 + 3 for tick in across.ticks) / wide)
    for at, tick in enumerate(across.ticks):
        x, _ = spot(tick, 0)
        if across.names is None or not at:
            is_axis = not (tick and at) and not up.is_bare
            strokes.append(Stroke([(x, _TOP), (x, bottom)], "axis" if is_axis else "grid"))
        labels += [] if at % crowding else [Label((x, bottom + 10), across.label(tick), "middle")]
    for at, tick in enumerate(up.ticks):
        _, y = spot(0, tick)
        if up.names is None or not at:
            strokes.append(Stroke([(_LEFT, y), (right, y)], "grid" if tick and at else "axis"))
        labels.append(Label((_LEFT - 3, round(y + 2.5, 1)), up.label(tick), "end"))
    labels += [Label((right + 6, bottom + 2), plot.x_label, "start"), Label((_LEFT, _TOP - 7), plot.y_label, "middle")]
    for layer in plot.layers:
        spots = [spot(float(point[0]), float(point[1])) for point in layer.points]
        if isinstance(layer, Line):
            strokes.append(Stroke(spots, "dashed" if layer.dashed else "line"))
        else:
            _add_dots(drawing, layer, spots)
    drawing.labels = [label for label in labels if label.tex]
    return drawing


def _add_dots(drawing: Drawing, dots: Dots, spots: list[Spot]) -> None:
    corners, turn = _SHAPES[dots.group % len(_SHAPES)]
    radius = (5.2 if dots.hollow else 2.2 if len(spots) < 50 else 1.2) * _REACH[corners]
    shape = outline(corners, turn, radius)
    drawing.markers += [Glyph(spot, shape, "ring" if dots.hollow else "dot") for spot in dict.fromkeys(spots)]
    if len(spots) <= _MOST_LABELS:
        offset = (6, 11) if dots.hollow else (4.5, -4.5)
        for (x, y), text in zip(spots, dots.labels, strict=False):
            drawing.labels.append(Label((round(x + offset[0], 1), round(y + offset[1], 1)), text, "start"))


def _span(values: list[float]) -> float:
    """Never so small that floats cannot tell its ticks apart."""
    spread = max(values) - min(values)
    return max(spread, abs(values[0]) * 1e-9, 1e-12) if spread else max(abs(values[0]), 2.0)


def _tick_step(span: float) -> float:
    """1, 2 or 5 times a power of ten, giving at most ten steps; whole where the span allows."""
    power: float = 10.0 ** math.floor(math.log10(span / 10))
    step = next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 10.001)
    return max(step, 1.0) if span >= 2 else step
