"""The benchmark's students must stay markable, or its figures would time nothing but errors."""

from pathlib import Path

from benchmarks.inputs import write_class
from benchmarks.jobs import jobs


def test_the_students_are_marked_as_right_when_they_are(run_json, monkeypatch):
    monkeypatch.setattr("benchmarks.inputs._WRONG", 0)
    write_class(Path("class"), 2, ["least-squares", "apriori", "concepts"])
    scripts = run_json("grade", "class", "class/class.csv")["sheets"]
    assert [script["score"] / script["max"] for script in scripts] == [1, 1]


def test_each_job_has_its_own_name():
    names = [job.name for job in jobs()]
    assert len(set(names)) == len(names)
