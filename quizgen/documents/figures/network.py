"""Turns a network into a drawing, and into text."""

import cmath
import math
from collections.abc import Iterator

from quizgen.documents.figures.boxes import MARGIN, WIDEST, add_label, box_width, plain, tidy
from quizgen.documents.figures.drawing import Drawing, Spot, Stroke
from quizgen.problems.pictures import Network

_ROW, _RADIUS = 52, 9


def draw_network(network: Network) -> Drawing:
    """A link's label stands near its start, where the links of one unit have parted and not yet crossed others."""
    layers, top = network.layers, 16 if network.headings else 0
    reaches = [max(_RADIUS, *(box_width(label) / 2 for label in layer)) for layer in layers]
    reach = max(reaches)
    room = 50 + 2.5 * max((box_width(link.label) for link in network.links if link.label), default=-10)
    gap = min(2 * reach + room, (WIDEST - 2 * reach - 2 * MARGIN) / max(len(layers) - 1, 1))
    tallest = max(map(len, layers))
    drawing = Drawing(network, math.ceil(gap * (len(layers) - 1) + 2 * reach + 2 * MARGIN), top + _ROW * tallest)

    def spot(layer: int, unit: int) -> Spot:
        return MARGIN + reach + gap * layer, top + _ROW * (unit + (tallest - len(layers[layer]) + 1) / 2)

    for at, layer in enumerate(layers):
        for unit, label in enumerate(layer):
            _add_unit(drawing, spot(at, unit), reaches[at], label)
    for at, heading in enumerate(network.headings):
        add_label(drawing, (spot(at, 0)[0], 8), heading)
    for link in network.links:
        (x0, y0), (x1, y1) = spot(link.layer, link.source), spot(link.layer + 1, link.target)
        start, end = (x0 + reaches[link.layer], y0), (x1 - reaches[link.layer + 1], y1)
        _add_link(drawing, start, end, link.label, "line" if link.is_strong else "axis")
    return drawing


def network_lines(network: Network) -> Iterator[str]:
    """Each unit, with what leads into it."""
    for at, layer in enumerate(network.layers):
        if network.headings:
            yield f"  {plain(network.headings[at])}"
        for unit, label in enumerate(layer):
            sources = [
                ("*" if link.is_strong else "")
                + plain(network.layers[at - 1][link.source])
                + (f" ({plain(link.label)})" if link.label else "")
                for link in network.links
                if (link.layer + 1, link.target) == (at, unit)
            ]
            yield f"    {plain(label)}" + (f" ← {', '.join(sources)}" if sources else "")


def _add_unit(drawing: Drawing, centre: Spot, reach: float, label: str) -> None:
    """A circle, stretched sideways to hold its label."""
    points = []
    for side in (1, -1):
        middle = complex(centre[0] + side * (reach - _RADIUS), centre[1])
        points += [middle + side * cmath.rect(_RADIUS, math.pi * (step / 12 - 0.5)) for step in range(13)]
    drawing.strokes.append(Stroke(tidy([(point.real, point.imag) for point in [*points, points[0]]]), "line"))
    add_label(drawing, centre, label)


def _add_link(drawing: Drawing, start: Spot, end: Spot, label: str, style: str) -> None:
    def along(share: float) -> Spot:
        return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])

    if not label:
        drawing.strokes.append(Stroke(tidy([start, end]), style))
        return
    # The line stops short of the label, on whichever side it reaches first.
    middle = 0.22
    gap = min((box_width(label) / 2 - 2) / abs(end[0] - start[0]), 5 / (abs(end[1] - start[1]) or 1e-9), middle)
    drawing.strokes += [
        Stroke(tidy(ends), style) for ends in ([start, along(middle - gap)], [along(middle + gap), end])
    ]
    add_label(drawing, along(middle), label)
