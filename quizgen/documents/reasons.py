"""What a key says of an answer that has no working: why each option is right or wrong, a reason, or a rubric."""

from fractions import Fraction

from quizgen.answers.form import Form
from quizgen.documents.blocks import Block, Options, Paragraph
from quizgen.documents.question import marks
from quizgen.maths.numbers import Rational
from quizgen.problems.exam import Item, Slot
from quizgen.problems.working import Quantity
from quizgen.wording import Language, Prose, in_language


def reasons(item: Item, step: Quantity, lang: Language) -> list[Block]:
    part = item.problem.parts[step.name]
    form = item.problem.form(part)
    why = [Paragraph(in_language(form.why, lang))] if form.why else []
    if form.rubric:
        lines = rubric_lines(form, item.points, lang)
        return [Options([(str(number), line) for number, line in enumerate(lines, start=1)]), *why]
    answer = Paragraph(Prose(lang.say("paper.choice_answer", letters=part.kind.write(part.var, form.places))))
    right_reasons = [option.why for option in form.options if option.right]
    by_option = []
    for letter, option in form.lettered.items():
        reason = in_language(option.why, lang) if option.right or option.why not in right_reasons else ""
        by_option.append((letter, Prose(lang.say("paper.option_reason", right=option.right, why=reason))))
    return [answer, Options(by_option)] if by_option else [answer, *why]


def expected(item: Item, slot: Slot, lang: Language) -> Prose:
    """The answer in one line. For a written one, that is its rubric."""
    form = item.problem.form(slot.part)
    return Prose(" ".join(rubric_lines(form, slot.points, lang))) or slot.part.kind.write(
        slot.part.var, item.problem.places(slot.part)
    )


def rubric_lines(form: Form, points: Rational, lang: Language) -> list[Prose]:
    """Each criterion with its share of the points that the question has on this paper."""
    return [
        Prose(lang.say("paper.criterion", text=in_language(criterion.text, lang), marks=marks(worth, lang)))
        for criterion, worth in zip(form.rubric, rubric_shares(form, points), strict=True)
    ]


def rubric_shares(form: Form, points: Rational) -> list[Fraction]:
    return [Fraction(points * criterion.points, form.rubric_points) for criterion in form.rubric]
