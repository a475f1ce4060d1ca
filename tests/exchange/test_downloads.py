"""Platforms' downloads, repeated submissions and marks by hand. The norms of (3, -4) are 7 and 5."""

import io

import docx
import pytest
from docx.oxml import parse_xml

from tests.support.classes import fill_in, print_exam, workbook_rows, write, write_workbook, zipped

ROSTER = "registration,name,id\n700012,Student Alpha,salpha\n700013,Student Beta,sbeta\n"
RIGHT, HALF, WRONG = (f"id: 700012\n1a: {l1}\n1b: {l2}\n" for l1, l2 in ((7, 5), (7, 90), (80, 90)))
RECEIPT = (
    "Name: Student Alpha (salpha)\nAssignment: Quiz\nDate Submitted: Monday, March {}, 2027 10:15:00 AM EST\n\n"
    "Submission Field:\n{}\n\nComments:\n1a: I was unsure\n"
)


@pytest.fixture(autouse=True)
def exam(run):
    write("e.toml", '[[problem]]\ntopic = "norms"\ngiven = { x = [3, -4] }')
    print_exam(run, "--exam", "e.toml", "--roster", write("r.csv", ROSTER))


@pytest.fixture
def grade(run_json):
    """The score of the first student, who is the only one marked, and whether it is provisional."""

    def marked(*arguments, status=0):
        (sheet,) = run_json("grade", "exam", *arguments, status=status)["sheets"]
        assert sheet["student"]["id"] == "salpha"
        return sheet["score"], sheet["provisional"]

    return marked


def word_file(*, in_table=False):
    """1b is the equation √(50/2), after a struck-out attempt."""
    document, output = docx.Document(), io.BytesIO()
    if in_table:
        cells = document.add_table(2, 2)._cells
        cells[0].text, cells[1].text, cells[2].text = "1a", "7", "1b"
        line = cells[3].paragraphs[0]
    else:
        document.add_paragraph("1a: 7")
        line = document.add_paragraph("1b: ")
    line.add_run("25").font.strike = True
    fraction = "<f><num><r><t>50</t></r></num><den><r><t>2</t></r></den></f>"
    space = "http://schemas.openxmlformats.org/officeDocument/2006/math"
    line._p.append(parse_xml(f'<oMath xmlns="{space}"><rad><deg/><e>{fraction}</e></rad></oMath>'))
    document.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    "members",
    [
        {"alphastudent_11_900_a.docx": word_file()},
        {"alphastudent_LATE_11_900_a.docx": word_file(in_table=True)},
        {"Student Alpha_5_assignsubmission_onlinetext/onlinetext.html": "<p>1a:&nbsp;7<br>1b:\n25<sup>1/2</sup></p>"},
        {"a.htm": "<table><tr><td>id<td>700012<tr><td><p>1a</p><td><p>7</p><tr><td>1b<td>5</table>"},
        {"Quiz_salpha_attempt_2027-03-01-10-15-00.txt": RECEIPT.format(1, "<p>1a: 7</p><p>1b: 5</p>")},
        {
            "Quiz_salpha_attempt_2027-03-01-10-15-00.txt": RECEIPT.format(1, "None."),
            "Quiz_salpha_attempt_2027-03-01-10-15-00_a.txt": RIGHT,
        },
        {"a.csv": "name,id,sis_id,attempt,555001: 1a L1,1.0,555002: 1b L2,1.0\nStudent Alpha,11,700012,1,7,0.0,5,0.0"},
    ],
    ids=lambda members: next(iter(members)),
)
def test_files_as_platforms_pack_them(grade, members):
    assert grade(write("s.zip", zipped(members))) == (2, False)


def test_a_picture_is_not_a_blank(grade):
    assert grade(write("a.html", "<p>id: salpha<p>1a: 7<p>1b: <img src=a.png>")) == (1, True)


