import re
from fractions import Fraction
from string import ascii_uppercase
from xml.etree import ElementTree

import numpy as np
import pytest

from quizgen.answers.tolerance import is_right
from quizgen.documents.fields import wording
from quizgen.maths.prose import plain_text
from quizgen.wording import Language
from tests.support import moodle_reader
from tests.support.exports import (
    AWKWARD,
    EVERY_TOPIC,
    EXAMPLES,
    EXPORTABLE,
    OWN_TOPIC_AND_QUESTIONS,
    Html,
    around,
    entry_share,
    exam_file,
    exported,
    named_mistakes,
    on_paper,
    question_file,
    right_options,
    selections,
    typed,
)

DECIMALS = {"en": "Give (?:a decimal|decimals) to {} places?, not", "zh": "保留 {} 位小数，不要填分数"}
WHOLE = {"en": "Give (?:a whole number|whole numbers)", "zh": "请填整数"}


@pytest.fixture
def export(run):
    def read(*arguments, variants=1):
        run("export", "moodle", *arguments, "--variants", variants, "-o", "bank.xml")
        return moodle_reader.read("bank.xml")

    return read


@pytest.fixture
def check_bank(export, run_json):
    """Checks every question against the same problem on a worksheet."""

    def check(*arguments, lang="en", variants=1, decimals=2, seed=5):
        arguments = (*arguments, "--seed", seed, "--lang", lang)
        bank = export(*arguments, variants=variants)
        sheets = on_paper(run_json, *arguments, sheets=variants, decimals=decimals)
        assert len({question.name for question in bank}) == len(bank)
        for question in bank:
            position, variant = map(int, re.match(r"P(\d+) .*, \D+(\d+)", question.name).groups())
            assert question.category[-1].startswith(f"P{position} ")
            check_pages(question)
            check_gaps(question, *sheets[variant - 1][position - 1], lang)
        return bank

    return check


def check_pages(question):
    for page in (question.stem, question.feedback):
        shown = Html(page.html)
        assert shown.text.strip()
        assert not re.search(r"NUMERICAL|MULTI(CHOICE|RESPONSE)|\$", shown.text)
        assert not any("{#" in formula for formula in shown.formulas)
        assert sorted(shown.pictures) == sorted(f"@@PLUGINFILE@@/{name}" for name in page.files)
        assert all(ElementTree.fromstring(picture).tag.endswith("}svg") for picture in page.files.values())


def check_gaps(question, problem, listed, lang):
    gaps, weights = iter(question.gaps), sum(gap.weight for gap in question.gaps)
    askings = re.split(r"<p>\(\d+[a-z]+\) ", question.stem.html)[1:]
    points = sum(Fraction(str(each["points"])) for _, each, _ in exported(problem, listed))
    for (part, each, form), asking in zip(exported(problem, listed), askings, strict=True):
        own = [next(gaps) for _ in part.var.entries]
        assert {Fraction(gap.weight * len(own), weights) for gap in own} == {Fraction(str(each["points"])) / points}
        if form.options:
            check_choice(own[0], form, right_options(form, each))
            continue
        if form.words:
            for gap, word in zip(own, np.ravel(each["exact"]), strict=True):
                assert [
                    Html(option.answer).text for at, option in enumerate(gap.alternatives) if gap.mark([at])[0]
                ] == [word]
            continue
        assert re.search(DECIMALS[lang].format(each["places"]) if each["places"] else WHOLE[lang], asking)
        assert asking.count("<tr>") == (0 if len(own) == 1 else (1, *part.var.shape)[-2])
        for at, gap in enumerate(own):
            check_number(gap, problem, part, at)
        check_mistakes(own, problem, part, lang)
    assert next(gaps, None) is None


def check_choice(gap, form, right):
    assert gap.kind == ("ticks" if form.several else "radio")
    assert [Html(each.answer).text[:2] for each in gap.alternatives] == [
        f"{letter}." for letter in ascii_uppercase[: len(form.options)]
    ]
    assert [bool(Html(each.feedback).text) for each in gap.alternatives] == [bool(each.why) for each in form.options]
    for chosen in selections(form, right):
        assert gap.mark(chosen)[0] == (Fraction(len(chosen), len(right)) if set(chosen) <= right else 0)


def check_number(gap, problem, part, at):
    key, places = part.var.entries[at], problem.places(part)
    assert gap.mark(typed(key))[0] == gap.mark(typed(key, places))[0] == 1
    assert gap.mark("987654321")[0] == gap.mark("")[0] == 0
    for value in around(key, places, Fraction(1, 10 ** ((places or 0) + 3))):
        assert (gap.mark(typed(value))[0] == 1) == is_right(value, key, places)
    if places and at == 0:  # half marks too are as on paper, unless the value is also a named mistake
        unit = Fraction(1, 10**places)
        near = [typed(Fraction(typed(key, places)) + steps * unit, places) for steps in (-1, 1)]
        for text in [typed(key, places - 1), *(text for text in near if not text.endswith("0"))]:
            if not any(is_right(Fraction(text), slip[at], places) for slip in named_mistakes(part).values()):
                assert gap.mark(text)[0] == entry_share(problem, part, at, text)


