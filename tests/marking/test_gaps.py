"""Cells left empty earn nothing, and neither shift the others nor spoil later parts."""

from fractions import Fraction

import numpy as np
import pytest

from quizgen.marking.marker import mark_problem
from quizgen.reading.gaps import cells_around_gaps
from tests.support.problems import COMPUTATIONAL, drawn, marked

SCORES = {"X": [[1], [2], [4]], "w": [1], "b": -2.5}  # z = −1.5, −0.5, 1.5


@pytest.mark.parametrize(
    ("typed", "shape", "cells"),
    [
        *((typed, (3,), ["1", "", "3"]) for typed in ("1; ; 3", "1,,3", "(1, ?, 3)", "1 _ 3", "1, -, 3", "1；？；3")),
        ("; 2; 3", (3,), ["", "2", "3"]),
        ("1; 2; ", (3,), ["1", "2", ""]),
        ("1,5; ?", (2,), ["1,5", ""]),
        ("[1; ]; [; -4]", (2, 2), ["1", "", "", "-4"]),
        ("1 ?\n3 4", (2, 2), ["1", "", "3", "4"]),
        ("1; 3", (3,), None),
        ("1; ; 3", (2,), None),
        ("1; 2?; 3", (3,), None),
        ("[1; ?; 2]; [3]", (2, 2), None),
    ],
)
def test_gaps_keep_their_places(typed, shape, cells):
    assert cells_around_gaps(typed, shape) == cells


@pytest.mark.parametrize(
    ("z", "verdict", "points"),
    [
        ("-1.5; ; 1.5", "partial", 2 / 3),
        ("?; -0.5; 9", "partial", 1 / 3),
        ("?; -1.5; -0.5", "wrong", 0),
        ("?; ?; ?", "blank", 0),
        ("-1.5; ?; cat", "unreadable", 0),
    ],
)
def test_only_the_right_entries_earn(z, verdict, points):
    assert marked("logistic", SCORES, z=z)[0][:2] == (verdict, pytest.approx(points, abs=0.005))


def test_gaps_and_follow_through_go_together():
    """σ(−1.5) = 0.18, σ(−0.5) = 0.38 and σ(2) = 0.88."""
    assert marked("logistic", SCORES, z="-1.5; ?; 2", p="0.18; 0.38; 0.88")[1][:2] == ("follow-through", 1)
    assert marked("logistic", SCORES, z="-1.5; -0.5; 2", p="0.18; ?; 0.88")[1][1] == pytest.approx(2 / 3, abs=0.005)
    assert marked("logistic", SCORES, z="-1.5; -0.5; 2", p="0.18; 0.38; ?")[1][1] == pytest.approx(2 / 3, abs=0.005)


@pytest.mark.parametrize("name", COMPUTATIONAL)
def test_an_empty_cell_costs_its_own_share_in_every_topic(name):
    problem = drawn(name, "normal")[0].problem
    right = {part.name: problem.as_asked(part) for part in problem.parts.values()}
    for part in problem.parts.values():
        form = problem.form(part)
        if form.cells < 2:
            continue
        cells = list(map(str, np.ravel(np.array(part.kind.json_exact(part.var), dtype=object))))
        for at in (0, form.cells - 1):
            typed = form.joined([*cells[:at], "", *cells[at + 1 :]])
            marks = mark_problem(problem, right | {part.name: typed})
            by_rows = form.advice in ("any_sign", "any_scale") or part.name == "merges"
            assert marks.pop(part.name).share == 1 - Fraction(form.shape[-1] if by_rows else 1, form.cells), typed
            assert {mark.verdict for mark in marks.values()} <= {"correct"}
