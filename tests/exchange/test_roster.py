import json
from pathlib import Path

import openpyxl
import pypdf
import pytest

from quizgen.exchange.exams.roster import read_roster
from quizgen.wording import QuizgenError
from tests.support.classes import CANVAS, print_exam, workbook_rows, write, write_workbook

TWO = [("Student A", "0012"), ("学生乙", "0013")]
WEB_PAGE = """<html><table><tr><td>点名册</table><table><tr><th>班级<th>学号<th>姓名
<tr><td rowspan=2>一班<td>&nbsp;0012<td><b>Student</b>
 A<tr><td>0013<td>学生乙</table>"""
XML_WORKBOOK = """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
 xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="a"><Table>
<Row><Cell><Data>班级</Data></Cell><Cell><Data>学号</Data></Cell><Cell><Data>姓名</Data></Cell></Row>
<Row><Cell><Data>一班</Data></Cell><Cell><Data>0012</Data></Cell><Cell><Data>Student A</Data></Cell></Row>
<Row><Cell ss:Index="2"><Data>0013</Data></Cell><Cell><Data>学生乙</Data></Cell></Row></Table></Worksheet></Workbook>"""


def students(path):
    return [(student.name, student.id) for student in read_roster(Path(path))]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("name,id\nStudent A,0012\n学生乙,0013\n", "utf-8-sig"),
        ("2026 级名单\n\n序号,学 号,姓名,班级\n1,0012,Student A,1\n,,,\n2,0013,学生乙,1\n", "gbk"),
        ("Student Number\tFull name\r\n0012\t Student  A\r\n0013\t学生乙\r\n", "utf-16"),
        (
            "First name;Last name;ID number;Email address\nStudent;A;0012;a@example.org\n生乙;学;0013;b@example.org\n",
            "utf-8",
        ),
        ("1. 0012 Student A\n2、0013学生乙\n", "utf-8"),
        ("Surname,Name,Reg No\nA,Student,0012\n学,生乙,0013\nTotal: 2,,\n", "utf-8"),
        ("Student,Name,导师姓名\n0012,Student A,x\n0013,学生乙,x\n", "utf-8"),
        ("OrgDefinedId,Username,Last Name,First Name\n#0012,#sa,A,Student\n#0013,#sb,学,生乙\n", "utf-8"),
        ("Name,ID,Quiz\nDate,,1 Mar\nPoints,,10\nClass average,,7\nStudent A,0012,8\n学生乙,0013,6\n", "utf-8"),
        ("姓名,学号\nName,Student ID\nStudent A,0012\n学生乙,0013\n任课教师签名：,\n,共2人\n", "gbk"),
        ("Name,ID,Role\nTeacher T,0001,Instructor\nStudent A,0012,Student\n学生乙,0013,Student\n", "utf-8"),
        ("序号,学号,姓名,,序号,学号,姓名\n1,0012,Student A,,2,0013,学生乙\n", "gbk"),
        ('```csv\nname,id\nStudent A,="0012"\n学生乙,0013.0\n```\n', "utf-8"),
        (WEB_PAGE, "gbk"),
        (XML_WORKBOOK, "utf-8"),
        ("0012 Student A\n\n学生乙,0013\n", "utf-8"),
    ],
)
def test_rosters_as_they_come(content, encoding):
    assert students(write("roster.csv", content, encoding)) == TWO


def test_a_workbook_and_a_plain_list():
    assert students(write_workbook("r.xlsx", [["学号", "姓名"], ["0012", "Student A"], [20260013, "学生乙"]])) == [
        TWO[0],
        ("学生乙", "20260013"),
    ]
    assert students(write("r.txt", "Student A\nB, Student\nStudent A\n")) == [
        ("Student A", ""),
        ("B, Student", ""),
        ("Student A", ""),
    ]


