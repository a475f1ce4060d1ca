"""Decides what a box holds: nothing, a text that can be trusted, or something for a person to look at."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum

from quizgen.scanning.frames import Crop
from quizgen.scanning.ink import Ink
from quizgen.scanning.layout import Style
from quizgen.scanning.recognising import LETTERS, NUMBERS, recognise

CONFIDENT = 0.8

_ALPHABETS = {Style.NUMBER: NUMBERS, Style.LETTERS: LETTERS}
_DECIMAL = re.compile(r"-?([0-9]+(\.[0-9]+)?|\.[0-9]+)")


class Doubt(StrEnum):
    """Each is told by the message ``scan.doubt.VALUE``."""

    NO_FRAME = "no_frame"
    OVERFLOWS = "overflows"
    STRUCK_OUT = "struck_out"
    FREE_TEXT = "free_text"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class BoxReading:
    """Blank, doubtful or confident. With a doubt, ``text`` is only a suggestion and may be empty."""

    text: str = ""
    confidence: float = 0.0
    doubt: Doubt | None = None

    @property
    def is_blank(self) -> bool:
        return not self.doubt and not self.text

    @property
    def is_confident(self) -> bool:
        return not self.doubt and bool(self.text)


def read(crop: Crop, style: Style) -> BoxReading:
    if not crop.has_frame:
        return BoxReading(doubt=Doubt.NO_FRAME)
    ink = Ink(crop)
    if ink.is_blank:
        return BoxReading()
    if style is Style.WRITTEN:
        return BoxReading(doubt=Doubt.FREE_TEXT)
    text, confidence = recognise(ink.writing, _ALPHABETS.get(style))
    return BoxReading(text, confidence, _doubt(ink, style, text, confidence))


def _doubt(ink: Ink, style: Style, text: str, confidence: float) -> Doubt | None:
    if style in (Style.LINE, Style.LONG_LINE):
        return Doubt.FREE_TEXT
    if ink.overflows:
        return Doubt.OVERFLOWS
    if ink.is_struck_out:
        return Doubt.STRUCK_OUT
    if confidence < CONFIDENT or not text or ink.is_slight or not _accounts_for_ink(text, ink, style):
        return Doubt.UNCLEAR
    return None


def _accounts_for_ink(text: str, ink: Ink, style: Style) -> bool:
    """The model can pass over a small sign or a repeated digit and still be sure, so the ink is looked at too."""
    if style is Style.LETTERS:
        return len(text) >= ink.fewest_characters
    if style is Style.NUMBER:
        return (
            bool(_DECIMAL.fullmatch(text))
            and sum(map(str.isdigit, text)) >= ink.fewest_characters
            and (text.startswith("-") or not ink.starts_with_dash)
            and ("." in text or not ink.may_have_point)
        )
    return True
