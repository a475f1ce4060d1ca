"""Which concept questions a problem may be."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

SELECTION_KEYS = ("subjects", "kind", "ids", "exclude")
CHOICE_KINDS = ("single", "multiple", "true-false")


@dataclass(frozen=True)
class Selection:
    """A field that is left empty rules nothing out."""

    subjects: tuple[str, ...] = ()
    kind: str = ""
    ids: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    """Ids and subjects."""

    def allows(self, question: Mapping[str, Any]) -> bool:
        name, subject = question.get("id"), question.get("subject")
        return (
            (not self.subjects or subject in self.subjects)
            and (not self.kind or question["kind"] == self.kind)
            and (not self.ids or name in self.ids)
            and name not in self.exclude
            and subject not in self.exclude
        )
