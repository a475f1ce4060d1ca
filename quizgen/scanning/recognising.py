"""Reads one line of handwriting with PaddleOCR's PP-OCRv6 model (Apache-2.0), as the rapidocr wheel carries it."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from string import ascii_uppercase

import cv2
import numpy as np
from numpy.typing import NDArray

from quizgen.scanning.frames import Darkness


@dataclass(frozen=True)
class Alphabet:
    signs: Mapping[str, str]
    """Each sign that may be written, with the characters that count as it. Those under "" are passed over."""
    spell: Callable[[str], str] = str
    """Gives one spelling to texts that mean the same, so that their probabilities add up."""


def _spell_number(text: str) -> str:
    """A leaning 1 looks like a slash. It is kept as one only where it would make a fraction."""
    return text if re.fullmatch(r"-?[0-9]+/[1-9][0-9]*", text) else text.replace("/", "1")


NUMBERS = Alphabet(
    {
        "": " ",
        "0": "0OoDQ〇○",
        "1": "1lI|i\\丨",
        "2": "2Zz",
        "3": "3",
        "4": "4",
        "5": "5Ss",
        "6": "6b",
        "7": "7",
        "8": "8",
        "9": "9qg",
        ".": ".,·，、．",
        "-": "-−–—一_~",
        "/": "/",
    },
    _spell_number,
)
LETTERS = Alphabet({"": " ,.，、"} | {letter: letter + letter.lower() for letter in ascii_uppercase})

_MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
_HEIGHT = 48
_BEAM = 6
_VIEWS = ((32, 1.0), (38, 1.25), (26, 1.1))  # the height of the writing, and how much it is stretched sideways


def recognise(writing: Darkness, alphabet: Alphabet | None) -> tuple[str, float]:
    """The likeliest text and its probability, averaged over a few views. Without an alphabet, any text will do.

    Probability that the model gives to characters outside the alphabet is lost, and so lowers the confidence.
    """
    rows, columns = np.nonzero(writing > 0.3)
    if not len(rows):
        return "", 0.0
    line = writing[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    totals: dict[str, float] = defaultdict(float)
    for height, stretch in _VIEWS:
        for text, probability in decode(*_model().signs(_view(line, height, stretch), alphabet)).items():
            totals[alphabet.spell(text) if alphabet else text] += probability / len(_VIEWS)
    return max(totals.items(), key=lambda item: item[1], default=("", 0.0))


def decode(signs: list[str], steps: NDArray[np.float32]) -> dict[str, float]:
    """CTC prefix beam search (Hannun et al., 2014). ``steps`` has each sign's probability at each step.

    A sign may last several steps, so the same sign twice needs the gap "" in between.
    """
    beam = {("", ""): 1.0}  # by the text so far and the sign of the last step
    for step in steps:
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for index in np.flatnonzero(step > 1e-3):
            sign = signs[index]
            for (text, last), probability in beam.items():
                grown[text if sign == last else text + sign, sign] += probability * float(step[index])
        beam = dict(sorted(grown.items(), key=lambda item: -item[1])[: 2 * _BEAM])
    texts: dict[str, float] = defaultdict(float)
    for (text, _), probability in beam.items():
        texts[text.strip()] += probability
    return texts


def _view(line: Darkness, height: int, stretch: float) -> Darkness:
    zoom = height / max(len(line), 20)  # a dash or a speck is not blown up to a digit's size
    size = (max(1, round(line.shape[1] * zoom * stretch)), max(1, round(len(line) * zoom)))
    scaled = cv2.resize(line, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)
    above = (_HEIGHT - size[1]) // 2
    return np.asarray(np.pad(scaled, ((above, _HEIGHT - size[1] - above), (12, 12 + -size[0] % 8))), np.float32)


class _Model:
    def __init__(self) -> None:
        # Unless this is set before it loads, onnxruntime sends usage reports over the network.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a line is too small to share out
        options.enable_mem_pattern = False  # which would keep a plan for every width of line
        path = str(distribution("rapidocr").locate_file(_MODEL))
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self._characters = ["", *self._session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        self._columns = {character: column for column, character in enumerate(self._characters)}

    def signs(self, view: Darkness, alphabet: Alphabet | None) -> tuple[list[str], NDArray[np.float32]]:
        """The signs, and the probability of each at each step along the line."""
        pixels = np.repeat((1 - 2 * view)[None, None], 3, axis=1)
        steps = self._session.run(None, {self._session.get_inputs()[0].name: pixels})[0][0]
        if alphabet is None:
            return self._characters, steps
        merged = [
            steps[:, [self._columns[alike] for alike in characters if alike in self._columns]].sum(axis=1)
            for characters in alphabet.signs.values()
        ]
        return ["", *alphabet.signs], np.column_stack([steps[:, 0], *merged])


@cache
def _model() -> _Model:
    return _Model()
