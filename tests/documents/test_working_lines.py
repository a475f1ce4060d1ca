"""Small things that make a worked solution read wrongly."""

import quizgen


def test_a_choice_among_rounded_numbers_is_exact():
    worked = quizgen.solve("gaussian-bayes", X=[[1], [2], [5], [8]], labels=list("aabb"), query=[3]).markdown()
    (line,) = [line for line in worked.splitlines() if "argmax" in line]
    assert line.count("=") == 3
    assert r"\approx" not in line


def test_no_ellipsis_stands_for_working_that_was_never_begun():
    assert r"\ldots" not in quizgen.solve("quartiles", x=list(range(12))).markdown()