def test_a_canvas_export_without_its_extra_rows():
    assert students(write("r.csv", CANVAS)) == [("A, Student", "0012"), ("B, Student", "0013")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,id\n", "no students"),
        ("ML class 2027\nStudent A\nStudent B\n", "may be a title"),
        ("name,id\nA,7\nB,7\n", "id 7 is there twice"),
        ("name,id\nA,2.02601E+11\n", "row 2: The id 2.02601E\\+11 was rounded"),
        ("name,id\nA, Student,7\n", "row 2: It has 3 cells"),
        ("Etunimi,Sukunimi\nOppilas,A\n", "Add a header row"),
        ("Etunimi,Sukunimi,Rooli\nA,B,Student\nC,D,Student\n", "Add a header row"),
        ("name,code,card\nA,100001,900001\n", "which column holds the ids"),
        ("Student A\nStudent B\nTotal: 2\n", "does not look like a student"),
        ("who;number;mail\nA;7;a@example.org\n", "Add a header row"),
    ],
)
def test_a_doubtful_roster_is_refused(content, cause):
    with pytest.raises(QuizgenError, match=cause):
        read_roster(write("r.csv", content))


def test_a_class_set(run):
    write("r.csv", "name,id\nStudent A,0012\nStudent A,0013\n../=Ü #$ <b>,0014\n")
    run("worksheet", "norms", "--roster", "r.csv", "--spare", 1, "-o", "exam")
    singles = sorted(Path("exam/handout").glob("0*.pdf"))
    assert [path.name.split("-")[:2] for path in singles] == [
        ["0012", "Student_A"],
        ["0013", "Student_A"],
        ["0014", "Ü_b"],
    ]
    pages = [page.extract_text() for page in pypdf.PdfReader("exam/handout/all-sheets.pdf").pages]
    assert [bool(page) for page in pages] == [True, False] * 4
    assert "../=Ü #$ <b>" in pages[4]
    assert "0012" in pypdf.PdfReader("exam/key/answer-table.pdf").pages[0].extract_text()
    assert [row["id"] for row in workbook_rows("exam/answers/class.xlsx")] == ["0012", "0013", "0014", None]


def test_a_late_student_changes_nobody_elses_sheet(run, run_json):
    first = print_exam(run, "f1", "norms", "--roster", write("r.csv", "name,id\nA,01\nC,03\n"))
    before = {path: path.read_bytes() for path in Path("exam").rglob("*.*") if path.suffix in (".md", ".txt")}
    write("r.csv", "name,id\nA,1\nB,2\nC,3\n")
    assert (
        "use --add" in run("worksheet", "f1", "norms", "--roster", "r.csv", "-o", "exam", "--seed", 11, status=1).stderr
    )
    added = run_json("worksheet", "-o", "exam", "--add", "--roster", "r.csv", "--spare", 1)["sheets"]
    assert [sheet["student"] for sheet in added] == [{"name": "B", "id": "2"}, None]
    assert json.loads(Path("exam/key/key.json").read_bytes())["sheets"] == first + added
    assert {path: path.read_bytes() for path in before} == before
    assert len({sheet["id"] for sheet in first + added}) == 4
    assert run_json("worksheet", "-o", "exam", "--add", "--roster", "r.csv")["sheets"] == []


@pytest.mark.parametrize(("second", "expected"), [(TWO, TWO), ([("Student C", "0014")], [*TWO, ("Student C", "0014")])])
def test_tabs_are_one_class_again_or_another_class(second, expected):
    book = openpyxl.Workbook()
    for tab, rows in ((book.active, TWO), (book.create_sheet(), second)):
        for row in [("姓名", "学号/工号"), *rows]:
            tab.append(row)
    book.save("r.xlsx")
    assert students("r.xlsx") == expected


def test_what_was_understood_is_said(run):
    write("r.csv", "Name,Kennung,Phone\nPoints,,\nStudent A,700012,5550001\nStudent B,700013,5550002\n")
    assert run("worksheet", "norms", "--roster", "r.csv", "--format", "md").stderr.splitlines()[:3] == [
        "r.csv: 2 students, from Student A 700012 to Student B 700013.",
        "r.csv: Names: Name. Ids: Kennung.",
        "r.csv: Not taken as students: row 2 (Points).",
    ]
