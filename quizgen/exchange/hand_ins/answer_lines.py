"""What each line of an answer file is: an answer with its label, a name or id, a comment, or more text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from quizgen.exchange.hand_ins.choice_runs import answers_in_run
from quizgen.exchange.plain.headings import meaning
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

_MOST_LINES = 20_000
_FIELD = re.compile(r"([^:：]{1,120})[:：](.*)")
# Without a colon: "1a = 0.6", "(1a) 0.6", "1a. 0.6", "name = ..."
_LOOSE_FIELD = re.compile(
    r"([(（]?[QqPp]?\d{1,3}\s?[.(（]?[A-Za-z]{1,2}[)）]?|[^\W\d][\w ]{0,20}(?=\s*[=\t]))"
    r"(?:\s*(?:[=＝、;；,，→]|-+>)|\.?\s(?![+*/^] )|(?<=[)）])|$)(.*)"
)
_LOOSE_RUN = re.compile(r"(\d{1,3} ?[-–—~～] ?\d{1,3})[\s.、=]+(.*)")
_PROBLEM_HEADING = re.compile(r"(?i)(?:problem|question|q|第)?\s*(\d{1,3})\s*(?:[.:：、)题]+(?:\s*[^\d\s].*)?)?")
_LETTER_ALONE = re.compile(r"[(（]?([a-zA-Z])\s*[:：)）.](?!\d)(.*)")
_BULLET = re.compile(r"^[-*•>]\s+(?=[^:：]+[:：])")
_BOLD = re.compile(r"(?<![\w)\]])(\*\*|__)(?=\S)([^*_]{1,400})\1(?![\d(])")
_MARKDOWN_ROW = re.compile(r"\|([^|]{1,40})\|([^|]*)\|")
_DASH = re.compile(r"[-–—]\s+")
_HASHES = "#＃"


class AnswerLine(NamedTuple):
    number: int
    text: str
    """All of it, but for the signs that make it a comment."""
    role: str = ""
    """Empty if the line is no field."""
    label: str = ""
    value: str = ""
    has_colon: bool = True
    is_comment: bool = False


def has_labels(text: str) -> bool:
    headings = (field[1] for line in text.splitlines()[:200] if (field := _FIELD.match(_bare(line))))
    return any(
        (meaning(heading) or ("",))[0] in ("label", "run") and not re.search(r"[,;\t]", heading.strip())
        for heading in headings
    )


def lines_of(text: str, sizes: Mapping[str, int]) -> list[AnswerLine]:
    """The lines that are not empty."""
    raw = text.splitlines()
    if len(raw) > _MOST_LINES:
        raise QuizgenError("input.too_many", count=len(raw), most=_MOST_LINES)
    lines = [
        AnswerLine(number, shown.lstrip(_HASHES).strip(), is_comment=shown[0] in _HASHES)
        for number, whole in enumerate(raw, 1)
        if (shown := visible(whole)).strip(_HASHES) and not shown.startswith("```")
    ]
    return _without_dashes(list(_with_roles(lines, sizes)), sizes)


def _bare(text: str) -> str:
    """Without Markdown round the label."""
    text = _BULLET.sub("", _BOLD.sub(r"\2", text.strip().lstrip(_HASHES).strip()))
    return f"{row[1].strip()}: {row[2]}" if (row := _MARKDOWN_ROW.fullmatch(text)) else text


def _with_roles(lines: Sequence[AnswerLine], labels: Mapping[str, int]) -> Iterator[AnswerLine]:
    problem, texts = "", [_bare(line.text) for line in lines]
    for line, text, following in zip(lines, texts, [*texts[1:], ""], strict=False):
        loose, strict, letter = _LOOSE_FIELD.match(text), _FIELD.match(text), _LETTER_ALONE.match(text)
        if answers := _run_of_choices(text, labels):
            yield from (line._replace(role="label", label=label, value=typed) for label, typed in answers.items())
        elif letter and problem + letter[1].lower() in labels:
            yield line._replace(role="label", label=problem + letter[1].lower(), value=letter[2].strip())
        elif (
            strict
            and (found := meaning(strict[1]))
            and found[0] != "run"
            and not (loose and re.search("[=\t]", strict[1].strip()))
        ):
            yield _as_field(line, found, strict[2])
        elif loose and (found := meaning(loose[1])) and (found[0] != "label" or found[1] in labels):
            yield _as_field(line, found, loose[2])._replace(has_colon=False)
        elif (heading := _PROBLEM_HEADING.fullmatch(text)) and _LETTER_ALONE.match(following) and not text.isdigit():
            problem = heading[1]
            yield line._replace(role="heading")
        else:
            yield line


def _run_of_choices(text: str, sizes: Mapping[str, int]) -> dict[str, str]:
    field = _FIELD.match(text) or _LOOSE_RUN.match(text)
    if not field or not (found := meaning(field[1])) or found[0] != "run":
        return {}
    return answers_in_run(found[1], re.sub(f"[{_HASHES}].*", "", field[2]).strip(), sizes)


def _as_field(line: AnswerLine, found: tuple[str, str], value: str) -> AnswerLine:
    role, detail = found
    return line._replace(role=role, label=detail if role == "label" else "", value=value.strip())


def _without_dashes(lines: Sequence[AnswerLine], sizes: Mapping[str, int]) -> list[AnswerLine]:
    """In "1a - 6" the dash is a separator if every answer has one. Otherwise the teacher decides."""
    answers = [line for line in lines if line.role == "label" and line.value and not line.is_comment]
    dashed = {line.number for line in lines if line.label and not line.has_colon and _DASH.match(line.value)}
    is_separator = len(answers) > 1 and all(line.number in dashed for line in answers)
    return [
        line._replace(value=rest if is_separator or not sizes[line.label] else f"{rest} or -{rest}")
        if line.number in dashed and (rest := _DASH.sub("", line.value, count=1))
        else line
        for line in lines
    ]
