"""The teacher's review and results, and a student's feedback."""

import html
import json
import re
from pathlib import Path

import pytest

from quizgen.classroom.grading import Grader
from quizgen.topics.library import Library
from quizgen.web.app import create_app
from quizgen.web.class_site import ClassSite
from tests.support.classes import as_text, fill_in, scores, workbook_rows, write, write_workbook
from tests.support.served_class import EXAM, LINE

BLANK = """
[[problem]]
text = "Lasso adds the ____ norm."
accept = ["taxicab"]
why = "Because of the diamond."
"""


class Class:
    def __init__(self, run, exam, whom=("--roster", "roster.csv")):
        write("week.toml", exam)
        write("roster.csv", "name,id\nStudent A,11\nStudent B,12\nStudent C,13\n")
        run("worksheet", "--exam", "week.toml", *whom, "-o", "exam", "--format", "md", "--seed", 1)
        self.site = ClassSite(Path("exam"), Library(), "en")
        self.client, self.teacher, self.turn = create_app(self.site).test_client(), f"/{self.site.own_secret}", 0
        self.links = [f"/{seat.secret}" for seat in self.site.online.seats()]

    def answer(self, student, answers):
        for label, typed in answers.items():
            self.turn += 1
            sent = {"value": typed, "tab": "t", "turn": self.turn, "revision": 0}
            assert self.client.post(f"{self.links[student]}/paper/answers/{label}", data=sent).status_code == 200

    def text(self, path):
        return html.unescape(self.client.get(path, follow_redirects=True).text)

    def cards(self, path="/review/question"):
        page = self.client.get(self.teacher + path, follow_redirects=True).text
        return [json.loads(seen) for seen in re.findall("data-seen='(.*?)'", page)]

    def card(self, student, label):
        code = re.search(rf'scripts/(\w+)">Student {student}', self.text(f"{self.teacher}/results/"))[1]
        return next(card for card in self.cards(f"/results/scripts/{code}") if card[0] == [f"{code}-{label}"])

    def decide(self, card, status=200, **cells):
        ids, state = card
        sent = {"case": ids, "state": [state] * len(ids), **cells}
        reply = self.client.post(f"{self.teacher}/review/decisions", data=sent, headers={"Accept": "application/json"})
        assert reply.status_code == status, reply.text
        return reply.json

    def release(self):
        self.client.post(f"{self.teacher}/class/rules", data={"action": "release"})


@pytest.fixture
def week(run):
    return Class(run, EXAM)


@pytest.fixture
def marks(run_json):
    return lambda status=0: scores(run_json("grade", "exam", status=status))


def test_before_release_a_student_can_reach_no_key_mark_or_rubric(run):
    week = Class(run, EXAM + BLANK)
    week.answer(0, {"1a": "3", "2a": "An essay."})
    week.decide(week.card("A", "2a"), marks="2", note="Thin argument.")
    hidden = ["Names both penalties", "taxicab", "diamond", "Thin argument", "3/11", "Right answer", ">2.2<"]
    code = week.card("A", "1a")[0][0].partition("-")[0]
    rules = [rule.rule for rule in week.client.application.url_map.iter_rules() if rule.rule.startswith("/<secret>")]
    paths = [re.sub("<.*?>", code, rule.replace("/<secret>", week.links[0])) for rule in rules]

    def reached():
        pages = " ".join(map(week.text, paths))
        return [text for text in hidden if text in pages]

    assert reached() == []
    week.release()
    assert reached() == hidden
    closed = [path for path in paths if re.search("/(review|results)/", path)]
    assert {week.client.get(path).status_code for path in closed} <= {403, 404}
    assert week.client.post(f"{week.links[0]}/review/decisions").status_code == 403


def test_feedback_is_ones_own_and_says_what_is_provisional(week):
    week.answer(0, {"1a": "3", "2a": "My own essay."})
    week.answer(1, {"1a": "3"})
    week.decide(week.card("B", "2a"), marks="0")
    week.release()
    first, second, absent = map(week.text, week.links)
    assert "1/10 (provisional)" in first
    assert "Total: 1/10<" in second
    assert "No work of yours" in absent
    assert "Names both penalties" in absent
    assert not re.search("My own essay|Student A", second + absent)


