"""``quizgen serve``."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli import console, options

if TYPE_CHECKING:
    from quizgen.web.sites import Site


@click.command()
@click.argument("folder", type=options.PATH, required=False, metavar="[DIR]")
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets in others on your network. Default: only you."
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642, or any free one.")
@click.option("--reissue", is_flag=True, help="Replace your own link, so that the old one stops working.")
@options.as_json
@options.common
def serve(folder: Path | None, host: str, port: int | None, reissue: bool, as_json: bool, lang: str | None) -> None:
    """Practise in the browser, or run the exam in DIR for a class.

    \b
    Examples:
      quizgen serve
      quizgen serve --host 0.0.0.0
      quizgen serve week3 --host 0.0.0.0
    """
    from quizgen.web.server import Server

    site = _own_site(lang, reissue=reissue)
    language = console.language(site.lang)
    server = Server(site, host, port)
    notes = site.open(server.address)
    if server.other_hosts:
        notes.append(language.say("web.other_hosts", hosts=server.other_hosts))
    link = f"{server.address}/{site.own_secret}/"
    if as_json:
        console.show(json.dumps({"url": link}))
    else:
        console.show(language.say("web.listening", link=link, is_private=server.is_private))
        _offer(link, is_private=server.is_private)
    for note in notes:
        console.warn(note)
    server.run()


def _own_site(lang: str | None, *, reissue: bool) -> Site:
    from quizgen.cli.practice import remembered_language
    from quizgen.practice.home import history_path
    from quizgen.web.own_site import OwnSite

    return OwnSite(console.library(), remembered_language(lang).code, history_path(), reissue=reissue)


def _offer(link: str, *, is_private: bool) -> None:
    """To this computer's browser, or else to a phone's camera."""
    if not is_private:
        import segno

        segno.make(link, micro=False).terminal(compact=True)
    elif console.is_interactive():
        click.launch(link)
