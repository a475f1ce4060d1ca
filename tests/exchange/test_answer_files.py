"""Files as people really save them give the same marks as clean ones, or a message that names the cause."""

import datetime
import io
import re
from pathlib import Path

import openpyxl
import pytest

from tests.support.classes import as_csv, fill_in, print_exam, write, write_workbook, zipped

EXAM = """
[[problem]]
topic = "norms"
given = { x = [1, -2, 3] }
[[problem]]
topic = "k-means"
given = { points = [[0, 0], [1, 0], [8, 0]], centers = [[0, 0], [8, 0]], iterations = 1 }
"""
CLEAN = "name: 学生甲\nid: 0012\n1a: 6\n1b: 14\n2a: 1, 1, 2\n2b: [0.5 0; 8 0]\n2c: 1/2\n"
HEADER = ["id", "name", "1a", "1b", "2a", "2b", "2c"]
ROW = ["0012", "学生甲", "6", "14", "1, 1, 2", "[0.5 0; 8 0]", "1/2"]


@pytest.fixture(autouse=True)
def exam(run):
    return print_exam(run, "--exam", write("exam.toml", EXAM))[0]


def assert_marked_as_clean(result):
    (sheet,) = result["sheets"]
    assert sheet["student"] == {"name": "学生甲", "id": "0012"}
    assert [part["points"] for part in sheet["parts"]] == [1, 0, 1, 1, 1]
    assert sheet["parts"][1]["mistake"] == "root-forgotten"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(("name", "content"), [("a.txt", CLEAN), ("a.csv", as_csv([HEADER, ROW]))])
def test_encodings(run_json, name, content, encoding):
    assert_marked_as_clean(run_json("grade", "exam", write(name, content, encoding)))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(": ", "："),
        CLEAN.replace("name", "姓名").replace("id", "学号"),
        CLEAN.replace("name", "Full Name").replace("id", "Student ID"),
        CLEAN.replace("1a", "1(a)")
        .replace("1b", "Q1b")
        .replace("2a", "2A")
        .replace("2b", "(2b)")
        .replace("2c", "第2题c"),
        CLEAN.replace("1a:", "1a =").replace("1b:", "1b)").replace("2a:", "2a.").replace("2c: ", "2c\t"),
        CLEAN.replace("; ", "\n    "),
        CLEAN.replace("2c: ", "2c:\n"),
        CLEAN.replace("6\n", "6   # L1: easy\n\n"),
        CLEAN.replace("1a", "- 1a").replace("1b", "  1b"),
        f"Week 3 answers\n\n{CLEAN}\nSent from my phone\n",
        f"{CLEAN}1a: 6\n",
        f"{CLEAN}-----\n5 March 2027\n(I was not sure)\n",
        re.sub(r"(\d[a-z]):", r"\1 -", CLEAN),
        CLEAN.replace("1a:", "1a;").replace("2a: 1, 1, 2", "2a: 1\n1\n2"),
        CLEAN.replace("1a:", "1. Norms\n(a)").replace("1b:", "b:"),
    ],
)
def test_text_as_people_type_it(run_json, content):
    assert_marked_as_clean(run_json("grade", "exam", write("a.txt", content)))


