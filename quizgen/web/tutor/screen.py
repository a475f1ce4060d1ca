"""What a session's page shows of its transcript: the problem in hand, and what was said about each of its parts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from quizgen.documents.blocks import Block
from quizgen.practice.plans import Practice
from quizgen.practice.session import Move, Posed, Prompt


@dataclass(frozen=True)
class Exchange:
    prompt: Prompt
    move: Move
    blocks: Sequence[Block]
    is_latest: bool


@dataclass(frozen=True)
class Screen:
    posed: Posed | None
    notes: Sequence[Block]
    """What was said on the way to the problem."""
    closed: Sequence[Sequence[Exchange]] = ()
    """For each earlier part."""
    current: Sequence[Exchange] = ()


def screen(practice: Practice) -> Screen:
    prompt, played, said = practice.prompt, practice.played, practice.transcript
    if practice.plan.is_mock:
        if prompt and played and played[-1].prompt is prompt:  # the move was refused
            return Screen(prompt.posed, (), current=[Exchange(prompt, Move("help"), said[-1], is_latest=True)])
        return Screen(prompt.posed if prompt else None, said[-1])
    if not prompt and played[-1].move.action == "quit":
        return Screen(None, ())
    posed = (prompt or played[-1].prompt).posed
    first = next((at for at, each in enumerate(played) if each.prompt.posed is posed), len(played))
    exchanges = [
        Exchange(each.prompt, each.move, said[at + 1], is_latest=at + 1 == len(played))
        for at, each in enumerate(played[first:], start=first)
    ]
    lessons = [each for each in exchanges if each.move.action == "explain"]
    exchanges = [each for each in exchanges if each.move.action != "explain" or each is lessons[-1]]
    parts = [list(group) for _, group in groupby(exchanges, key=lambda each: each.prompt.label)]
    if parts and prompt and not prompt.is_pause and parts[-1][0].prompt.label == prompt.label:
        return Screen(posed, said[first], parts[:-1], parts[-1])
    return Screen(posed, said[first], parts)


def cells_at(practice: Practice, prompt: Prompt) -> Sequence[str]:
    """What this field held when it was last sent. On coming back to a part of a mock, that is its saved answer."""
    field = prompt.label, prompt.form.widget
    sent = [each for each in practice.played if (each.prompt.label, each.prompt.form.widget) == field]
    if prompt.places and sent and sent[-1].prompt is not prompt:
        sent = [each for each in sent if each.move.action == "answer" and each.move.text == prompt.earlier]
    return sent[-1].move.cells if sent else ()
