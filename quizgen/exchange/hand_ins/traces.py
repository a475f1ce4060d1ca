"""Signs in an exam's folder that the exam has been sat."""

from pathlib import Path

from quizgen.exchange.exams.blanks import is_untouched
from quizgen.exchange.exams.exam_folder import class_workbooks
from quizgen.exchange.exams.key_file import Key
from quizgen.exchange.hand_ins.inbox import Inbox
from quizgen.exchange.online.database import database_path
from quizgen.exchange.online.work import has_begun
from quizgen.exchange.scans.store import ScanStore


def first_answers(folder: Path, key: Key) -> Path | None:
    """A file that holds answers, marks or decisions, or may do."""
    handed_in = [path for path in (folder / "answers").rglob("*") if path.is_file() and not path.name.startswith(".")]
    workbooks = class_workbooks(folder)
    for path in [*folder.glob("review.xlsx"), *handed_in, *(folder / "handout").glob("*.txt")]:
        if not (_is_empty_workbook(path, key) if path in workbooks else is_untouched(path)):
            return path
    scans = ScanStore(folder)
    if any(page.boxes for page in scans.pages()):
        return scans.path
    return database_path(folder) if has_begun(folder) else None


def _is_empty_workbook(path: Path, key: Key) -> bool:
    inbox = Inbox(key.sizes, lambda sheet: "")
    inbox.add(path)
    return not inbox.errors and all(submission.is_empty for submission in inbox.submissions)
