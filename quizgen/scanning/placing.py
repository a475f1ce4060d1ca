"""Finds out which page a picture shows, and straightens it by its corner codes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from quizgen.scanning.codes import PageCode, parse
from quizgen.scanning.layout import Page
from quizgen.scanning.pages import Grey
from quizgen.wording import QuizgenError

SCALE = 2.5
"""Pixels to a point on a straightened page."""

_FEWEST_CODES = 3  # with two, the other half of the picture could be another sheet lying on top
_WORST_FIT = 9.0  # points between a code's corner and its place; curled paper stays well within this


@dataclass(frozen=True)
class Sighting:
    """A page's code, and the outline in the picture of each corner code that was read."""

    code: PageCode
    outlines: dict[int, NDArray[np.float64]]


def identify(picture: Grey) -> Sighting:
    """Refuses a picture unless its codes all belong to one copy of one page."""
    code = None
    outlines: dict[int, NDArray[np.float64]] = {}
    for zoom, view in _views(picture):
        for seen, corner, outline in _corner_codes(view, zoom):
            code = code or seen
            first = outlines.setdefault(corner, outline)
            is_elsewhere = np.abs(first - outline).max() > np.linalg.norm(first[0] - first[2]) / 2
            if seen != code or is_elsewhere:
                raise QuizgenError("scan.several_sheets")
        if len(outlines) == 4:
            break
    if code is None:
        raise QuizgenError("scan.empty_page" if _is_empty(picture) else "scan.no_codes")
    if len(outlines) < _FEWEST_CODES:
        raise QuizgenError("scan.few_codes", count=len(outlines), sheet=code.sheet, page=code.page)
    return Sighting(code, outlines)


def straighten(picture: Grey, sighting: Sighting, page: Page) -> Grey:
    """The page upright, at ``SCALE``."""
    seen = np.concatenate(list(sighting.outlines.values()))
    printed = SCALE * np.concatenate([page.codes[corner].corners for corner in sighting.outlines]) - 0.5
    homography, _ = cv2.findHomography(seen, printed)
    if homography is None:
        raise QuizgenError("scan.bent")
    misfit = np.linalg.norm(cv2.perspectiveTransform(seen[None], homography)[0] - printed, axis=1).max()
    if misfit > _WORST_FIT * SCALE:
        raise QuizgenError("scan.bent")

    shrinking = np.std(seen, axis=0).sum() / np.std(printed, axis=0).sum()
    source = cv2.GaussianBlur(picture, (0, 0), 0.4 * shrinking) if shrinking > 1.4 else picture
    size = [round(side * SCALE) for side in page.size]
    return np.asarray(cv2.warpPerspective(source, homography, size, borderMode=cv2.BORDER_REPLICATE), np.uint8)


def _views(picture: Grey) -> Iterator[tuple[float, Grey]]:
    """The picture as it is; then enlarged and sharpened, for a coarse scan; then smoothed, for a speckled one."""
    yield 1, picture
    for long_side, sharpening in ((3000, 1.5), (2200, -1.0), (1700, 1.0)):
        zoom = long_side / max(picture.shape)
        if min(picture.shape) * zoom < 100:
            return
        view = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
        smooth = cv2.GaussianBlur(view, (0, 0), long_side / (900 if sharpening > 0 else 2000))
        yield zoom, np.asarray(cv2.addWeighted(view, 1 + sharpening, smooth, -sharpening, 0), np.uint8)


def _corner_codes(view: Grey, zoom: float) -> Iterator[tuple[PageCode, int, NDArray[np.float64]]]:
    formats = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for found in zxingcpp.read_barcodes(view, formats=formats, try_invert=False):
        if parsed := parse(found.text):
            place = found.position
            points = (place.top_left, place.top_right, place.bottom_right, place.bottom_left)
            yield *parsed, np.array([(point.x, point.y) for point in points]) / zoom


def _is_empty(picture: Grey) -> bool:
    """Such as the back of a sheet in a two-sided scan. The rim is left out, where a copier leaves shadows."""
    small = cv2.resize(picture, (600, 600), interpolation=cv2.INTER_AREA)[20:-20, 20:-20]
    paper = cv2.medianBlur(small, 21)
    return bool(paper.mean() > 128 and np.count_nonzero(small < 0.9 * paper) < 30)
