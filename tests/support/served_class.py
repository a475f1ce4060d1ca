"""A class of two, with its exam on a server."""

import csv
from pathlib import Path

from tests.support.classes import write

EXAM = """
title = "Week 3"
[[problem]]
topic = "least-squares"
given = { x = [1, 2, 3, 4, 5], y = [2, 4, 5, 4, 5] }
[[problem]]
text = "Compare ridge and lasso."
rubric = [{ text = "Names both penalties", points = 2 }, { text = "Mentions sparsity", points = 1 }]
"""
LINE = {"1a": "3", "1b": "4", "1c": "10", "1d": "6", "1e": "3/5", "1f": "2.2"}


def start_class(run, serve):
    write("week.toml", EXAM)
    write("roster.csv", "name,id\nStudent A,0012\nStudent B,0013\n")
    run("worksheet", "--exam", "week.toml", "--roster", "roster.csv", "-o", "exam", "--format", "md")
    server, teacher = serve("exam")
    rows = csv.DictReader(Path("exam/key/links.csv").read_text("utf-8-sig").splitlines())
    return server, teacher, [row["link"] for row in rows]
