"""A marked script, for the terminal and as a student's feedback page."""

from collections.abc import Iterator

from click import style

from quizgen.classroom.grades import Grade, PartGrade
from quizgen.classroom.scripts import Script, ScriptPart, Status, excerpt
from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Document, Paragraph, Section, Table
from quizgen.documents.feedback import feedback, verdict_name
from quizgen.documents.formats.terminal import text_of, wrapped
from quizgen.documents.pages import papers
from quizgen.marking.marks import Verdict
from quizgen.maths.numbers import Rational
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Exam, points_json
from quizgen.wording import Language, Prose

# Green, red and magenta read on light and dark backgrounds; the word always says it too.
_COLOURS = {Verdict.CORRECT: "green", Verdict.FOLLOW_THROUGH: "green", Verdict.WRONG: "red", Verdict.BLANK: None}


def reason(part: ScriptPart, lang: Language) -> Prose:
    """Why a part got its points. It says nothing about any other student."""
    if part.status in (Status.MARKED, Status.UNREAD):
        return feedback(part.item.problem, part.mark, lang)
    return Prose(lang.say(f"class.statuses.{part.status}"))


def coloured_verdict(verdict: str, lang: Language) -> str:
    return style(verdict_name(verdict, lang), fg=_COLOURS.get(Verdict(verdict), "magenta"), bold=True)


def mark_lines(subject: str, verdict: str, why: str, lang: Language, width: int) -> list[str]:
    *first, last = wrapped(text_of(subject), width - 18)
    explained = wrapped(text_of(why), width, "    ") if verdict != Verdict.CORRECT else []
    return [*first, f"{last}  {coloured_verdict(verdict, lang)}", *explained]


def fraction(points: Rational, out_of: Rational) -> str:
    return f"{trimmed(points, 2)}/{trimmed(out_of, 2)}"


def total(script: Script, lang: Language) -> str:
    return lang.say("class.total", score=fraction(script.score, script.out_of), provisional=script.is_provisional)


def grade_of(script: Script, lang: Language) -> Grade:
    parts = [
        PartGrade(
            part.slot.label,
            part.slot.part.name,
            part.typed,
            part.mark.verdict.value,
            points_json(part.points),
            points_json(part.out_of),
            part.mark.mistake,
            plain_text(reason(part, lang)),
            part.status.value,
        )
        for part in script.parts
    ]
    score, out_of, *problems = map(
        points_json, (script.score, script.out_of, *map(script.score_of, script.sheet.items))
    )
    return Grade(script.entry, score, out_of, script.is_provisional, problems, parts, script.likeness)


def script_lines(script: Script, lang: Language, width: int) -> Iterator[str]:
    yield style(
        text_of(f"{script.entry.who}  ({lang.say('paper.sheet')} {script.sheet.id})"), bold=True, underline=True
    )
    for item in script.sheet.items:
        parts = script.parts_of(item)
        score = fraction(script.score_of(item), script.most_for(item))
        yield style(f"{text_of(papers.heading(item, lang))}  {score}", bold=True)
        for part in parts:
            yield from part_lines(part, lang, width)
    yield style(total(script, lang), bold=True)


def part_lines(part: ScriptPart, lang: Language, width: int) -> Iterator[str]:
    if part.status == Status.BY_HAND:
        return
    asked = text_of(question.prompt(part.item.problem, part.slot.part, lang))
    head = f"  {part.slot.label}  {coloured_verdict(part.mark.verdict, lang)}  {fraction(part.points, part.out_of)}  "
    first, *rest = wrapped(asked, width, " " * 28, hang=6)
    yield from [head + first.lstrip(), *rest]
    key = text_of(solution.answer(part.item.problem, part.slot.part))
    yield from wrapped(lang.say("class.typed_and_key", typed=text_of(excerpt(part.typed)), key=key), width, " " * 6)
    if part.status != Status.MARKED or part.mark.verdict not in (Verdict.CORRECT, Verdict.BLANK):
        yield from wrapped(f"{text_of(reason(part, lang))} {text_of(part.note)}", width, " " * 6)


def feedback_page(script: Script, exam: Exam, lang: Language) -> Document:
    sections = []
    header = papers.column_headings(lang, "part", "typed", "key", "marks", "reason")
    for item in script.sheet.items:
        parts = script.parts_of(item)
        rows = [
            [
                part.slot.label,
                excerpt(part.typed),
                solution.answer(item.problem, part.slot.part),
                "" if part.status == Status.BY_HAND else fraction(part.points, part.out_of),
                _why(part, lang),
            ]
            for part in parts
        ]
        blocks: list[Block] = [*question.statement(item.problem, lang, brief=True), Table([header, *rows], wide=(4,))]
        blocks += [Paragraph(f"({part.slot.label}) {part.note}") for part in parts if part.note]
        blocks += [Paragraph(lang.say("paper.working"), quiet=True), *solution.worked(item, lang)]
        score = fraction(script.score_of(item), script.most_for(item))
        sections.append(Section(papers.heading(item, lang), blocks, score))
    subtitle, details = lang.say("class.feedback"), [total(script, lang)]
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


def _why(part: ScriptPart, lang: Language) -> str:
    if part.status not in (Status.MARKED, Status.UNREAD):
        return reason(part, lang)
    verdict = verdict_name(part.mark.verdict, lang).capitalize()
    if part.mark.verdict in (Verdict.CORRECT, Verdict.BLANK):
        return verdict
    return Prose(lang.say("class.verdict_and_reason", verdict=verdict, reason=reason(part, lang)))