@pytest.mark.parametrize(
    "content",
    [
        as_csv([HEADER, ROW], ";"),
        as_csv([HEADER, ROW], "\t"),
        "sep=;\n" + as_csv([HEADER, ROW], ";"),
        as_csv([["Week 3, group 2"], [], HEADER, [""] * 7, ROW, []]),
        as_csv([["", "notes", *HEADER, ""], ["", "late", *ROW, ""]]),
        as_csv([["学号", "姓名", "1(a)", "Q1b", "2A", "P2b centres", "２ｃ"], ROW]),
        as_csv([HEADER[::-1], ROW[::-1]]),
        as_csv(
            [
                [
                    "Timestamp",
                    "Your name",
                    "Student ID",
                    *[f"P{label} Give it" for label in HEADER[2:]],
                    "P1a Give it [Score]",
                ],
                ["2026/03/05 2:07:09 PM GMT+1", ROW[1], ROW[0], *ROW[2:], "0 / 1"],
            ]
        ),
        as_csv(
            [
                [
                    "ID",
                    "Start time",
                    "Completion time",
                    "Email",
                    "Name",
                    "Name2",
                    "Student number",
                    *HEADER[2:],
                    "Points - 1a",
                ],
                ["1", "3/5/26 14:00:00", "3/5/26 14:07:09", "anonymous", "", ROW[1], ROW[0], *ROW[2:], "0"],
            ]
        ),
        as_csv(
            [
                [
                    "序号",
                    "提交答卷时间",
                    "所用时间",
                    "来自IP",
                    "1、您的学号：",
                    "2、姓名",
                    "3、1a",
                    "4.P1b",
                    "5、2a 簇",
                    "6、2b",
                    "7、2c",
                ],
                ["1", "2026/3/5 14:07:09", "80秒", "", *ROW[:4], "1┋1┋2", *ROW[5:]],
            ]
        ),
    ],
)
def test_tables_and_form_downloads(run_json, content):
    assert_marked_as_clean(run_json("grade", "exam", write("a.csv", content)))


def test_a_workbook_with_numbers_in_its_cells(run_json):
    rows = [["Week 3"], [], HEADER, ["0012", "学生甲", 6, 14.0, *ROW[4:6], 0.5]]
    assert_marked_as_clean(run_json("grade", "exam", write_workbook("a.xlsx", rows)))


def test_a_fraction_that_became_a_date_is_not_scored(run_json):
    name = write_workbook("a.xlsx", [HEADER, [*ROW[:-1], datetime.date(2026, 1, 2)]])
    (sheet,) = run_json("grade", "exam", name)["sheets"]
    assert (sheet["parts"][-1]["verdict"], sheet["provisional"]) == ("unreadable", True)
    assert "date" in sheet["parts"][-1]["feedback"]


def test_a_zip_download_is_read_without_unpacking_it(run_json):
    download = zipped({"../up/inner.zip": zipped({"a.txt": CLEAN}), "__MACOSX/._a.txt": b"\0\5", "x/.DS_Store": b"\0"})
    assert_marked_as_clean(run_json("grade", "exam", write("inbox/all.zip", download).parent))
    assert not Path("up").exists()


def as_ods(rows, gap=1):
    """With ``gap`` empty rows and columns round its cells."""

    def cell(text):
        return f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'

    blank_cells = f'<table:table-cell table:number-columns-repeated="{gap}"/>'
    blank_rows = f'<table:table-row table:number-rows-repeated="{gap}">{blank_cells}</table:table-row>'
    lines = [f"<table:table-row>{blank_cells}{''.join(map(cell, row))}</table:table-row>" for row in rows]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    table = (
        f'<office:spreadsheet><table:table table:name="a">{blank_rows.join(lines)}</table:table></office:spreadsheet>'
    )
    content = f"<office:document-content {spaces}><office:body>{table}</office:body></office:document-content>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<a/>",
            "content.xml": content,
        }
    )


def test_an_open_document_spreadsheet(run_json):
    assert_marked_as_clean(run_json("grade", "exam", write("a.ods", as_ods([HEADER, ROW]))))


