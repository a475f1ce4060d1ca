"""Answer sheets with any boxes on them, for tests that need no exam."""

from quizgen.documents.formats.pdf import as_bytes
from quizgen.documents.pages.answer_sheet import AnswerSheet
from quizgen.problems.exam import Student
from quizgen.wording import ENGLISH


def print_sheet(code, page, name=""):
    sheet = AnswerSheet("Exam", ENGLISH, (), sheet_id=code.sheet, student=Student(name), pages=[(code, page)])
    return as_bytes(sheet, "pdf")
