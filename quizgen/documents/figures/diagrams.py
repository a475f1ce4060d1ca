"""Turns a tree or a network into a drawing, and into text."""

import math
from collections.abc import Iterator

from quizgen.documents.figures.drawing import Drawing, Label, Spot, Stroke
from quizgen.maths import tex
from quizgen.maths.printers import UNICODE, printed
from quizgen.problems.pictures import Network, Node, Tree

WIDEST = 460
_CHARACTER, _BOX_HEIGHT, _MARGIN = 4.5, 14, 6
_LEVEL, _ROW = 46, 44


def draw_tree(tree: Tree) -> Drawing:
    """From the top down. Tests are in boxes, and leaves in dashed ones."""
    drawing = Drawing(tree, math.ceil(_breadth(tree.root, "") + 2 * _MARGIN), 0)

    def place(node: Node, edge: str, left: float, y: float) -> Spot:
        breadth, children = _breadth(node, edge), []
        start = left + (breadth - sum(_breadth(child, label) for label, child in node.branches)) / 2
        for label, child in node.branches:
            children.append((label, place(child, label, start, y + _LEVEL)))
            start += _breadth(child, label)
        x = (children[0][1][0] + children[-1][1][0]) / 2 if children else left + breadth / 2
        _add_box(drawing, (x, y), node.label, "line" if children else "dashed")
        for label, (child_x, child_y) in children:
            bend = child_x, child_y - _BOX_HEIGHT / 2 - 12
            drawing.strokes.append(Stroke(_tidy([(x, y + _BOX_HEIGHT / 2), bend]), "axis"))
            _add_label(drawing, (child_x, bend[1] + 6), label)
        drawing.height = max(drawing.height, math.ceil(y + _BOX_HEIGHT))
        return x, y

    place(tree.root, "", _MARGIN, _BOX_HEIGHT)
    return drawing


def draw_network(network: Network) -> Drawing:
    """A link's label stands near its start, where the links of one unit have parted and not yet crossed others."""
    layers, top = network.layers, 16 if network.headings else 0
    reach = max(_width(label) for layer in layers for label in layer) / 2
    room = 60 + 2 * max((_width(link.label) for link in network.links if link.label), default=-10)
    gap = min(2 * reach + room, (WIDEST - 2 * reach - 2 * _MARGIN) / max(len(layers) - 1, 1))
    tallest = max(map(len, layers))
    drawing = Drawing(network, math.ceil(gap * (len(layers) - 1) + 2 * reach + 2 * _MARGIN), top + _ROW * tallest)

    def spot(layer: int, unit: int) -> Spot:
        return _MARGIN + reach + gap * layer, top + _ROW * (unit + (tallest - len(layers[layer]) + 1) / 2)

    for at, layer in enumerate(layers):
        for unit, label in enumerate(layer):
            _add_box(drawing, spot(at, unit), label, "line")
    for at, heading in enumerate(network.headings):
        _add_label(drawing, (spot(at, 0)[0], 8), heading)
    for link in network.links:
        (x0, y0), (x1, y1) = spot(link.layer, link.source), spot(link.layer + 1, link.target)
        x0 += _width(layers[link.layer][link.source]) / 2
        x1 -= _width(layers[link.layer + 1][link.target]) / 2
        _add_link(drawing, (x0, y0), (x1, y1), link.label, "line" if link.is_strong else "axis")
    return drawing


def tree_lines(node: Node, edge: str = "", indent: str = "  ") -> Iterator[str]:
    yield indent[:-3] * bool(edge) + (edge or indent) + _plain(node.label)
    for at, (label, child) in enumerate(node.branches, start=1):
        is_last = at == len(node.branches)
        yield from tree_lines(
            child, f"{'└─' if is_last else '├─'} {_plain(label)} → ", indent + ("   " if is_last else "│  ")
        )


def network_lines(network: Network) -> Iterator[str]:
    """Each unit, with what leads into it."""
    for at, layer in enumerate(network.layers):
        if network.headings:
            yield f"  {_plain(network.headings[at])}"
        for unit, label in enumerate(layer):
            sources = [
                ("*" if link.is_strong else "")
                + _plain(network.layers[at - 1][link.source])
                + (f" ({_plain(link.label)})" if link.label else "")
                for link in network.links
                if (link.layer + 1, link.target) == (at, unit)
            ]
            yield f"    {_plain(label)}" + (f" ← {', '.join(sources)}" if sources else "")


def _add_link(drawing: Drawing, start: Spot, end: Spot, label: str, style: str) -> None:
    def along(share: float) -> Spot:
        return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])

    if not label:
        drawing.strokes.append(Stroke(_tidy([start, end]), style))
        return
    # The line stops short of the label, on whichever side it reaches first.
    middle = 0.27
    gap = min((_width(label) / 2 - 2) / abs(end[0] - start[0]), 5 / (abs(end[1] - start[1]) or 1e-9), middle)
    drawing.strokes += [
        Stroke(_tidy(ends), style) for ends in ([start, along(middle - gap)], [along(middle + gap), end])
    ]
    _add_label(drawing, along(middle), label)


def _add_box(drawing: Drawing, centre: Spot, label: str, style: str) -> None:
    (x, y), across, up = centre, _width(label) / 2, _BOX_HEIGHT / 2
    corners = [(x - across, y - up), (x + across, y - up), (x + across, y + up), (x - across, y + up)]
    drawing.strokes.append(Stroke(_tidy([*corners, *corners[:2]]), style))
    _add_label(drawing, centre, label)


def _add_label(drawing: Drawing, centre: Spot, label: str) -> None:
    if label:
        drawing.labels.append(Label(_tidy([(centre[0], centre[1] + 2.7)])[0], label, "middle"))


def _breadth(node: Node, edge: str) -> float:
    own = max(_width(node.label), _width(edge) - 4) + 6
    return max(own, sum(_breadth(child, label) for label, child in node.branches))


def _width(label: str) -> float:
    return tex.width(label) * _CHARACTER + 8


def _tidy(spots: list[Spot]) -> list[Spot]:
    return [(round(x, 1), round(y, 1)) for x, y in spots]


def _plain(label: str) -> str:
    return printed(label, UNICODE)
