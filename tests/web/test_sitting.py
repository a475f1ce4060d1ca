"""Saving, closing and links, without a browser."""

import csv
import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from quizgen.topics.library import Library
from quizgen.web.app import create_app
from quizgen.web.class_site import ClassSite
from tests.support.classes import print_exam, scores, write

ROSTER = "name,id\nStudent A,0012\nStudent B,0013\n"
NORMS = '[[problem]]\ntopic = "norms"\ngiven = { x = [3, -4] }\n'  # 1a is 7 and 1b is 5


class Class:
    def __init__(self):
        self.site = ClassSite(Path("exam"), Library(), None)
        self.site.open("", 0)
        self.client, self.teacher = create_app(self.site).test_client(), f"/{self.site.own_secret}/class/"

    @property
    def links(self):
        return [row["link"] for row in csv.DictReader(Path("exam/key/links.csv").read_text("utf-8-sig").splitlines())]

    def save(self, student, typed, label="1a", revision=0, tab="a", turn=1):
        form = {"value": typed, "revision": revision, "tab": tab, "turn": turn}
        return self.client.post(f"{self.links[student]}paper/answers/{label}", data=form)

    def order(self, action, student=None, hours=None):
        time = "" if hours is None else (datetime.now(UTC) + timedelta(hours=hours)).isoformat()
        seat = None if student is None else self.site.online.seats()[student].id.replace("#", "%23")
        path = f"students/{seat}" if seat else "rules"
        assert self.client.post(self.teacher + path, data={"action": action, "time": time}).status_code == 303

    def blueprints(self, student):
        return self.site.admit(self.links[student].strip("/")).blueprints


@pytest.fixture
def sit(run):
    def start(*options):
        print_exam(run, "--exam", write("norms.toml", NORMS), *(options or ("--roster", write("r.csv", ROSTER))))
        return Class()

    return start


def test_saves_that_come_twice_or_out_of_order_leave_the_last(sit, run_json):
    room = sit()
    assert [room.save(0, typed, turn=turn).status_code for typed, turn in [("6", 1), ("7", 3), ("7", 3)]] == [200] * 3
    assert room.save(0, "8", turn=2).json["cells"] == ["7"]
    assert room.save(0, "9", tab="b", revision=1).status_code == 409
    result = run_json("grade", "exam")
    assert scores(result) == {"0012": 1}
    assert "not handed in" in " ".join(result["notices"])


def test_a_save_says_the_same_of_right_and_wrong_answers(sit):
    room = sit()
    assert room.save(0, "7").text.replace("7", "8") == room.save(1, "8").text


def test_a_deadline_an_extension_and_a_hand_in(sit):
    room = sit()
    room.order("deadline", hours=-1)
    room.order("extend", student=1, hours=1)
    assert [room.save(student, "7").status_code for student in (0, 1)] == [423, 200]
    assert room.client.post(room.links[1] + "paper/hand-in", data={"1a": 1}).status_code == 200
    assert room.save(1, "8", turn=2).status_code == 423
    room.order("reopen", student=1)
    assert room.save(1, "8", turn=2).status_code == 200


def test_nobody_has_feedback_and_an_open_paper_at_once(sit):
    room = sit()
    room.order("extend", student=1, hours=1)
    assert "feedback" not in room.blueprints(0)
    room.order("release")
    assert [("feedback" in room.blueprints(at), room.save(at, "7").status_code) for at in (0, 1)] == [
        (True, 423),
        (False, 200),
    ]
    room.order("deadline", hours=2)
    assert ("feedback" in room.blueprints(0), room.save(0, "7").status_code) == (False, 200)


def test_a_student_reaches_no_page_of_the_teachers_and_cannot_solve(sit):
    room = sit()
    room.order("open-tutor")
    assert room.blueprints(0) == {"paper", "tutor"}
    for path in ("class/", "class/links.csv", "class/slips", "solve/"):
        assert room.client.get(room.links[0] + path).status_code == 403
    assert room.client.post(room.links[0] + "class/rules", data={"action": "release"}).status_code == 403


def test_a_new_link_keeps_the_answers_and_ends_the_old_one(sit):
    room = sit()
    room.save(0, "<b>7")
    old = room.links
    room.order("reissue", student=0)
    assert room.links[1] == old[1]
    assert room.client.get(old[0] + "paper/").status_code == 404
    assert 'value="&lt;b&gt;7"' in room.client.get(room.links[0] + "paper/").text
    assert Class().links == room.links


def test_students_added_meanwhile_get_links(sit, run):
    room = sit()
    run("worksheet", "-o", "exam", "--add", "--roster", write("r.csv", ROSTER + "Student C,0014\n"))
    assert "Student C" in room.client.get(room.teacher).text
    assert room.save(2, "7").status_code == 200


def test_namesakes_who_share_a_version_keep_their_own_work(sit, run_json):
    room = sit("--versions", "A", "--roster", write("r.csv", "name,id\nStudent A,1\nStudent A,2\n"))
    room.save(0, "7")
    room.save(1, "8")
    assert scores(run_json("grade", "exam")) == {"1": 1, "2": 0}


def test_typing_a_classmates_name_does_not_replace_their_work(sit, run):
    room = sit("--sheets", 2)
    for student, typed in enumerate(["7", "8"]):
        room.client.post(room.links[student] + "paper/start", data={"name": "Student A", "id": "0012"})
        room.save(student, typed)
    assert "may be from different people" in run("grade", "exam").stderr


def test_an_earlier_draft_never_counts_in_a_report(sit, run_json):
    room = sit()
    room.save(0, "7")
    assert scores(run_json("grade", "exam", "-o", "report", "--repeats", "best")) == {"0012": 1}
    room.save(0, "8", turn=2)
    late = write("late.txt", "id: 0013\n1b: 5\n")
    assert scores(run_json("grade", "exam", late, "-o", "report")) == {"0012": 0, "0013": 1}


def test_a_paper_that_was_begun_cannot_be_redrawn(sit, run):
    sit().save(0, "7")
    assert "online.sqlite3" in run("worksheet", "-o", "exam", "--redraw", 1, status=1).stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows does not move a folder that is in use")
@pytest.mark.parametrize("is_replaced", [False, True])
def test_nothing_is_called_saved_while_the_folder_is_away(sit, run_json, is_replaced):
    room = sit()
    paper, form = f"{room.links[0]}paper/", {"value": "7", "revision": 0, "tab": "a", "turn": 1}
    Path("exam").rename("away")
    if is_replaced:
        shutil.copytree("away", "exam")
    for reply in (
        room.client.post(f"{paper}answers/1a", data=form),
        room.client.post(f"{paper}hand-in"),
        room.client.get(room.teacher),
    ):
        assert (reply.status_code, "moved, deleted or replaced" in reply.text) == (400, True)
    shutil.rmtree("exam", ignore_errors=True)
    Path("away").rename("exam")
    assert room.save(0, "7").status_code == 200
    assert scores(run_json("grade", "exam")) == {"0012": 1}


def test_a_read_only_folder_is_marked_but_not_served(sit, run, run_json, monkeypatch):
    room = sit()
    room.save(0, "7")
    room.site.online.database.close()
    Path("exam").rename(folder := "第 3 周 #1 50%")
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # permissions do not bind root
    assert scores(run_json("grade", folder)) == {"0012": 1}
    assert "readonly" in run("serve", folder, "--reissue", "--port", 0, status=1).stderr


def test_a_folder_with_no_exam_is_left_alone(run):
    assert "key.json" in run("serve", ".", status=1).stderr
    assert not Path("key").exists()
