"""The ways in which people type paths, sets, rankings and merges, and texts that must not be misread."""

import pytest

from quizgen.answers.merges import AsMerges
from quizgen.answers.numbers import SIGN, AsNumbers, Domain
from quizgen.answers.ranking import AsRanking
from quizgen.answers.sets import AsSet, AsSets
from quizgen.answers.words import AsWords
from quizgen.wording import QuizgenError

PATH, ROWS, RANKING = AsWords(["Hot", "Cold"]), AsSet(range(1, 14)), AsRanking(Domain(1, 9, whole=True))
READ = [
    (PATH, (3,), [1, 1, 2], ["H > H > C", "H=>H=>C", "H—H—C", r"H \rightarrow H \to C", "t1=H, t2=H, t3=C"]),
    (AsWords(["s1", "s2"]), (2,), [2, 1], ["s_2, s_1", "$s_{2}$ S₁"]),
    (AsWords(["yes", "no"]), (), [1], ["Yes!", "class yes", "是的"]),
    (AsWords(["yes", "no"]), (), [2], ["不是", "the answer is no"]),
    (ROWS, (), [{1, 12}], ["x₁ x₁₂", "rows 1 and 12", "#1, #12", "第1、12行", "{x_{1}, x_{12}}"]),
    (AsSets("ABC", 2), (), [{frozenset("AB"), frozenset("AC")}], ["{A,B}:3, {A,C}:2", "AB(3), AC(2)", "AB和AC"]),
    (RANKING, (3,), [3, 1, 2], ["x3, x1, x2", "3→1→2", "3 < 1 < 2", "3-1-2", "rows 3, 1 and 2"]),
    (AsMerges(), (2, 2), [2, 3, 1, 2], ["2+3, 1+2", "2 and 3; 1 and 3", "(x2,x3),(x1,x2)"]),
    (AsNumbers(), (2, 2), [1, 2, 3, -4], ["1 2, 3 -4", "array([[1, 2], [3, -4]])"]),
    (AsNumbers(), (3,), [1, 2, 3], ["1, 2 and 3", "1, 2, and 3"]),
    (AsNumbers(SIGN), (3,), [1, -1, 1], ["+ - +", "(+, −, +)", "正 负 正"]),
]


@pytest.mark.parametrize(
    ("kind", "shape", "entries", "typed"), [(*case, typed) for *case, texts in READ for typed in texts]
)
def test_it_is_read(kind, shape, entries, typed):
    assert kind.read(typed, shape).entries == entries


@pytest.mark.parametrize(
    ("kind", "shape", "typed"),
    [
        (PATH, (2,), "t2 = H, t1 = C"),
        (PATH, (), "not hot"),
        (ROWS, (), "1-3"),
        (ROWS, (), "112"),
        (ROWS, (), "(1, 1), (3, 3)"),
        (AsNumbers(SIGN), (), "-"),
        (AsNumbers(), (), "1 and 1/2"),
    ],
)
def test_what_could_mean_something_else_is_unreadable(kind, shape, typed):
    with pytest.raises(QuizgenError):
        kind.read(typed, shape)
