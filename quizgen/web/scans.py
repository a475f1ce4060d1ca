"""The teacher's pages for scans: who wrote each sheet, the readings to confirm, and pages that are amiss."""

from __future__ import annotations

from flask import Blueprint, abort, redirect, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue

from quizgen.documents.formats.notation import inline
from quizgen.exchange.scans import decisions
from quizgen.exchange.scans.pile import Pile
from quizgen.exchange.scans.store import ScanStore, StoredPage
from quizgen.exchange.scans.summary import gap_text
from quizgen.exchange.scans.work import waiting
from quizgen.problems.exam import sheet_at
from quizgen.reading.keyboards import visible
from quizgen.web.class_site import current_class
from quizgen.web.pages import language, page

blueprint = Blueprint("scans", __name__, url_prefix="/scans")

_LONGEST_READING = 1000  # characters


@blueprint.get("/")
def show() -> str:
    pile = _pile()
    counts = {label: len(papers) for label, papers in waiting(pile).items()}
    return page(
        "scans/overview",
        pile=pile,
        counts=counts,
        sheet_at=sheet_at,
        gaps=[gap_text(gap, language()) for gap in pile.gaps()],
        aside=[each for each in pile.pages if each.decisions.is_set_aside],
    )


@blueprint.get("/next")
def onward() -> ResponseReturnValue:
    """Parts come in the exam's order, since confirming one may settle those that follow from it."""
    pile, after = _pile(), request.args.get("after")
    if after is None and pile.unnamed:
        return redirect(url_for(".names"))
    papers = waiting(pile)
    labels = list(papers)
    later = labels[labels.index(after) + 1 :] if after in papers else labels
    label = next((label for label in later if papers[label]), None)
    return redirect(url_for(".part", label=label) if label else url_for(".show"))


@blueprint.get("/parts/<label>")
def part(label: str) -> str:
    site, pile = current_class(), _pile()
    if label not in site.key.points:
        abort(404)
    to_read, shows_all = waiting(pile)[label], "all" in request.args
    others = [paper for paper in pile.papers if paper not in to_read] if shows_all else []
    rows = [
        (paper, cells, form, paper in to_read)
        for paper in (*to_read, *others)
        if len(cells := paper.cells().get(label, [])) == (form := site.fields(paper.sheet)[label].form).cells
    ]
    return page("scans/part", label=label, rows=rows, shows_all=shows_all)


@blueprint.post("/parts/<label>")
def confirm(label: str) -> ResponseReturnValue:
    """A reading that the marker cannot understand is saved only when it is sent again, since it may be a typo."""
    pile, lang, sent = _pile(), language(), request.form
    texts = [visible(text) for text in sent.getlist("text")]
    paper = next((paper for paper in pile.papers if paper.first.id == sent["page"]), None)
    cells = paper.cells().get(label, []) if paper else []
    if not paper or [cell.text for cell in cells] not in (sent.getlist("seen"), texts):
        return {"error": lang.say("scanned.changed")}, 409
    if not cells or len(texts) != len(cells) or cells[0].box.is_written or max(map(len, texts)) > _LONGEST_READING:
        abort(400)
    reading = current_class().fields(paper.sheet)[label].how_read(texts, lang)
    if not reading["is_readable"] and "insists" not in sent:
        return {"doubt": reading["html"]}
    decisions.confirm(pile, cells, texts)
    return {"saved": texts}


@blueprint.get("/names")
def names() -> str:
    pile = _pile()
    pages = [each for each in pile.in_use if each.seat not in pile.key.owners]
    return page("scans/names", pile=pile, pages=sorted(pages, key=lambda each: bool(each.decisions.writer)))


@blueprint.post("/pages/<page_id>/writer")
def name_writer(page_id: str) -> ResponseReturnValue:
    pile, sent = _pile(), request.form
    scanned = _page(pile, page_id)
    if scanned.fault or scanned.seat in pile.key.owners or len(texts := sent.getlist("text")) != 2:
        abort(400)
    student = decisions.identify(pile, scanned, *texts)
    if (doubt := decisions.doubt_about(pile, scanned, student)) and "insists" not in sent:
        return {"doubt": inline(doubt.text(language()), "html")}
    decisions.name_writer(pile, scanned, student)
    return {"saved": [student.name, student.id]}


@blueprint.post("/pages/<page_id>/aside")
def set_aside(page_id: str) -> ResponseReturnValue:
    pile = _pile()
    decisions.set_aside(pile, _page(pile, page_id), is_aside=request.form["action"] == "aside")
    return redirect(url_for(".show", _anchor="pages"), 303)


@blueprint.get("/pages/<page_id>/<name>")
def picture(page_id: str, name: str) -> ResponseReturnValue:
    if not name.endswith((".png", ".jpg")):
        abort(404)
    return send_from_directory(ScanStore(current_class().folder).path.absolute(), f"{page_id}/{name}")


def _pile() -> Pile:
    site = current_class()
    return Pile(site.key, site.folder)


def _page(pile: Pile, page_id: str) -> StoredPage:
    return next((each for each in pile.pages if each.id == page_id), None) or abort(404)
