"""An answer that only a person can mark: the student sees the marking points, and ticks those that they made."""

from __future__ import annotations

import re
from datetime import datetime
from fractions import Fraction

from quizgen.answers.form import Criterion, Form, Option
from quizgen.documents.blocks import Options, Outcome, Paragraph
from quizgen.documents.feedback import verdict_name
from quizgen.documents.pages.script import fraction
from quizgen.marking.marks import Mark, Verdict
from quizgen.maths.prose import literal
from quizgen.practice.session import Medium, Move, Posed, Prompt, Response, Session, set_part
from quizgen.problems.exam import Slot
from quizgen.reading.keyboards import plain_words
from quizgen.wording import Prose, in_language

_ALL = ("all", "yes", "y", "全部", "全", "都有", "是", "对")
_NONE = ("", "none", "no", "n", "0", "无", "没有", "否", "不是")
_LONGEST = 200


def needs_self_check(form: Form, mark: Mark) -> bool:
    """A written answer, or a fill-in that may be a synonym of an accepted one."""
    return bool(form.rubric) or (bool(form.accepted) and mark.verdict == Verdict.UNREADABLE)


class SelfCheck(Session):
    def __init__(self, posed: Posed, slot: Slot, typed: str, medium: Medium) -> None:
        self._posed, self._slot, self._typed, self._medium = posed, slot, typed, medium
        self._lang = lang = medium.lang
        self._asked = asked = posed.item.problem.form(slot.part)
        same = lang.say("practice.check.same", key=" / ".join(asked.accepted))
        self._criteria = asked.rubric or [Criterion({lang.code: same})]
        self._form = Form("options", options=[Option(each.text, {}) for each in self._criteria], several=True)
        self.mark: Mark | None = None
        """Once it is over, unless the student left it."""

    def start(self, now: datetime) -> Response:
        lang = self._lang
        text = Prose(self._medium.say("practice.check.points" if self._asked.rubric else "practice.check.synonym"))
        self.prompt = Prompt(self._posed, self._slot, text, self._form, ("quit",), earlier=self._typed)
        points = [(letter, in_language(option.text, lang)) for letter, option in self._form.lettered.items()]
        written = [Paragraph(literal(lang.say("practice.check.typed", typed=self._typed)))] if self._typed else []
        return Response(self._medium.in_dialogue(*written, set_part(self.prompt), Options(points)))

    def take(self, move: Move, now: datetime) -> Response:
        if move.action == "quit":
            self.prompt = None
            return Response()
        ticked = self._ticked(move.text) if move.action in ("answer", "skip", "solution") else None
        if ticked is None:
            return Response([Paragraph(self._medium.say("practice.check.help", letters=list(self._form.lettered)))])
        share = Fraction(sum(self._criteria[at].points for at in ticked), sum(each.points for each in self._criteria))
        verdict = Verdict.CORRECT if share == 1 else Verdict.PARTIAL if share else Verdict.WRONG
        self.prompt, self.mark = None, Mark(self._slot.part, self._typed, verdict, share)
        left_out = [in_language(each.text, self._lang) for at, each in enumerate(self._criteria) if at not in ticked]
        remarks = [Prose(self._lang.say("practice.check.left_out", point=point)) for point in left_out]
        marks = fraction(share * self._slot.points, self._slot.points)
        word = verdict_name(verdict, self._lang)
        return Response([Outcome(verdict, word, remarks if share else [], marks=marks)])

    def _ticked(self, typed: str) -> set[int] | None:
        """The places of the points, given by letter or number; None if the text is anything else."""
        names = {name: at for at, letter in enumerate(self._form.lettered) for name in (letter.lower(), str(at + 1))}
        word = plain_words(typed[:_LONGEST]).rstrip(".。")
        if word not in names and word in (*_ALL, *_NONE):
            return set(names.values()) if word in _ALL else set()
        words = map(plain_words, re.split(r"[\s,，、;；]+|\band\b|和", typed[:_LONGEST]))
        chosen = [name for each in words for name in ([each] if each in names else each)]
        return {names[name] for name in chosen} if chosen and set(chosen) <= set(names) else None