def check_mistakes(gaps, problem, part, lang):
    places, slips = problem.places(part), named_mistakes(part)
    advice = {name: plain_text(wording(problem, Language(lang), f"mistakes.{name}")) for name in slips}
    for entries in slips.values():
        for at, (gap, key) in enumerate(zip(gaps, part.var.entries, strict=True)):
            for text in (typed(entries[at]), typed(entries[at], places or 6)):
                if is_right(Fraction(text), key, places):
                    continue
                credit, feedback = gap.mark(text)
                named = [name for name, slip in slips.items() if is_right(Fraction(text), slip[at], places or 6)]
                assert credit == 0
                assert [name for name in named if advice[name] not in Html(feedback).text] == []


@pytest.mark.parametrize(("topic", "lang", "level"), EVERY_TOPIC)
def test_every_topic_is_marked_as_on_paper(check_bank, topic, lang, level):
    assert len(check_bank(topic, "--level", level, lang=lang, variants=2)) == 2


@pytest.mark.parametrize(("decimals", "points"), [(6, 10), (1, 2.5)])
def test_decimals_and_points_of_an_exam_file(check_bank, decimals, points):
    topics = EXPORTABLE if decimals == 6 else ["z-score", "f1"]
    bank = check_bank("--exam", exam_file(topics, points, decimals=decimals), decimals=decimals)
    is_whole = [question.category[-1].endswith(f"({points} marks)") for question in bank]
    assert is_whole == [topic not in ("apriori", "id3") for topic in topics]  # lists of hidden length are left out


@pytest.mark.parametrize("points", [10_000, 9999.99])
def test_weights_fit_in_the_largest_mark(export, points):
    (question,) = export("--exam", exam_file(["normal-equations"], points), "--seed", 1)
    total = sum(gap.weight for gap in question.gaps)
    assert total <= 99_999
    assert question.gaps[-1].weight / total == pytest.approx(1 / 4, abs=0.001)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_own_topic_and_questions(check_bank, lang):
    assert len(check_bank(*OWN_TOPIC_AND_QUESTIONS, lang=lang)) == 4


def test_no_draw_holds_a_concept_question_twice(check_bank):
    bank = check_bank("concepts:3", "--questions", EXAMPLES / "questions.toml", variants=6)
    pairs = {(question.category[-1], question.stem.html.split("</p>")[1]) for question in bank}
    assert len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values())) == 3


@pytest.mark.parametrize("right", [{0}, {4}, {1, 2, 7}])
def test_awkward_text_arrives_as_written(export, right):
    (question,) = export("--questions", question_file(" ".join(AWKWARD), AWKWARD, right))
    (gap,) = question.gaps
    assert " ".join(AWKWARD) in Html(question.stem.html).text
    assert [Html(each.answer).text[3:] for each in gap.alternatives] == AWKWARD
    assert [Html(each.feedback).text for each in gap.alternatives] == AWKWARD
    assert {at for at, each in enumerate(gap.alternatives) if each.credit > 0} == right
    assert question.score([right]) == 1
    assert "every right option" not in question.stem.html


def test_formulas_neither_open_nor_close_a_gap(export):
    formulas = [r"\frac{1}{2}", r"\{1, 2\}", "a < b", r"\text{1:SA:=x}"]
    options = [f"${formula}$" for formula in formulas]
    (question,) = export("--questions", question_file(" or ".join(options), options, {1}))
    (gap,) = question.gaps
    in_options = [Html(each.answer).formulas[0] for each in gap.alternatives]
    assert in_options == Html(question.stem.html).formulas
    assert (in_options[0], in_options[3]) == (formulas[0], formulas[3])
    assert question.score([[1]]) == 1


@pytest.mark.parametrize("title", [*AWKWARD[:6], "a//b/", "long " * 200, " "], ids=range(9))
def test_a_title_is_one_level_of_category(export, title):
    (question,) = export("norms", "--title", title)
    course, top, name, _ = question.category
    assert (course, top) == ("$course$", "top")
    assert 0 < len(name.strip()) <= 255
    assert "<" not in name
    assert name.translate(str.maketrans("∕＜＞", "/<>")).startswith(title.strip()[:100])


def test_students_are_told_not_to_go_on_from_rounded_answers(export):
    (question,) = export("least-squares")
    assert "unrounded values" in question.stem.html
