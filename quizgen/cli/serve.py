"""``quizgen serve``."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli import console, options
from quizgen.wording import QuizgenError

if TYPE_CHECKING:
    from quizgen.web.sites import Site


def _check_url(context: click.Context, parameter: click.Parameter, url: str | None) -> str | None:
    if url and not re.fullmatch(r"https?://[^/?#\s]+/?", url):
        raise options.WrongUsage(QuizgenError("web.bad_url"))
    return url


@click.command()
@click.argument("folder", type=options.PATH, required=False, metavar="[DIR]")
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets in others on your network. Default: only you."
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642, or any free one.")
@click.option("--public-url", metavar="https://NAME", callback=_check_url, help="The address in links, behind a proxy.")
@click.option("--reissue", is_flag=True, help="Replace your own link, so that the old one stops working.")
@options.as_json
@options.common
def serve(
    folder: Path | None,
    host: str,
    port: int | None,
    public_url: str | None,
    reissue: bool,
    as_json: bool,
    lang: str | None,
) -> None:
    """Practise in the browser, or run the exam in DIR for a class.

    \b
    Examples:
      quizgen serve
      quizgen serve --host 0.0.0.0
      quizgen serve week3 --host 0.0.0.0
    """
    import segno

    from quizgen.web.server import Server

    site = _class_site(folder, lang, reissue=reissue) if folder else _own_site(lang, reissue=reissue)
    language = console.language(site.lang)
    server = Server(site, host, site.port if port is None else port)
    address = public_url.rstrip("/") if public_url else server.address
    notes = site.open(address, server.port)
    if server.other_hosts and not public_url:
        notes.append(language.say("web.other_hosts", hosts=server.other_hosts))
    link = f"{address}/{site.own_secret}/"
    is_private = server.is_private and not public_url
    if as_json:
        console.show(json.dumps({"url": link}))
    else:
        console.show(language.say("web.listening", link=link, is_private=is_private))
        if is_private and console.is_interactive():
            click.launch(link)
        elif not (is_private or folder):  # a teacher's screen may be on a projector
            segno.make(link, micro=False).terminal(compact=True)
    for note in notes:
        console.warn(note)
    server.run()


def _own_site(lang: str | None, *, reissue: bool) -> Site:
    from quizgen.cli.learner import remembered_language
    from quizgen.practice.home import history_path
    from quizgen.web.own_site import OwnSite

    return OwnSite(console.library(), remembered_language(lang).code, history_path(), reissue=reissue)


def _class_site(folder: Path, lang: str | None, *, reissue: bool) -> Site:
    from quizgen.web.class_site import ClassSite

    return ClassSite(folder, console.library(), lang, reissue=reissue)
