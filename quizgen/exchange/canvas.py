"""A Canvas quiz as a QTI 1.2 zip. Groups draw independently, so each item holds its whole problem."""

from __future__ import annotations

import hashlib
import io
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from markupsafe import Markup

from quizgen.documents import papers, question
from quizgen.documents.blocks import Paragraph, Table
from quizgen.documents.formats import render_xml
from quizgen.exchange.platforms import EXTRA_PLACES, as_html, asking, worked_html
from quizgen.maths.numbers import to_rational
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Exam, Item, Sheet, Slot
from quizgen.problems.tolerance import half_unit
from quizgen.problems.topic import in_language
from quizgen.wording import QuizgenError, say

_LONGEST_STEM = 16_384
_BOX_PLACES = 4  # Canvas's answer box rounds to this many


@dataclass
class _Question:
    ident: str
    title: str
    feedback: str
    kind: str = "numerical_question"
    stem: str = ""
    number: tuple[str, ...] = ()  # the key, and the least and most that count
    choices: Sequence[tuple[str, bool]] = ()
    blanks: Sequence[Sequence[str]] = ()


@dataclass
class _Group:
    ident: str
    title: str
    points: str
    questions: list[_Question] = field(default_factory=list)


def canvas_quiz(exam: Exam, variants: Iterable[Sheet]) -> bytes:
    sheets, lang = list(variants), exam.lang
    # Canvas overwrites a question whose ident it has seen, so other exams must get other idents.
    content = repr((papers.exam_title(exam), lang, [item.problem.given for item in sheets[0].items]))
    ident = f"quizgen_{hashlib.sha256(content.encode()).hexdigest()[:12]}"
    groups: list[_Group] = []
    members: dict[str, bytes] = {}
    for items in zip(*(sheet.items for sheet in sheets), strict=True):
        groups += _groups(items, ident, lang, members)
    description = as_html([Paragraph(line) for line in exam.instructions.splitlines()], lang)
    minutes = exam.time_allowed if isinstance(exam.time_allowed, int) else None
    fields: dict[str, object] = {
        "ident": ident,
        "title": papers.exam_title(exam),
        "groups": groups,
        "pictures": list(members),
    }
    fields |= {"points": trimmed(sheets[0].points, 4), "description": description, "minutes": minutes}
    for template, name in (
        ("canvas-manifest", "imsmanifest.xml"),
        ("canvas-quiz", f"{ident}/{ident}.xml"),
        ("canvas-settings", f"{ident}/assessment_meta.xml"),
    ):
        members[name] = render_xml(template, **fields).encode()
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED, compresslevel=1)
    return output.getvalue()


def _groups(items: Sequence[Item], ident: str, lang: str, members: dict[str, bytes]) -> list[_Group]:
    """A group for each part of one problem, from all its variants. Their pictures go into ``members``."""
    groups = [
        _Group(f"{ident}_p{slot.label}", f"P{slot.label} {slot.part.name}", trimmed(slot.points, 4))
        for slot in items[0].slots
    ]
    # Blanks are compared as text, which suits only whole numbers.
    are_whole = [
        all(isinstance(entry, int) for slot in slots for entry in slot.part.var.entries)
        for slots in zip(*(item.slots for item in items), strict=True)
    ]
    for number, item in enumerate(items, start=1):
        feedback, pictures = worked_html(
            item, lang, "%24IMS-CC-FILEBASE%24/images", f"{ident}_p{item.number}_v{number:04}"
        )
        members |= {f"images/{name}": picture for name, picture in pictures.items()}
        statement = as_html(question.statement(item.problem, lang, with_options=False), lang)
        for group, slot, is_whole in zip(groups, item.slots, are_whole, strict=True):
            title = f"{group.title}, {say(lang, 'export.variant', number=number, code='')}"
            asked = _Question(f"{group.ident}_v{number}", title, feedback, stem=statement)
            if slot.part.options:
                _ask_choice(asked, item, slot, lang)
            elif is_whole and len(slot.part.var.entries) > 1:
                _ask_blanks(asked, item, slot, lang)
            else:
                _ask_number(asked, item, slot, lang, (number - 1) % len(slot.part.var.entries))
            if len(asked.stem) > _LONGEST_STEM:
                raise QuizgenError(
                    "input.in_problem", number=item.number, cause=QuizgenError("export.long_stem", most=_LONGEST_STEM)
                )
            group.questions.append(asked)
    return groups


def _ask_choice(asked: _Question, item: Item, slot: Slot, lang: str) -> None:
    asked.kind = "multiple_answers_question" if slot.part.several else "multiple_choice_question"
    asked.stem += as_html([Paragraph(asking(item, slot, lang, None))], lang)
    asked.choices = [
        (as_html([Paragraph(in_language(option.text, lang))], lang), option.right) for option in slot.part.options
    ]


def _ask_blanks(asked: _Question, item: Item, slot: Slot, lang: str) -> None:
    entries, columns = slot.part.var.entries, slot.part.var.shape[-1]
    markers = [Markup(f"[v{at + 1}]") for at in range(len(entries))]
    grid = Table([markers[at : at + columns] for at in range(0, len(markers), columns)])
    asked.kind = "fill_in_multiple_blanks_question"
    asked.stem += as_html([Paragraph(asking(item, slot, lang, None)), grid], lang)
    asked.blanks = [[f"{entry}{ending}" for ending in ("", ".0", ".00")] for entry in entries]


def _ask_number(asked: _Question, item: Item, slot: Slot, lang: str, at: int) -> None:
    """An item has one box, so it asks for one entry of a list; variants take the entries in turn."""
    shape, places = slot.part.var.shape, item.problem.places(slot.part)
    power = places - 2 if places and places > _BOX_PLACES else 0
    key, places = to_rational(slot.part.var.entries[at]) * 10**power, places and places - power
    margin = max(half_unit(places), Fraction(1, 10**_BOX_PLACES)) if places else 0
    entry = (
        [position + 1 for position in (divmod(at, shape[1]) if shape[1:] else (at,))]
        if len(slot.part.var.entries) > 1
        else None
    )
    asked.stem += as_html([Paragraph(asking(item, slot, lang, places, entry=entry, power=power))], lang)
    asked.number = tuple(trimmed(value, (places or 0) + EXTRA_PLACES) for value in (key, key - margin, key + margin))
