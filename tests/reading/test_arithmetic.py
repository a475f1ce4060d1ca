from fractions import Fraction

import pytest

from quizgen.reading.arithmetic import evaluate, parser
from quizgen.wording import QuizgenError


@pytest.mark.parametrize(
    "text", ["0", "-0", "7", "007", "5.", "-5.", "2.50", "-0.05", "3.00", "12345678901234567890.1"]
)
def test_a_plain_decimal_is_read_as_the_parser_reads_it(text):
    assert evaluate(text) == parser().parse(text)
    assert evaluate(text).value == Fraction(text)


def test_a_plain_decimal_may_be_too_large():
    with pytest.raises(QuizgenError) as refusal:
        evaluate("9" * 350)
    assert refusal.value.key == "reading.too_large"
