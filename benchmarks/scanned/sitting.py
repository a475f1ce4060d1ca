"""Fills in an exam's answer sheets, knowing only what ``key/boxes.json`` says."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.scanned.handwriting import Hand
from benchmarks.scanned.printing import on_paper
from quizgen.scanning.layout import Area


def boxes_of(folder: Path) -> list[dict]:
    return json.loads((folder / "key" / "boxes.json").read_text("utf-8"))


def filled_page(folder: Path, file: str, written: Mapping[str, Sequence[str]], hand: Hand, page: int = 1) -> np.ndarray:
    """``written`` has each part's entries, by label. An empty one leaves its box empty."""
    paper = on_paper(folder / file, page)
    for box in boxes_of(folder):
        entries = written.get(box["label"])
        if (box["file"], box["page"]) == (file, page) and entries and (text := entries[box["entry"] - 1]):
            hand.write(paper, Area(box["x"], box["y"], box["width"], box["height"]), text)
    return paper
