"""Data sets as they are published: with ids, names and classes in words."""

import pytest

from tests.support.classes import write

X, Y = [[2, 7], [5, 3], [4, 4], [9, 1]], [1, 0, 0, 1]


def table(header, row):
    """``row`` is a pattern for each line, with its number ``n``, features ``a`` and ``b``, and target ``y``."""
    lines = [
        row.format(n=n, a=a, b=b, y=y, yes="否是"[y], kind="BM"[y])
        for n, ((a, b), y) in enumerate(zip(X, Y, strict=True), 1)
    ]
    return write("d.csv", "\n".join([header, *lines]))


@pytest.mark.parametrize(
    ("header", "row", "options"),
    [
        ("rownames,p,q,out", "{n},{a},{b},{y}", []),
        ("User ID,p,q,out", "77{b}{a},{a},{b},{y}", []),
        ("p,PassengerId,q,out", "{a},{n},{b},{y}", []),
        ("Serial No.,p,q,out,customer_id", "{n},{a},{b},{y},{n}", []),
        ("make,p,day,q,out,remark", "Acme,{a},2027-03-0{n},{b},{y},note {n}", []),
        ("编号,色泽,密度,含糖率,好瓜", "{n},青绿,{a},{b},{yes} ", []),
        ("label,p,q", "{y},{a},{b}", []),
        ("p,q,diagnosis", "{a},{b},{kind}", ["--positive", "M"]),
        ("out,p,q", "{y},{a},{b}", ["--target", "OUT"]),
        ("q,out,r,p", "{b},{y},0,{a}", ["--features", "p,q", "--target", "2"]),
        ("Lfd,p,q,out", "{n},{a},{b},{y}", ["--exclude", "Lfd"]),
        ("id,q,r,out", "{a},{b},0,{y}", ["--features", "id", "--features", "q"]),
    ],
)
def test_only_features_are_fitted(run_json, header, row, options):
    given = run_json("solve", "logistic-step", "alpha=1", "--data", table(header, row), *options)["given"]
    assert (given["X"], given["y"]) == (X, Y)


def test_what_was_taken_is_said(run):
    said = run("solve", "ridge", "lambda=1", "--data", table("id,make,p,q,out", "{n},Acme,{a},{b},{y}")).stderr
    assert "4 rows. Features: p, q. Target: out. Left out: id, make." in said


@pytest.mark.parametrize("heading", ["x1", "hours"])
def test_a_measurement_may_count_up(run_json, heading):
    given = run_json("solve", "ridge", "lambda=1", "--data", table(f"{heading},q,out", "{n},{b},{y}"))["given"]
    assert given["X"] == [[1, 7], [2, 3], [3, 4], [4, 1]]


def test_points_are_clustered_without_their_class(run_json):
    name = table("p,q,target,species", "{a},{b},{y},{kind}")
    assert run_json("solve", "k-means", "centers=2,7;9,1", "--data", name)["given"]["points"] == X


@pytest.mark.parametrize(
    ("header", "row", "options", "cause"),
    [
        ("Lfd,p,out", "{n},{a},{y}", [], '--exclude "Lfd"'),
        ("p,q,diagnosis", "{a},{b},{kind}", [], "--positive"),
        ("p,q,out", "{a},{b},{y}", ["--target", "outt"], '"outt"'),
        ("p,q,out", "{a},{b},{y}", ["--features", "p,out", "--target", "out"], "Cannot tell"),
        ("p;q;out", "{a},5;{b}.160;{y}", [], "could mark thousands"),
        ("p,q,out", "{a},{b} kg,{y}", [], "row 2: q"),
    ],
)
def test_what_is_unclear_is_refused(run, header, row, options, cause):
    assert cause in run("solve", "logistic-step", "alpha=1", "--data", table(header, row), *options, status=1).stderr
