"""One student's answers as text: a label, a colon and an answer on each line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from quizgen.classroom.submissions import Submission
from quizgen.exchange.plain.headings import meaning
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

_MOST_LINES = 20_000
_FIELD = re.compile(r"([^:：]{1,120})[:：](.*)")
# Without a colon: "1a = 0.6", "(1a) 0.6", "1a. 0.6", "name = ..."
_LOOSE_FIELD = re.compile(
    r"([(（]?[QqPp]?\d{1,3}\s?[.(（]?[A-Za-z]{1,2}[)）]?|[^\W\d][\w ]{0,20}(?=\s*[=\t]))"
    r"(?:\s*(?:[=＝、;；,，→]|-+>)|\.?\s|(?<=[)）])|$)(.*)"
)
_PROBLEM_HEADING = re.compile(r"(?i)(?:problem|question|q|第)?\s*(\d{1,3})\s*(?:[.:：、)题]+(?:\s*[^\d\s].*)?)?")
_LETTER_ALONE = re.compile(r"[(（]?([a-zA-Z])\s*[:：)）.](?!\d)(.*)")
_BULLET = re.compile(r"^[-*•>]\s+(?=[^:：]+[:：])")
_DASH = re.compile(r"[-–—]\s+")
_ROW = re.compile(r"(?:[^a-zA-Z\u3400-\u9fff]|sqrt|frac|ln|exp|e|根号)*")


class _Line(NamedTuple):
    number: int
    role: str  # empty if the line is no field
    label: str
    value: str
    has_colon: bool = True


def has_labels(text: str) -> bool:
    headings = (field[1] for line in text.splitlines()[:200] if (field := _FIELD.match(line)))
    return any(
        (meaning(heading) or ("",))[0] == "label" and not re.search(r"[,;\t]", heading.strip()) for heading in headings
    )


def read_answer_text(
    text: str, submission: Submission, sizes: Mapping[str, int], errors: list[QuizgenError], notices: list[QuizgenError]
) -> None:
    """Fills in the submission; an unusable line costs only itself. ``sizes`` has each part's count of entries."""
    lines = _without_dashes(list(_lines(text, sizes)))
    if not any(line.label in sizes for line in lines):
        raise QuizgenError("class.no_answers")

    def remark(line: _Line, key: str) -> QuizgenError:
        return QuizgenError(
            "files.in_line", line=line.number, cause=QuizgenError(key, label=line.label, field=line.role)
        )

    last = ""
    for line in lines:
        so_far = submission.answers.get(last)
        if line.role == "label" and line.label not in sizes:
            errors += [remark(line, "class.unknown_label").at(submission.place)] if line.value else []
        elif line.role == "label":
            if not submission.enter(line.label, line.value):
                errors.append(remark(line, "class.answered_twice").at(submission.place))
        elif line.role in ("sheet", "name", "id", "email"):
            if line.value and getattr(submission, line.role) not in ("", line.value):
                raise remark(line, "class.two_students")
            setattr(submission, line.role, line.value or getattr(submission, line.role))
        elif last in sizes and not line.role and _continues(so_far or "", line.value, sizes[last]):
            submission.answers[last] = f"{so_far}\n{line.value}".strip()
            continue
        elif line.role != "heading":
            notices.append(remark(line, "class.stray_line").at(submission.place))
        last = line.label


def _continues(so_far: str, line: str, size: int) -> bool:
    """An answer may start on the line below its label, and a list or matrix may run over several."""
    if not size:  # a choice
        return not so_far and len(line) < 12
    is_closed = so_far[-1:] in ("]", ")") and line[0] not in "[("
    return bool(_ROW.fullmatch(line) and re.search(r"[\d\])]", line)) and (
        not so_far or (size > 1 and (not is_closed or line in "])"))
    )


def _lines(text: str, sizes: Mapping[str, int]) -> Iterator[_Line]:
    raw = text.splitlines()
    if len(raw) > _MOST_LINES:
        raise QuizgenError("input.too_many", count=len(raw), most=_MOST_LINES)
    lines = [
        (number, line)
        for number, whole in enumerate(raw, 1)
        if (line := _BULLET.sub("", visible(whole)))[:1] not in "#＃"
    ]
    problem = ""
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        loose, strict, letter = _LOOSE_FIELD.match(line), _FIELD.match(line), _LETTER_ALONE.match(line)
        if letter and problem + letter[1].lower() in sizes:
            yield _Line(number, "label", problem + letter[1].lower(), _uncommented(letter[2]))
        elif strict and (found := meaning(strict[1])) and not (loose and "=" in strict[1]):
            role, detail = found
            yield _Line(
                number, role, detail if role == "label" else "", _uncommented(strict[2], is_text=role != "label")
            )
        elif loose and (found := meaning(loose[1])) and (found[0] != "label" or found[1] in sizes):
            yield _Line(number, found[0], found[1] if found[0] == "label" else "", _uncommented(loose[2]), False)
        elif (heading := _PROBLEM_HEADING.fullmatch(line)) and _LETTER_ALONE.match(following) and not line.isdigit():
            problem = heading[1]
            yield _Line(number, "heading", "", "")
        else:
            yield _Line(number, "", "", _uncommented(line))


def _uncommented(value: str, *, is_text: bool = False) -> str:
    """In a name or id, # starts a comment only after a space."""
    return re.sub(r"(^|\s)[#＃].*" if is_text else r"[#＃].*", "", value).strip()


def _without_dashes(lines: Sequence[_Line]) -> list[_Line]:
    """In "1a - 6" the dash is a separator if every answer has one. Otherwise the teacher decides."""
    answers = [line for line in lines if line.role == "label" and line.value]
    dashed = {line.number for line in answers if not line.has_colon and _DASH.match(line.value)}
    is_separator = 1 < len(dashed) == len(answers)
    return [
        line._replace(value=rest if is_separator else f"{rest} or -{rest}")
        if line.number in dashed and (rest := _DASH.sub("", line.value, count=1))
        else line
        for line in lines
    ]
