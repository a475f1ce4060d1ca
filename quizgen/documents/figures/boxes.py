"""Labels and boxes round them, which trees and networks are drawn with."""

from quizgen.documents.figures.drawing import Drawing, Label, Spot, Stroke
from quizgen.maths import tex
from quizgen.maths.printers import UNICODE, printed

WIDEST = 460
BOX_HEIGHT, MARGIN = 14, 6
_CHARACTER = 4.5


def add_box(drawing: Drawing, centre: Spot, label: str, style: str) -> None:
    (x, y), across, up = centre, box_width(label) / 2, BOX_HEIGHT / 2
    corners = [(x - across, y - up), (x + across, y - up), (x + across, y + up), (x - across, y + up)]
    drawing.strokes.append(Stroke(tidy([*corners, *corners[:2]]), style))
    add_label(drawing, centre, label)


def add_label(drawing: Drawing, centre: Spot, label: str) -> None:
    if label:
        drawing.labels.append(Label(tidy([(centre[0], centre[1] + 2.7)])[0], label, "middle"))


def box_width(label: str) -> float:
    return tex.width(label) * _CHARACTER + 8


def tidy(spots: list[Spot]) -> list[Spot]:
    return [(round(x, 1), round(y, 1)) for x, y in spots]


def plain(label: str) -> str:
    return printed(label, UNICODE)