def far_off_cell():
    book, output = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "1a", "6"
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.txt", bytes(range(256)), "not a text file"),
        ("b.pdf", b"%PDF-1.7", "not a text file"),
        ("b.txt", "", "No answers were found"),
        ("b.csv", "x,y\n1,2\n", "No answers were found"),
        ("b.xlsx", b"PK\3\4 cut short", "damaged"),
        ("b.zip", b"not a zip", "damaged"),
        ("b.zip", lambda: zipped({"big.txt": bytes(210 * 2**20)}), "would unpack to more than 200 MB"),
        ("b.ods", lambda: as_ods([HEADER, ROW], gap=10_000), "more than 5000000 cells"),
        ("b.xlsx", far_off_cell, "more than 5000000 cells"),
        ("b.txt", "sheet: ZZZZ\n1a: 6\n", 'no sheet "ZZZZ"'),
        ("b.txt", "id: 1\n1a: 6\nid: 2\n1a: 7\n", 'line 3: A second "id" line'),
        ("b.csv", "id,2a,2c\n7,1,1,2,0.5\n", "row 2: It has 5 cells but the header has 3"),
        ("b.csv", 'id,1a\n7,"6\n', "row 2: A quotation mark is not closed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_bad_file_costs_nobody_else(run_json, name, content, cause):
    bad = write(name, content() if callable(content) else content)
    result = run_json("grade", "exam", bad, write("a.txt", CLEAN), status=1)
    assert_marked_as_clean(result)
    assert any(name in error and cause in error for error in result["errors"]), result["errors"]


def test_a_broken_row_costs_no_other_row(run_json):
    content = as_csv([HEADER]) + '7,x,"6\n' + as_csv([ROW])
    assert_marked_as_clean(run_json("grade", "exam", write("a.csv", content), status=1))


def test_unknown_and_repeated_labels_are_reported(run_json):
    result = run_json("grade", "exam", write("a.txt", "1a: 6\n9z: 1\n1b: 3.74\n1b: 14\n"), status=1)
    assert [part["verdict"] for part in result["sheets"][0]["parts"][:2]] == ["correct", "unreadable"]
    assert ['no part "9z"' in result["errors"][0], "two different answers" in result["errors"][1]] == [True, True]


def test_the_blank_is_marked_where_it_lies_and_one_in_handout_is_pointed_out(run, run_json, exam):
    blank = Path(f"exam/answers/{exam['id']}.txt")
    filled = blank.read_text(encoding="utf-8").replace("1a: ", "1a: 6")
    write(f"exam/handout/{exam['id']}.txt", filled)
    result = run("grade", "exam")
    assert "untouched blank" in result.stderr
    assert "in the handout folder" in result.stderr
    write(blank, filled)
    assert run_json("grade", "exam")["sheets"][0]["score"] == 1


def test_the_result_reads_like_a_marked_script(run):
    shown = run("grade", "exam", write("a.txt", CLEAN.replace("学生甲", "学生\x1b[2J甲" + "名" * 60))).stdout
    assert "1b  wrong  0/1" in shown
    assert "Typed: 14    Answer: ≈ 3.74 (√14)\n      That is the sum of squares." in shown
    assert "Total: 4/5" in shown
    assert "\x1b" not in shown
    assert "还要开平方" in run("grade", "exam", "a.txt", "--lang", "zh").stdout


def test_a_lone_dash_after_a_label_is_left_to_the_teacher(run_json):
    (sheet,) = run_json("grade", "exam", write("a.txt", "1a - 6\n1b: 3.74\n"))["sheets"]
    assert [part["verdict"] for part in sheet["parts"][:2]] == ["unreadable", "correct"]


def test_people_who_share_a_name_or_an_id_are_not_merged(run_json):
    rows = "email,name,id,1a\na@example.org,A,,6\nb@example.org,A,,1\n,B,n/a,6\n,C,n/a,1\n,D,7,6\n,E,7,1\n"
    result = run_json("grade", "exam", write("a.csv", rows), "-o", "report", status=1)
    assert [(sheet["student"]["name"], sheet["score"]) for sheet in result["sheets"]] == [
        ("A", 1),
        ("A", 0),
        ("B", 1),
        ("C", 0),
    ]
    assert ["gave the id 7" in error for error in result["errors"]] == [True, True]
    fill_in("exam/review.xlsx", {"name": "E"}, {"right id": "8"})
    assert [sheet["student"]["id"] for sheet in run_json("grade", "exam", "a.csv")["sheets"][4:]] == ["7", "8"]
