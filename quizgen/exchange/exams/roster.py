"""Rosters: a table with names or ids, a Canvas or Moodle export, or a plain list of names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from quizgen.classroom.register import EMAIL, name_key
from quizgen.documents.formats.notation import printable
from quizgen.exchange.plain.files import decode, read_bytes
from quizgen.exchange.plain.headings import Columns, meaning, unguarded
from quizgen.exchange.plain.markup import is_markup
from quizgen.exchange.plain.rows import is_workbook, tabs_of
from quizgen.exchange.plain.tables import FoundTable, find_tables
from quizgen.problems.exam import Student
from quizgen.problems.sheet_draws import MOST_SHEETS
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
_ID = r"[A-Za-z]{0,3}\d{3,}[A-Za-z]?"
_LONG_ID = re.compile(r"[A-Za-z]{0,4}\d{5,}[A-Za-z]?")
_NOT_AN_ID = re.compile(
    r"(?i)phone|mobile|\btel|date|birth|time|download|zip|post|qq|电话|手机|联系|身份证|日期|时间|生日"
)
_NOT_A_NAME = re.compile(
    r"(?i)(due )?date|(max(imum)? |total )?(points|marks)( possible)?|out of|(class )?(average|mean|median)"
    r"|(grand )?totals?"
    r"|.*_?previewuser.*|demo student"
    r"|满分|(班级)?平均(分|成绩)?|最[高低]分|合计|总计|备注|说明"
    r"|共\s*\d+\s*[人名条].*|\d+ students|page \d.*|第\s*\d+\s*页.*|.*(签名|签字)|.*[:：].*"
)
_TEST_STUDENT = ("Student, Test", "Test Student")
_STAFF = re.compile(
    r"(?i)(non-editing )?teacher|instructor|ta|teaching assistant|tutor|manager|observer|designer|教师|老师|助教"
)


def read_roster(path: Path, notices: list[QuizgenError] | None = None) -> list[Student]:
    """``notices`` is told what was understood: how many students, from which columns, and which rows were not any."""
    remarks: list[QuizgenError] = []
    with about(path):
        content = read_bytes(path)
        tables = find_tables(content, _header_score)
        students = _of_every_tab(tables, remarks) if tables else _plain_list(content)
        if not students:
            raise QuizgenError("class.no_students")
        if len(students) > MOST_SHEETS:
            raise QuizgenError("input.too_many_sheets", most=MOST_SHEETS)
        if any(len(student.name + student.id) > _LONGEST_NAME for student in students):
            raise QuizgenError("files.text_too_long", most=_LONGEST_NAME)
        ids = Counter(plain_words(student.id) for student in students if student.id)
        if twice := next((student.id for student in students if ids[plain_words(student.id)] > 1), None):
            raise QuizgenError("class.id_twice", id=twice)
    if notices is not None:
        count = QuizgenError("class.roster_count", count=len(students), first=students[0], last=students[-1])
        notices += [remark.at(path) for remark in (count, *remarks)]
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


def _of_every_tab(tables: Sequence[FoundTable], remarks: list[QuizgenError]) -> list[Student]:
    """Tabs may be different classes, or one class over and over."""
    students: list[Student] = []
    for table in sorted(
        (block for table in tables for block in _side_by_side(table)),
        key=lambda table: not Columns(table.header).places("id"),
    ):
        told: list[QuizgenError] = []
        found, earlier = _students(table, told), set(students)
        is_repeat = {student.name for student in found if not student.id} <= {student.name for student in earlier}
        if new := [student for student in found if (student not in earlier if student.id else not is_repeat)]:
            students += new
            remarks += [remark.at(table.tab) if table.tab else remark for remark in told]
    return students


def _side_by_side(table: FoundTable) -> list[FoundTable]:
    """A list made for printing may run in two or more blocks of the same columns."""
    header = table.header
    names = Columns(header).places("name", "last", "id")
    repeats = [at for at in names if header[at] == header[names[0]]]
    if len(repeats) < 2:
        return [table]
    width = repeats[1] - repeats[0]
    first = next(at for at, heading in enumerate(header) if heading and heading == header[at + width])
    spans = [slice(start, start + width) for start in range(first, repeats[-1] + 1, width)]
    return [
        replace(table, header=header[span], rows=[(number, row[span]) for number, row in table.rows if any(row[span])])
        for span in spans
    ]


def _students(table: FoundTable, remarks: list[QuizgenError]) -> list[Student]:
    if table.faults and len(table.header) > 1:
        raise table.faults[0]
    if table.faults:
        raise QuizgenError("class.comma_in_name").at(table.faults[0].fields["row"])
    header, columns = table.header, _columns(table)
    if any(2 * sum(row[at] == header[at] for _, row in table.rows) > len(table.rows) for at in columns.places("name")):
        raise QuizgenError("class.no_roster_header")  # a column that says Student in every row was taken for it
    is_canvas = {"ID", "Section"} <= set(header) and bool({"Student", "LastName"} & set(header))
    students, passed_over = [], []
    for number, cells in table.rows:
        name, student_id = printable(columns.name(cells)).strip(), printable(columns.cell("id", cells)).strip()
        row, email = dict(zip(header, cells, strict=True)), columns.cell("email", cells)
        known_id = row.get("SIS User ID", "") if is_canvas else student_id
        name = name if name or student_id or "@" not in email else email
        if (
            not _is_student(name, known_id)
            or (name in _TEST_STUDENT and not known_id)
            or _STAFF.fullmatch(columns.cell("role", cells))
            or (is_canvas and not row["ID"])
        ):
            passed_over.append(f"{number} ({(name or next(filter(None, cells)))[:30]})")
            continue
        if re.fullmatch(r"\d([.,]\d+)?e\+\d+", student_id.lower()):
            raise QuizgenError("files.in_row", row=number, cause=QuizgenError("class.id_rounded", id=student_id))
        if is_canvas:
            identity = {column: row[column] for column in _CANVAS_COLUMNS if column in row}
        else:  # students may sign with any of their ids
            others = {header[at]: unguarded(cells[at]) for at in columns.places("id", "email")}
            identity = {
                column: cell for column, cell in others.items() if len(cell) > 3 and cell not in (student_id, email)
            }
        students.append(Student(name, student_id, identity | ({EMAIL: email} if email else {})))
    names, ids, emails = (
        [header[at] for at in columns.places(*roles)] for roles in (("name", "first", "last"), ("id",), ("email",))
    )
    remarks.append(QuizgenError("class.roster_columns", names=names, ids=ids, emails=emails[:1]))
    remarks += [QuizgenError("class.not_students", rows=passed_over)] if passed_over else []
    return students


def _columns(table: FoundTable) -> Columns:
    """Where no heading says id, the one column of long numbers that are all different holds them."""
    header = list(table.header)
    has_names = any(heading.lower() == "name" for heading in header)
    for at, heading in enumerate(header):  # a column headed just "Student" holds ids if another holds the names
        if has_names and heading.lower() == "student" and all(re.search(r"\d{3}", row[at]) for _, row in table.rows):
            header[at] = "id"
    if not Columns(header).places("id"):
        unknown = [at for at, heading in enumerate(header) if not meaning(heading) and not _NOT_AN_ID.search(heading)]
        found = [at for at in unknown if _holds_ids([unguarded(row[at]) for _, row in table.rows])]
        if found[1:]:
            raise QuizgenError("class.which_id", columns=[header[at] for at in found])
        header = ["id" if at in found else heading for at, heading in enumerate(header)]
    return Columns(header)


def _holds_ids(cells: Sequence[str]) -> bool:
    ids = list(filter(_LONG_ID.fullmatch, cells))
    return 2 * len(ids) > len(cells) and len(set(ids)) == len(ids)


def _is_student(name: str, student_id: str) -> bool:
    """Not a gradebook's row of dates or points, a footer, or the header again in another language."""
    if re.fullmatch(_ID, student_id):
        return True
    is_header = all(meaning(cell) for cell in (name, student_id)) and not re.search(r"\d", student_id)
    is_remark = _NOT_A_NAME.fullmatch(name) or _NOT_A_NAME.fullmatch(student_id)
    return bool(re.search(r"\w", name + student_id)) and not is_header and not is_remark


