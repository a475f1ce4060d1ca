"""Marks a choice: all the right options and no others, or nothing."""

from string import ascii_lowercase

from quizgen.marking.marks import Mark, Verdict
from quizgen.maths.prose import plain_text
from quizgen.problems.working import Part
from quizgen.reading.choices import read_choice
from quizgen.wording import QuizgenError


def mark_choice(part: Part, typed: str) -> Mark:
    spellings = [
        [*option.text.values(), *map(plain_text, option.text.values()), *option.aliases] for option in part.options
    ]
    try:
        chosen = read_choice(typed, spellings)
        if len(chosen) > 1 and not part.several:
            raise QuizgenError("reading.one_choice")
    except QuizgenError as error:
        return Mark(part, typed, Verdict.UNREADABLE, cause=error)
    right = {at for at, option in enumerate(part.options) if option.right}
    if chosen == right:
        return Mark(part, typed, Verdict.CORRECT, 1)
    ticked_wrongly, missed = sorted(chosen - right), sorted(right - chosen)
    mistake = f"option-{ascii_lowercase[ticked_wrongly[0]]}" if ticked_wrongly else "missed-option"
    return Mark(part, typed, Verdict.WRONG, 0, mistake, wrong_entries=ticked_wrongly or missed)
