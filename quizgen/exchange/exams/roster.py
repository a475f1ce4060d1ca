"""Rosters: a table with names or ids, a Canvas or Moodle export, or a plain list of names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from quizgen.classroom.register import EMAIL, name_key
from quizgen.documents.formats.layouts import printable
from quizgen.exchange.plain.files import decode, read_bytes
from quizgen.exchange.plain.headings import Columns
from quizgen.exchange.plain.tables import Table, find_tables, is_workbook, workbook_rows
from quizgen.problems.exam import MOST_SHEETS, Student
from quizgen.reading.keyboards import plain_words, visible
from quizgen.wording import QuizgenError, about

_LONGEST_NAME = 200
_CANVAS_COLUMNS = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)


def read_roster(path: Path) -> list[Student]:
    with about(path):
        content = read_bytes(path)
        tables = find_tables(content, _header_score)
        students = [student for table in tables for student in _students(table)] if tables else _plain_list(content)
        if not students:
            raise QuizgenError("class.no_students")
        if len(students) > MOST_SHEETS:
            raise QuizgenError("input.too_many_sheets", most=MOST_SHEETS)
        if any(len(student.name + student.id) > _LONGEST_NAME for student in students):
            raise QuizgenError("files.text_too_long", most=_LONGEST_NAME)
        ids = Counter(plain_words(student.id) for student in students if student.id)
        if twice := next((student.id for student in students if ids[plain_words(student.id)] > 1), None):
            raise QuizgenError("class.id_twice", id=twice)
    return students


def newcomers(students: Sequence[Student], present: Sequence[Student]) -> list[Student]:
    """Those who have no sheet yet, going by id (a spreadsheet may have dropped its zeros), or else by name."""
    by_id = any(student.id for student in present) and any(student.id for student in students)

    def key(student: Student) -> str:
        return plain_words(student.id).lstrip("0") if by_id and student.id else name_key(student.name) or student.id

    places, late = Counter(map(key, present)), []
    for student in students:
        places[key(student)] -= 1
        late += [student] if places[key(student)] < 0 else []
    return late


def _header_score(cells: Sequence[str]) -> int:
    is_a_name = len(cells) == 2 and cells[1] == "Student" and not Columns(cells[:1]).sureness("id")  # "A, Student"
    return 0 if is_a_name else Columns(cells).sureness("name", "id", "first", "last")


def _students(table: Table) -> Iterator[Student]:
    if table.problems and len(table.header) > 1:
        raise table.problems[0]
    if table.problems:
        raise QuizgenError("class.comma_in_name").at(table.problems[0].fields["row"])
    # A column headed just "Student" holds ids if another holds the names.
    is_ids = [
        heading.lower() == "student" and all(re.search(r"\d{3}", cells[at]) for _, cells in table.rows)
        for at, heading in enumerate(table.header)
    ]
    has_names = any(heading.lower() == "name" for heading in table.header)
    columns = Columns(
        ["id" if has_names and ids else heading for heading, ids in zip(table.header, is_ids, strict=True)]
    )
    is_canvas = {"ID", "Section"} <= set(table.header) and bool({"Student", "LastName"} & set(table.header))
    for number, cells in table.rows:
        name, student_id = printable(columns.name(cells)).strip(), printable(columns.cell("id", cells)).strip()
        row = dict(zip(table.header, cells, strict=True))
        is_test_student = name in ("Student, Test", "Test Student") and not row.get("SIS User ID")
        if not re.search(r"\w", name + student_id) or (is_canvas and (not row["ID"] or is_test_student)):
            continue
        if re.fullmatch(r"\d([.,]\d+)?e\+\d+", student_id.lower()):
            raise QuizgenError("files.in_row", row=number, cause=QuizgenError("class.id_rounded", id=student_id))
        identity = {column: row[column] for column in _CANVAS_COLUMNS if column in row} if is_canvas else {}
        email = columns.cell("email", cells)
        yield Student(name, student_id, identity | ({EMAIL: email} if email else {}))


def _plain_list(content: bytes) -> list[Student]:
    """A name a line, perhaps with an id before or after it."""
    if is_workbook(content):
        lines = ["\t".join(filter(None, cells)) for _, rows in workbook_rows(content) for _, cells in rows]
    else:
        lines = [line for line in map(visible, decode(content).splitlines()) if re.search(r"\w", line)]
    students = []
    for line in lines:
        line = re.sub(r"^\d{1,2}[.,、)\t]\s*|^\d{3}[.、)]\s*", "", line)  # a numbered list
        words = re.split(r"[\s,;，]+|(?<=\d)(?=[\u3400-\u9fff])|(?<=[\u3400-\u9fff])(?=\d{4})", line.strip(',;" '))
        ids = [word for word in (words[0], words[-1]) if re.fullmatch(r"[A-Za-z]{0,3}\d{3,}[A-Za-z]?", word)]
        student_id = ids[0] if ids else ""
        name = line.replace(student_id, "", 1).strip(',;，"\t ')
        if re.search(r"[\t;@]", name) or name.count(",") > 1 or len(set(ids)) > 1:
            raise QuizgenError("class.no_roster_header")
        students.append(Student(" ".join(name.split()), student_id))
    if len(students) > 2 and bool(students[0].id) != any(student.id for student in students[1:]):
        raise QuizgenError("class.title_or_student", line=str(students[0])[:60])
    return students
