import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path
from string import ascii_uppercase
from xml.etree import ElementTree

import numpy as np
import pytest
import qti2latex

from quizgen.answers.tolerance import is_right
from quizgen.maths.numbers import to_rational
from tests.support import canvas_reader
from tests.support.exports import (
    AWKWARD,
    EVERY_TOPIC,
    EXAMPLES,
    EXPORTABLE,
    OWN_TOPIC_AND_QUESTIONS,
    Html,
    around,
    exam_file,
    exported,
    named_mistakes,
    on_paper,
    question_file,
    right_options,
    selections,
    typed,
)

PLACES = r"Give a decimal to (\d) places?, not a fraction|保留 (\d) 位小数，不要填分数"
WHOLE = r"Give (a whole number|whole numbers)|请填整数"
ENTRY = r": entry (\d+) only|: row (\d+), column (\d+) only|只填第 (\d+) 个数|只填第 (\d+) 行第 (\d+) 列"
TOTAL = "the sum of all the entries|各数之和"
POWER = r"(?:multiplied by|乘以) \\\(10\^\{(\d+)\}"


@pytest.fixture
def export(run):
    def read(*arguments, variants=1):
        run("export", "canvas", *arguments, "--variants", variants, "-o", "quiz.zip")
        return canvas_reader.read("quiz.zip")

    return read


@pytest.fixture
def check_quiz(export, run_json):
    """Checks every item against the same part on a worksheet."""

    def check(*arguments, lang="en", variants=1, decimals=2, seed=5):
        arguments = (*arguments, "--seed", seed, "--lang", lang)
        quiz = export(*arguments, variants=variants)
        sheets = [
            [(problem, *triple) for problem, listed in sheet for triple in exported(problem, listed)]
            for sheet in on_paper(run_json, *arguments, sheets=variants, decimals=decimals)
        ]
        check_package(quiz)
        for group, parts in zip(quiz.groups, zip(*sheets, strict=True), strict=True):
            for item in group.items:
                problem, part, listed, form = parts[int(item.ident.rpartition("_v")[2]) - 1]
                assert group.points == item.points == Fraction(str(listed["points"]))
                if form.options:
                    check_choice(item, form, right_options(form, listed))
                elif form.words:
                    words = np.ravel(listed["exact"]).tolist()
                    assert (item.kind, item.score(words)) == ("multiple_dropdowns_question", 1)
                    assert item.score([next(other for other in form.words if other != word) for word in words]) == 0
                elif item.blanks:
                    check_blanks(item, part)
                else:
                    check_number(item, part, problem.places(part))
        return quiz

    return check


def check_package(quiz):
    idents = [each.ident for each in (quiz, *quiz.groups, *quiz.items)]
    assert len(set(idents)) == len(idents)
    assert all(re.fullmatch(r"\w+", ident, re.ASCII) for ident in idents)
    assert all(group.pick == 1 and group.items for group in quiz.groups)
    assert Fraction(quiz.settings["points_possible"]) == sum(group.points for group in quiz.groups)
    assert quiz.settings["shuffle_answers"] == "false"  # the worked solution names options by letter
    sources = {html for item in quiz.items for html in (item.stem, item.feedback["general_fb"], *item.choices.values())}
    assert max(len(item.feedback["general_fb"]) for item in quiz.items) <= 5120
    pages = [Html(source) for source in sources]
    assert all(page.text.strip() and "$" not in page.text for page in pages)
    assert {path for page in pages for path in page.pictures} == {
        f"%24IMS-CC-FILEBASE%24/{path}" for path in quiz.pictures
    }
    assert all(ElementTree.fromstring(picture).tag.endswith("}svg") for picture in quiz.pictures.values())
    assert all(re.findall(r"\[(v\d+)\]", item.stem) == list(item.blanks) for item in quiz.items)


def check_choice(item, form, right):
    assert item.kind == ("multiple_answers_question" if form.several else "multiple_choice_question")
    assert "".join(Html(text).text[0] for text in item.choices.values()) == ascii_uppercase[: len(form.options)]
    for chosen in selections(form, right):
        assert (item.score(chosen) == 1) == (set(chosen) == right)


def check_blanks(item, part):
    keys = part.var.entries
    assert re.search(WHOLE, item.stem)
    assert item.score([str(key) for key in keys]) == item.score([typed(key, 2) for key in keys]) == 1
    for entries in named_mistakes(part).values():
        same = sum(entry == key for entry, key in zip(entries, keys, strict=True))
        written = [str(entry) if isinstance(entry, int) else typed(entry) for entry in entries]
        assert item.score(written) == Fraction(same, len(keys))


def numbers_in(pattern, text):
    found = re.search(pattern, text)
    return [int(group) for group in found.groups() if group] if found else []


