"""A small plot made of characters."""

from itertools import pairwise, product

from quizgen.documents.figures.drawing import Spot
from quizgen.documents.figures.plot import axes_of
from quizgen.maths.printers import UNICODE, printed
from quizgen.problems.pictures import Dots, Line, Plot

_COLUMNS, _ROWS = 48, 12
_DOTS = "ox+#%"


def text_plot(plot: Plot) -> list[str]:
    """Points are o, x, + and so on by group; a centre is its group's number; a line is dotted."""
    across, up = axes_of(plot)
    # A whole number of characters between ticks keeps whole coordinates in line with them.
    width, height = (
        (len(axis.ticks) - 1) * max(size // (len(axis.ticks) - 1), 1) + 1
        for axis, size in ((across, _COLUMNS), (up, _ROWS // 3 if up.is_bare else _ROWS))
    )
    canvas = [[" "] * width for _ in range(height)]

    def cell(x: float, y: float) -> tuple[int, int]:
        return round((1 - up.fraction(y)) * (height - 1)), round(across.fraction(x) * (width - 1))

    for layer in plot.layers:
        points = [(float(point[0]), float(point[1])) for point in layer.points]
        if isinstance(layer, Dots):
            sign = str((layer.group + 1) % 10) if layer.hollow else _DOTS[layer.group % len(_DOTS)]
        elif not layer.dashed and _is_made_of_rules(plot):
            _rule(canvas, [cell(*point) for point in points])
            continue
        else:
            sign, points = ":" if layer.dashed else ".", _along(points, width)
        for row, column in (cell(*point) for point in points):
            canvas[row][column] = sign
    labels = {cell(0, tick)[0]: printed(up.label(tick), UNICODE) for tick in up.ticks}
    margin = max(map(len, labels.values())) + 2
    scale = ""
    for tick in across.ticks:
        if (column := cell(tick, 0)[1]) > len(scale) or not scale:
            scale = scale.ljust(column) + printed(across.label(tick), UNICODE)
    centres = any(isinstance(layer, Dots) and layer.hollow and r"\mu_{1}" in layer.labels for layer in plot.layers)
    return [
        " " * (margin + 1) + printed(plot.y_label, UNICODE) + ("   (1 = μ₁, 2 = μ₂, …)" if centres else ""),
        *(f"{labels.get(at, ''):>{margin}} |{''.join(row)}".rstrip() for at, row in enumerate(canvas)),
        f"{'':{margin}} +{'-' * width} {printed(plot.x_label, UNICODE)}",
        " " * (margin + 2) + scale,
    ]


def _is_made_of_rules(plot: Plot) -> bool:
    """Whether it is a diagram of level and upright lines, such as a box plot or a dendrogram."""
    pieces = (piece for layer in plot.layers if isinstance(layer, Line) for piece in pairwise(layer.points))
    return (plot.x_names, plot.y_names) != (None, None) and all(a[0] == b[0] or a[1] == b[1] for a, b in pieces)


def _rule(canvas: list[list[str]], corners: list[tuple[int, int]]) -> None:
    for start, end in pairwise(corners):
        rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(start, end, strict=True))
        sign = "|" if len(columns) == 1 else "-"
        for row, column in product(rows, columns):
            canvas[row][column] = "+" if canvas[row][column] in "+-|".replace(sign, "") else sign


def _along(points: list[Spot], steps: int) -> list[Spot]:
    """Enough points along a line to leave no gap."""
    return [
        (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps)
        for (x0, y0), (x1, y1) in pairwise(points)
        for step in range(steps + 1)
    ]
