"""Exams to mark, and answers to them."""

import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl

from quizgen.reading.answers import as_typed

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Midterm (4410)
,,,,,Manual Posting
    Points Possible,,,,,20.00
"A, Student",501,0012,stu_a,ML 01,17.50
"B, Student",502,0013,stu_b,ML 01,
"Student, Test",599,,0a1b2c3d,ML 01,
"""


def print_exam(run, *arguments, folder="exam", seed=11):
    result = run("worksheet", *arguments, "-o", folder, "--seed", seed, "--format", "md", "--json")
    return json.loads(result.stdout)["sheets"]


def right_answers(sheet):
    return {part["label"]: as_typed(part["exact"]) for problem in sheet["problems"] for part in problem["parts"]}


def hand_in(sheet, file="a.txt", /, changes=(), **fields):
    return write(
        f"exam/answers/{file}", as_text(right_answers(sheet) | dict(changes), **{"sheet": sheet["id"]} | fields)
    )


def scores(result):
    return {sheet["student"]["id"]: sheet["score"] for sheet in result["sheets"]}


def as_text(answers, **fields):
    return "".join(f"{label}: {typed}\n" for label, typed in (fields | answers).items())


def as_csv(rows, delimiter=","):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue()


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def write_workbook(name, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)
    return name


def workbook_rows(name):
    header, *rows = openpyxl.load_workbook(name).active.iter_rows(values_only=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def fill_in(name, where, values):
    """As a teacher would: type ``values`` into each row of a workbook that has the cells in ``where``."""
    book = openpyxl.load_workbook(name)
    header, *rows = book.active.iter_rows()
    named = [{heading.value: cell for heading, cell in zip(header, row, strict=True)} for row in rows]
    chosen = [cells for cells in named if all(cells[column].value == value for column, value in where.items())]
    assert chosen
    for cells in chosen:
        for column, value in values.items():
            cells[column].value = value
    book.save(name)


def csv_rows(name):
    return list(csv.reader(io.StringIO(Path(name).read_text(encoding="utf-8-sig"))))


def zipped(members, days=()):
    """``days`` gives each member's day in March 2027."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for (name, content), day in zip(members.items(), days or [1] * len(members), strict=True):
            archive.writestr(zipfile.ZipInfo(name, (2027, 3, day, 9, 0, 0)), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()
