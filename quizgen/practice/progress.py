"""What the history says: how well each topic is known, the mistakes that recur, and what to do next."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from typing import Any

from quizgen.documents.blocks import Block, Document, Paragraph, Section, Table
from quizgen.documents.fields import wording
from quizgen.marking.marks import ROUNDING, UNFINISHED
from quizgen.maths.prose import plain_text
from quizgen.practice.history import Attempt
from quizgen.practice.schedule import Planner, Standing
from quizgen.problems.problem import Problem
from quizgen.topics import registry
from quizgen.wording import QuizgenError, say

_WEAK_SHEET = 5  # problems


def progress_json(planner: Planner, now: datetime, lang: str) -> dict[str, Any]:
    topics = [
        {
            "topic": name,
            "title": registry.title(name, lang),
            "problems": len(standing.attempts),
            "known": round(standing.known, 2) if standing.attempts else None,
            "weak": standing.is_weak,
            "level": standing.level,
            "due": due.isoformat() if (due := planner.due(standing, now)) else None,
            "mistakes": [
                {"mistake": mistake, "count": count, "feedback": _explain(mistake, attempt, lang)}
                for mistake, count, attempt in standing.recurring_mistakes()
            ],
        }
        for name, standing in planner.standings.items()
    ]
    upcoming = [{"topic": topic, "why": why} for topic, why in planner.plan(now, planner.session_length(now))]
    return {"exam_date": planner.exam_date and planner.exam_date.isoformat(), "topics": topics, "next": upcoming}


def progress_document(planner: Planner, now: datetime, lang: str) -> Document:
    report = progress_json(planner, now, lang)
    rows = [[say(lang, f"practice.columns.{column}") for column in ("topic", "known", "problems", "level", "due")]]
    mistakes: list[Block] = []
    for topic in report["topics"]:
        due = planner.due(planner.standings[topic["topic"]], now)
        when = say(lang, "practice.when", days=(due - now.date()).days if due else None)
        filled = round(10 * (topic["known"] or 0))
        known = f"{'#' * filled:.<10} {topic['known']:>4.0%}" if topic["problems"] else ""
        rows.append(
            [
                topic["topic" if lang == "en" else "title"],
                known,
                str(topic["problems"]),
                say(lang, f"practice.levels.{topic['level']}"),
                when,
            ]
        )
        mistakes += [
            Paragraph(say(lang, "practice.recurring", topic=topic["topic"], **mistake)) for mistake in topic["mistakes"]
        ]
    days = (planner.exam_date - now.date()).days if planner.exam_date else None
    advice = [
        Paragraph(say(lang, "practice.advice", days=days, date=report["exam_date"])),
        *(
            Paragraph(f"- {registry.title(entry['topic'], lang)}: {say(lang, 'practice.reasons.' + entry['why'])}")
            for entry in report["next"]
        ),
    ]
    if any(topic["weak"] for topic in report["topics"]):
        advice.append(Paragraph(say(lang, "practice.on_paper")))
    sections = [Section("", [Table(rows, wide=(0,))])]
    sections += [Section(say(lang, "practice.mistakes"), mistakes)] if mistakes else []
    return Document(say(lang, "practice.progress"), lang, [*sections, Section(say(lang, "practice.next"), advice)])


def weakest(planner: Planner) -> list[tuple[Standing, int]]:
    """The topics for a sheet aimed at weak spots, and how many problems of each."""
    practised = sorted((s for s in planner.standings.values() if s.attempts), key=lambda standing: standing.known)
    if not practised:
        raise QuizgenError("practice.no_history")
    chosen = ([s for s in practised if s.is_weak or s.recurring_mistakes()] or practised)[:_WEAK_SHEET]
    each, extra = divmod(_WEAK_SHEET, len(chosen))
    return [(standing, min(each + (at < extra), 3)) for at, standing in enumerate(chosen)]


def _explain(mistake: str, attempt: Attempt, lang: str) -> str:
    if mistake in (ROUNDING, UNFINISHED):
        return say(lang, f"practice.{mistake}")
    with suppress(QuizgenError):  # an own topic may have changed since
        problem = Problem.from_raw(registry.find(attempt.topic), attempt.given)
        return plain_text(wording(problem, lang, f"mistakes.{mistake}"))
    return mistake
