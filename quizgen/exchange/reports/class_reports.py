"""The reports about a whole class, for a folder or a browser."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.classroom.grades import Grade
from quizgen.documents.blocks import Document
from quizgen.documents.pages.class_page import class_page
from quizgen.exchange.hand_ins.folder_grading import FolderGrading
from quizgen.exchange.reports.gradebook import gradebook_workbook
from quizgen.exchange.reports.upload import Upload, upload


@dataclass(frozen=True)
class ClassReports:
    grading: FolderGrading
    results: Sequence[Grade]

    def workbook(self) -> bytes:
        grading = self.grading
        return gradebook_workbook(grading.key, self.results, grading.intake.missing, grading.out_of, grading.lang)

    def totals(self) -> Upload:
        grading = self.grading
        return upload(grading.key, self.results, grading.intake.missing, grading.out_of, grading.lang)

    def page(self) -> Document:
        grading, key = self.grading, self.grading.key
        missing, remarks = grading.intake.missing, [*grading.errors, *grading.notices]
        return class_page(key.exam, self.results, grading.out_of, key.owners, missing, remarks, grading.lang)
