"""Writes an exam's folder: handouts, keys and a place for answers. All of it appears, or none."""

from __future__ import annotations

import json
import re
import shutil
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from quizgen.documents.blocks import Section
from quizgen.documents.formats.notation import FORMATS
from quizgen.documents.pages import papers
from quizgen.exchange.exams import blanks
from quizgen.exchange.exams.answer_sheets import AnswerSheets, exam_code, read_boxes
from quizgen.exchange.exams.answer_table import AnswerTable
from quizgen.exchange.exams.jobs import Job
from quizgen.exchange.exams.joining import join_pdfs
from quizgen.exchange.exams.key_file import key_content, key_path, record_of
from quizgen.exchange.exams.printing import PrintQueue
from quizgen.exchange.plain.files import draft_folder, file_stem, read_bytes, write_whole
from quizgen.problems.exam import Sheet, Student, seats, sheet_at
from quizgen.wording import QuizgenError, about

_STUDENTS_WRITE_IN = (".txt", ".xlsx")
_BATCH = re.compile(r"-from-\d+$")


def workbook_path(folder: Path) -> Path:
    return folder / "answers" / "class.xlsx"


def class_workbooks(folder: Path) -> list[Path]:
    """Release 0.1.0 wrote a further one for each batch of late students."""
    return [path for path in (folder / "answers").glob("*.xlsx") if re.fullmatch(r"class(-from-\d+)?", path.stem)]


def has_class_set(folder: Path) -> bool:
    return workbook_path(folder).exists() or any((folder / "key").glob("answer-table*"))


def write_exam(job: Job, sheets: Iterable[Sheet]) -> list[str]:
    """Returns the new sheets as JSON."""
    # A new folder is built beside its place and renamed, so that even a kill leaves no part of it there.
    with about(job.folder), draft_folder(job.folder if job.folder.exists() else job.folder.parent) as scratch:
        draft = scratch / "exam"
        for name in ("handout", "key", "answers"):
            (draft / name).mkdir(parents=True)
        records = _write_printouts(job, sheets, draft)
        key = key_content(
            job.seed,
            job.settings,
            job.format,
            [*job.earlier, *records],
            job.roster,
            has_own_templates=len(job.exam.lang.folders) > 1,
        )
        if not job.earlier and not job.redraw:
            _check_vacant(job.folder, key)
        key_path(draft).write_bytes(key)
        outdated = _outdated(job.folder, draft) if job.redraw else []
        with _rows_added(job, records):
            _move_in(draft, job.folder, () if job.redraw else _STUDENTS_WRITE_IN)
        for path in outdated:
            path.unlink()
    return records


def _outdated(folder: Path, draft: Path) -> list[Path]:
    """Printouts that a redraw does not overwrite: those in another format, and those of sheets added later."""
    new = {path.relative_to(draft) for name in ("handout", "key") for path in (draft / name).iterdir()}
    stems = {path.with_suffix("") for path in new}
    old = [path.relative_to(folder) for name in ("handout", "key") for path in (folder / name).glob("*")]
    printouts = [path for path in old if path not in new and path.suffix[1:] in FORMATS]
    return [folder / path for path in printouts if path.with_name(_BATCH.sub("", path.stem)) in stems]


@contextmanager
def _rows_added(job: Job, records: Sequence[str]) -> Iterator[None]:
    """Added sheets join the class workbook that is there, and leave it again if the rest fails."""
    path = workbook_path(job.folder)
    if not job.earlier or not path.exists():
        yield
        return
    with about(path.name):
        before = read_bytes(path)
        extended = blanks.extended_workbook(before, _papers_out(job, records, job.seated))
    write_whole(path, extended)
    try:
        yield
    except BaseException:
        write_whole(path, before)
        raise


def _papers_out(job: Job, records: Iterable[str], skipped: int = 0) -> Sequence[tuple[str, Student | None]]:
    if job.roster:
        return list(zip(map(sheet_at, seats(job.exam.versions)), job.roster, strict=False))[skipped:]
    return _owners(records)


def _owners(records: Iterable[str]) -> list[tuple[str, Student | None]]:
    sheets = map(json.loads, records)
    return [(sheet["id"], Student(**sheet["student"]) if sheet["student"] else None) for sheet in sheets]


