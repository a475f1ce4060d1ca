"""What the history says: how well each topic is known, the mistakes that recur, and what to do next."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from typing import Any

from quizgen.answers.kind import ROUNDING, UNFINISHED
from quizgen.documents.blocks import Block, Document, Paragraph, Section, Table
from quizgen.documents.feedback import mistake_text
from quizgen.maths.prose import plain_text
from quizgen.practice.history import Attempt
from quizgen.practice.schedule import Planner, Standing
from quizgen.problems.problem import Problem
from quizgen.topics.library import Library, by_unit, unit_of
from quizgen.wording import Language, QuizgenError

_WEAK_SHEET = 5  # problems


def progress_json(library: Library, planner: Planner, now: datetime, lang: Language) -> dict[str, Any]:
    topics = [
        {
            "topic": name,
            "title": library.title(name, lang),
            "unit": unit_of(name),
            "problems": len(standing.attempts),
            "known": round(standing.known, 2) if standing.attempts else None,
            "weak": standing.is_weak,
            "level": standing.level,
            "due": due.isoformat() if (due := planner.due(standing, now)) else None,
            "mistakes": [
                {"mistake": mistake, "count": count, "feedback": _explain(library, mistake, attempt, lang)}
                for mistake, count, attempt in standing.recurring_mistakes()
            ],
        }
        for names in by_unit(planner.standings).values()
        for name in names
        for standing in [planner.standings[name]]
    ]
    upcoming = [{"topic": topic, "why": why} for topic, why in planner.plan(now, planner.session_length(now))]
    exam_date = planner.exam_date and planner.exam_date.isoformat()
    return {"exam_date": exam_date, "course": library.course.name, "topics": topics, "next": upcoming}


def progress_document(library: Library, planner: Planner, now: datetime, lang: Language) -> Document:
    report = progress_json(library, planner, now, lang)
    rows = [[lang.say(f"practice.columns.{column}") for column in ("topic", "known", "problems", "level", "due")]]
    mistakes: list[Block] = []
    unit = None
    for topic in report["topics"]:
        if topic["unit"] != unit:
            unit = topic["unit"]
            rows.append([f"[{lang.say(f'courses.units.{unit}')}]", *[""] * (len(rows[0]) - 1)])
        due = planner.due(planner.standings[topic["topic"]], now)
        when = lang.say("practice.when", days=(due - now.date()).days if due else None)
        filled = round(10 * (topic["known"] or 0))
        known = f"{'#' * filled:.<10} {topic['known']:>4.0%}" if topic["problems"] else ""
        rows.append(
            [
                topic["topic" if lang.code == "en" else "title"],
                known,
                str(topic["problems"]),
                lang.say(f"practice.levels.{topic['level']}"),
                when,
            ]
        )
        mistakes += [
            Paragraph(lang.say("practice.recurring", topic=topic["topic"], **mistake)) for mistake in topic["mistakes"]
        ]
    days = (planner.exam_date - now.date()).days if planner.exam_date else None
    advice = [
        Paragraph(lang.say("practice.advice", days=days, date=report["exam_date"])),
        *(
            Paragraph(f"- {library.title(entry['topic'], lang)}: {lang.say('practice.reasons.' + entry['why'])}")
            for entry in report["next"]
        ),
    ]
    if any(topic["weak"] for topic in report["topics"]):
        advice.append(Paragraph(lang.say("practice.on_paper")))
    course = lang.say("courses.heading", title=library.course.title(lang), name=library.course.name)
    sections = [Section("", [Paragraph(course), Table(rows, wide=(0,))])]
    sections += [Section(lang.say("practice.mistakes"), mistakes)] if mistakes else []
    return Document(lang.say("practice.progress"), lang, [*sections, Section(lang.say("practice.next"), advice)])


def weakest(planner: Planner) -> list[tuple[Standing, int]]:
    """The topics for a sheet aimed at weak spots, and how many problems of each."""
    practised = sorted((s for s in planner.standings.values() if s.attempts), key=lambda standing: standing.known)
    if not practised:
        raise QuizgenError("practice.no_history")
    chosen = ([s for s in practised if s.is_weak or s.recurring_mistakes()] or practised)[:_WEAK_SHEET]
    each, extra = divmod(_WEAK_SHEET, len(chosen))
    return [(standing, min(each + (at < extra), 3)) for at, standing in enumerate(chosen)]


def _explain(library: Library, mistake: str, attempt: Attempt, lang: Language) -> str:
    if mistake in (ROUNDING, UNFINISHED):
        return lang.say(f"practice.{mistake}")
    with suppress(QuizgenError):  # an own topic may have changed since
        problem = Problem.from_raw(library.find(attempt.topic), attempt.given)
        return plain_text(mistake_text(problem, problem.asked[0], mistake, lang))
    return mistake
