"""A marked script, for the terminal and as a student's feedback page."""

from base64 import b64encode
from collections.abc import Iterator
from math import isclose
from pathlib import Path

from click import style

from quizgen.classroom.grades import Grade, PartGrade
from quizgen.classroom.questions import question_id, question_in
from quizgen.classroom.quotes import excerpt
from quizgen.classroom.scripts import Script, ScriptPart, Status
from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Callout, Document, Handwriting, Paragraph, Section, from_prose
from quizgen.documents.feedback import final_feedback, verdict_name
from quizgen.documents.formats.terminal import coloured, text_of, wrapped
from quizgen.documents.pages import outline, papers
from quizgen.documents.reasons import expected, rubric_lines, rubric_shares
from quizgen.marking.marks import Verdict
from quizgen.maths.numbers import Rational
from quizgen.maths.prose import plain_text
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Exam, Item, points_json
from quizgen.wording import Language, Prose, in_language


def reason(part: ScriptPart, lang: Language) -> Prose:
    """Why a part got its points. It says nothing about any other student."""
    if part.status in (Status.MARKED, Status.UNREAD):
        return final_feedback(part.item.problem, part.mark, lang)
    return Prose(lang.say(f"class.statuses.{part.status}"))


def lines_met(part: ScriptPart) -> list[int]:
    """The rubric's lines that the teacher ticked, unless they then gave a mark that these do not add up to."""
    shares = dict(enumerate(rubric_shares(part.item.problem.form(part.slot.part), part.slot.points), start=1))
    met = [line for line in shares if part.decision and line in part.decision.ticked]
    return met if isclose(sum(shares[line] for line in met), part.points, abs_tol=0.001) else []


def coloured_verdict(verdict: str, lang: Language) -> str:
    return coloured(verdict_name(verdict, lang), verdict)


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
            asked_in(part, lang),
            question_id(part.item.problem.given),
        )
        for part in script.parts
    ]
    score, out_of, *problems = map(
        points_json, (script.score, script.out_of, *map(script.score_of, script.sheet.items))
    )
    adjustment = points_json(script.score - script.earned)
    return Grade(script.entry, score, out_of, script.is_provisional, problems, parts, script.likeness, adjustment)


def asked_in(part: ScriptPart, lang: Language) -> Prose:
    """The part's own words, or those of the question that it answers."""
    if banked := question_in(part.item.problem.given):
        blocks = from_prose(in_language(banked["text"], lang))
        return Prose(" ".join(block.text if isinstance(block, Paragraph) else "…" for block in blocks))
    return question.prompt(part.item.problem, part.slot.part, lang)


def problem_score(script: Script, item: Item) -> str:
    return fraction(script.score_of(item), script.most_for(item))


def _needs_reason(part: ScriptPart) -> bool:
    return part.status != Status.MARKED or part.mark.verdict not in (Verdict.CORRECT, Verdict.BLANK)


def _on_whole(script: Script, lang: Language) -> list[str]:
    """Why the total is not the sum of the marks, and the teacher's notes."""
    lines = [row.note for row in script.on_whole if row.note]
    if script.given_total is not None or script.score != script.earned:
        earned, lost = trimmed(script.earned, 2), trimmed(script.earned - script.score, 2)
        key = "class.penalty" if script.given_total is None else "class.given_total"
        lines.insert(0, lang.say(key, earned=earned, lost=lost))
    return [lang.say("class.misfit_script"), *lines] if script.is_misfit else lines


def script_lines(script: Script, exam: Exam, lang: Language, width: int) -> Iterator[str]:
    yield style(
        text_of(f"{script.entry.who}  ({lang.say('paper.sheet')} {script.sheet.id})"), bold=True, underline=True
    )
    for item in script.sheet.items:
        parts = script.parts_of(item)
        score = problem_score(script, item)
        yield style(f"{text_of(outline.heading(exam, item, lang))}  {score}", bold=True)
        for part in parts:
            yield from part_lines(part, lang, width)
        if note := script.note_on(item):
            yield from wrapped(text_of(note), width, "  ")
    for line in _on_whole(script, lang):
        yield from wrapped(text_of(line), width)
    yield style(total(script, lang), bold=True)


def part_lines(part: ScriptPart, lang: Language, width: int) -> Iterator[str]:
    if part.status == Status.BY_HAND:
        return
    asked = text_of(question.prompt(part.item.problem, part.slot.part, lang))
    is_given_by_hand = part.is_written and not part.is_open
    verdict = "" if is_given_by_hand else f"{coloured_verdict(part.mark.verdict, lang)}  "
    head = f"  {part.slot.label}  {verdict}{fraction(part.points, part.out_of)}  "
    first, *rest = wrapped(asked, width, " " * 28, hang=6)
    yield from [head + first.lstrip(), *rest]
    key = text_of(expected(part.item, part.slot, lang))
    yield from wrapped(lang.say("class.typed_and_key", typed=text_of(excerpt(part.typed)), key=key), width, " " * 6)
    if _needs_reason(part):
        yield from wrapped(f"{text_of(reason(part, lang))} {text_of(part.note)}", width, " " * 6)


def feedback_page(script: Script, exam: Exam, lang: Language) -> Document:
    sections = [Section("", list(map(Paragraph, _on_whole(script, lang))))]
    for item in script.sheet.items:
        blocks = question.statement(item.problem, lang, brief=True)
        blocks += [_marked_part(part, lang) for part in script.parts_of(item)]
        blocks += _note(script.note_on(item), lang)
        blocks += [Paragraph(lang.say("paper.working"), quiet=True), *solution.worked(item, lang)]
        score = problem_score(script, item)
        sections.append(Section(outline.heading(exam, item, lang), blocks, score))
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


def _marked_part(part: ScriptPart, lang: Language) -> Callout:
    """Lines and not a table's columns, so that it reads on a phone."""
    problem, slot = part.item.problem, part.slot
    blocks = _handwriting(part, lang)
    if part.typed and not part.awaits_reading:
        blocks.append(Paragraph(lang.say("class.your_answer", typed=part.shown)))
    if not problem.form(slot.part).rubric:  # which follows, as the working
        blocks.append(Paragraph(Prose(lang.say("class.right_answer", key=solution.answer(problem, slot.part)))))
    outcome = fraction(part.points, part.out_of) if part.status not in (Status.BY_HAND, Status.DROPPED) else "–"
    if part.status == Status.MARKED:
        outcome += f" {verdict_name(part.mark.verdict, lang)}"
    if _needs_reason(part):
        blocks.append(Paragraph(reason(part, lang)))
    if part.status == Status.UNREAD and not part.awaits_reading:
        blocks.append(Paragraph(lang.say("class.statuses.held")))
    rubric = rubric_lines(problem.form(slot.part), slot.points, lang)
    blocks += [Paragraph(Prose(lang.say("class.line_met", line=rubric[line - 1]))) for line in lines_met(part)]
    title = Prose(f"({slot.label}) {question.prompt(problem, slot.part, lang)}")
    return Callout(title, [*blocks, *_note(part.note, lang)], outcome)


def _handwriting(part: ScriptPart, lang: Language) -> list[Block]:
    sources = [f"data:image/png;base64,{b64encode(Path(crop).read_bytes()).decode()}" for crop in part.crops]
    columns = part.item.problem.form(part.slot.part).columns
    return [Handwriting(sources, columns, lang.say("scan.handwriting"))] if sources else []


def _note(note: str, lang: Language) -> list[Block]:
    return [Paragraph(lang.say("class.teachers_note", note=note))] if note else []
