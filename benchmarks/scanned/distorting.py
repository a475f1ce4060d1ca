"""What a copier or a phone does to a page."""

import io
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from benchmarks.scanned.printing import DPI, PIXELS
from quizgen.scanning.layout import Page


@dataclass(frozen=True)
class Distortion:
    dpi: int = 200
    angle: float = 0  # degrees
    perspective: float = 0  # how far each corner strays, as a share of the page's width
    curl: float = 0  # millimetres
    shadow: float = 0  # the share of the light that is lost
    blur: float = 0.5  # pixels
    noise: float = 2  # grey levels
    quality: int = 80  # of the JPEG
    is_one_bit: bool = False
    lost_codes: tuple[int, ...] = ()


def any_distortion(kind: str, random: np.random.Generator) -> Distortion:
    turn = 90 * int(random.integers(4))
    lost = (int(random.integers(4)),) if random.random() < 0.2 else ()
    if kind == "copier":
        dpi, quality = int(random.choice([100, 150, 200, 300])), int(random.integers(40, 90))
        return Distortion(dpi, turn + random.uniform(-3, 3), quality=quality, lost_codes=lost)
    if kind == "one-bit":
        dpi = int(random.choice([150, 200, 300]))
        return Distortion(dpi, turn + random.uniform(-3, 3), noise=8, is_one_bit=True, lost_codes=lost)
    return Distortion(
        dpi=int(random.integers(130, 260)),
        angle=turn + random.uniform(-20, 20),
        perspective=0.06,
        curl=random.uniform(0, 3),
        shadow=random.uniform(0.1, 0.55),
        blur=random.uniform(0.5, 1.1),
        noise=4,
        quality=int(random.integers(50, 90)),
        lost_codes=lost,
    )


def distort(paper: np.ndarray, page: Page, how: Distortion, random: np.random.Generator) -> bytes:
    """The content of a picture file: TIFF if it has one bit a pixel, and otherwise JPEG."""
    paper = paper.copy()
    for corner in how.lost_codes:
        (left, top), _, (right, bottom), _ = (np.array(page.codes[corner].corners) * PIXELS).astype(int)
        paper[top - 5 : bottom + 5, left - 5 : right + 5] = 255
    picture = cv2.resize(paper, None, fx=how.dpi / DPI, fy=how.dpi / DPI, interpolation=cv2.INTER_AREA)
    if how.curl:
        picture = _curled(picture, how.curl * how.dpi / 25.4, random)
    picture = _turned(picture, how, random).astype(np.float32)
    picture = cv2.GaussianBlur(picture, (0, 0), how.blur) * 0.95
    if how.shadow:
        picture *= _light(picture.shape, how.shadow, random)
    picture += how.noise * random.standard_normal(picture.shape, np.float32)

    content = io.BytesIO()
    if how.is_one_bit:
        Image.fromarray(picture > 160).save(content, "TIFF", compression="group4")
    else:
        Image.fromarray(picture.clip(0, 255).astype(np.uint8)).save(content, "JPEG", quality=how.quality)
    return content.getvalue()


def _curled(picture: np.ndarray, depth: float, random: np.random.Generator) -> np.ndarray:
    height, width = picture.shape
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    right, down = (depth * random.choice([-1, 1]) * share for share in random.permutation([1, 0.5]))
    wave_x, wave_y = np.float32(right) * np.sin(np.pi * y / height), np.float32(down) * np.sin(np.pi * x / width)
    return cv2.remap(picture, x + wave_x, y + wave_y, cv2.INTER_LINEAR, borderValue=255)


def _turned(picture: np.ndarray, how: Distortion, random: np.random.Generator) -> np.ndarray:
    height, width = picture.shape
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    moved = corners + random.uniform(-1, 1, (4, 2)) * how.perspective * width
    moved = moved @ cv2.getRotationMatrix2D((0, 0), how.angle, 1)[:, :2].T
    moved -= moved.min(axis=0)
    homography = cv2.getPerspectiveTransform(corners, np.float32(moved))
    desk = 90 if how.perspective else 255
    return cv2.warpPerspective(picture, homography, moved.max(axis=0).astype(int).tolist(), borderValue=desk)


def _light(shape: tuple[int, int], shadow: float, random: np.random.Generator) -> np.ndarray:
    """A shadow with a soft, straight edge."""
    x, y = np.meshgrid(np.linspace(-1, 1, 200), np.linspace(-1, 1, 200))
    angle = random.uniform(0, 2 * np.pi)
    depth = (x * np.cos(angle) + y * np.sin(angle) - random.uniform(-0.5, 0.5)) / random.uniform(0.03, 0.5)
    return cv2.resize(np.float32(1 - shadow * (1 + np.tanh(depth)) / 2), shape[::-1])
