"""The teacher's page about a whole class."""

from collections.abc import Mapping, Sequence
from statistics import mean, median

from quizgen.classroom import statistics
from quizgen.classroom.grades import Grade
from quizgen.documents import question
from quizgen.documents.blocks import Bars, Block, Document, Paragraph, Section, Table
from quizgen.documents.pages import papers
from quizgen.problems.exam import Exam, Student, problem_of
from quizgen.wording import Language, Prose

_MISTAKES_LISTED = 12


def class_page(
    exam: Exam,
    results: Sequence[Grade],
    owners: Mapping[str, Student],
    missing: Sequence[Student],
    remarks: Sequence[str],
    lang: Language,
) -> Document:
    content: dict[str, Sequence[Block]] = {
        "scores": _scores(results, lang) if results else [],
        "parts": _parts(exam, results, lang) if results else [],
        "mistakes": _mistakes(results, lang),
        "likenesses": _likenesses(results, owners, lang),
        "missing": [Paragraph(str(student)) for student in missing],
        "remarks": [Paragraph(remark) for remark in remarks],
    }
    sections = [Section(lang.say(f"class.page.{name}"), blocks) for name, blocks in content.items() if blocks]
    subtitle = lang.say("class.page.title")
    return Document(papers.exam_title(exam), lang, sections, subtitle, paper=exam.paper, logo=exam.logo)


def _scores(results: Sequence[Grade], lang: Language) -> list[Block]:
    scores, counts = [result.score for result in results], statistics.bands(results)
    figures = {
        "mean": mean(scores),
        "median": median(scores),
        "low": min(scores),
        "high": max(scores),
        "out_of": results[0].max,
    }
    shown = {name: f"{round(figure, 2):g}" for name, figure in figures.items()}
    provisional = sum(result.is_provisional for result in results)
    step = 100 // statistics.BANDS
    rows = [
        (f"{step * band}–{step * (band + 1)}%", count / max(counts), str(count)) for band, count in enumerate(counts)
    ]
    return [
        Paragraph(lang.say("class.page.summary", count=len(scores), provisional=provisional, **shown)),
        Bars(rows[::-1]),
    ]


def _parts(exam: Exam, results: Sequence[Grade], lang: Language) -> list[Block]:
    names, rows = {part.label: part.name for part in results[0].parts}, []
    for label, rate in statistics.success_rates(results).items():
        topic = exam.requests[int(problem_of(label)) - 1].topic
        # By its name, not its wording, which may hold one sheet's numbers.
        rows.append((Prose(f"{label} · {question.title(topic, lang)} · {names[label]}"), rate, f"{rate:.0%}"))
    return [Bars(rows)] if rows else []


def _mistakes(results: Sequence[Grade], lang: Language) -> list[Block]:
    commonest = statistics.commonest_mistakes(results, _MISTAKES_LISTED)
    rows = [[part.label, str(count), str(part.mistake), part.feedback] for part, count in commonest]
    header = papers.column_headings(lang, "part", "students", "mistake", "example")
    return [Table([header, *rows], wide=(3,))] if rows else []


def _likenesses(results: Sequence[Grade], owners: Mapping[str, Student], lang: Language) -> list[Block]:
    rows = [
        [
            result.entry.who,
            result.entry.sheet,
            ", ".join(map(str, other.problems)),
            f"{other.sheet} {owners.get(other.sheet, '')}",
        ]
        for result in results
        if (other := result.likeness)
    ]
    header = papers.column_headings(lang, "student", "sheet", "problems", "fits")
    return [Paragraph(lang.say("class.page.likeness_note")), Table([header, *rows], wide=(0, 3))] if rows else []