def test_without_a_roster_a_classmates_name_does_not_open_their_work(run):
    week = Class(run, EXAM, ["--sheets", 2])
    for student, essay in enumerate(["The first essay.", "The second essay."]):
        week.client.post(f"{week.links[student]}/paper/start", data={"name": "Student A", "id": "11"})
        week.answer(student, {"2a": essay})
    week.release()
    first, second = map(week.text, week.links)
    assert "second essay" not in first
    assert "first essay" not in second
    assert "first essay" in first or "second essay" in second


def test_students_who_share_a_version_have_their_own_decisions_and_feedback(run, marks):
    week = Class(run, EXAM.replace("given =", "# given ="), ["--roster", "roster.csv", "--versions", "A,B"])
    week.answer(0, {"2a": "The same words."})
    week.answer(2, {"2a": "The same words."})
    week.decide(week.card("C", "2a"), marks="3", note="For C alone.")
    week.release()
    assert ["For C alone." in week.text(link) for link in week.links] == [False, False, True]
    assert marks() == {"11": 0, "13": 3}


def test_work_that_may_be_a_classmates_is_not_shown_until_it_is_chosen(week, marks):
    write("exam/answers/one.txt", as_text({"1a": "3", "1b": "4"}, id="11"))
    write("exam/answers/two.txt", as_text({"1a": "3"}, id="11"))
    week.release()
    assert "No work of yours" in week.text(week.links[0])
    week.decide(week.cards()[1], right_sheet="use")
    assert "Total: 1/10" in week.text(week.links[0])
    (chosen,) = week.cards("/review/question?name=whose")
    week.decide(chosen, right_id="12")
    assert marks() == {"11": 2, "12": 1}


def test_one_decision_covers_only_those_whom_it_fits(week, marks):
    for student, first in enumerate(["3", "3", "7"]):
        week.answer(student, {"1a": first, "1c": "ten or so"})
    together, alone = week.cards()
    assert (len(together[0]), len(alone[0])) == (2, 1)
    week.decide(together, answer="10")
    assert marks() == {"11": 2, "12": 2, "13": 0}


def test_essays_left_blank_in_the_browser_are_decided_together(week):
    week.answer(0, {"1a": "3"})
    week.answer(1, {"1a": "3"})
    write("exam/answers/c.txt", as_text({"1a": "3"}, id="13"))
    assert [len(ids) for ids, _ in week.cards()] == [2, 1]


def test_decisions_show_in_both_places_and_neither_is_lost(week, run, marks):
    week.answer(0, {"2a": "One."})
    week.answer(1, {"2a": "Two."})
    run("grade", "exam", "-o", "report")
    first, second = week.cards()
    fill_in("exam/review.xlsx", {"student": "11"}, {"marks": 1, "note to student": "From the table."})
    week.decide(second, marks="2", ticked="1", note="=1+1")
    assert "From the table." in week.decide(first, 409, marks="3")["html"]
    assert [(row["marks"], row["note to student"]) for row in workbook_rows("exam/review.xlsx")] == [
        (1, "From the table."),
        ("2", "=1+1"),
    ]
    week.decide(week.card("A", "2a"))
    assert marks() == {"11": 0, "12": 2}


def test_a_row_in_the_teachers_own_form_can_be_changed(week, run, marks):
    week.answer(0, {"2a": "One."})
    run("grade", "exam", "-o", "report")
    fill_in("exam/review.xlsx", {"student": "11"}, {"marks": 1, "typed": None, "student": "Student A"})
    week.decide(week.card("A", "2a"), marks="3")
    assert marks() == {"11": 3}
    week.decide(week.card("A", "2a"))
    assert marks() == {"11": 0}


@pytest.mark.parametrize(
    ("label", "decided", "before", "after"),
    [
        ("2a", "2a", "word " * 100 + "true", "word " * 100 + "false"),
        ("2a", "2a", "Line one\r\n\tand two\x07", "Another"),
        ("1a", "1a", "x" * 600 + "?", "x" * 600 + "!"),
        ("1a", "1", "x" * 600 + "?", "x" * 600 + "!"),
        ("2a", "2a", "=w_x0041_ and 👩‍🏫", "Another"),
        ("1a", "1a", "", "99"),
        ("1a", "1", "", "99"),
        ("1a", "1a", "9 9", "99"),
        ("1a", "total", "98", "99"),
    ],
    ids=range(9),
)
def test_a_decision_lapses_when_the_answer_changes(week, marks, label, decided, before, after):
    week.answer(0, {"2a" if label == "1a" else "1a": "0", label: before})
    shown = week.card("A", decided)
    week.decide(shown, marks="1")
    assert marks() == {"11": 1}
    week.answer(0, {label: after})
    assert marks() == {"11": 0}
    week.decide(shown, 409, marks="1")
    week.decide(week.card("A", decided), marks="0.5")
    assert marks() == {"11": 0.5}


