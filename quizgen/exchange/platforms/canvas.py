"""A Canvas quiz as a QTI 1.2 zip. Groups draw independently, so each item holds its whole problem."""

from __future__ import annotations

import hashlib
import io
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from quizgen.answers.form import Form
from quizgen.documents import solution
from quizgen.documents.blocks import Paragraph, Step
from quizgen.documents.formats.layouts import render_xml
from quizgen.exchange.platforms import common
from quizgen.exchange.platforms.common import as_html, asking
from quizgen.maths.numbers import Number, Rational, to_rational
from quizgen.maths.rounding import trimmed
from quizgen.problems.exam import Exam, Item, Sheet, Slot, in_problem
from quizgen.wording import Language, Prose, QuizgenError

_LONGEST_STEM = 16_384
_LONGEST_COMMENT = 5_120  # or the question cannot be saved again once it is edited
_MOST_PLACES = 3  # Canvas keeps four decimals, and the tolerance needs one more than is asked


@dataclass
class _Question:
    ident: str
    title: str
    feedback: str
    kind: str = "numerical_question"
    stem: str = ""
    number: tuple[str, ...] = ()  # the key, and the least and most that count
    choices: Sequence[tuple[str, bool]] = ()
    phrases: Sequence[str] = ()
    blanks: Sequence[Sequence[str]] = ()
    right_places: Sequence[int] = ()  # among each blank's words, from 1


@dataclass
class _Group:
    ident: str
    title: str
    worth: Rational
    questions: list[_Question] = field(default_factory=list)

    @property
    def points(self) -> str:
        return trimmed(self.worth, 4)


def canvas_quiz(exam: Exam, variants: Iterable[Sheet]) -> bytes:
    sheets, lang = list(variants), exam.lang
    title = common.exam_name(exam)
    # Canvas overwrites a question whose ident it has seen, so other exams must get other idents.
    content = repr((title, lang.code, [sheet.to_json() for sheet in sheets]))
    ident = f"quizgen_{hashlib.sha256(content.encode()).hexdigest()[:12]}"
    problems: dict[int, dict[int, Item]] = {}
    for number, _, item in common.variants_of(sheets):
        problems.setdefault(item.number, {})[number] = item
    members: dict[str, bytes] = {}
    groups = [group for items in problems.values() for group in _groups(items, ident, lang, members)]
    description = as_html([Paragraph(line) for line in exam.instructions.splitlines()], lang)
    # The paper's time is too short where each part comes with new data, to be worked from the start.
    is_like_paper = len(sheets) == 1 or len(groups) == len(problems)
    minutes = exam.time_allowed if isinstance(exam.time_allowed, int) and is_like_paper else None
    fields: dict[str, object] = {"ident": ident, "title": title, "groups": groups, "pictures": list(members)}
    fields |= {
        "points": trimmed(sum(group.worth for group in groups), 4),
        "description": description,
        "minutes": minutes,
    }
    for template, name in (
        ("canvas-manifest", "imsmanifest.xml"),
        ("canvas-quiz", f"{ident}/{ident}.xml"),
        ("canvas-settings", f"{ident}/assessment_meta.xml"),
    ):
        members[name] = render_xml(template, lang, **fields).encode()
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED, compresslevel=1)
    return output.getvalue()


def _groups(items: dict[int, Item], ident: str, lang: Language, members: dict[str, bytes]) -> list[_Group]:
    """A group for each part of one problem, from its variants by number. Their pictures go into ``members``."""
    groups: dict[str, _Group] = {}
    asked = {number: common.asked_slots(item) for number, item in items.items()}
    # Blanks are compared as text, which suits only whole numbers.
    with_decimals = {
        slot.label
        for slots in asked.values()
        for slot, _ in slots
        if not all(isinstance(entry, int) for entry in slot.part.var.entries)
    }
    for number, item in items.items():
        name = f"{ident}_p{item.number}_v{number:04}"
        worked, pictures = common.worked_html(item, lang, "%24IMS-CC-FILEBASE%24/images", name)
        steps = [] if len(worked) <= _LONGEST_COMMENT else _steps(item, lang)
        if not steps:
            members |= {f"images/{name}": picture for name, picture in pictures.items()}
        statement = as_html(common.statement(item, lang), lang)
        for slot, form in asked[number]:
            new = _Group(f"{ident}_p{slot.label}", f"P{slot.label} {slot.part.name}", slot.points)
            group = groups.setdefault(slot.label, new)
            title = f"{group.title}, {lang.say('export.variant', number=number, code='')}"
            comment = _short_comment(steps, item, slot, lang) if steps else worked
            entry = _Question(f"{group.ident}_v{number}", title, comment, stem=statement)
            _ask(entry, item, slot, form, lang, number, in_blanks=slot.label not in with_decimals)
            if len(entry.stem) > _LONGEST_STEM:
                with in_problem(item.number):
                    raise QuizgenError("export.long_stem", most=_LONGEST_STEM)
            group.questions.append(entry)
    return list(groups.values())


