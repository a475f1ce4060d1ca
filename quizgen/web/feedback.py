"""A student's own marked script. Their link admits them here only once feedback is released."""

from __future__ import annotations

from flask import Blueprint

from quizgen.classroom.register import Entry, Person
from quizgen.documents.pages import papers
from quizgen.documents.pages.script import feedback_page
from quizgen.web.class_site import current_class
from quizgen.web.pages import language, page
from quizgen.web.sites import current_visitor
from quizgen.wording import QuizgenError

blueprint = Blueprint("feedback", __name__, url_prefix="/feedback")


@blueprint.get("/")
def show() -> str | tuple[str, int]:
    site, seat = current_class(), current_visitor().seat
    try:
        grading = site.grading(language()).collected()
        entry = next((entry for entry in grading.intake.entries if _is_surely_from(seat, entry)), None)
        script = entry and grading.grader.script(entry)
    except QuizgenError:  # its text is for the teacher, and may name other students
        return page("error", message=language().say("reviewing.feedback.not_ready")), 503
    exam = grading.key.exam
    document = feedback_page(script, exam, language()) if script else papers.key(exam, grading.key.sheet(seat))
    return page("feedback/feedback", script=script, document=document)


def _is_surely_from(seat: str, entry: Entry) -> bool:
    """Of several submissions in one name, the one that stands in may be a classmate's."""
    if seat in current_class().key.owners:
        return entry.person == Person("roster", seat) and not entry.has_rivals
    return entry.submission.seat == seat
