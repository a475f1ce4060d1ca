"""Confirming scans."""

import re
from pathlib import Path

import pytest

from quizgen.topics.library import Library
from quizgen.web.app import create_app
from quizgen.web.class_site import ClassSite
from tests.support.scans import RIGHT, SLIPPED, TWO_PAGES, hand_in, outcomes, print_exam


def open_site():
    site = ClassSite(Path("exam"), Library(), "en")
    return site, create_app(site).test_client(), f"/{site.own_secret}"


def confirm(client, link, label, seen, texts, **more):
    (page,) = Path("exam/key/scans").iterdir()
    return client.post(f"{link}/scans/parts/{label}", data={"page": page.name, "seen": seen, "text": texts, **more})


def test_a_confirmation_settles_what_follows_and_outlives_scanning_again(run):
    first, _ = print_exam(run, "--roster", "roster.csv")
    site, client, link = open_site()
    assert "/scans/" not in client.get(f"{link}/class/").text
    run("scan", "exam", hand_in("a.png", first, SLIPPED))
    assert "/scans/" in client.get(f"{link}/class/").text

    confirm(client, link, "1e", "0.7", "0.7")
    assert outcomes(run)["0012"]["1e"] == "unread"  # it is not the key, but may follow from 1d
    assert confirm(client, link, "1d", "7", "7").json == {"saved": ["7"]}
    assert confirm(client, link, "1d", "1", "1").status_code == 409
    run("scan", "exam", "a.png")
    marked = outcomes(run)["0012"]
    assert [marked[label] for label in ("1d", "1e", "1f")] == ["wrong", "follow-through", "follow-through"]
    assert client.get(f"{link}/scans/next").location.endswith("/scans/")

    (page,) = Path("exam/key/scans").iterdir()
    picture = f"scans/pages/{page.name}/1d-1.png"
    assert client.get(f"{link}/{picture}").mimetype == "image/png"
    assert client.get(f"/{site.online.seats()[1].secret}/{picture}").status_code == 403


@pytest.mark.parametrize(
    "texts, points", [(["-1", "0", "1"], 1), (["", "0", "1"], 0.6667), (["-1", "0", ""], 0.6667), ([""] * 3, 0)]
)
def test_a_list_with_an_empty_box_is_for_the_teacher(run, run_json, texts, points):
    exam = 'answer_sheet = true\n[[problem]]\ntopic = "z-score"\ngiven = { x = [1, 2, 3], divisor = "n-1" }\n'
    first, _ = print_exam(run, "--roster", "roster.csv", exam=exam)
    run("scan", "exam", hand_in("a.png", first, {"1d": "-1,,1"}))
    assert outcomes(run)["0012"]["1d"] == "unread"
    _, client, link = open_site()
    confirm(client, link, "1d", ["-1", "", "1"], texts, insists="")
    part = run_json("grade", "exam")["sheets"][0]["parts"][3]
    assert (part["status"], part["points"]) == ("marked", points)


def test_setting_pages_aside_chooses_among_repeats_and_excuses_the_absent(run, run_json):
    first, second = print_exam(run, "--roster", "roster.csv")
    files = hand_in("a.png", first, SLIPPED), hand_in("again.png", first, RIGHT), hand_in("b.png", second, {})
    assert "will score 0: Student B 0013" in run("scan", "exam", *files).stderr
    _, client, link = open_site()
    counted, _, unused = re.findall(r'action="([^"]+/aside)"', client.get(f"{link}/scans/").text)
    for address in (counted, unused):
        client.post(address, data={"action": "aside"})
    graded = run_json("grade", "exam")
    assert ([sheet["score"] for sheet in graded["sheets"]], graded["missing"][0]["id"]) == ([6], "0013")
    client.post(unused, data={"action": "back"})
    assert [sheet["score"] for sheet in run_json("grade", "exam")["sheets"]] == [6, 0]


def test_the_pages_of_a_copied_version_join_by_their_writer(run, run_json):
    blank, *_ = print_exam(run, "--versions", "A,B", exam=TWO_PAGES)
    files = hand_in("1.png", blank, RIGHT), hand_in("2.png", blank, SLIPPED), hand_in("3.png", blank, {}, page=2)
    assert run_json("scan", "exam", *files)["missing"] == []
    _, client, link = open_site()
    addresses = re.findall(r'action="([^"]+/writer)"', client.get(f"{link}/scans/names").text)
    assert "saved" in client.post(addresses[0], data={"text": ["Student A", ""]}).json
    assert "already has another" in client.post(addresses[1], data={"text": ["Student A", ""]}).json["doubt"]
    client.post(addresses[1], data={"text": ["Student B", ""]})
    client.post(addresses[2], data={"text": ["Student A", ""]})
    sheets = run_json("grade", "exam")["sheets"]
    assert [(sheet["student"]["name"], sheet["provisional"]) for sheet in sheets] == [
        ("Student A", False),
        ("Student B", True),
    ]
    assert "Page 2 of sheet A (Student B) is missing" in client.get(f"{link}/scans/").text


def test_the_teacher_works_through_by_keyboard(run, run_json, serve, new_tab):
    first, _, spare = print_exam(run, "--roster", "roster.csv", "--spare", 1)
    run(
        "scan",
        "exam",
        hand_in("a.png", first, SLIPPED | {"2a": "34"}),
        hand_in("b.png", spare, RIGHT | {"1d": "8", "2a": "12"}),
    )
    tab = new_tab(serve("exam")[1])
    tab.click("nav >> text=Scans")
    tab.click("text=Start confirming")
    tab.wait_for_selector("input:focus")
    tab.keyboard.type("<script>\n")
    tab.wait_for_selector("text=<script> is not on the roster")
    tab.fill("input:focus", "student b")
    tab.keyboard.press("Enter")
    tab.press("#onward:focus", "Enter")
    tab.wait_for_selector("[aria-label^='What the student']:focus")
    tab.keyboard.press("?")
    tab.wait_for_selector("dialog[open] img")
    tab.keyboard.press("Escape")
    tab.press("input:focus", "Enter")
    tab.wait_for_selector("form:has-text('Student B') input:focus")
    tab.keyboard.type("6\n")
    tab.press("#onward:focus", "Enter")
    tab.wait_for_selector("text=No answer waits")
    sheets = run_json("grade", "exam")["sheets"]
    assert [(sheet["student"]["id"], sheet["score"]) for sheet in sheets] == [("0012", 5), ("0013", 6)]

    tab.click("main >> text=Review")
    tab.click("text=Compare ridge")
    tab.wait_for_selector(".case .handwriting img")
    assert tab.locator(".case").count() == 2
