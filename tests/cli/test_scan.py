"""From printed answer sheets to marks."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.scanned.distorting import Distortion, distort
from benchmarks.scanned.handwriting import Hand
from benchmarks.scanned.sitting import filled_page
from quizgen.scanning.layout import Page
from tests.support.scans import RIGHT, SLIPPED, TWO_PAGES, hand_in, outcomes, print_exam


def test_a_copiers_pdf_is_marked_as_far_as_it_is_right(run, run_json):
    first, second = print_exam(run, "--roster", "roster.csv")
    pages = [Image.open(hand_in("b.png", second, SLIPPED | {"2a": "123"})), Image.open(hand_in("a.png", first, RIGHT))]
    pages[0].rotate(180).save("copier.pdf", save_all=True, append_images=[pages[1], Image.new("L", (900, 1200), 255)])
    original = Path("copier.pdf").read_bytes()
    scanned = run_json("scan", "exam", "copier.pdf")
    assert [(page["status"], (page["student"] or {}).get("id")) for page in scanned["pages"]] == [
        ("read", "0013"),
        ("read", "0012"),
        ("empty", None),
    ]
    assert (scanned["waiting"], scanned["missing"], Path("copier.pdf").read_bytes()) == (3, [], original)
    marked = outcomes(run)
    assert marked["0012"] == dict.fromkeys(RIGHT, "correct") | {"1g": "blank", "2a": "blank"}
    assert [label for label, outcome in marked["0013"].items() if outcome == "unread"] == ["1d", "1e", "1f", "2a"]
    assert [sheet["provisional"] for sheet in run_json("grade", "exam", "-o", "report")["sheets"]] == [False, True]
    assert Path(*Path("report/feedback").glob("0012*")).read_text("utf-8").count("data:image/png") == 8
    assert "2 had been read before" in run("scan", "exam", "copier.pdf").stdout


def test_a_photo_of_handwriting_is_never_marked_wrong(run):
    (file,) = print_exam(run)
    hand = Hand(np.random.default_rng(0))
    paper = filled_page(Path("exam"), file, {label: [text] for label, text in (RIGHT | {"1f": "22"}).items()}, hand)
    how = Distortion(angle=95, perspective=0.04, shadow=0.3)
    Path("photo.jpg").write_bytes(distort(paper, Page("a4", ()), how, hand.random))
    run("scan", "exam", ".")
    (marked,) = outcomes(run).values()
    assert ({marked[label] for label in RIGHT}, marked["1f"]) == ({"correct", "unread"}, "unread")
    assert "scans" in run("worksheet", "--redraw", 1, "-o", "exam", status=1).stderr


def test_pages_that_are_amiss_are_named_and_nothing_is_silently_blank(run, run_json):
    first, _ = print_exam(run, "--roster", "roster.csv", exam=TWO_PAGES)
    (other,) = print_exam(run, folder="other")
    hand_in("one.png", first, RIGHT)
    shutil.copy("one.png", "again.png")
    hand_in("other.png", other, RIGHT, folder="other")
    Image.open("one.png").crop((0, 0, 1200, 800)).save("half.png")
    Path("notes.pdf").write_text("Not a PDF")
    files = ["one.png", "again.png", "other.png", "half.png", "notes.pdf"]
    scanned = run_json("scan", "exam", *files, status=1)
    assert [page["status"] for page in scanned["pages"]] == ["read", "repeated", "foreign", "unreadable"]
    assert [error.split(":")[0] for error in scanned["errors"]] == [
        "notes.pdf",
        "other.png, page 1",
        "half.png, page 1",
    ]
    assert [(gap["student"]["id"], gap["page"]) for gap in scanned["missing"]] == [
        ("0012", 2),
        ("0013", 1),
        ("0013", 2),
    ]
    assert outcomes(run)["0012"]["2a"] == "unread"
    run("scan", "exam", hand_in("two.png", first, {}, page=2))
    assert outcomes(run)["0012"]["2a"] == "blank"


def test_an_unused_copy_does_not_hide_the_one_that_was_filled_in(run):
    first, _ = print_exam(run, "--roster", "roster.csv")
    run("scan", "exam", hand_in("unused.png", first, {}), hand_in("filled.png", first, RIGHT))
    assert outcomes(run)["0012"]["1a"] == "unread"


def test_a_sheet_from_before_a_redraw_is_foreign_and_an_added_one_is_not(run, run_json):
    (file,) = print_exam(run, exam='answer_sheet = true\n[[problem]]\ntopic = "norms"\n')
    hand_in("old.png", file, {})
    run("worksheet", "--redraw", 1, "-o", "exam")
    (added,) = run_json("worksheet", "--add", "--spare", 1, "-o", "exam")["sheets"]
    files = ["old.png", hand_in("new.png", file, {}), hand_in("add.png", f"handout/{added['id']}-answer-sheet.pdf", {})]
    assert [page["status"] for page in run_json("scan", "exam", *files, status=1)["pages"]] == [
        "foreign",
        "read",
        "read",
    ]


def test_copies_of_a_version_are_different_papers(run, run_json):
    blank, _, _, named = print_exam(run, "--roster", "roster.csv", "--versions", "A,B")
    run(
        "scan", "exam", hand_in("1.png", blank, RIGHT), hand_in("2.png", blank, SLIPPED), hand_in("3.png", named, RIGHT)
    )
    sheets = run_json("grade", "exam")["sheets"]
    assert [(sheet["id"], (sheet["student"] or {}).get("id"), sheet["score"]) for sheet in sheets] == [
        ("B", "0013", 6),
        ("A", None, 6),
        ("A", None, 3),
    ]


def test_without_the_extra_only_scan_is_refused(run):
    (file,) = print_exam(run)
    run("scan", "exam", hand_in("a.png", file, RIGHT))
    program = "import sys; sys.modules.update(cv2=None, onnxruntime=None, zxingcpp=None); import quizgen.web.app, runpy"
    program += "; runpy.run_module('quizgen', run_name='__main__')"

    def without(*arguments):
        root = Path(__file__).parents[2]
        return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, cwd=root)

    assert 'pip install ".[scan]"' in without("scan", Path("exam").absolute(), "a.png").stderr
    assert "6/9" in without("grade", Path("exam").absolute()).stdout
