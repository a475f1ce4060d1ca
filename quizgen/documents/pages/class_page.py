"""The teacher's page about a whole class."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import mean, median

from quizgen.answers.kind import ROUNDING, UNFINISHED
from quizgen.classroom import statistics
from quizgen.classroom.grades import Grade
from quizgen.classroom.statistics import Asked
from quizgen.documents import question
from quizgen.documents.blocks import Bars, Block, Callout, Document, Paragraph, Section, Step, Table
from quizgen.documents.pages import papers
from quizgen.maths.prose import plain_text
from quizgen.problems.exam import Exam, Student, problem_of
from quizgen.wording import Language, Prose

_MISTAKES_LISTED, _QUESTIONS_UNFOLDED = 12, 10
_SMALL_CLASS = 10  # in a larger one, one student's mistake is not a common one
_NUMBER = re.compile(r"([-−]?\d+(?:\.\d+)?)")


def class_page(
    exam: Exam,
    results: Sequence[Grade],
    out_of: float,
    owners: Mapping[str, Student],
    missing: Sequence[Student],
    remarks: Sequence[str],
    lang: Language,
) -> Document:
    asked = statistics.everything_asked(results)
    content: dict[str, Sequence[Block]] = {
        "scores": _scores(results, out_of, lang) if results else [],
        "mistakes": [*_mistakes(asked, len(results), lang), *_slips_of_form(results, lang)],
        "parts": _parts([part for part in asked if not part.first.question], exam, lang),
        "questions": _questions([part for part in asked if part.first.question], lang),
        "likenesses": _likenesses(results, owners, lang),
        "missing": [Paragraph(str(student)) for student in missing],
        "remarks": [Paragraph(remark) for remark in remarks],
    }
    sections = [Section(lang.say(f"class.page.{name}"), blocks) for name, blocks in content.items() if blocks]
    subtitle, details = lang.say("class.page.title"), [detail for detail in (exam.course, exam.date) if detail]
    return Document(papers.exam_title(exam), lang, sections, subtitle, details, paper=exam.paper, logo=exam.logo)


def in_words(asked: Asked) -> Prose:
    """What was asked, with "…" for each number that differs from sheet to sheet."""
    wordings = [wording for wording, _ in Counter(answer.asked for answer in asked.answers).most_common()]
    if len(wordings) == 1:
        return Prose(wordings[0])
    usual, *others = (_NUMBER.split(plain_text(wording)) for wording in wordings)
    alike = [pieces for pieces in others if pieces[::2] == usual[::2]]
    text = "".join(piece if all(pieces[at] == piece for pieces in alike) else "…" for at, piece in enumerate(usual))
    return Prose(text.replace("$", r"\$"))


def topic_title(asked: Asked, exam: Exam, lang: Language) -> Prose:
    return question.title(exam.requests[int(problem_of(asked.first.label)) - 1].topic, lang)


def _scores(results: Sequence[Grade], out_of: float, lang: Language) -> list[Block]:
    scores, counts = [result.scaled_to(out_of) for result in results], statistics.bands(results)
    figures = {"mean": mean(scores), "median": median(scores), "low": min(scores), "high": max(scores)}
    shown = {name: f"{round(figure, 2):g}" for name, figure in (figures | {"out_of": out_of}).items()}
    provisional = sum(result.is_provisional for result in results)
    step = 100 // statistics.BANDS
    rows = [
        (f"{step * band}–{step * (band + 1)}%", count / max(counts), str(count)) for band, count in enumerate(counts)
    ]
    return [
        Paragraph(lang.say("class.page.summary", count=len(scores), provisional=provisional, **shown)),
        Bars(rows[::-1]),
    ]


def _parts(parts: Sequence[Asked], exam: Exam, lang: Language) -> list[Block]:
    blocks: list[Block] = []
    counted = [part for part in parts if part.success is not None]
    for number, group in groupby(counted, key=lambda part: problem_of(part.first.label)):
        own = list(group)
        rows = [(_named(part), part.success or 0, f"{part.success:.0%}") for part in own]
        blocks.append(Callout(Prose(f"{number}. {topic_title(own[0], exam, lang)}"), [Bars(rows)]))
    return blocks


def _questions(questions: Sequence[Asked], lang: Language) -> list[Block]:
    """Hardest first."""
    blocks: list[Block] = []
    for asked in sorted(questions, key=lambda asked: (asked.success is None, asked.success, -len(asked.answers))):
        right = sum(answer.points == answer.max for answer in asked.counted)
        count = lang.say("class.page.right", right=right, count=len(asked.counted))
        blocks.append(Callout(asked.name, [Paragraph(in_words(asked))], count))
    if rest := blocks[_QUESTIONS_UNFOLDED:]:
        blocks[_QUESTIONS_UNFOLDED:] = [Step("", lang.say("class.page.more_questions", count=len(rest)), rest)]
    return [Paragraph(lang.say("class.page.questions_note"), quiet=True), *blocks] if blocks else []


def _mistakes(asked: Sequence[Asked], class_size: int, lang: Language) -> list[Block]:
    blocks: list[Block] = []
    for part, example, times in statistics.commonest_mistakes(asked, _MISTAKES_LISTED):
        if times > 1 or class_size <= _SMALL_CLASS:
            title, question_text = (part.name, [in_words(part)]) if example.question else (_named(part), [])
            count = lang.say("class.page.made_by", times=times, count=len(part.counted))
            blocks.append(Callout(title, [*map(Paragraph, question_text), Paragraph(example.feedback)], count))
    return blocks


def _named(part: Asked) -> Prose:
    return Prose(f"({part.name}) {in_words(part)}")


def _slips_of_form(results: Sequence[Grade], lang: Language) -> list[Block]:
    """A line each, since they are made in every part and would crowd out the mistakes of method."""
    counts = {slip: statistics.students_with(results, slip) for slip in (ROUNDING, UNFINISHED)}
    return [Paragraph(lang.say(f"class.page.{slip}", count=count)) for slip, count in counts.items() if count]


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
