"""Rendering a page in the visitor's language, with the menu that they may use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import Flask, g, render_template, request
from markupsafe import Markup

from quizgen.documents import question
from quizgen.documents.blocks import Block
from quizgen.documents.formats.layouts import html_blocks
from quizgen.documents.formats.notation import inline
from quizgen.maths.prose import plain_text
from quizgen.web import fields
from quizgen.web.sites import current_site, current_visitor
from quizgen.wording import LANGUAGES, Language, Prose, in_language


class MenuItem(NamedTuple):
    endpoint: str
    message: str


MENU: list[MenuItem] = [
    MenuItem("feedback.show", "reviewing.menu.feedback"),
    MenuItem("paper.show", "online.menu.paper"),
    MenuItem("overview.show", "online.menu.class"),
    MenuItem("scans.show", "scanned.menu"),
    MenuItem("review.groups", "reviewing.menu.review"),
    MenuItem("results.show", "reviewing.menu.results"),
    MenuItem("tutor.today", "learning.menu.today"),
    MenuItem("tutor.topics", "learning.menu.topics"),
    MenuItem("tutor.progress", "learning.menu.progress"),
    MenuItem("solve.topics", "solving.menu"),
]
"""The first that a visitor may enter is their home page."""


def menu() -> list[MenuItem]:
    blueprints = current_visitor().blueprints if "visitor" in g else frozenset()
    return [item for item in MENU if item.endpoint.partition(".")[0] in blueprints]


def language() -> Language:
    site, chosen = current_site(), request.cookies.get("quizgen-lang")
    return site.library.language(chosen if chosen in LANGUAGES else site.lang)


def page(template: str, /, **values: Any) -> str:
    """``templates/TEMPLATE.html``, which may also be a fragment for a script to insert."""
    return render_template(f"{template}.html", **values)


def set_up_templates(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals |= {"language": language, "menu": menu, "say": _say, "topic_title": _topic_title}
    environment.globals |= {"cell_names": fields.cell_names, "question": question, "words": _words}
    environment.filters |= {"prose": _prose, "blocks": _blocks, "in_language": in_language, "split": str.split}


def _say(key: str, /, **values: object) -> str:
    return language().say(key, **values)


def _words(file: str, table: str) -> dict[str, str]:
    """A table of messages, for a script."""
    entries = language().catalogue(f"messages/{file}").items()
    return {key.removeprefix(f"{table}."): text for key, text in entries if key.startswith(f"{table}.")}


def _topic_title(name: str) -> str:
    return plain_text(Prose(current_site().library.title(name, language())))


def _prose(text: str) -> Markup:
    """Maths is typeset only in ``Prose``. Any other text is printed letter for letter."""
    return inline(text, "html")


def _blocks(blocks: Sequence[Block], lang: Language | None = None) -> Markup:
    return Markup(html_blocks(blocks, lang or language()))
