"""A small class that answers on paper."""

import json
from pathlib import Path

import numpy as np
from matplotlib import get_data_path
from PIL import Image

from benchmarks.scanned.handwriting import Hand
from benchmarks.scanned.sitting import boxes_of, filled_page
from tests.support.classes import write

EXAM = """
answer_sheet = true
[[problem]]
topic = "least-squares"
given = { x = [1, 2, 3, 4, 5], y = [2, 4, 5, 4, 5] }
[[problem]]
text = "Compare ridge and lasso."
rubric = [{ text = "Names both penalties", points = 2 }]
"""
TWO_PAGES = EXAM.replace("rubric =", "space = 20\nrubric =")
# The means are 3 and 4, Sxx = 10 and Sxy = 6, so the slope is 0.6 and the intercept 4 - 0.6 × 3.
RIGHT = {"1a": "3", "1b": "4", "1c": "10", "1d": "6", "1e": "0.6", "1f": "2.2"}
SLIPPED = RIGHT | {"1d": "7", "1e": "0.7", "1f": "1.9"}
_CLEAR = Path(get_data_path(), "fonts/ttf/DejaVuSans.ttf")


def print_exam(run, *options, exam=EXAM, folder="exam"):
    """Returns the files of its answer sheets."""
    write("week.toml", exam)
    write("roster.csv", "name,id\nStudent A,0012\nStudent B,0013\n")
    run("worksheet", "--exam", "week.toml", "--format", "md", "-o", folder, *options)
    return list(dict.fromkeys(box["file"] for box in boxes_of(Path(folder))))


def hand_in(name, file, answers, page=1, folder="exam"):
    """In clear print, so that what is read does not depend on luck."""
    hand = Hand(np.random.default_rng(1), font=_CLEAR)
    hand.height, hand.spacing = 14, 0.25
    written = {label: text.split(",") for label, text in answers.items()}
    Image.fromarray(filled_page(Path(folder), file, written, hand, page)).reduce(2).save(name)
    return name


def outcomes(run):
    """By student id or sheet, each part's verdict, or its status if it waits."""
    return {
        (sheet["student"] or sheet)["id"]: {
            part["label"]: "unread" if part["status"] == "unread" else part["verdict"] for part in sheet["parts"]
        }
        for sheet in json.loads(run("grade", "exam", "--json").stdout)["sheets"]
    }
