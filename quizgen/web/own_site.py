"""The site of one learner, who shares the terminal's history."""

from __future__ import annotations

from pathlib import Path

from quizgen.exchange.online.exam import new_secret
from quizgen.exchange.plain.files import write_whole
from quizgen.topics.library import Library
from quizgen.web.sites import Site, Visitor, is_same_secret

TUTOR_BLUEPRINTS = frozenset({"tutor"})
"""What a class may be given too. Solving is not among them, since it would answer their papers."""


class OwnSite(Site):
    def __init__(self, library: Library, lang: str, history: Path, *, reissue: bool = False) -> None:
        self.library, self.lang = library, lang
        self._learner = Visitor(TUTOR_BLUEPRINTS | {"solve"}, history)
        kept = history.with_name("link")  # so that a phone's bookmark works after a restart
        self.own_secret = "" if reissue or not kept.exists() else kept.read_text(encoding="utf-8").strip()
        if not self.own_secret:
            self.own_secret = new_secret()
            write_whole(kept, self.own_secret.encode(), is_private=True)

    def admit(self, secret: str) -> Visitor | None:
        return self._learner if is_same_secret(secret, self.own_secret) else None