def _write_printouts(job: Job, sheets: Iterable[Sheet], draft: Path) -> list[str]:
    exam, answer_sheets = job.exam, None
    if exam.answer_sheet:
        answer_sheets = AnswerSheets(exam, draft, read_boxes(job.folder) if job.earlier else ())
        sheets = answer_sheets.laying_out(sheets)
    records, worksheets = ([], []) if job.earlier and exam.versions else _write_sheets(job, sheets, draft)
    handouts = [worksheets] if job.format == "pdf" and not exam.versions else []
    name = "all-sheets" if handouts else "all-answer-sheets"
    if answer_sheets:
        deque(sheets, maxlen=0)  # lays out the versions that were printed before
        code = exam_code(job.seed, json.loads([*job.earlier, *records][0]))
        seated = list(zip(seats(exam.versions), job.roster, strict=False))[job.seated :]
        paths = answer_sheets.write(code, [*_owners(records), *seated])
        handouts.append(paths[len(records) :] if exam.versions else paths)  # a version's own is there to be copied
        job.notices += [notice for notice in answer_sheets.notices if notice not in job.notices]
    if job.is_class_set and (in_turn := [path for own in zip(*handouts, strict=True) for path in own]):
        job.print_file = f"{name}{job.batch}.pdf"
        join_pdfs(in_turn, draft / "handout" / job.print_file, for_duplex=True)
    return records


def _write_sheets(job: Job, sheets: Iterable[Sheet], draft: Path) -> tuple[list[str], list[Path]]:
    """Returns the sheets as JSON, and their worksheets' files."""
    exam, suffix = job.exam, f".{job.format}"
    records: list[str] = []
    worksheets: list[Path] = []
    waiting = iter(sheets)
    first = next(waiting)
    with PrintQueue(job.format) as printer:
        table = AnswerTable(exam, printer, draft / "key" / f"answer-table{job.batch}{suffix}")
        for record, path, line in printer.mapped(partial(_write_sheet, job, printer, draft), chain([first], waiting)):
            records.append(record)
            worksheets.append(path)
            if line:
                table.add(line)
        if job.is_class_set:
            table.finish()
            if not workbook_path(job.folder).exists():
                everyone = _papers_out(job, [*job.earlier, *records])
                workbook_path(draft).write_bytes(blanks.class_workbook(exam, first, everyone))
        elif len(records) == 1 and not job.earlier:
            shutil.copy(worksheets[0].with_suffix(".txt"), draft / "answers")
    job.notices += printer.notices
    if exam.logo:
        for folder in ("key", "handout") if job.format == "tex" else ("key",):
            shutil.copyfile(exam.logo, draft / folder / f"logo{exam.logo.suffix.lower()}")
    return records, worksheets


def _write_sheet(job: Job, printer: PrintQueue, draft: Path, sheet: Sheet) -> tuple[str, Path, Section | None]:
    """Returns the sheet as JSON, its worksheet's file, and its entry in a class's table of answers."""
    exam, student = job.exam, sheet.student or Student()
    stem = file_stem(student.id, student.name, sheet.id)
    worksheet = draft / "handout" / f"{stem}.{job.format}"
    printer.write(papers.key(exam, sheet), draft / "key" / f"{stem}-key.{job.format}")
    printer.write(papers.worksheet(exam, sheet), worksheet)
    worksheet.with_suffix(".txt").write_bytes(blanks.answer_file(exam, sheet))
    line = papers.answer_line(sheet, exam.lang) if job.is_class_set else None
    return json.dumps(record_of(sheet), ensure_ascii=False), worksheet, line


def _check_vacant(folder: Path, key: bytes) -> None:
    """The very same exam may be written again, in any format; another may not."""

    def exam_in(content: bytes) -> object:
        try:
            stored = json.loads(content)
            return stored["seed"], stored["exam"], stored["sheets"], stored.get("students")
        except (ValueError, KeyError, TypeError):
            return None

    if key_path(folder).exists():
        if exam_in(key_path(folder).read_bytes()) != exam_in(key):
            raise QuizgenError("files.holds_exam")
    elif any(path for name in ("key", "handout") for path in (folder / name).glob("*")):
        raise QuizgenError("files.holds_exam")


def _move_in(draft: Path, folder: Path, kept_suffixes: Sequence[str]) -> None:
    """key.json goes last, since it is what makes the sheets exist."""
    if not folder.exists():
        draft.rename(folder)
        return
    moved: list[Path] = []
    try:
        for name in ("answers", "handout", "key"):
            if not (folder / name).exists():
                moved.append((draft / name).rename(folder / name))
                continue
            for path in sorted((draft / name).iterdir(), key=lambda path: path.name == "key.json"):
                target = folder / name / path.name
                if not target.exists():
                    moved.append(path.rename(target))
                elif path.suffix not in kept_suffixes:
                    path.replace(target)
    except BaseException:
        for number, path in enumerate(moved):
            path.rename(draft / f"undone-{number}")
        raise
