"""Measures scanning through the real commands, and prints the figures as Markdown: python -m benchmarks.scans

No real class's sheets are involved. The recognition model may have been trained on any public set, MNIST included.
"""

import io
import json
import subprocess
import sys
import tempfile
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import click
import cv2
import numpy as np
from PIL import Image

from benchmarks.scanned.distorting import Distortion, any_distortion, distort
from benchmarks.scanned.handwriting import Hand
from benchmarks.scanned.sitting import boxes_of, filled_page
from quizgen.scanning.layout import Page

KINDS = ("copier", "one-bit", "photo")
TWENTY_BOXES = ("least-squares:2", "f1")
A4 = Page("a4", ())

Written = dict[str, list[str]]

# Linux counts the parent's memory towards a child's peak, except in this file.
_MEASURED = """
import atexit, sys, time
from quizgen.cli.main import main
peak = lambda: next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
atexit.register(lambda: print(time.process_time(), peak(), file=sys.stderr))
main()
"""


@click.command()
@click.option("--pages", default=30, show_default=True, help="Of the mixed worksheet. Every other one is near misses.")
@click.option("--seed", default=0, show_default=True)
@click.option("--tuning", is_flag=True, help="Use the half of the digits that is set aside for choosing thresholds.")
@click.option("--font", "fonts", multiple=True, type=click.Path(exists=True, path_type=Path), help="Instead of MNIST.")
def main(pages: int, seed: int, tuning: bool, fonts: tuple[Path, ...]) -> None:
    cv2.setNumThreads(1)
    random = np.random.default_rng(seed)
    hands = [Hand(random, 0 if tuning else 1, random.choice(fonts) if fonts else None) for _ in range(pages)]
    print("| Figure | Result |\n|---|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        _print_shares(Path(scratch), seed, hands)
        _print_costs(Path(scratch), seed, hands[0])


def quizgen(*arguments: object) -> dict:
    command = [sys.executable, "-m", "quizgen", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def right_answers(sheet: dict) -> Written:
    def decimal(value: float, places: int | None) -> str:
        rounded = Decimal(str(value)).quantize(Decimal(10) ** -(places or 4), ROUND_HALF_UP)
        return f"{rounded.normalize() + 0:f}"

    parts = (part for problem in sheet["problems"] for part in problem["parts"])
    return {part["label"]: [decimal(value, part["places"]) for value in np.ravel(part["value"])] for part in parts}


def near_miss(entries: list[str], random: np.random.Generator) -> list[str]:
    """One entry has its sign, a digit or its point changed."""
    at = random.integers(len(entries))
    text, value = entries[at], Decimal(entries[at])
    places = [index for index, sign in enumerate(text) if sign.isdigit()]
    digits = {Decimal(f"{text[:index]}{digit}{text[index + 1 :]}") for index in places for digit in range(10)}
    ways = [sorted(way - {value}) for way in ({-value}, digits, {value * 10, value / 10}) if way - {value}]
    missed = random.choice(ways[random.integers(len(ways))])
    return [*entries[:at], f"{missed.normalize():f}", *entries[at + 1 :]]


def _print_shares(scratch: Path, seed: int, hands: list[Hand]) -> None:
    exam, scans, typed, roster = (scratch / name for name in ("exam", "scans", "typed", "roster.csv"))
    roster.write_text("name,id\n" + "".join(f"Student {number},{1000 + number}\n" for number in range(len(hands))))
    sheets = quizgen("worksheet", "--answer-sheet", "--roster", roster, "--seed", seed, "--format", "md", "-o", exam)
    files, students = {box["sheet"]: box["file"] for box in boxes_of(exam)}, {}
    for folder in (scans, typed):
        folder.mkdir()
    for number, (sheet, hand) in enumerate(zip(sheets["sheets"], hands, strict=True)):
        written, kind, random = right_answers(sheet), KINDS[number % len(KINDS)], hand.random
        if number % 2:
            written = {label: near_miss(entries, random) for label, entries in written.items()}
        path = scans / f"{number}.{'tif' if kind == 'one-bit' else 'jpg'}"
        paper = filled_page(exam, files[sheet["id"]], written, hand)
        path.write_bytes(distort(paper, A4, any_distortion(kind, random), random))
        students[str(path)] = sheet["student"]
        (typed / f"{number}.txt").write_text(_answer_file(sheet, written))

    placed = [page for page in quizgen("scan", exam, scans)["pages"] if page["status"] == "read"]
    _print_share("Pages placed", len(placed), len(hands))
    _print_share(
        "Pages given to the wrong student", sum(p["student"] != students[p["file"]] for p in placed), len(placed)
    )
    # The same answers, typed, say what each is worth.
    deserved, given = _parts(quizgen("grade", exam, typed)), _parts(quizgen("grade", exam))
    assert all(part["verdict"] != "unreadable" for part in deserved.values())
    right = [part for at, part in given.items() if deserved[at]["verdict"] == "correct"]
    missed = [part for at, part in given.items() if deserved[at]["verdict"] not in ("correct", "follow-through")]
    _print_share("Right answers that need no teacher", sum(part["verdict"] == "correct" for part in right), len(right))
    _print_share("Near misses paid", sum(part["points"] > 0 for part in missed), len(missed))
    faulted = sum(part["verdict"] in ("wrong", "partial", "blank") for part in given.values())
    _print_share("Answers marked wrong or blank by the machine", faulted, len(given))


def _answer_file(sheet: dict, written: Written) -> str:
    lines = [f"sheet: {sheet['id']}"]
    for part in (part for problem in sheet["problems"] for part in problem["parts"]):
        entries = np.reshape(written[part["label"]], np.shape(part["value"])).tolist()
        lines.append(f"{part['label']}: {entries}".replace("'", ""))
    return "\n".join(lines)


def _parts(graded: dict) -> dict[tuple[str, str], dict]:
    return {(sheet["id"], part["label"]): part for sheet in graded["sheets"] for part in sheet["parts"]}


def _print_share(figure: str, count: int, total: int) -> None:
    print(f"| {figure} | {count} of {total} ({100 * count / total:.3g}%) |", flush=True)


def _print_costs(scratch: Path, seed: int, hand: Hand) -> None:
    """Of a copier's PDF at 300 dpi, on Linux. The time includes the command's start."""
    for count in (10, 40):
        exam, pdf = scratch / f"exam-{count}", scratch / f"{count}.pdf"
        (sheet,) = quizgen("worksheet", *TWENTY_BOXES, "--answer-sheet", "--seed", seed, "-o", exam)["sheets"]
        assert len(boxes_of(exam)) == 20
        paper = filled_page(exam, boxes_of(exam)[0]["file"], right_answers(sheet), hand)
        picture = Image.open(io.BytesIO(distort(paper, A4, Distortion(dpi=300), hand.random)))
        picture.save(pdf, save_all=True, append_images=(count - 1) * [picture], resolution=300)
        run = subprocess.run([sys.executable, "-c", _MEASURED, "scan", exam, pdf], capture_output=True, check=True)
        seconds, kilobytes = map(float, run.stderr.split()[-2:])
        print(f"| Processor time for a page of 20 boxes, in {count} pages | {seconds / count:.2f} s |")
        print(f"| Peak memory for {count} pages | {kilobytes / 1024:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