def test_a_penalty_outlasts_a_change_of_answers(week, marks):
    week.answer(0, {"1a": "3", "1b": "4"})
    week.decide(week.card("A", "total"), marks="-1")
    week.answer(0, LINE)
    assert marks() == {"11": 5}


def test_changing_one_penalty_from_the_table_leaves_the_others(week, marks):
    week.answer(0, LINE)
    week.answer(1, LINE)
    write_workbook("exam/review.xlsx", [["student", "part", "marks"], ["11", None, "-1"], ["12", None, "-2"]])
    week.decide(week.card("A", "total"), marks="-3")
    assert marks() == {"11": 3, "12": 4}


def test_held_marks_are_paid_or_refused(week, marks):
    week.answer(0, {"1d": "37", "1e": "3.7"})
    (held,) = week.cards()
    week.decide(held, marks="pay")
    assert marks() == {"11": 1}
    week.decide(week.card("A", "1"), marks="refuse")
    assert marks() == {"11": 0}


@pytest.mark.parametrize("cells", [{"marks": "2"}, {"marks": "drop"}, {"marks": "-1"}, {"answer": "still unclear"}])
def test_a_decision_that_makes_no_sense_is_refused(week, cells):
    week.answer(0, {"1a": "three or so"})
    assert week.decide(week.cards()[0], 400, **cells)["error"]
    assert not Path("exam/review.xlsx").exists()


@pytest.mark.parametrize("sign", ["~$review.xlsx", ".~lock.review.xlsx#"])
def test_nothing_is_saved_under_an_open_spreadsheet(week, sign):
    week.answer(0, {"2a": "One."})
    write(f"exam/{sign}", "")
    assert "Close it" in week.decide(week.cards()[0], 400, marks="1")["error"]
    assert not Path("exam/review.xlsx").exists()


def test_a_damaged_review_table_is_explained_to_the_teacher_alone(week):
    write("exam/review.xlsx", "nonsense")
    week.release()
    assert "needs the columns" in week.text(f"{week.teacher}/review/")
    assert "review.xlsx" not in week.text(week.links[0])


def test_only_what_changed_is_marked_again(week, monkeypatch):
    marked, script = [], Grader.script
    monkeypatch.setattr(Grader, "script", lambda self, entry: marked.append(entry.handle) or script(self, entry))
    for student in range(3):
        week.answer(student, {"2a": f"Essay {student}."})
    week.release()
    week.text(week.links[2])
    assert marked == ["13"]
    first = week.cards()[0]
    marked.clear()
    week.decide(first, marks="1")
    assert "2 items are open" in week.text(f"{week.teacher}/review/count")
    assert set(marked) == {"11"}


def test_downloads_are_those_of_the_report(week, run):
    week.answer(0, LINE)
    write("exam/answers/b.txt", as_text({"1a": "3"}, id="12"))
    run("grade", "exam", "-o", "report")
    for name in ("gradebook.xlsx", "gradebook.csv"):
        assert week.client.get(f"{week.teacher}/results/{name}").data == Path("report", name).read_bytes()


def test_the_pages_open_before_there_is_any_work(week):
    assert "Nothing is open" in week.text(f"{week.teacher}/review/question")
    assert "no work to mark" in week.text(f"{week.teacher}/results/")


def test_a_question_is_headed_by_its_section_or_not_at_all(run):
    essay = "[[section.problem]]\nrubric = [{text = 'Says why'}]\ntext = "
    Class(run, f"[[section]]\ntitle = 'I. Essays'\n{essay}'Why?'\n[[section]]\n{essay}'How?'")
    lines = next(Path("exam/handout").glob("*.txt")).read_text("utf-8").splitlines()
    assert [line for line in lines if line.startswith("##")] == ["## 1. Essays", "## 2."]
