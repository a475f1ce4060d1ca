"""A marked script, for the terminal and as a student's feedback page."""

from collections.abc import Iterator

from click import style

from quizgen.documents import papers, question, solution
from quizgen.documents.blocks import Block, Document, Paragraph, Section, Table
from quizgen.documents.feedback import feedback, verdict_name
from quizgen.documents.terminal import text_of, wrapped
from quizgen.marking.marks import Verdict
from quizgen.marking.results import PartResult, Result
from quizgen.marking.scripts import Line, Script, Status, excerpt
from quizgen.maths.numbers import Rational
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Exam, points_json
from quizgen.wording import Prose, say

# Green, red and magenta read on light and dark backgrounds; the word always says it too.
_COLOURS = {Verdict.CORRECT: "green", Verdict.FOLLOW_THROUGH: "green", Verdict.WRONG: "red", Verdict.BLANK: None}


def reason(line: Line, lang: str) -> Prose:
    """Why a part got its points. It says nothing about any other student."""
    if line.status in (Status.MARKED, Status.UNREAD):
        return feedback(line.item.problem, line.mark, lang)
    return Prose(say(lang, f"class.statuses.{line.status}"))


def coloured_verdict(verdict: str, lang: str) -> str:
    return style(verdict_name(verdict, lang), fg=_COLOURS.get(Verdict(verdict), "magenta"), bold=True)


def mark_lines(subject: str, verdict: str, why: str, lang: str, width: int) -> list[str]:
    *first, last = wrapped(text_of(subject), width - 18)
    explained = wrapped(text_of(why), width, "    ") if verdict != Verdict.CORRECT else []
    return [*first, f"{last}  {coloured_verdict(verdict, lang)}", *explained]


def fraction(points: Rational, out_of: Rational) -> str:
    return f"{trimmed(points, 2)}/{trimmed(out_of, 2)}"


def total(script: Script, lang: str) -> str:
    return say(lang, "class.total", score=fraction(script.score, script.out_of), provisional=script.is_provisional)


def result_of(script: Script, lang: str) -> Result:
    parts = [
        PartResult(
            line.slot.label,
            line.slot.part.name,
            line.typed,
            line.mark.verdict.value,
            points_json(line.points),
            points_json(line.out_of),
            line.mark.mistake,
            plain_text(reason(line, lang)),
            line.status.value,
        )
        for line in script.lines
    ]
    score, out_of, *problems = map(
        points_json, (script.score, script.out_of, *map(script.score_of, script.sheet.items))
    )
    return Result(script.entry, score, out_of, script.is_provisional, problems, parts, script.likeness)


def script_lines(script: Script, lang: str, width: int) -> Iterator[str]:
    yield style(
        text_of(f"{script.entry.who}  ({say(lang, 'paper.sheet')} {script.sheet.id})"), bold=True, underline=True
    )
    for item in script.sheet.items:
        lines = script.lines_of(item)
        score = fraction(script.score_of(item), script.most_for(item))
        yield style(f"{text_of(papers.heading(item, lang))}  {score}", bold=True)
        for line in lines:
            yield from line_lines(line, lang, width)
    yield style(total(script, lang), bold=True)


def line_lines(line: Line, lang: str, width: int) -> Iterator[str]:
    if line.status == Status.BY_HAND:
        return
    asked = text_of(question.prompt(line.item.problem, line.slot.part, lang))
    head = f"  {line.slot.label}  {coloured_verdict(line.mark.verdict, lang)}  {fraction(line.points, line.out_of)}  "
    first, *rest = wrapped(asked, width, " " * 28, hang=6)
    yield from [head + first.lstrip(), *rest]
    key = text_of(solution.answer(line.item.problem, line.slot.part))
    yield from wrapped(say(lang, "class.typed_and_key", typed=text_of(excerpt(line.typed)), key=key), width, " " * 6)
    if line.status != Status.MARKED or line.mark.verdict not in (Verdict.CORRECT, Verdict.BLANK):
        yield from wrapped(f"{text_of(reason(line, lang))} {text_of(line.note)}", width, " " * 6)


def feedback_page(script: Script, exam: Exam, lang: str) -> Document:
    sections = []
    header = papers.column_headings(lang, "part", "typed", "key", "marks", "reason")
    for item in script.sheet.items:
        lines = script.lines_of(item)
        rows = [
            [
                line.slot.label,
                excerpt(line.typed),
                solution.answer(item.problem, line.slot.part),
                "" if line.status == Status.BY_HAND else fraction(line.points, line.out_of),
                _why(line, lang),
            ]
            for line in lines
        ]
        blocks: list[Block] = [*question.statement(item.problem, lang, brief=True), Table([header, *rows], wide=(4,))]
        blocks += [Paragraph(f"({line.slot.label}) {line.note}") for line in lines if line.note]
        blocks += [Paragraph(say(lang, "paper.working"), quiet=True), *solution.worked(item, lang)]
        score = fraction(script.score_of(item), script.most_for(item))
        sections.append(Section(papers.heading(item, lang), blocks, score))
    subtitle, details = say(lang, "class.feedback"), [total(script, lang)]
    return Document(
        papers.exam_title(exam),
        lang,
        sections,
        subtitle,
        details,
        script.sheet.id,
        script.entry.student,
        exam.paper,
        exam.logo,
    )


def _why(line: Line, lang: str) -> str:
    if line.status not in (Status.MARKED, Status.UNREAD):
        return reason(line, lang)
    verdict = verdict_name(line.mark.verdict, lang).capitalize()
    if line.mark.verdict in (Verdict.CORRECT, Verdict.BLANK):
        return verdict
    return Prose(say(lang, "class.verdict_and_reason", verdict=verdict, reason=reason(line, lang)))
