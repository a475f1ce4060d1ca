"""A job of printing, and the sheets that it calls for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from quizgen.exchange.exams.exam_settings import Settings
from quizgen.problems.exam import Exam, Sheet, Student
from quizgen.problems.sheet_draws import draw_sheets, redrawn


@dataclass
class Job:
    folder: Path
    exam: Exam
    settings: Settings
    seed: int
    format: str
    is_class_set: bool = False
    earlier: Sequence[str] = field(default_factory=list)
    """The sheets already in the folder's key, as JSON, when these are added to them."""
    roster: Sequence[Student] = ()
    """Everyone who shares the exam's versions, and the first ``seated`` of whom are in the folder already."""
    seated: int = 0
    printed: Iterable[Sheet] = ()
    """The sheets already in the folder, each solved when it is reached."""
    redraw: int | None = None
    """The number of the problem to replace on all of those."""
    notices: list[str] = field(default_factory=list)
    """What the teacher should know about the printing, once it is done."""
    print_file: str = ""
    """The name of the one PDF that holds the class's handouts, once it is written."""

    @property
    def batch(self) -> str:
        """What sets the class's files apart from those of the sheets before."""
        return f"-from-{(self.seated or len(self.earlier)) + 1}" if self.earlier else ""


def sheets_to_print(job: Job, takers: Sequence[Student | None]) -> tuple[Iterable[Sheet], int]:
    """The sheets, and how many of them are new. Those who share versions join the job's roster instead."""
    if job.redraw:
        old = list(job.printed)
        return redrawn(job.exam, job.seed, job.redraw, old), len(old)
    if not job.exam.versions:
        return draw_sheets(job.exam, job.seed, takers, job.printed), len(takers)
    job.roster = [*job.roster, *filter(None, takers)]
    if job.earlier:  # the papers stay as they are, but a newcomer may need an answer sheet for one
        return job.printed, 0
    names = job.exam.versions
    drawn = draw_sheets(job.exam, job.seed, [None] * len(names))
    return (replace(sheet, id=name) for sheet, name in zip(drawn, names, strict=True)), len(names)
