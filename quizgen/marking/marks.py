"""What marking decides about a part."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from quizgen.answers.kind import Reading
from quizgen.maths.expressions import Var
from quizgen.maths.numbers import Number, Rational
from quizgen.problems.working import Part
from quizgen.wording import QuizgenError


class Verdict(StrEnum):
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow-through"
    PARTIAL = "partial"
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"
    UNMARKED = "unmarked"  # only a person can mark it


@dataclass(slots=True)
class Mark:
    part: Part
    typed: str
    verdict: Verdict
    share: Rational = 0
    """Of the part's points."""
    mistake: str | None = None
    """A topic's named mistake, one of its kind of answer, ``rounding`` or ``unfinished``."""
    own_result: Var | None = None
    """What the student's earlier answers lead to, where the answer was compared with that."""
    is_by_own_answers: bool = False
    """The marks go by those answers, and not by the key."""
    held: Rational = 0
    """A further share that waits for the teacher, since it rests on answers that may be invented."""
    rests_on: Sequence[str] = ()
    """The names of those answers."""
    wrong_entries: Sequence[int] = ()
    has_gaps: bool = False
    """Some cells were left empty. They are among the wrong entries, though the reading has their right values."""
    cause: QuizgenError | None = None
    """Why the answer is unreadable."""
    clue: QuizgenError | None = None
    """What can be said of an error that has no name."""
    reading: Reading | None = None
    mistaken_step: Part | None = None
    """Where the mistake was made, if that is a step which the paper does not ask for."""

    @property
    def entries(self) -> Sequence[Number]:
        """The numbers that were read."""
        return self.reading.numbers if self.reading else ()