def _plain_list(content: bytes) -> list[Student]:
    """A name a line, perhaps with an id before or after it."""
    if is_workbook(content) or is_markup(text := decode(content)):
        lines = ["\t".join(filter(None, cells)) for _, rows in tabs_of(content) for _, cells in rows]
    else:
        lines = [line for line in map(visible, text.splitlines()) if re.search(r"\w", line)]
    students = []
    for line in lines:
        line = re.sub(r"^\d{1,2}[.,、)\t]\s*|^\d{3}[.、)]\s*", "", line)  # a numbered list
        words = re.split(r"[\s,;，]+|(?<=\d)(?=[\u3400-\u9fff])|(?<=[\u3400-\u9fff])(?=\d{4})", line.strip(',;" '))
        ids = [word for word in (words[0], words[-1]) if re.fullmatch(_ID, word)]
        student_id = ids[0] if ids else ""
        name = line.replace(student_id, "", 1).strip(',;，"\t ')
        has_cells = re.search(r"[\t;@|，]", name) or (re.search(r",\S", name) and not student_id)
        if has_cells or name.count(",") > 1 or len(set(ids)) > 1:
            raise QuizgenError("class.no_roster_header")
        students.append(Student(" ".join(name.split()), student_id))
    if len(students) > 2 and bool(students[0].id) != any(student.id for student in students[1:]):
        raise QuizgenError("class.title_or_student", line=str(students[0])[:60])
    if remark := next((student for student in students if not _is_student(student.name, student.id)), None):
        raise QuizgenError("class.remark_or_student", line=str(remark)[:60])
    return students
