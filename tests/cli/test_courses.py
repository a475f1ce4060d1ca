"""Courses, as students and teachers meet them on the command line."""

import json
import tomllib
from pathlib import Path

import pytest

import quizgen
from quizgen.topics.library import UNIT_OF, Library
from quizgen.wording import BUILT_IN
from tests.support.classes import write

COURSES = ["notes", "machine-learning", "data-mining", "neural-networks"]
NOTES_TOPICS = [
    "norms", "min-max", "z-score", "decimal-scaling", "least-squares", "correlation", "r-squared",
    "normal-equations", "gradient-descent", "regularized-cost", "ridge", "lasso", "cross-validation", "logistic",
    "cross-entropy", "logistic-step", "f1", "multiclass-f1", "k-means", "k-means++", "fuzzy-c-means",
]  # fmt: skip
NOTES_SUBJECTS = [
    "biased-estimates", "choosing-lambda", "correlation-r-squared", "derivations", "descent-or-normal-equation",
    "descent-variants", "gradient-sign", "hard-soft-clustering", "k-means-plus-plus", "learning-rate",
    "learning-types", "log-odds", "overfitting-causes", "overfitting-remedies", "precision-recall",
    "regression-classification", "ridge-lasso", "scaling", "singular-matrix", "validation",
]  # fmt: skip
MINE = 'title.en = "Trees $1"\ntitle.zh = "树"\ntopics = ["L1 and L2 norms", "pca"]\nsubjects = ["decision tree"]'


@pytest.fixture
def printed(run_json):
    """The problems of every sheet of a worksheet."""

    def problems(*arguments):
        sheets = run_json("worksheet", *arguments, "--format", "md")["sheets"]
        return [problem for sheet in sheets for problem in sheet["problems"]]

    return problems


def subjects_of(problems):
    return {problem["given"]["question"]["subject"] for problem in problems if problem["topic"] == "concepts"}


def calculations(rows):
    return [row["topic"] for row in rows if UNIT_OF.get(row["topic"]) != "concepts"]


def test_the_default_course_is_that_of_the_notes(run_json):
    assert [row["topic"] for row in run_json("progress")["topics"]] == [*NOTES_TOPICS, "derivations", "concepts"]
    assert sorted(Library().course.subjects) == NOTES_SUBJECTS


def test_without_a_course_everything_is_listed(run_json):
    assert [row["topic"] for row in run_json("topics")] == quizgen.topic_names() == list(UNIT_OF)
    files = {path.stem for path in BUILT_IN.glob("concepts/*.toml")}
    assert {row["subject"] for row in run_json("questions")} == files
    assert not Path("home").exists()


def test_every_topic_and_subject_is_in_a_course():
    courses = list(map(Library().find_course, COURSES))
    assert {topic for course in courses for topic in course.topics} == set(UNIT_OF)
    assert {subject for course in courses for subject in course.subjects} == set(Library().subjects())


@pytest.mark.parametrize("name", COURSES)
def test_a_mock_exam_keeps_to_its_course(printed, name):
    course = tomllib.loads((BUILT_IN / "courses" / f"{name}.toml").read_text(encoding="utf-8"))
    problems = printed("--exam", course["mock"], "--sheets", 2)
    assert {problem["topic"] for problem in problems} <= set(course["topics"])
    assert subjects_of(problems) and subjects_of(problems) <= set(course["subjects"])


def test_the_quiz_remembers_a_course_from_any_folder(run, run_json, printed, monkeypatch):
    write("mine.toml", MINE)
    assert "norm" in run("quiz", "--course", "mine.toml", typed="quit\n").output
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert calculations(run_json("topics")) == calculations(run_json("progress")["topics"]) == ["norms", "pca"]
    assert {row["subject"] for row in run_json("questions")} == subjects_of(printed("concepts:4")) == {"decision-trees"}
    assert calculations(printed()) == ["norms", "pca"]
    assert "Ridge" not in run("formulas").output
    assert "Trees $1" in run("progress").output
    assert calculations(printed("ridge")) == ["ridge"]
    assert subjects_of(printed("--exam", "mock")) <= set(NOTES_SUBJECTS)
    run("quiz", "--course", "none", typed="quit\n")
    assert calculations(run_json("progress")["topics"]) == NOTES_TOPICS


@pytest.mark.parametrize("more", [[], ["--mock"]])
def test_the_quiz_draws_concepts_from_the_course(run, more):
    write("own/concepts/pets.toml", "[[question]]\ntext = 'Cats purr.'\nanswer = true")
    write("own/courses/pets.toml", "subjects = ['pets']")
    run("quiz", "norms", "--course", "pets", "--templates", "own", typed="quit\n")
    assert "Cats purr." in run("quiz", *more, "--templates", "own", typed="quit\n").output


