"""One line on why a part got its mark."""

from quizgen.documents.fields import wording
from quizgen.documents.solution import answer
from quizgen.marking.marks import ROUNDING, UNFINISHED, Mark, Verdict
from quizgen.problems.problem import Problem
from quizgen.problems.topic import in_language
from quizgen.wording import Language, Prose

_MOST_ENTRIES_NAMED = 8


def verdict_name(verdict: str, lang: Language) -> str:
    return lang.say(f"marking.verdicts.{verdict}")


def feedback(problem: Problem, mark: Mark, lang: Language) -> Prose:
    """It never holds the key, so it can be shown before a second try."""
    if mark.cause:
        return Prose(mark.cause.text(lang))
    if mark.verdict == Verdict.WRONG and mark.mistake:
        return mistake_text(problem, mark, lang)
    if mark.verdict == Verdict.FOLLOW_THROUGH:
        return Prose(lang.say("marking.follow-through", own=answer(problem, mark.part, mark.own_result)))
    if mark.verdict != Verdict.PARTIAL:
        return Prose(lang.say(f"marking.{mark.verdict}"))
    sentences = [lang.say("marking.by_own_answers")] if mark.is_by_own_answers else []
    if mark.mistake in (ROUNDING, UNFINISHED):
        sentences.append(lang.say(f"marking.{mark.mistake}", places=problem.places(mark.part)))
    if len(mark.entries) > 1:
        shape = mark.part.var.shape if len(mark.entries) == len(mark.part.var.entries) else (len(mark.entries),)
        places = [divmod(at, shape[1]) if shape[1:] else (at,) for at in mark.wrong_entries[:_MOST_ENTRIES_NAMED]]
        entries = [[position + 1 for position in place] for place in places]
        more = len(mark.wrong_entries) > len(entries)
        sentences.append(lang.say("marking.entries", entries=entries, more=more))
    return Prose(" ".join(sentences))


def mistake_text(problem: Problem, mark: Mark, lang: Language) -> Prose:
    if not mark.part.options:
        return wording(problem, lang, f"mistakes.{mark.mistake}")
    option = mark.part.options[mark.wrong_entries[0]]
    return Prose(lang.say("marking.missed_option")) if option.right else in_language(option.why, lang)
