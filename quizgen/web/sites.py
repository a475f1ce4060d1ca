"""What a server runs, and who may come in. A link's secret is the only credential."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from pathlib import Path

from flask import current_app, g

from quizgen.topics.library import Library


@dataclass(frozen=True)
class Visitor:
    blueprints: frozenset[str]
    """The names of those that they may enter. Every other page is closed to them."""
    history: Path | None = None
    """Their practice history, if they may use the tutor."""
    seat: str = ""
    """If they are a student."""


class Site:
    library: Library
    lang: str
    """Until a visitor picks another."""
    own_secret: str
    """Of whoever started the server."""
    port: int | None = None
    """The one in links that were given out."""

    def admit(self, secret: str) -> Visitor | None:
        raise NotImplementedError

    def open(self, address: str, port: int) -> list[str]:
        """Called once the server listens. A link is this address, a slash and a secret. Returns notes for the user."""
        return []


def is_same_secret(given: str, known: str) -> bool:
    return secrets.compare_digest(given.encode(), known.encode())


def current_site() -> Site:
    site: Site = current_app.config["SITE"]
    return site


def current_visitor() -> Visitor:
    visitor: Visitor = g.visitor
    return visitor