def _steps(item: Item, lang: Language) -> list[tuple[str, str]]:
    """The label and HTML of each step of the working."""
    blocks = solution.worked(item, lang, with_figures=False)
    return [(block.label, as_html([block], lang)) for block in blocks if isinstance(block, Step)]


def _short_comment(steps: Sequence[tuple[str, str]], item: Item, slot: Slot, lang: Language) -> str:
    """The part's own step with as many of those before it as fit, or else just the answer."""
    last = [label for label, _ in steps].index(slot.label)
    comment = ""
    for _, html in reversed(steps[: last + 1]):
        if len(longer := html + comment) > _LONGEST_COMMENT:
            break
        comment = longer
    if comment:
        return comment
    key = solution.answer(item.problem, slot.part)
    answer = as_html([Paragraph(Prose(lang.say("export.long_comment", key=key)))], lang)
    return answer if len(answer) <= _LONGEST_COMMENT else ""


def _ask(
    asked: _Question, item: Item, slot: Slot, form: Form, lang: Language, variant: int, *, in_blanks: bool
) -> None:
    entries = slot.part.var.entries
    if form.widget == "numbers" and (form.cells == 1 or not in_blanks):
        _ask_number(asked, item, slot, form, lang, _telling_entries(item, slot, variant))
        return
    if form.widget == "essay" or form.accepted:
        asked.kind, asked.phrases = "short_answer_question" if form.accepted else "essay_question", common.phrases(form)
        return
    asked.stem += as_html([Paragraph(asking(item, slot, replace(form, places=None), lang))], lang)
    if form.widget == "options":
        asked.kind = "multiple_answers_question" if form.several else "multiple_choice_question"
        texts = [as_html([Paragraph(text)], lang) for text in common.lettered(form, lang)]
        asked.choices = [(text, option.right) for text, option in zip(texts, form.options, strict=True)]
        return
    asked.stem += as_html([common.in_cells([Markup(f"[v{at + 1}]") for at in range(form.cells)], form)], lang)
    if form.widget == "words":
        asked.kind, asked.blanks, asked.right_places = "multiple_dropdowns_question", [form.words] * form.cells, entries
    else:
        asked.kind, asked.right_places = "fill_in_multiple_blanks_question", [1] * form.cells
        asked.blanks = [[f"{entry}{ending}" for ending in ("", ".0", ".00")] for entry in entries]


def _telling_entries(item: Item, slot: Slot, variant: int) -> Sequence[int]:
    """An item has one box, so it asks for one entry of a list: one that the fewest named mistakes get right.

    It asks for the sum of them all where that catches more mistakes. It avoids a zero, which Canvas also
    makes of any text that it cannot read. Variants take equally good entries in turn.
    """
    keys, places = slot.part.var.entries, item.problem.places(slot.part)
    slips = [slip.entries for slip in slot.part.mistakes.values() if slip.shape == slot.part.var.shape]

    def flaws(asked: Sequence[int]) -> tuple[int, int, bool]:
        key = _total(keys, asked)
        return sum(any(common.passes_for(_total(slip, asked), key, places)) for slip in slips), len(asked), key == 0

    candidates = {asked: flaws(asked) for asked in [*((at,) for at in range(len(keys))), tuple(range(len(keys)))]}
    least = min(candidates.values())
    best = [asked for asked, found in candidates.items() if found == least]
    return best[(variant - 1) % len(best)]


def _total(entries: Sequence[Number], positions: Sequence[int]) -> Number:
    return sum(to_rational(entries[at]) for at in positions)


def _ask_number(asked: _Question, item: Item, slot: Slot, form: Form, lang: Language, positions: Sequence[int]) -> None:
    """Where the box has too few decimals, the answer is asked for times a power of ten."""
    var, places = slot.part.var, item.problem.places(slot.part) or 0
    power = places - 2 if places > _MOST_PLACES else 0
    key, places = _total(var.entries, positions) * 10**power, places - power
    margin = common.margin(replace(form, places=places))
    indices = divmod(positions[0], var.shape[1]) if var.shape[1:] else positions
    entry = [index + 1 for index in indices] if len(positions) < len(var.entries) else []
    prompt = asking(item, slot, replace(form, places=places), lang, entry=entry, total=len(positions) > 1, power=power)
    asked.stem += as_html([Paragraph(prompt)], lang)
    asked.number = tuple(trimmed(value, places + common.EXTRA_PLACES) for value in (key, key - margin, key + margin))
