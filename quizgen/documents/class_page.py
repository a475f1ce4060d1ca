"""The teacher's page about a whole class."""

import statistics
from collections.abc import Mapping, Sequence
from fractions import Fraction

from quizgen.documents import papers, question
from quizgen.documents.blocks import Bars, Block, Document, Paragraph, Section, Table
from quizgen.documents.feedback import feedback
from quizgen.marking.statistics import BANDS, Tally
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Exam, Student
from quizgen.wording import Prose, QuizgenError, say

_MISTAKES_LISTED = 12


def class_page(
    exam: Exam,
    tally: Tally,
    owners: Mapping[str, Student],
    missing: Sequence[Student],
    remarks: Sequence[QuizgenError],
    lang: str,
) -> Document:
    content: dict[str, Sequence[Block]] = {
        "scores": _scores(tally, lang),
        "parts": _parts(tally, lang),
        "mistakes": _mistakes(tally, lang),
        "likenesses": _likenesses(tally, owners, lang),
        "missing": [Paragraph(_name(student)) for student in missing],
        "remarks": [Paragraph(remark.text(lang)) for remark in remarks],
    }
    sections = [Section(say(lang, f"class.page.{name}"), blocks) for name, blocks in content.items() if blocks]
    return Document(
        papers.exam_title(exam), lang, sections, say(lang, "class.page.title"), paper=exam.paper, logo=exam.logo
    )


def _scores(tally: Tally, lang: str) -> list[Block]:
    if not tally.scores:
        return []
    scores, counts = [Fraction(score) for score in tally.scores], tally.bands()
    figures = {
        "mean": statistics.mean(scores),
        "median": statistics.median(scores),
        "low": min(scores),
        "high": max(scores),
        "out_of": tally.out_of,
    }
    summary = say(
        lang,
        "class.page.summary",
        count=len(scores),
        provisional=tally.provisional,
        **{name: trimmed(figure, 2) for name, figure in figures.items()},
    )
    step = 100 // BANDS
    rows = [
        (f"{step * band}–{step * (band + 1)}%", count / max(counts), str(count)) for band, count in enumerate(counts)
    ]
    return [Paragraph(summary), Bars(rows[::-1])]


def _parts(tally: Tally, lang: str) -> list[Block]:
    rows = []
    for label, figures in sorted(
        tally.parts.items(), key=lambda entry: (entry[1].example.item.number, len(entry[0]), entry[0])
    ):
        problem, share = figures.example.item.problem, Fraction(figures.earned) / (figures.possible or 1)
        # By its name, not its wording, which may hold one sheet's numbers.
        subject = Prose(f"{label} · {question.title(problem.topic, lang)} · {figures.example.slot.part.name}")
        rows.append((subject, float(share), f"{trimmed(100 * share, 0)}%"))
    return [Bars(rows)] if rows else []


def _mistakes(tally: Tally, lang: str) -> list[Block]:
    rows = [
        [line.slot.label, str(count), str(line.mark.mistake), feedback(line.item.problem, line.mark, lang)]
        for line, count in tally.commonest_mistakes(_MISTAKES_LISTED)
    ]
    header = [say(lang, f"class.columns.{column}") for column in ("part", "students", "mistake", "example")]
    return [Table([header, *rows], wide=(3,))] if rows else []


def _likenesses(tally: Tally, owners: Mapping[str, Student], lang: str) -> list[Block]:
    rows = [
        [
            _name(student),
            sheet,
            ", ".join(map(str, other.problems)),
            f"{other.sheet} {_name(owners.get(other.sheet, Student()))}",
        ]
        for student, sheet, other in tally.likenesses
    ]
    header = [say(lang, f"class.columns.{column}") for column in ("student", "sheet", "problems", "fits")]
    return [Paragraph(say(lang, "class.page.likeness_note")), Table([header, *rows], wide=(0, 3))] if rows else []


def _name(student: Student) -> str:
    return f"{student.name} {student.id}".strip()
