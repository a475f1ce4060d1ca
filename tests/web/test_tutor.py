"""The tutor's pages, through the test client."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from quizgen.practice import shelf
from quizgen.practice.home import history_path
from quizgen.topics.library import Library
from quizgen.web.app import create_app
from quizgen.web.own_site import TUTOR_BLUEPRINTS
from quizgen.web.sites import Site, Visitor
from quizgen.web.tutor import learner, sessions
from tests.support.shelved import CARD, NAME, NORMS, answers, shelve


class Tab:
    """Sends its form as it was when the page was loaded."""

    def __init__(self, client, path):
        self.client, self.path = client, path
        self.read(client.get(path))

    def read(self, response):
        self.status, self.page = response.status_code, BeautifulSoup(response.text, "lxml")
        self.text = " ".join(self.page.main.text.split())
        return self

    def press(self, action, *cells, **form):
        data = {"at": self.page.select_one("[name=at]")["value"], "action": action, "value": list(cells) or self.cells}
        return self.read(self.client.post(self.path, data=data | form, follow_redirects=True))

    @property
    def cells(self):
        typed = [each["value"] for each in self.page.select("#move input[type=text], #move [checked]")]
        return typed + [each.text.strip() for each in self.page.select("#move textarea, #move select")]


@pytest.fixture
def begin(own):
    client, link = own
    return lambda *problems, **plan: Tab(client, link + shelve(*problems, **plan))


def start(client, link, **form):
    return Tab(client, client.post(f"{link}/practice/sessions", data=form).location)


def test_a_solution_is_read_before_the_next_problem(begin):
    tab = begin(NORMS, NORMS).press("answer", "7").press("answer", "25")
    assert (tab.cells, "Try once more" in tab.text) == (["25"], True)
    assert tab.press("answer", "<script>2 or 3").cells == ["<script>2 or 3"]
    assert tab.page.select("main script") == []
    tab.press("solution")
    assert ("Worked solution" in tab.text, "Problem 2" in tab.text) == (True, False)
    assert "Worked solution" not in tab.press("next").text
    assert "Score: 1/4" in tab.press("solution").text
    assert "Worked solution" in tab.text


def test_a_move_counts_once_and_a_stale_one_not_at_all(begin, own):
    first = begin(NORMS)
    twin, stale = Tab(own[0], first.path), Tab(own[0], first.path)
    first.press("answer", "7")
    assert "another tab" not in twin.press("answer", "7").text
    assert "another tab" in stale.press("answer", "8").text
    assert answers() == [(1, 1)]


def test_a_restart_or_another_language_comes_back_to_the_same_point(begin, own):
    tab = begin(NORMS).press("answer", "7").press("hint", "2/")
    shelf._in_memory.clear()
    again = Tab(own[0], tab.path)
    assert (again.text, again.cells) == (tab.text, ["2/"])
    own[0].set_cookie("quizgen-lang", "zh")
    assert "(1b)" in Tab(own[0], tab.path).text
    assert "第 1 题" in Tab(own[0], tab.path).text
    assert answers() == [(1, 1)]


@pytest.mark.parametrize(
    "change", [("norms", "gone"), ('"at": "1a"', '"at": "1b"'), ("{", "["), ('"format": 1', '"format": 9')]
)
def test_a_session_that_cannot_be_resumed_says_so(begin, own, change):
    tab = begin(NORMS)
    file = history_path().with_suffix(".sessions") / f"{NAME}.json"
    file.write_text(file.read_text().replace(*change))
    assert "cannot be continued" in Tab(own[0], tab.path).text
    assert Tab(own[0], own[1] + "/practice/").status == 200


def test_a_page_never_says_to_type_a_command(begin):
    choice = {"text": "Is it?", "answer": 1}
    tab = begin(NORMS, choice, CARD)
    moves = ["answer", "hint", "explain", "solution", "next", "hint", "skip", "next", "answer"]
    said = tab.text + "".join(tab.press(action).text for action in moves)
    assert [words for words in ("type hint", "type explain", "also type", "all or none") if words in said.lower()] == []
    assert "Any hint would give" in said
    assert "Remember: Sparsity" in tab.press("answer", "A").text


def test_a_mock_keeps_answers_while_moving_about(begin, own):
    tab = begin(NORMS, CARD, is_mock=True, minutes=30).press("answer", "9").press("", "5", go="1a")
    assert tab.cells == ["9"]
    assert tab.press("", "2 or 3", go="2a").cells == ["2 or 3"]
    tab.press("", "7", go="2a").press("answer", "L1 and L2")
    assert "last part" in tab.text
    assert tab.press("", go="1b").cells == ["5"]
    assert tab.press("answer", "").press("", go="1b").cells == [""]
    assert Tab(own[0], own[1] + "/practice/errors").page.select("main li") == []
    assert "You wrote: L1 and L2" in tab.press("quit", "5").text
    assert "Score: 3/4" in tab.press("answer", "B").text


def test_a_mock_ends_when_time_is_up(begin, own, monkeypatch):
    tab = begin(NORMS, is_mock=True, minutes=1).press("answer", "7")
    monkeypatch.setattr(sessions, "now", lambda: learner.now() + timedelta(minutes=2))
    late = Tab(own[0], tab.path).text
    assert ("Time is up" in late, "Score: 1/2" in late) == (True, True)


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"cards": ""},
        {"cards": "concepts/validation"},
        {"area": "concepts/validation"},
        {"area": "derivations"},
        {"mock": ""},
    ],
)
def test_each_kind_of_session_starts_once_and_resumes(own, form):
    tab = start(*own, **form)
    assert start(*own, **form).path == tab.path
    shelf._in_memory.clear()
    assert Tab(own[0], tab.path).page.select_one("#move .field") == tab.page.select_one("#move .field") is not None
    assert "Score: 0" in tab.press("quit").text


def test_the_terminal_and_the_browser_share_a_history(own, run, run_json):
    client, link = own
    assert "nothing to put right" in Tab(client, f"{link}/practice/").text
    run("quiz", "norms", typed="12345\nsolution\n")
    assert "1 problem on 1 day" in Tab(client, f"{link}/practice/progress").text
    error = Tab(client, Tab(client, f"{link}/practice/errors").page.select_one("main li a")["href"])
    assert ("12345" in error.text, "Worked solution" in error.text) == (True, True)
    assert start(client, link, missed="").page.select_one(".problem").text == error.page.select_one(".card").text
    client.post(f"{link}/practice/settings", data={"course": "data-mining", "exam_date": "2999-01-01"})
    report = run_json("progress")
    assert (report["course"], report["exam_date"]) == ("data-mining", "2999-01-01")
    past = client.post(f"{link}/practice/settings", data={"course": "notes", "exam_date": "2001-01-01"})
    assert "already passed" in past.text


def test_what_is_kept_is_bounded(begin, own, monkeypatch):
    tab = begin(NORMS)
    assert "more than one session can hold" in Tab(own[0], tab.path).press("answer", "1" * 150_000).text
    monkeypatch.setattr(shelf, "MOST_SESSIONS", 2)
    start(*own, area="ridge").press("quit")
    start(*own, area="lasso")
    assert len(list(history_path().with_suffix(".sessions").glob("*.json"))) == 2
    assert Tab(own[0], tab.path).status == 200  # the finished one made way


class TwoStudents(Site):
    library, lang = Library(), "en"

    def admit(self, secret):
        return Visitor(TUTOR_BLUEPRINTS, Path(f"{secret}.sqlite3").absolute(), secret)


def test_a_student_reaches_only_their_own_work():
    client = create_app(TwoStudents()).test_client()
    Path("mine.toml").write_text('topics = ["norms"]')
    tab = start(client, "/a", area="norms", seed=7).press("solution")
    (file,) = Path("a.sessions").glob("*.json")
    assert json.loads(file.read_text())["practice"]["plan"]["is_repeatable"] is False
    assert "no longer kept" in Tab(client, tab.path.replace("/a/", "/b/")).text
    error = Tab(client, "/a/practice/errors").page.select_one("main li a")["href"]
    refused = [
        client.get(error.replace("/a/", "/b/")),
        client.get("/a/solve/"),
        client.post("/a/practice/settings", data={"course": "mine.toml", "exam_date": ""}),
        client.post("/a/practice/sessions", data={"area": "mine.toml"}),
        client.post("/a/practice/sessions", data={"area": "norms", "count": "999"}),
    ]
    assert [each.status_code for each in refused] == [404, 403, 400, 404, 400]


def test_a_teachers_own_questions_stay_out_of_the_class_tutor():
    Path("mine/concepts").mkdir(parents=True)
    Path("mine/concepts/week-three.toml").write_text('[[question]]\nid = "a"\ntext = "How many?"\nanswer = 4\n')
    site = TwoStudents()
    site.library = Library().with_templates(Path("mine"))
    assert "week-three" in site.library.subjects()
    client = create_app(site).test_client()
    assert "week-three" not in client.get("/a/practice/topics?all=1").text
    assert client.post("/a/practice/sessions", data={"area": "concepts/week-three"}).status_code == 404


def test_a_small_subject_sets_as_many_questions_as_it_has(own):
    assert "Problem 1 of" in start(*own, area="concepts/singular-matrix", count=20).text


def test_a_damaged_history_is_left_alone(own):
    history_path().write_bytes(b"not a database" * 20)
    assert "will not be saved" in start(*own, area="norms").press("skip").text
    assert history_path().read_bytes() == b"not a database" * 20
