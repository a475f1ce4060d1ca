"""What the history says: how well each topic and subject is known, the mistakes that recur, and what to do next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any

from quizgen.answers.kind import ROUNDING, UNFINISHED
from quizgen.documents.blocks import Block, Document, Paragraph, Section, Table
from quizgen.documents.feedback import mistake_text
from quizgen.maths.prose import plain_text
from quizgen.practice.areas import area_named, area_title, course_areas, planner_for, subject_areas, topic_and_subject
from quizgen.practice.attempts import Attempt
from quizgen.practice.missed import still_missed
from quizgen.practice.schedule import Planner, Standing
from quizgen.topics.library import SUBJECTS_TOPIC, Library, by_unit, unit_of
from quizgen.wording import Language, QuizgenError

_WEAK_SHEET = 5  # problems
_QUESTIONS_TO_KNOW = 3  # one right choice may be a guess

Row = dict[str, Any]


class Progress:
    """In the library's course."""

    def __init__(self, library: Library, attempts: Sequence[Attempt], exam_date: date | None, now: datetime) -> None:
        self._library, self._attempts, self._now = library, attempts, now
        self._planner = planner_for(course_areas(library), library, attempts, exam_date)
        self._subjects = subject_areas(library.course.subjects)

    def to_json(self, lang: Language) -> dict[str, Any]:
        planner, course = self._planner, self._library.course
        subjects = [{"subject": topic_and_subject(area)[1]} | self._row(area, lang) for area in self._subjects]
        topics = [
            {"topic": name, "unit": unit_of(name)}
            | (self._row(name, lang) if name in planner.standings else self._all_subjects(subjects, lang))
            for names in by_unit(course.topics).values()
            for name in names
        ]
        upcoming = []
        for area, why in self.upcoming():
            topic, subject = topic_and_subject(area)
            upcoming.append({"topic": topic, "why": why} | ({"subject": subject} if subject else {}))
        return {
            "exam_date": planner.exam_date and planner.exam_date.isoformat(),
            "course": course.name,
            "topics": topics,
            "subjects": subjects,
            "missed": len(still_missed(self._attempts, self._library)),
            "next": upcoming,
        }

    @property
    def session_length(self) -> int:
        return self._planner.session_length(self._now)

    def upcoming(self) -> list[tuple[str, str]]:
        """The areas that today's practice would start with, and why."""
        return self._planner.plan(self._now, self.session_length)

    def activity(self, days: int) -> list[tuple[date, int, int]]:
        """Each day up to today, with its problems in any course, and how many of those were solved cleanly."""
        dates = [self._now.date() - timedelta(days=ago) for ago in reversed(range(days))]
        dated = [(each.time.astimezone(self._now.tzinfo).date(), each) for each in self._attempts]
        done = Counter(day for day, _ in dated)
        clean = Counter(day for day, each in dated if day >= dates[0] and each.is_clean)
        return [(day, done[day], clean[day]) for day in dates]

    def document(self, lang: Language) -> Document:
        report, course = self.to_json(lang), self._library.course
        heading = Paragraph(lang.say("courses.heading", title=course.title(lang), name=course.name))
        mistakes: list[Block] = [
            Paragraph(lang.say("practice.recurring", topic=_name(topic, "topic", lang), **mistake))
            for topic in report["topics"]
            for mistake in topic["mistakes"]
        ]
        sections = [
            Section("", [heading, self._table(report["topics"], "topic", lang)]),
            Section(lang.say("practice.subjects"), self._subject_blocks(report["subjects"], lang)),
            Section(lang.say("practice.mistakes"), mistakes),
            Section(lang.say("practice.next"), self._advice(report, lang)),
        ]
        return Document(lang.say("practice.progress"), lang, [section for section in sections if section.blocks])

    def weak_problems(self) -> list[dict[str, Any]]:
        """An exam file's problems for a sheet aimed at weak spots."""
        practised = sorted((s for s in self._planner.standings.values() if s.attempts), key=lambda s: s.known)
        if not practised:
            raise QuizgenError("practice.no_history")
        chosen = ([s for s in practised if s.is_weak or s.recurring_mistakes()] or practised)[:_WEAK_SHEET]
        each, extra = divmod(_WEAK_SHEET, len(chosen))
        problems: list[dict[str, Any]] = []
        for at, standing in enumerate(chosen):
            topic, subject = topic_and_subject(standing.area)
            problems.append({"topic": topic, "count": min(each + (at < extra), 3), "level": standing.level})
            problems[-1] |= {"subjects": [subject]} if subject else {}
        return problems

    def _row(self, area: str, lang: Language, standing: Standing | None = None) -> Row:
        standing = standing or self._planner.standings[area]
        count = len(standing.attempts)
        known = standing.known * (min(count / _QUESTIONS_TO_KNOW, 1) if area in self._subjects else 1)
        return {
            "title": area_title(area, self._library, lang),
            "problems": count,
            "known": round(known, 2) if count else None,
            "weak": standing.is_weak,
            "level": standing.level,
            "due": due.isoformat() if (due := self._planner.due(standing, self._now)) else None,
            "mistakes": [
                {"mistake": mistake, "count": times, "feedback": _explain(self._library, mistake, attempt, lang)}
                for mistake, times, attempt in standing.recurring_mistakes()
            ],
        }

    def _all_subjects(self, subjects: Sequence[Row], lang: Language) -> Row:
        """The topic that holds the subjects is known as well as they are on average, and due when the first is."""
        together = Planner([SUBJECTS_TOPIC], self._attempts).standings[SUBJECTS_TOPIC]
        row = self._row(SUBJECTS_TOPIC, lang, together)
        if started := [subject for subject in subjects if subject["problems"]]:
            row["known"] = round(sum(subject["known"] for subject in started) / len(subjects), 2)
            row["due"] = min(subject["due"] for subject in started)
            row["weak"] = any(subject["weak"] for subject in started)
        return row

    def _table(self, entries: Sequence[Row], column: str, lang: Language) -> Table:
        rows = [[lang.say(f"practice.columns.{name}") for name in (column, "known", "problems", "level", "due")]]
        unit = None
        for entry in entries:
            if entry.get("unit") != unit:
                unit = entry["unit"]
                rows.append([f"[{lang.say(f'courses.units.{unit}')}]", *[""] * (len(rows[0]) - 1)])
            days = days_until(entry["due"], self._now.date())
            known = f"{'#' * round(10 * entry['known']):.<10} {entry['known']:>4.0%}" if entry["problems"] else ""
            level, when = lang.say(f"practice.levels.{entry['level']}"), lang.say("practice.when", days=days)
            rows.append([_name(entry, column, lang), known, str(entry["problems"]), level, when])
        return Table(rows, wide=(0,))

    def _subject_blocks(self, subjects: Sequence[Row], lang: Language) -> list[Block]:
        started = [subject for subject in subjects if subject["problems"]]
        blocks: list[Block] = [self._table(started, "subject", lang)] if started else []
        if names := [_name(subject, "subject", lang) for subject in subjects if not subject["problems"]]:
            blocks.append(Paragraph(lang.say("practice.not_started", names=names)))
        return blocks

    def _advice(self, report: dict[str, Any], lang: Language) -> list[Block]:
        days = days_until(report["exam_date"], self._now.date())
        lines = [lang.say("practice.advice", days=days, date=report["exam_date"])]
        for entry in report["next"]:
            title = area_title(area_named(entry["topic"], entry.get("subject", "")), self._library, lang)
            lines.append(lang.say("practice.upcoming", title=title, why=lang.say(f"practice.reasons.{entry['why']}")))
        if any(topic["weak"] for topic in report["topics"]):
            lines.append(lang.say("practice.on_paper"))
        if report["missed"]:
            lines.append(lang.say("practice.to_put_right", count=report["missed"]))
        practised = {attempt.topic for attempt in self._attempts} - set(self._library.course.topics)
        if outside := [name for name in self._library.names() if name in practised]:
            lines.append(lang.say("courses.outside", names=outside))
        return list(map(Paragraph, lines))


def days_until(due: str | None, today: date) -> int | None:
    return (date.fromisoformat(due) - today).days if due else None


def _name(entry: Row, column: str, lang: Language) -> str:
    """What a student would type to ask for it."""
    return str(entry[column if lang.code == "en" else "title"])


def _explain(library: Library, mistake: str, attempt: Attempt, lang: Language) -> str:
    if mistake in (ROUNDING, UNFINISHED):
        return lang.say(f"practice.{mistake}")
    with suppress(QuizgenError):  # an own topic may have changed since
        problem = attempt.problem(library)
        return plain_text(mistake_text(problem, problem.asked[0], mistake, lang))
    return mistake