def test_a_remembered_course_that_is_gone_stops_nothing(run):
    write("mine.toml", MINE)
    run("quiz", "--course", "mine.toml", typed="quit\n")
    Path("mine.toml").unlink()
    result = run("topics")
    assert "mine.toml" in result.stderr and "k-means" in result.stdout


def test_own_subjects_join_the_default_course_even_under_a_built_in_name(printed):
    write("own/concepts/svm.toml", "[[question]]\ntext = 'Margins matter.'\nanswer = true")
    write(
        "own/concepts/roc.toml", (BUILT_IN / "concepts/roc.toml").read_text(encoding="utf-8").replace("Which", "What")
    )
    assert set(Library().with_templates(Path("own")).course.subjects) == {*NOTES_SUBJECTS, "svm"}


@pytest.mark.parametrize(
    ("course", "heading", "subjects"),
    [("mine.toml", "Trees", ["decision-trees"]), ("Data Mining 101", "Data Mining 101", NOTES_SUBJECTS)],
)
def test_an_exams_course_is_a_heading_unless_it_names_one(run, printed, course, heading, subjects):
    write("mine.toml", MINE)
    write("exam.toml", f'course = "{course}"\n[[problem]]\ntopic = "concepts"\ncount = 4')
    printed("--exam", "exam.toml", "-o", "out")
    Path("mine.toml").unlink()
    run("worksheet", "--add", "--spare", 3, "-o", "out")
    sheets = json.loads(Path("out/key/key.json").read_text(encoding="utf-8"))["sheets"]
    assert len(sheets) == 4 and all(subjects_of(sheet["problems"]) <= set(subjects) for sheet in sheets)
    assert all(heading in path.read_text(encoding="utf-8") for path in Path("out/handout").rglob("*.md"))


def test_a_sent_exam_cannot_read_a_course_outside_its_folder(run):
    write("mine.toml", MINE)
    write("sent/exam.toml", 'course = "../mine.toml"\n[[problem]]\ntopic = "concepts"')
    assert "outside" in run("worksheet", "--exam", "sent/exam.toml", status=1).output


def test_an_exam_is_marked_without_the_templates_that_its_questions_came_from(run, printed):
    write("own/concepts/pets.toml", "[[question]]\nid = 'purr'\ntext = 'Cats purr.'\nanswer = true")
    printed("pets", "--templates", "own", "-o", "out")
    sheet = json.loads(Path("out/key/key.json").read_text(encoding="utf-8"))["sheets"][0]["id"]
    write("work.txt", f"sheet: {sheet}\n1a: true")
    assert "1/1" in run("grade", "out", "work.txt").output


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a course"),
        ('topics = ["rigde"]', 'Did you mean "ridge"'),
        ('subjects = ["validaton"]', 'Did you mean "validation"'),
        ("topics = [[]]", "list of names"),
        ('topic = ["ridge"]', 'Did you mean "topics"'),
        ('topics = ["ridge"]\ntitle = 3', "title"),
        ("topics = [", "TOML"),
    ],
)
def test_a_faulty_course_is_explained(run, text, cause):
    write("bad.toml", text)
    assert cause in run("topics", "--course", "bad.toml", status=1).output
    assert "bad.toml" in run("quiz", "--course", "bad.toml", "--lang", "zh", status=1).output


@pytest.mark.parametrize("name", ["overfitting", "过拟合"])
def test_a_subject_stands_for_a_topic(printed, name):
    assert subjects_of(printed(f"{name}:8")) == {"overfitting-causes", "overfitting-remedies"}


def test_a_topic_wins_over_a_subject_of_its_name(printed):
    assert calculations(printed("ridge", "correlation")) == ["ridge", "correlation"]


def test_questions_are_listed_the_same_way_each_time_with_the_right_option_anywhere(run_json):
    listed = run_json("questions")
    assert listed == run_json("questions") and len({row["id"] for row in listed}) == len(listed) >= 220
    places = [[option["right"] for option in row["options"]].index(True) for row in listed if row["kind"] == "single"]
    assert all(0.15 < places.count(place) / len(places) < 0.35 for place in range(4))
    orders = {tuple(option["text"] for option in row["options"]) for row in listed if row["kind"] == "true-false"}
    assert orders == {("True", "False")}


def test_the_listed_answer_is_the_right_option(run):
    text = run("questions", "roc").output.split("roc-count-pairs")[1]
    letter = text.split("Answer: ")[1][0]
    assert f"{letter}. 0.75" in text.split("Answer: ")[0]
