"""The pages to choose from: today's practice, the course, its topics and their lessons."""

from __future__ import annotations

from typing import Any

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.documents.pages.lessons import subject_lesson, topic_lesson
from quizgen.practice.areas import area_title, subject_areas, topic_and_subject
from quizgen.practice.missed import still_missed
from quizgen.practice.schedule import read_exam_date
from quizgen.topics.library import DRILLS_TOPIC, SUBJECTS_TOPIC, Library, by_unit
from quizgen.web.pages import language, page
from quizgen.web.tutor.learner import Learner, blueprint, now
from quizgen.wording import Prose, QuizgenError


@blueprint.get("/")
def today() -> str:
    return _today(Learner())


@blueprint.post("/settings")
def settings() -> ResponseReturnValue:
    learner = Learner()
    course, typed = request.form["course"], request.form["exam_date"].strip()
    if course not in learner.courses():
        abort(400)
    is_new = typed not in ("", str(learner.history.exam_date()))  # a date that has passed may stay
    try:
        exam_date = read_exam_date(typed, now().date()).isoformat() if is_new else typed
    except QuizgenError as error:
        return _today(learner, error=error.text(language())), 400
    if course != learner.library.course.name:
        learner.history.remember("course", course)
    learner.history.remember("exam_date", exam_date)
    return _today(learner) if learner.warning else redirect(url_for(".today"), 303)


@blueprint.get("/topics")
def topics() -> str:
    library, shows_all = Learner().library, "all" in request.args
    names = library.names() if shows_all else library.course.topics
    subjects = library.subjects() if shows_all else library.course.subjects
    units = {language().say(f"courses.units.{unit}"): members for unit, members in by_unit(names).items()}
    units[language().say("practice.subjects")] = subject_areas(subjects)
    entries = {unit: [_entry(name, library) for name in members] for unit, members in units.items() if members}
    return page("tutor/topics", units=entries, course=library.course, shows_all=shows_all)


@blueprint.get("/lessons/<path:name>")
def lesson(name: str) -> str:
    library = Learner().library
    lang = library.language(language().code)
    topic, subject = known_area(name, library)
    if topic == SUBJECTS_TOPIC:
        document = subject_lesson([subject] if subject else library.course.subjects, library, lang)
    else:
        document = topic_lesson(library.find(topic), lang)
    return page("tutor/lesson", document=document, name=name)


def known_area(name: str, library: Library) -> tuple[str, str]:
    """Its topic and subject."""
    if name not in (*library.names(), *subject_areas(library.subjects())):
        abort(404)
    return topic_and_subject(name)


def _entry(name: str, library: Library) -> dict[str, Any]:
    _, subject = topic_and_subject(name)
    has_cards = bool(subject and library.bank(subject, cards=True))
    return {"name": name, "title": Prose(area_title(name, library, language())), "has_cards": has_cards}


def _today(learner: Learner, error: str = "") -> str:
    library, exam_date = learner.library, learner.history.exam_date()
    upcoming = [(name, Prose(area_title(name, library, language())), why) for name, why in learner.progress.upcoming()]
    return page(
        "tutor/today",
        learner=learner,
        course=library.course,
        upcoming=upcoming,
        drills=DRILLS_TOPIC,
        missed=len(still_missed(learner.marked, library)),
        exam_date=exam_date,
        days=(exam_date - now().date()).days if exam_date else -1,
        error=error,
    )
