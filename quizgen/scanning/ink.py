"""What a box's ink shows before any reading: that there is none, or that a person should look at it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from quizgen.scanning.frames import MARGIN, Crop, Darkness
from quizgen.scanning.layout import GAP
from quizgen.scanning.placing import SCALE

_CLEARANCE = round(2 * SCALE)  # from the middle of the frame's line, which a scan blurs
_RIM = round(GAP / 2 * SCALE) - 1
_RIPPLES = round(3 * SCALE)
_FAINTEST = 0.02  # darkness that may be hard pencil
_GREYEST_PAPER = 0.08  # anything darker is ink, even if it fills the box


@dataclass(frozen=True)
class Blot:
    """Ink that hangs together. Lengths are pixels."""

    left: int
    top: int
    width: int
    height: int
    area: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @property
    def length(self) -> int:
        return max(self.width, self.height)


class Ink:
    def __init__(self, crop: Crop) -> None:
        inset = MARGIN + _CLEARANCE
        paper = min(float(np.percentile(crop.darkness[inset:-inset, inset:-inset], 40)), _GREYEST_PAPER)
        self._around = crop.darkness - paper
        self._inside = self._around[inset:-inset, inset:-inset]
        self._sharp = cv2.GaussianBlur(self._inside, (0, 0), 0.25 * SCALE)
        self._smooth = cv2.GaussianBlur(self._inside, (0, 0), 0.5 * SCALE)
        # Only the lighter half of the paper's grain is measured, since ink is never lighter than paper.
        middle, light = np.percentile(self._smooth, [40, 5])
        self._faintest = float(np.clip(middle + 3.5 * (middle - light), _FAINTEST, _GREYEST_PAPER))
        darkest = self._inside[self._smooth >= self._smooth.max() - 0.4 * abs(self._smooth.max())]
        self._pen = max(float(np.percentile(darkest, 75)), _FAINTEST)

    @cached_property
    def is_blank(self) -> bool:
        """A speck or two of dust is allowed. A faint line that a scan broke into specks is not."""
        # The edge of a shadow is broader than a stroke, and JPEG leaves faint ripples along the frame.
        strokes = self._smooth - cv2.GaussianBlur(self._smooth, (0, 0), 3 * SCALE)
        least = np.full(strokes.shape, max(self._faintest, 1.7 * _FAINTEST))
        least[_RIPPLES:-_RIPPLES, _RIPPLES:-_RIPPLES] = self._faintest
        traces = _blots((strokes > 0.8 * least) | (self._smooth > 4 * least))
        allowed = 2 + self._inside.size // 40_000
        is_clean = len(traces) <= allowed and all(trace.length < 4 * SCALE for trace in traces)
        return is_clean and not self._outside(max(0.12, 2 * self._faintest))

    @cached_property
    def overflows(self) -> bool:
        return self._outside(max(0.12, 0.45 * self._pen))

    @cached_property
    def writing(self) -> Darkness:
        """The inside of the box, without the frame and the paper's grain, and with the pen made black."""
        is_ink = self._smooth > max(0.08 * self._pen, self._faintest)
        writing = np.asarray((self._inside / self._pen).clip(0, 1) * is_ink, np.float32)
        for dot in self._low_dots(0.25):  # the model overlooks a point as small as people make it
            is_apart = not any(character.left < dot.middle < character.right for character in self._characters)
            if is_apart and dot.length < 0.2 * self._height:
                cv2.circle(writing, (int(dot.middle), dot.top + dot.height // 2), round(0.07 * self._height), 1, -1)
        return writing

    @cached_property
    def is_struck_out(self) -> bool:
        """Whether a straight line runs through other ink, and is longer than a character's own strokes are."""
        # A line through several characters joins them, so ink that is still in pieces gets the benefit of the doubt.
        longest = self._height * (1.3 if len(self._characters) > 1 else 0.95)
        return any(
            _longest_line(self._strokes[blot.top : blot.bottom, blot.left : blot.right])
            > np.clip(0.8 * blot.width, longest, 1.5 * self._height)
            for blot in self._characters
            if blot.width > longest
        )

    @property
    def is_slight(self) -> bool:
        """As small as a slip of the pen, or as faint as what was rubbed out or shows through."""
        return self._height < 4 * SCALE or self._pen < 0.12

    @property
    def fewest_characters(self) -> int:
        """Characters that touch count as one."""
        return len(self._characters)

    @property
    def starts_with_dash(self) -> bool:
        return any(blot.width > 1.5 * blot.height and blot.middle < self._characters[0].left for blot in self._pieces)

    @property
    def may_have_point(self) -> bool:
        """Whether there is a low dot before a character, or they stand on the frame, which could hide one."""
        if len(self._characters) > 1 and self._strokes[-1].any():
            return True
        # A small dot is lighter than the pen, and a close one parts from its neighbours only at its darkest.
        return any(self._low_dots(share) for share in (0.12, 0.2, 0.3, 0.45, 0.6))

    def _low_dots(self, share: float) -> list[Blot]:
        """Those before the last character, in ink that has this share of the pen's darkness."""
        blots = _blots(self._sharp > max(share * self._pen, 1.5 * self._faintest))
        characters = [blot for blot in blots if blot.height >= 0.55 * self._height]
        dots = []
        for blot in blots:
            following = [character for character in characters if character.middle > blot.middle]
            if following and blot.length < 0.5 * self._height:
                neighbour = min(following, key=lambda character: character.left)
                if blot.top > neighbour.top + neighbour.height / 2:
                    dots.append(blot)
        return dots

    @cached_property
    def _pieces(self) -> list[Blot]:
        """From left to right, without specks."""
        found = [blot for blot in _blots(self._strokes) if blot.area >= 0.8 * SCALE**2]
        return sorted(found, key=lambda blot: blot.left)

    @cached_property
    def _height(self) -> int:
        return max((blot.height for blot in self._pieces), default=0)

    @cached_property
    def _characters(self) -> list[Blot]:
        return [blot for blot in self._pieces if blot.height >= 0.55 * self._height]

    @cached_property
    def _strokes(self) -> NDArray[np.bool_]:
        return np.asarray((self._sharp > 0.35 * self._pen) & (self._smooth > self._faintest))

    def _outside(self, darkness: float) -> bool:
        """Whether there is ink in the rim round the frame, where nothing is printed."""
        is_dark = cv2.GaussianBlur(self._around, (0, 0), 0.7) > darkness
        edge = MARGIN - _CLEARANCE
        is_dark[edge:-edge, edge:-edge] = False
        edge = MARGIN - _RIM
        return any(blot.area >= 1.5 * SCALE**2 for blot in _blots(is_dark[edge:-edge, edge:-edge]))


def _blots(is_ink: NDArray[np.bool_]) -> list[Blot]:
    _, _, statistics, _ = cv2.connectedComponentsWithStats(is_ink.astype(np.uint8))
    return [Blot(*map(int, row)) for row in statistics[1:]]


def _longest_line(is_ink: NDArray[np.bool_]) -> float:
    """How far sideways the longest straight stroke reaches that crosses the middle half of the ink."""
    height, width = is_ink.shape
    thick = np.pad(cv2.dilate(is_ink.astype(np.uint8), np.ones((2, 1), np.uint8)), ((width, width), (0, 0)))
    columns = np.arange(width)
    middles = width + np.arange(height // 4, height - height // 4)[:, None]
    longest = 0
    for rise in np.arange(-min(height, width), min(height, width) + 1, 2):
        lines = thick[middles + np.round(rise * (columns / width - 0.5)).astype(int), columns]
        last_gap = np.maximum.accumulate(np.where(lines, -1, columns), axis=1)
        longest = max(longest, int((columns - last_gap).max()))
    return longest
