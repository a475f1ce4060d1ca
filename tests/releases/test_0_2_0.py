"""What users stored with 0.2.0 opens whole and marks the same. Never regenerate these fixtures: add new ones."""

import shutil
from pathlib import Path

import pytest

from quizgen.topics.library import Library
from quizgen.web.app import create_app
from quizgen.web.class_site import ClassSite


@pytest.fixture(autouse=True)
def stored(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "0.2.0", tmp_path, dirs_exist_ok=True)


def test_an_exam_of_every_topic_and_kind_of_question(run_json):
    """One student typed the key into a file. The other answered three questions in the browser."""
    in_a_file, in_the_browser = run_json("grade", "exam")["sheets"]
    assert (in_a_file["score"], in_a_file["max"], in_a_file["provisional"]) == (255, 255, False)
    answered = [(part["typed"], part["points"], part["status"]) for part in in_the_browser["parts"] if part["typed"]]
    assert answered == [("4640", 1, "marked"), ("thin", 0.5, "decided"), ("x w + w x", 1, "marked")]


def test_a_students_link_still_opens_their_paper():
    site = ClassSite(Path("exam"), Library(), None)
    page = create_app(site).test_client().get("/0fbb91973648be640cc8bf6c713ec5d1/paper/").text
    assert "Handed in." in page
    assert 'value="x w + w x"' in page


def test_a_scanned_page_with_a_confirmed_slip(run_json):
    (sheet,) = run_json("grade", "scanned", "-o", "report")["sheets"]
    verdicts = [part["verdict"] for part in sheet["parts"]]
    assert verdicts == [*["correct"] * 3, "wrong", "follow-through", "follow-through", "blank", "blank"]
    assert "data:image/png" in Path(*Path("report/feedback").glob("0012*")).read_text("utf-8")


def test_a_practice_history_with_a_course_and_a_card(run_json):
    """The L1 norm right and the L2 norm at the second try, then a card with every point made."""
    assert run_json("progress")["course"] == "data-mining"
    topics = run_json("progress", "--course", "notes")["topics"]
    assert {topic["topic"]: topic["problems"] for topic in topics if topic["problems"]} == {"norms": 1, "concepts": 1}
