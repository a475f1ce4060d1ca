"""A topic: what it is given, how to solve it, and how to draw data for it."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from quizgen.maths.prose import plain_text
from quizgen.problems.dice import Dice
from quizgen.problems.inputs import Given, Input, as_arguments
from quizgen.problems.pictures import Picture
from quizgen.wording import Language, Prose, QuizgenError

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
Steps = Literal["all", "final"]
"""Whether a problem asks for every step, or only for its results."""
STEPS: tuple[Steps, ...] = get_args(Steps)

Values = Mapping[str, Any]
"""Everything given and worked out, by name, as plain numbers and lists."""


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    inputs: Mapping[str, Input]
    needs: Sequence[str]
    """Each way to give a whole problem, such as ``["tp fp fn", "actual predicted"]``."""
    solve: Callable[..., None]
    """Takes a ``Working`` and the inputs by name."""
    draw: Callable[[Dice, Level, Given], Given | None]
    """Takes what is already fixed, and returns data to try, or None to try again."""
    options: Callable[[Dice, Dice, Level], Given] = lambda sheet, exam, level: {}
    """Fixed before the data are drawn. What must be alike on every sheet comes from the second dice."""
    shortlists: Callable[[Dice, Dice, Level], Iterable[Sequence[Given]]] | None = None
    """For a topic that picks from a list. The pick, which ``draw`` finishes, is from the first one not used up."""
    is_telling: Callable[[Values], bool] = lambda values: True
    """False for a draw with a tie, a perfect fit or the like."""
    plots: Callable[[Values], Sequence[Picture]] = lambda values: ()
    explain: Callable[[Given], dict[str, object]] = lambda given: {}
    """Fields for the wording that explains why data have no answer."""
    identity: Callable[[Given], Hashable] = repr
    """What makes two problems the same one."""
    minutes: int = 5
    """The time that a problem takes by hand at the normal level."""
    results: str = ""
    """The parts that an exam asks for when it does not ask for the steps, such as ``"w b"``. By default, the last.

    ``w_n`` is the last of ``w_1``, ``w_2`` and so on, and ``w_*`` is all of them.
    """
    home: Path | None = None
    """The folder of an own topic, where its wording is."""

    def words(self, lang: Language) -> dict[str, Any]:
        """The wording in a language; an own topic may have only the other one."""
        subject = f"topics/{self.name}"
        if entries := lang.catalogue(subject, self.home):
            return entries
        for other in lang.every():
            if entries := other.catalogue(subject, self.home):
                return entries
        raise QuizgenError("input.no_wording", topic=self.name, key=f"{self.name}.{lang.code}.toml")

    def say(self, lang: Language, key: str, fields: dict[str, Any], *, optional: bool = False) -> Prose:
        """Some wording. ``centers_2`` falls back on ``centers_n``, with the field ``n`` set to 2."""
        words = self.words(lang)
        if key not in words and (numbered := re.fullmatch(r"(.+)_(\d+)", key)):
            key, fields = f"{numbered[1]}_n", fields | {"n": int(numbered[2])}
        if key not in words and not optional:
            raise QuizgenError("input.no_wording", topic=self.name, key=key)
        return Prose(lang.fill(words.get(key, ""), fields))


class UnsolvableError(QuizgenError):
    """Data with no answer, explained by the topic's wording ``undefined.NAME``."""

    def __init__(self, reason: str, /, **fields: object) -> None:
        super().__init__("input.undefined", **fields)
        self.reason = reason
        self.topic: Topic | None = None
        self.given: Given = {}

    def _told(self, lang: Language) -> str:
        own = ""
        if topic := self.topic:  # explained only now, since drawing meets many such errors and reads none
            fields = as_arguments(topic.inputs, self.given) | topic.explain(self.given) | self.fields
            own = topic.say(lang, f"undefined.{self.reason}", fields, optional=True)
        return plain_text(own) if own else QuizgenError(self.key, step=self.reason).text(lang)
