"""Snaps to a box's printed frame, since paper curls and the corner codes alone can be millimetres out."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from quizgen.scanning.layout import Area
from quizgen.scanning.pages import Grey
from quizgen.scanning.placing import SCALE

Darkness = NDArray[np.float32]
"""From 0 for the paper, however it is lit, to 1 for black."""

MARGIN = round(10 * SCALE)
"""Pixels kept round a frame."""

_REACH = round(14 * SCALE)  # under half the distance between two rows of boxes, which look alike
_PIECE = round(7 * SCALE)  # an edge is followed in pieces of this length


@dataclass(frozen=True)
class Crop:
    """A box made square, with its frame's line ``MARGIN`` pixels in from each side."""

    darkness: Darkness
    has_frame: bool

    def picture(self) -> Grey:
        return np.asarray(255 * (1 - self.darkness.clip(0, 1)), np.uint8)


def darkness_of(page: Grey) -> Darkness:
    """Takes out shadows. Closing keeps a shadow's edge sharp, and wipes out anything as narrow as a box."""
    small = cv2.resize(page, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(cv2.blur(small, (2, 2)), cv2.MORPH_CLOSE, np.ones((23, 23), np.uint8))
    light = cv2.resize(paper, page.shape[::-1], interpolation=cv2.INTER_LINEAR)
    return np.asarray(1 - page / np.maximum(light, 1), np.float32)


def cut(page: Darkness, area: Area) -> Crop:
    width, height = round(area.width * SCALE), round(area.height * SCALE)
    left, top = _best_place(page, round(area.x * SCALE), round(area.y * SCALE), width, height)
    near = _window(page, left, top, width, height, MARGIN)

    upper, lower = (_follow(near, MARGIN + offset) for offset in (0, height))
    first, last = (_follow(near.T, MARGIN + offset) for offset in (0, width))
    if upper is None or lower is None or first is None or last is None:
        return Crop(near, has_frame=False)

    x, y = np.meshgrid(np.arange(near.shape[1], dtype=np.float32), np.arange(near.shape[0], dtype=np.float32))
    right = first[:, None] + (last - first)[:, None] * (x - MARGIN) / width
    down = upper + (lower - upper) * (y - MARGIN) / height
    square = cv2.remap(page, x + right + (left - MARGIN), y + down + (top - MARGIN), cv2.INTER_LINEAR)
    return Crop(np.asarray(square, np.float32), has_frame=True)


def _window(page: Darkness, left: int, top: int, width: int, height: int, margin: int) -> Darkness:
    size = (width + 2 * margin + 1, height + 2 * margin + 1)
    return np.asarray(cv2.getRectSubPix(page, size, (left + width / 2, top + height / 2)), np.float32)


def _best_place(page: Darkness, left: int, top: int, width: int, height: int) -> tuple[int, int]:
    """The top left corner at which all four edges lie on something dark."""
    near = _window(page, left, top, width, height, _REACH).clip(0, 0.4)
    near = np.asarray(cv2.blur(cv2.dilate(near, np.ones((3, 3), np.uint8)), (3, 3)), np.float32)
    span = 2 * _REACH + 1
    rightwards = cv2.blur(near, (width, 1), anchor=(0, 0))
    downwards = cv2.blur(near, (1, height), anchor=(0, 0))
    edges = [rightwards[:span, :span], rightwards[height:, :span], downwards[:span, :span], downwards[:span, width:]]
    down, right = np.unravel_index(np.argmax(np.prod(np.array(edges) + 0.05, axis=0)), (span, span))
    return left + int(right) - _REACH, top + int(down) - _REACH


def _follow(near: Darkness, row: int) -> NDArray[np.float32] | None:
    """How far below ``row`` a level edge runs, at each column; nothing if most of it is not there."""
    length = near.shape[1] - 2 * MARGIN
    reach = min(MARGIN - 1, round(2.5 * SCALE + 0.012 * max(near.shape)))
    count = length // _PIECE
    start = MARGIN + length % _PIECE // 2
    strip = near[row - reach : row + reach + 1, start : start + count * _PIECE]
    # A frame is dark all along a piece; writing that crosses it is not.
    pieces = np.median(strip.reshape(len(strip), count, _PIECE), axis=2)
    offsets = np.arange(-reach, reach + 1)[:, None]
    peaks = np.argmax(pieces * (1 - 0.3 * np.abs(offsets) / reach), axis=0) - reach
    weights = pieces.clip(1e-6) ** 2 * (np.abs(offsets - peaks) <= 2)
    found = (weights * offsets).sum(axis=0) / weights.sum(axis=0)

    places = start + _PIECE * (np.arange(count) + 0.5)
    is_kept = pieces.max(axis=0) > 0.1
    degree = min(1 + count // 11, 5)  # a long edge has room to curve
    while is_kept.sum() >= max(2, 0.6 * count):
        curve = np.polynomial.Polynomial.fit(places[is_kept], found[is_kept], degree)
        errors = np.abs(curve(places) - found) * is_kept
        if errors.max() < 1.3:
            return np.asarray(curve(np.arange(near.shape[1]).clip(MARGIN, MARGIN + length)), np.float32)
        is_kept[errors.argmax()] = False
    return None
