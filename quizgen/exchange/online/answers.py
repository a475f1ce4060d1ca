"""Saved answers. A save only ever adds a revision, and only on top of the one that its writer saw."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from quizgen.exchange.online.database import Database


@dataclass(frozen=True)
class Draft:
    """One part's answer, as a browser sends it."""

    cells: Sequence[str]
    typed: str
    revision: int
    """When it is sent, the last that the tab knew of, or 0. When it is stored, its own."""
    tab: str
    turn: int
    """Counts the tab's saves, which may arrive twice or out of order."""


@dataclass
class Work:
    typed: dict[str, str]
    """By label, without the blanks."""
    saved: datetime


def latest(database: Database, seat: str) -> dict[str, Draft]:
    """By label."""
    rows: list[Any] = database.rows(
        "SELECT label, cells, typed, max(revision), tab, turn FROM answers WHERE seat = ? GROUP BY label", seat
    )
    return {label: Draft(json.loads(cells), *rest) for label, cells, *rest in rows}


def save(database: Database, seat: str, label: str, draft: Draft, now: datetime) -> Draft:
    """Call it inside a transaction. Returns what now stands, which is another tab's answer if the draft was stale."""
    standing = latest(database, seat).get(label)
    if standing and not _may_replace(draft, standing):
        return standing
    revision = standing.revision + 1 if standing else 1
    row = (seat, label, revision, json.dumps(draft.cells), draft.typed, draft.tab, draft.turn, now.isoformat())
    database.rows("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)
    return Draft(draft.cells, draft.typed, revision, draft.tab, draft.turn)


def _may_replace(draft: Draft, standing: Draft) -> bool:
    if list(draft.cells) == list(standing.cells):
        return False
    # A tab whose last reply was lost has an old revision, yet it is only replacing its own answer.
    return draft.turn > standing.turn if draft.tab == standing.tab else draft.revision == standing.revision


def standing_answers(database: Database) -> dict[str, Work]:
    """Everyone's, by seat."""
    rows = database.rows("SELECT seat, label, typed, time, max(revision) FROM answers GROUP BY seat, label")
    found: dict[str, Work] = {}
    for seat, label, typed, time, _ in rows:
        saved = datetime.fromisoformat(time)
        work = found.setdefault(seat, Work({}, saved))
        work.saved = max(work.saved, saved)
        if typed:
            work.typed[label] = typed
    return found
