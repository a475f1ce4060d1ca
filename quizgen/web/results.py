"""The teacher's results: the class report, each marked script, and the gradebook."""

from __future__ import annotations

from io import BytesIO

from flask import Blueprint, Response, abort, send_file

from quizgen.documents.pages.script import feedback_page
from quizgen.exchange.hand_ins.cases import cases_of, entries_by_code, script_code
from quizgen.exchange.reports.class_reports import ClassReports
from quizgen.exchange.reports.gradebook import shown
from quizgen.web.class_site import current_class
from quizgen.web.pages import language, page

blueprint = Blueprint("results", __name__, url_prefix="/results")

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@blueprint.get("/")
def show() -> str:
    reports = _reports()
    return page(
        "results/class",
        document=reports.page(),
        results=[(script_code(result.entry), result) for result in reports.results],
        advice=reports.totals().notices,
        shown=shown,
    )


@blueprint.get("/scripts/<code>")
def script(code: str) -> str:
    grading = current_class().grading(language()).collected()
    entries = entries_by_code(grading)
    marked = grading.grader.script(entries.get(code) or abort(404))
    return page(
        "results/script",
        script=marked,
        document=feedback_page(marked, grading.key.exam, language()),
        cases={label: case for label, (case, _) in cases_of(marked, grading).items()},
    )


@blueprint.get("/gradebook.xlsx")
def workbook() -> Response:
    return send_file(BytesIO(_reports().workbook()), _WORKBOOK, as_attachment=True, download_name="gradebook.xlsx")


@blueprint.get("/gradebook.csv")
def totals() -> Response:
    content = _reports().totals().content
    return send_file(BytesIO(content), "text/csv", as_attachment=True, download_name="gradebook.csv")


def _reports() -> ClassReports:
    marked = current_class().grading(language()).marked()
    return ClassReports(marked.grading, marked.results)
