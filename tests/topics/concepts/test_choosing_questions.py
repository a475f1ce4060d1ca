"""Which concept questions a paper gets: those selected, none twice, and a like mix on every sheet."""

import pytest

from quizgen.exchange.exams.exam_settings import read_exam, settle
from quizgen.problems.sheet_draws import draw_sheets
from quizgen.problems.topic import LEVELS
from quizgen.topics.library import Library
from quizgen.wording import QuizgenError

TWINS = [
    {"stratified-counts", "validation-stratified-fold"},
    {"step-direction", "gradient-sign-negative-derivative", "gradient-sign-read-a-gradient"},
    {"ridge-lasso-zeros", "ridge-lasso-ridge-is-sparse"},
    {"descent-variants-batch-samples", "descent-variants-variant-facts"},
]


def papers(*problems, sheets=12, seed=1, **settings):
    settings["problem"] = [{"topic": "concepts"} | problem for problem in problems]
    settle(settings, Library())
    drawn = draw_sheets(read_exam(settings, Library()), seed, [None] * sheets)
    return [[item.problem.given["question"] for item in sheet.items] for sheet in drawn]


def ids(paper):
    return [question["id"] for question in paper]


def mixes(sheets):
    return {tuple((question["kind"], question.get("level")) for question in paper) for paper in sheets}


def own(name, kind, **more):
    options = [{"text": "One", "right": True}, {"text": "Two"}]
    return {"id": name, "text": name, **({"answer": True} if kind == "true-false" else {"option": options}), **more}


def test_subjects_kind_and_exclude():
    problem = {"subjects": ["svm", "ROC curve"], "kind": "single", "exclude": ["roc-axes"], "count": 7}
    for paper in papers(problem):
        assert {(question["subject"], question["kind"]) for question in paper} == {("svm", "single"), ("roc", "single")}
        assert len(set(ids(paper))) == 7 and "roc-axes" not in ids(paper)


def test_ids_come_in_order_and_no_other_problem_takes_them():
    named = ["roc-axes", "fits-needed", "roc-tpr-is-recall"]
    for paper in papers({"subjects": "roc", "count": 6}, {"ids": named}):
        assert ids(paper)[6:] == named and len(set(ids(paper))) == 9


def test_a_wide_draw_leaves_enough_for_a_narrow_one():
    for paper in papers({"count": 40}, {"subjects": ["log-odds"], "count": 7}, sheets=4):
        assert len(set(ids(paper))) == 47


def test_twins_that_are_both_named_are_both_set():
    assert set(ids(papers({"ids": sorted(TWINS[0])}, sheets=1)[0])) == TWINS[0]


@pytest.mark.parametrize("level", LEVELS)
def test_twins_never_share_a_paper(level):
    subjects = ["validation", "gradient-sign", "ridge-lasso", "descent-variants"]
    for paper in papers({"subjects": subjects, "count": 20}, level=level):
        assert all(len(twins & set(ids(paper))) <= 1 for twins in TWINS)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("problem", [{"count": 30}, {"subjects": ["validation", "ridge-lasso"], "count": 10}])
def test_papers_from_the_bank_have_one_mix(problem, level):
    assert len(mixes(papers(problem, level=level))) == 1


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("count", [1, 3, 5])
def test_papers_from_a_small_file_have_one_mix(seed, count):
    questions = [
        own("a", "single", level="easy", family="f"),
        own("b", "single", level="easy"),
        own("c", "single", level="hard"),
        own("d", "true-false", level="hard", family="f"),
        own("e", "true-false", level="easy"),
        own("g", "true-false"),
    ]
    sheets = papers({"questions": questions, "count": count}, seed=seed)
    assert len(mixes(sheets)) == 1
    assert not any({"a", "d"} <= set(ids(paper)) for paper in sheets)


def test_own_questions_are_selected_too():
    questions = [own("a", "single", subject="week 1"), own("b", "single"), own("c", "true-false")]
    wanted = [{"kind": "true-false"}, {"ids": ["b"]}, {"subjects": ["week 1"]}]
    assert ids(papers(*({"questions": questions} | each for each in wanted), sheets=1)[0]) == ["c", "b", "a"]


def test_a_mock_repeats_old_questions_before_its_own(run):
    run("quiz", "log-odds:7", typed="A\nA\n" * 7)
    shown = run("quiz", "--mock", "log-odds:7", typed="A\n" * 7).output
    words = ["its log-odds?", "about the sigmoid", "rises by 1", "doubling both", "Because the sigmoid", "p = 0.8 of"]
    assert [each for each in words if each not in shown] == []


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        ({"ids": ["roc-axis"]}, 'Did you mean "roc-axes"'),
        ({"exclude": ["zzz"]}, 'No question has the id "zzz"'),
        ({"subjects": ["validaton"]}, 'Did you mean "validation"'),
        ({"kind": "singel"}, 'Did you mean "single"'),
        ({"subjects": ["roc"], "kind": "true-false", "count": 3}, "asks for 3 questions, but only 2"),
        ({"ids": ["roc-axes"], "count": 2}, "only 1 fits"),
        ({"ids": ["roc-axes"], "kind": "multiple"}, "rules it out"),
        ({"ids": ["roc-axes"], "exclude": ["roc"]}, "rules it out"),
        ({"ids": []}, "ids: It is empty"),
        ({"ids": {"a": 1}}, "list of names"),
        ({"topic": "ridge", "kind": "single"}, 'goes with topic = "concepts"'),
    ],
)
def test_a_faulty_selection_is_explained(problem, cause):
    with pytest.raises(QuizgenError, match=f"problem 3: .*{cause}") as caught:
        papers({"count": 2}, problem)
    assert "第 3 题" in caught.value.text("zh")
