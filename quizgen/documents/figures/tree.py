"""Turns a tree into a drawing, and into text."""

import math
from collections.abc import Iterator

from quizgen.documents.figures.boxes import BOX_HEIGHT, MARGIN, add_box, add_label, box_width, plain, tidy
from quizgen.documents.figures.drawing import Drawing, Spot, Stroke
from quizgen.problems.pictures import Node, Tree

_LEVEL = 46


def draw_tree(tree: Tree) -> Drawing:
    """From the top down. Tests are in boxes, and leaves in dashed ones."""
    drawing = Drawing(tree, math.ceil(_breadth(tree.root, "") + 2 * MARGIN), 0)

    def place(node: Node, edge: str, left: float, y: float) -> Spot:
        breadth, children = _breadth(node, edge), []
        start = left + (breadth - sum(_breadth(child, label) for label, child in node.branches)) / 2
        for label, child in node.branches:
            children.append((label, place(child, label, start, y + _LEVEL)))
            start += _breadth(child, label)
        x = (children[0][1][0] + children[-1][1][0]) / 2 if children else left + breadth / 2
        add_box(drawing, (x, y), node.label, "line" if children else "dashed")
        for label, (child_x, child_y) in children:
            bend = child_x, child_y - BOX_HEIGHT / 2 - 12
            drawing.strokes.append(Stroke(tidy([(x, y + BOX_HEIGHT / 2), bend]), "axis"))
            add_label(drawing, (child_x, bend[1] + 6), label)
        drawing.height = max(drawing.height, math.ceil(y + BOX_HEIGHT))
        return x, y

    place(tree.root, "", MARGIN, BOX_HEIGHT)
    return drawing


def tree_lines(node: Node, edge: str = "", indent: str = "  ") -> Iterator[str]:
    yield indent[:-3] * bool(edge) + (edge or indent) + plain(node.label)
    for at, (label, child) in enumerate(node.branches, start=1):
        is_last = at == len(node.branches)
        yield from tree_lines(
            child, f"{'└─' if is_last else '├─'} {plain(label)} → ", indent + ("   " if is_last else "│  ")
        )


def _breadth(node: Node, edge: str) -> float:
    own = max(box_width(node.label), box_width(edge) - 4) + 6
    return max(own, sum(_breadth(child, label) for label, child in node.branches))
