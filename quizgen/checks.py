"""The properties that every topic must have, built in or not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from quizgen.answers.kind import Kind
from quizgen.documents.feedback import feedback
from quizgen.documents.formats.layouts import render
from quizgen.documents.pages import papers
from quizgen.documents.pages.formulas import formula_sheet
from quizgen.marking.marker import mark_problem
from quizgen.marking.marks import Verdict
from quizgen.maths.prose import plain_text
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw, flaw
from quizgen.problems.exam import Exam, Sheet
from quizgen.problems.problem import Problem
from quizgen.problems.sheet_draws import draw_sheets
from quizgen.problems.topic import LEVELS, Level, Topic
from quizgen.problems.working import Part
from quizgen.wording import ENGLISH, Language, QuizgenError

_VARIETY_DRAWS, _LEAST_VARIETY = 200, 190


@dataclass(frozen=True)
class Failure:
    check: str
    """A key of the messages ``checks``."""
    where: str
    detail: str = ""


def check_topic(topic: Topic, lang: Language = ENGLISH, sheets: int = 20, seed: int = 0) -> Iterator[Failure]:
    """Draws ``sheets`` problems at each level, and yields what is wrong with them."""
    for level in LEVELS:
        exam = Exam(lang=lang, requests=[Request(topic, level)])
        try:
            drawn = list(draw_sheets(exam, seed, [None] * sheets))
            yield from _check_sheets(drawn, level)
            for sheet in drawn[:3]:
                _print_everything(exam, sheet)
        except Exception as error:  # whatever the author's code raises
            yield Failure("raises", level, f"{type(error).__name__}: {error}")
            return
    yield from _check_variety(topic, seed)
    yield from _check_languages(topic, lang.every())


def _check_sheets(sheets: Sequence[Sheet], level: Level) -> Iterator[Failure]:
    problems = [sheet.items[0].problem for sheet in sheets]
    named: set[str] = set()
    for problem in problems:
        where = f"{level}, {problem.given_json()}"
        if reason := flaw(problem, level):
            yield Failure("good_draw", where, reason)
        if Problem.from_raw(problem.topic, problem.given_json()).values != problem.values:
            yield Failure("given", where)
        yield from _check_key(problem, where)
        for part in problem.parts.values():
            named |= {*part.mistakes, *problem.form(part).lettered}  # a wrong option is a named mistake
            yield from _check_mistakes(problem, part, where)
    if len(named) < 2:
        yield Failure("two_mistakes", level)


def _check_key(problem: Problem, where: str) -> Iterator[Failure]:
    exact = {name: part.kind.typed(part.var, None) for name, part in problem.parts.items()}
    as_asked = {name: problem.as_asked(part) for name, part in problem.parts.items()}
    for typed in (exact, as_asked):
        for mark in mark_problem(problem, typed).values():
            if mark.verdict != Verdict.CORRECT:
                yield Failure("key_earns_marks", where, f"{mark.part.name}: {mark.typed}")
    for part in problem.parts.values():
        methods = [method.entries for method in replace(part, kind=Kind()).methods()]
        if not part.kind.is_possible(part.var.entries) or any(method != part.var.entries for method in methods):
            yield Failure("methods_agree", where, part.name)


def _check_mistakes(problem: Problem, part: Part, where: str) -> Iterator[Failure]:
    for name, slip in part.mistakes.items():
        if not part.kind.is_apart(slip, part.var, 0):
            continue
        for text in (part.kind.typed(slip, None), problem.as_asked(part, slip)):
            mark = mark_problem(problem, {part.name: text})[part.name]
            if mark.share or mark.mistake != name:
                yield Failure("mistake_named", where, f"{part.name}, {name}: {text}")
            for lang in ENGLISH.every():
                plain_text(feedback(problem, mark, lang))


def _print_everything(exam: Exam, sheet: Sheet) -> None:
    for lang in exam.lang.every():
        in_lang = Exam(lang=lang, requests=exam.requests)
        for document in (papers.worksheet(in_lang, sheet), papers.key(in_lang, sheet)):
            render(document, "html")


def _check_variety(topic: Topic, seed: int) -> Iterator[Failure]:
    drawn = [draw(Request(topic), Dice(seed, at, 1), Dice(seed, at, 0)) for at in range(_VARIETY_DRAWS)]
    if all(form.options or form.symbols for form in map(drawn[0].form, drawn[0].parts.values())):
        return  # a bank of questions has only so many
    if (different := len({repr(problem.given) for problem in drawn})) < _LEAST_VARIETY:
        yield Failure("varied", "normal", f"{different} / {_VARIETY_DRAWS}")


def _check_languages(topic: Topic, languages: Sequence[Language]) -> Iterator[Failure]:
    present = [set(words) for lang in languages if (words := lang.catalogue(f"topics/{topic.name}", topic.home))]
    if odd := set.union(*present) - set.intersection(*present) - {"aliases"}:
        yield Failure("languages", topic.name, ", ".join(sorted(odd)))
    for lang in languages:
        try:
            render(formula_sheet([topic], lang), "html")
        except QuizgenError as error:
            yield Failure("raises", lang.code, error.text(lang))
