"""One line on why a part got its mark."""

import math

from quizgen.answers.kind import ROUNDING, UNFINISHED
from quizgen.answers.tolerance import Precision
from quizgen.documents.fields import wording
from quizgen.documents.question import prompt
from quizgen.documents.solution import answer
from quizgen.marking.marks import Mark, Verdict
from quizgen.maths.prose import literal
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part
from quizgen.wording import Language, Prose

_MOST_ENTRIES_NAMED = 8


def verdict_name(verdict: str, lang: Language) -> str:
    return lang.say(f"marking.verdicts.{verdict}")


def feedback(problem: Problem, mark: Mark, lang: Language) -> Prose:
    """It never holds the key, so it can be shown before a second try."""
    if mark.cause:
        return literal(mark.cause.text(lang))
    if mark.held:
        doubted = [prompt(problem, problem.parts[name], lang) for name in mark.rests_on]
        return Prose(lang.say("marking.held", doubted=doubted, is_method=mark.is_by_own_answers))
    if mark.verdict == Verdict.FOLLOW_THROUGH and not mark.own_result:
        return Prose(lang.say("marking.spared"))
    if mark.verdict == Verdict.FOLLOW_THROUGH:
        return Prose(lang.say("marking.follow-through", own=answer(problem, mark.part, mark.own_result)))
    if mark.mistake and (step := mark.mistaken_step):
        why = mistake_text(problem, step, mark.mistake, lang)
        return Prose(lang.say("marking.early_mistake", step=prompt(problem, step, lang), why=why))
    if mark.verdict == Verdict.PARTIAL:
        return Prose(" ".join(_shortfalls(problem, mark, lang)))
    if mark.mistake:
        return mistake_text(problem, mark.part, mark.mistake, lang)
    return Prose(mark.clue.text(lang) if mark.clue else lang.say(f"marking.{mark.verdict}"))


def final_feedback(problem: Problem, mark: Mark, lang: Language) -> Prose:
    """Once no try is left, a wrong answer is also told the follow-through value that it was compared with."""
    text = feedback(problem, mark, lang)
    if not mark.own_result or mark.verdict == Verdict.FOLLOW_THROUGH:
        return text
    return Prose(lang.say("marking.compared_with", feedback=text, own=answer(problem, mark.part, mark.own_result)))


def mistake_text(problem: Problem, part: Part, name: str, lang: Language) -> Prose:
    """In the topic's words if it names the mistake, and otherwise in those of the kind of answer."""
    return wording(problem, lang, f"mistakes.{name}", optional=True) or part.kind.mistake_text(name, lang)


def _shortfalls(problem: Problem, mark: Mark, lang: Language) -> list[str]:
    form = problem.form(mark.part)
    sentences = [lang.say("marking.by_own_answers")] if mark.is_by_own_answers else []
    if mark.mistake in (ROUNDING, UNFINISHED):
        kept = Precision(form.places, problem.decimals).kept
        sentences.append(lang.say(f"marking.{mark.mistake}", places=form.places, kept=kept))
    elif mark.mistake:
        sentences.append(mistake_text(problem, mark.part, mark.mistake, lang))
    elif mark.clue:
        sentences.append(mark.clue.text(lang))
    shape = mark.reading.shape if mark.reading else ()
    if math.prod(shape) > 1 and mark.wrong_entries and not form.is_either_or:
        places = [divmod(at, shape[1]) if shape[1:] else (at,) for at in mark.wrong_entries[:_MOST_ENTRIES_NAMED]]
        entries = [[position + 1 for position in place] for place in places]
        sentences.append(lang.say("marking.entries", entries=entries, more=len(mark.wrong_entries) > len(entries)))
    elif not (mark.mistake or mark.clue):
        sentences.append(lang.say("marking.partial"))
    return sentences
