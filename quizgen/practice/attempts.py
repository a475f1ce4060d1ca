"""What a learner did: tries as they are made, and attempts as the history gives them back."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from quizgen.marking.marks import Mark
from quizgen.problems.problem import Problem
from quizgen.topics.library import Library


class PastAnswer(NamedTuple):
    part: str
    try_number: int
    mistake: str | None
    share: float
    hints: int


@dataclass
class Attempt:
    """One problem, as far as it was answered."""

    topic: str
    level: str
    given_json: str
    parts: int
    time: datetime
    answers: list[PastAnswer] = field(default_factory=list)
    id: str = ""

    @classmethod
    def of(cls, tries: Sequence[Try]) -> Attempt:
        """As the history would give back these tries at one problem."""
        sitting = tries[-1].sitting
        answers = [
            PastAnswer(each.mark.part.name, each.number, each.mark.mistake, float(each.mark.share), each.hints)
            for each in tries
        ]
        topic, time = sitting.problem.topic.name, sitting.time.astimezone(UTC)
        return cls(topic, sitting.level, sitting.given_json, sitting.parts, time, answers, sitting.id)

    @property
    def given(self) -> dict[str, Any]:
        return dict(json.loads(self.given_json))

    def problem(self, library: Library) -> Problem:
        """Solved again. That fails for an own topic that is not loaded, or has changed."""
        return Problem.from_raw(library.find(self.topic), self.given)

    @property
    def score(self) -> float:
        """From 0 to 1, over the parts answered. A second try or a hint halves a part's worth."""
        best: dict[str, float] = {}
        for answer in self.answers:
            worth = answer.share / (2 if answer.try_number > 1 or answer.hints else 1)
            best[answer.part] = max(best.get(answer.part, 0), worth)
        return sum(best.values()) / len(best)

    @property
    def share_done(self) -> float:
        return min(len({answer.part for answer in self.answers}) / max(self.parts, 1), 1)

    @property
    def has_error(self) -> bool:
        """Whether any part was skipped, or answered wrongly at any try."""
        last = {answer.part: answer for answer in self.answers}
        return any(answer.share < 1 and (answer.try_number or answer is last[answer.part]) for answer in self.answers)

    @property
    def is_clean(self) -> bool:
        return self.score == 1 and self.share_done == 1


@dataclass(frozen=True)
class Sitting:
    """A problem being answered. Saving under the same ``id`` again replaces, so a paper counts once."""

    id: str
    problem: Problem
    level: str
    time: datetime
    opened: int = 0
    """How many steps were asked besides the problem's own parts."""

    @property
    def given_json(self) -> str:
        return json.dumps(self.problem.given_json())

    @property
    def parts(self) -> int:
        return len(self.problem.asked) + self.opened


class Try(NamedTuple):
    """One answer to a part. Number 0 is one that cost no try."""

    sitting: Sitting
    mark: Mark
    number: int = 1
    hints: int = 0