def check_number(item, part, places):
    """Answers as a student would, who has only the stem to say which entry, which scale and how many places."""
    asking = item.stem.rpartition("<p>")[2]
    position, scale = numbers_in(ENTRY, asking), 10 ** sum(numbers_in(POWER, asking))
    is_total = bool(re.search(TOTAL, asking))
    assert len(position) == (len(part.var.shape) if len(part.var.entries) > 1 and not is_total else 0)
    row, column = [1, 1, *position][-2:]

    def answer(entries):
        exact = [to_rational(entry) for entry in entries]
        return sum(exact) if is_total else exact[(row - 1) * (1, *part.var.shape)[-1] + column - 1]

    key, asked = answer(part.var.entries), sum(numbers_in(PLACES, asking))
    assert 10**asked * scale == 10 ** (places or 0)
    assert places or re.search(WHOLE, asking)

    def scores(value):
        return [item.score(typed(value * scale, digits)) for digits in (18, asked or 18)]

    assert scores(key) == [1, 1]
    assert len(item.ranges) == 1  # any other, such as a mistake, would earn full marks
    for value in around(key, places, Fraction(1, 10**4 * scale)):
        assert item.score(typed(value * scale)) == is_right(value, key, places)

    for entries in named_mistakes(part).values():
        if any(slip != right for slip, right in zip(entries, part.var.entries, strict=True)):
            assert scores(answer(entries)) == [0, 0]


@pytest.mark.parametrize(("topic", "lang", "level"), EVERY_TOPIC)
def test_every_topic_is_marked_as_on_paper(check_quiz, topic, lang, level):
    quiz = check_quiz(topic, "--level", level, lang=lang, variants=2)
    assert {len(group.items) for group in quiz.groups} == {2}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_sum_is_asked_for_where_no_one_entry_shows_every_mistake(check_quiz, lang):
    assert any(re.search(TOTAL, item.stem) for item in check_quiz("lasso", lang=lang, variants=8).items)


@pytest.mark.parametrize("decimals", [1, 3, 4, 6])
def test_decimals_and_points_of_an_exam_file(check_quiz, decimals):
    topics = EXPORTABLE if decimals == 6 else ["z-score", "f1"]
    quiz = check_quiz("--exam", exam_file(topics, 10, decimals=decimals), decimals=decimals)
    assert Fraction(quiz.settings["points_possible"]) == sum(group.points for group in quiz.groups) > 9 * len(topics)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_own_topic_and_questions(check_quiz, lang):
    quiz = check_quiz(*OWN_TOPIC_AND_QUESTIONS, lang=lang)
    assert {"numerical_question", "multiple_choice_question", "multiple_answers_question"} <= {
        item.kind for item in quiz.items
    }


def test_no_draw_holds_a_concept_question_twice(check_quiz):
    quiz = check_quiz("concepts:3", "--questions", EXAMPLES / "questions.toml", variants=6)
    stems = [stem for group in quiz.groups for stem in {item.stem for item in group.items}]
    assert len(stems) == len(set(stems)) == 3


@pytest.mark.parametrize("right", [{4}, {1, 2, 7}])
def test_awkward_text_arrives_as_written(export, right):
    text = " ".join(AWKWARD)
    exam = exam_file(["concepts"], title=text, instructions=text)
    quiz = export("--exam", exam, "--questions", question_file(text, AWKWARD, right))
    (item,) = quiz.items
    assert quiz.title == quiz.settings["title"] == Html(quiz.settings["description"]).text.strip() == text
    assert text in Html(item.stem).text
    assert [Html(choice).text.strip()[3:] for choice in item.choices.values()] == AWKWARD
    assert all(reason in Html(item.feedback["general_fb"]).text for reason in AWKWARD)
    assert item.score(right) == 1
    assert "every right option" not in item.stem


def test_a_long_title_is_shortened(export):
    assert 100 < len(export("norms", "--title", "long " * 200).title) <= 255


def test_a_stem_past_the_limit_is_refused(run):
    questions = question_file("{" * 3000, ["yes", "no"], {0})
    assert "16384" in run("export", "canvas", "--questions", questions, "-o", "quiz.zip", status=1).output
    assert not Path("quiz.zip").exists()


def test_only_the_same_export_overwrites_an_earlier_import(export):
    def ident(variants=1, points=None, **settings):
        return export("--exam", exam_file(["norms"], points, **settings), "--seed", 1, variants=variants).ident

    assert ident() == ident()
    assert len({ident(), ident(variants=2), ident(points=7), ident(decimals=3), ident(title="Resit")}) == 5


@pytest.mark.parametrize(("topic", "variants", "limit"), [("f1", 1, "20"), ("concepts", 2, "20"), ("f1", 2, None)])
def test_the_time_limit_is_kept_only_where_the_work_is_as_on_paper(export, topic, variants, limit):
    assert export("--exam", exam_file([topic], time_allowed=20), variants=variants).settings.get("time_limit") == limit


@pytest.mark.skipif(not shutil.which("pandoc"), reason="qti2latex needs pandoc")
def test_qti2latex_reads_the_final_exam(export, monkeypatch):
    quiz = export("--exam", "final", "--seed", 1, variants=2)
    # It would start pandoc for every fragment of HTML, which takes ten seconds. One run converts them all.
    fragments = []
    monkeypatch.setattr(qti2latex, "html_to_latex", lambda html: fragments.append(html) or "text")
    qti2latex.main(["quiz.zip", "-o", "final.tex", "--choose-item", "1"], standalone_mode=False)
    assert len(re.findall(r"\\question\b", Path("final.tex").read_text(encoding="utf-8"))) == len(quiz.groups)
    assert {group.items[0].stem.strip() for group in quiz.groups} <= {html.strip() for html in fragments}
    pandoc = ["pandoc", "--from", "html", "--to", "latex", "--wrap", "none"]
    tex = subprocess.run(pandoc, input="".join(fragments), encoding="utf-8", capture_output=True, check=True).stdout
    assert "Give a decimal to 2 places" in tex
