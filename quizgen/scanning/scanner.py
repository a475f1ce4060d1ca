"""The way in: turns a scanned file into readings, a page at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import cv2

from quizgen.scanning import frames, pages, placing
from quizgen.scanning.codes import PageCode
from quizgen.scanning.layout import Box, Page
from quizgen.scanning.pages import Grey
from quizgen.scanning.readings import BoxReading, read
from quizgen.wording import QuizgenError

LookUp = Callable[[PageCode], Page | None]
"""The layout of the page with this code, or nothing if the page is not of this exam."""

_PAGE_ZOOM = 1.5 / placing.SCALE  # 108 dpi


@dataclass(frozen=True)
class ScannedBox:
    box: Box
    png: bytes  # with the frame and a little round it, so that a person sees what overflows
    reading: BoxReading


@dataclass(frozen=True)
class ScannedPage:
    number: int  # in the file, from 1
    code: PageCode
    jpeg: bytes
    name_png: bytes
    student_id_png: bytes
    boxes: list[ScannedBox]


@dataclass(frozen=True)
class UnreadPage:
    """The reason's key is ``scan.foreign`` for another exam's page, and ``scan.empty_page`` for bare paper."""

    number: int
    reason: QuizgenError


def scan_page(path: Path, number: int, look_up: LookUp) -> ScannedPage | UnreadPage:
    try:
        return _scanned(number, pages.open_page(path, number), look_up)
    except QuizgenError as error:
        # A fresh error, since this one's traceback holds on to the page's pixels.
        return UnreadPage(number, QuizgenError(error.key, **error.fields))


def _scanned(number: int, picture: Grey, look_up: LookUp) -> ScannedPage:
    sighting = placing.identify(picture)
    code = sighting.code
    page = look_up(code)
    if page is None:
        raise QuizgenError("scan.foreign", sheet=code.sheet, page=code.page)
    straight = placing.straighten(picture, sighting, page)
    darkness = frames.darkness_of(straight)
    name, student_id, *crops = (frames.cut(darkness, area) for area in (page.name, page.student_id, *page.boxes))
    if mean(crop.has_frame for crop in (name, student_id, *crops)) < 0.5:
        raise QuizgenError("scan.no_frames", sheet=code.sheet, page=code.page)
    boxes = [ScannedBox(box, _png(crop), read(crop, box.style)) for box, crop in zip(page.boxes, crops, strict=True)]
    return ScannedPage(number, code, _jpeg(straight), _png(name), _png(student_id), boxes)


def _png(crop: frames.Crop) -> bytes:
    return cv2.imencode(".png", crop.picture())[1].tobytes()


def _jpeg(page: Grey) -> bytes:
    small = cv2.resize(page, None, fx=_PAGE_ZOOM, fy=_PAGE_ZOOM, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 60])[1].tobytes()
