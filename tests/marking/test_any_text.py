"""Whatever is typed gets a verdict and a reason."""

from random import Random

import pytest

from quizgen.documents.feedback import final_feedback
from quizgen.marking.marker import mark_problem
from quizgen.reading.choice_strings import as_string, split_string
from quizgen.wording import ENGLISH
from tests.support.problems import COMPUTATIONAL, drawn

PIECES = [
    *"{}[](),;:=-+?_ \n|/^*.019ABx、，∅√²₁٣①\\\0%<>&",
    *["->", " and ", r"\frac", r"\text{", "sqrt", "ln", "1e308", "1e-400", "9" * 30, "9^9^9", "第", "row ", "1/3"],
]


def garbled(text, dice):
    signs = list(text)
    for _ in range(dice.choice([1, 1, 2, 4])):
        at = dice.randrange(len(signs) + 1)
        signs[at : at + dice.choice([0, 1, 3])] = [dice.choice(PIECES)]
    return "".join(signs)


@pytest.mark.parametrize("name", COMPUTATIONAL)
def test_garbled_answers_are_marked_and_explained(name):
    dice, problem = Random(name), drawn(name, "normal")[0].problem
    for _ in range(8):
        typed = {part.name: garbled(problem.as_asked(part), dice) for part in problem.parts.values()}
        for mark in mark_problem(problem, typed).values():
            assert 0 <= mark.share <= mark.share + mark.held <= 1, typed
            assert final_feedback(problem, mark, ENGLISH), typed


def test_a_string_of_choices_is_read_back_and_a_garbled_one_is_never_cut_short():
    dice = Random(1)
    for count in [*range(1, 21)] * 10:
        choices = dice.choices(["A", "B", "T", "AC", "BCD"], k=count)
        assert split_string(as_string(choices), count) == choices
        answers = split_string(garbled(as_string(choices), dice), count)
        assert answers is None or len(answers) == count
