"""A small plot made of characters."""

from itertools import pairwise

from quizgen.documents.drawing import axes_of, tick_text
from quizgen.maths.printers import UNICODE, printed
from quizgen.problems.plot import Dots, Line, Plot

_COLUMNS, _ROWS = 45, 11
_DOTS = "ox+#%"


def text_plot(plot: Plot) -> list[str]:
    """Points are o, x, + and so on by group; a centre is its group's number; a line is dotted."""
    across, up = axes_of(plot)
    canvas = [[" "] * _COLUMNS for _ in range(_ROWS)]

    def put(x: float, y: float, sign: str) -> None:
        canvas[round((1 - up.fraction(y)) * (_ROWS - 1))][round(across.fraction(x) * (_COLUMNS - 1))] = sign

    for layer in plot.layers:
        points = [(float(point[0]), float(point[1])) for point in layer.points]
        if isinstance(layer, Dots):
            sign = str((layer.group + 1) % 10) if layer.hollow else _DOTS[layer.group % len(_DOTS)]
            for x, y in points:
                put(x, y, sign)
        elif isinstance(layer, Line) and not layer.dashed:
            for (x0, y0), (x1, y1) in pairwise(points):
                for step in range(_COLUMNS + 1):
                    put(x0 + (x1 - x0) * step / _COLUMNS, y0 + (y1 - y0) * step / _COLUMNS, ".")
    first, last, bottom, top = (printed(tick_text(axis.ticks[at]), UNICODE) for axis in (across, up) for at in (0, -1))
    ticks = {0: top, _ROWS // 2: printed(plot.y_label, UNICODE), _ROWS - 1: bottom}
    margin = max(map(len, ticks.values())) + 2
    lines = [f"{ticks.get(at, ''):>{margin}} |{''.join(row)}".rstrip() for at, row in enumerate(canvas)]
    scale = first + printed(plot.x_label, UNICODE).center(_COLUMNS - len(first) - len(last)) + last
    return [*lines, " " * margin + " +" + "-" * _COLUMNS, " " * (margin + 2) + scale]
