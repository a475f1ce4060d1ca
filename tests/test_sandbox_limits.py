"""A few signs in a user's template cannot ask for gigabytes."""

import pytest

from quizgen.wording import ENGLISH, QuizgenError


@pytest.mark.parametrize(
    "formula",
    ["9 ** (9 ** 9)", "'x' * 10 ** 10", "10 ** 10 * [0]", "range(10 ** 9) | list", "2 ** 99999 * 2 ** 99999 > 0"],
)
def test_huge_powers_repeats_and_ranges_are_refused(formula):
    with pytest.raises(QuizgenError, match=r"too (large|big)"):
        ENGLISH.fill("{{ " + formula + " }}", {})


def test_ordinary_ones_work():
    assert ENGLISH.fill("{{ 2 ** 10 }} {{ '-' * 3 }} {{ 1.5 * 2 }} {{ 4 ** 0.5 }}", {}) == "1024 --- 3.0 2.0"