@pytest.mark.parametrize(
    ("members", "days"),
    [
        (
            {
                "1-2 - Student Alpha - Sep 30, 2027 1035 PM/a.txt": WRONG,
                "1-2 - Student Alpha - Oct 1, 2027 900 AM/a.txt": HALF,
                "index.html": "<html><p>Submissions",
            },
            (),
        ),
        (
            {
                "Q_salpha_attempt_2027-03-01-10-15-00_z.txt": WRONG,
                "Q_salpha_attempt_2027-03-02-09-00-00_a.txt": HALF,
            },
            (9, 1),
        ),
        ({"b/a.txt": WRONG, "b/r.txt": RECEIPT.format(1, ""), "a/a.txt": HALF, "a/r.txt": RECEIPT.format(2, "")}, ()),
        ({"f.csv": "Submitted on: 3 March\nTimestamp,id,1a\n46447.5,salpha,7\n46447.25,salpha,80"}, ()),
        ({"a (2).txt": WRONG, "a.txt": HALF}, (1, 2)),
        ({"f.csv": "Timestamp,id,1a\n2027/03/01 9:00 AM GMT-5,salpha,7\n2027/03/01 1:00 PM GMT+1,salpha,80"}, ()),
    ],
)
def test_real_times_tell_the_order(grade, members, days):
    download = write("s.zip", zipped(members, days))
    assert (grade(download), grade(download, "--repeats", "first")) == ((1, False), (0, False))


@pytest.mark.parametrize(
    ("members", "days"),
    [
        ({"a.txt": RIGHT, "a (2).txt": HALF}, ()),
        ({"mine.txt": RIGHT, "theirs.txt": HALF}, (1, 2)),
        ({"f.csv": "id,1a,1b\nsalpha,7,5\nsalpha,7,90"}, ()),
        ({"f.csv": "Timestamp,id,1a,1b\n3/5/2027 9:00,salpha,7,5\n5/3/2027 9:00,salpha,7,90"}, ()),
        ({"f.csv": "Timestamp,Email,id,1a,1b\n2027/3/1,a@x.org,salpha,7,5\n2027/3/2,b@x.org,salpha,7,90"}, ()),
    ],
)
def test_otherwise_the_teacher_decides(grade, members, days):
    download = write("s.zip", zipped(members, days))
    assert grade(download, "-o", "report") == (2, True)
    (row,) = [row for row in workbook_rows("exam/review.xlsx") if "1b: 90" in row["why"]]
    fill_in("exam/review.xlsx", {"reference": row["reference"]}, {"right sheet": "use"})
    assert grade(download) == (1, False)


def test_the_same_answers_or_the_best_need_no_order(grade):
    assert grade(write("a.txt", HALF), write("b.txt", HALF.replace(": ", ":  "))) == (1, False)
    assert grade("a.txt", write("b.txt", RIGHT), "--repeats", "best") == (2, False)


@pytest.mark.parametrize(
    "name",
    [
        "1-3 - {first} {last} - Mar {day}, 2027 900 AM/a.txt",
        "Q_s{low}_attempt_2027-03-0{day}-09-00-00_a.txt",
        "{first} {last}_{day}_assignsubmission_file/a.txt",
        "{low}student_1{day}_900_a.txt",
    ],
)
def test_a_classmates_file_does_not_replace_ones_own(grade, name):
    own, other = (
        name.format(first="Student", last=last, low=last.lower(), day=day) for day, last in ((1, "Alpha"), (2, "Beta"))
    )
    download = write("s.zip", zipped({own: HALF, other: RIGHT}))
    assert grade(download, "--repeats", "best", "-o", "report", status=1) == (1, False)
    assert "account of Student Beta" in workbook_rows("exam/review.xlsx")[0]["why"]


def test_a_students_own_marks_never_count(grade):
    rows = [["id", "1a", "mark 1"], ["salpha", "80", "2"]]
    assert grade(write_workbook("a.xlsx", rows), status=1) == (0, True)
    write_workbook("exam/answers/classwork.xlsx", rows)
    assert grade(status=1) == (0, True)
    assert grade("--marks", write("m.csv", "id,mark 1\nsalpha,0.5")) == (0.5, False)


def test_two_different_marks_by_hand_are_left_to_the_teacher(grade):
    fill_in("exam/answers/class.xlsx", {"id": "salpha"}, {"mark 1 (by hand, of 2)": "1"})
    assert grade("--marks", write("m.csv", "id,mark 1\nsalpha,2"), status=1) == (0, True)


def test_brackets_in_a_table_may_be_a_minus_sign(grade):
    assert grade(write("a.csv", "id,1a,1b\nsalpha,7, (5.00)")) == (1, True)


def test_a_file_of_marks_must_have_marks(run):
    assert "no marks here" in run("grade", "exam", "--marks", write("m.csv", "id,1a\nsalpha,7"), status=1).stderr
