"""One student's answers as text: a label, a colon and an answer on each line."""

import re
from collections.abc import Collection

from quizgen.exchange.headings import meaning
from quizgen.marking.submissions import Submission
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

_MOST_LINES = 20_000
_FIELD = re.compile(r"([^:：]{1,120})[:：](.*)")
# Without a colon: "1a = 0.6", "(1a) 0.6", "1a. 0.6", "name = ..."
_LOOSE_FIELD = re.compile(
    r"([(（]?[QqPp]?\d{1,3}\s?[.(（]?[A-Za-z]{1,2}[)）]?|[^\W\d][\w ]{0,20}(?=\s*[=\t]))"
    r"(?:\s*[=＝、]|\.?\s|(?<=[)）])|$)(.*)"
)
_BULLET = re.compile(r"^[-*•>]\s+(?=[^:：]+[:：])")
_COMMENT = re.compile(r"[#＃].*")
_NUMERIC = re.compile(r"[-+−.\d()\[\]（）√\\]|sqrt")


def has_labels(text: str) -> bool:
    return any(
        _is_label(field[1])
        for line in text.splitlines()[:200]
        if (field := _FIELD.match(line)) and "\t" not in field[1].strip()
    )


def read_answer_text(
    text: str, submission: Submission, labels: Collection[str], errors: list[QuizgenError], notices: list[QuizgenError]
) -> None:
    """Fills in the submission. A line that cannot be used is reported, and costs nothing else."""
    lines = text.splitlines()
    if len(lines) > _MOST_LINES:
        raise QuizgenError("input.too_many", count=len(lines), most=_MOST_LINES)
    last_label, has_fields = None, False
    for number, whole_line in enumerate(lines, start=1):
        line = _BULLET.sub("", visible(whole_line))
        if not line or line[0] in "#＃":
            continue
        role, detail, value = _field(line, labels)

        def report(to: list[QuizgenError], key: str, line: int = number, **fields: object) -> None:
            to.append(QuizgenError("files.in_line", line=line, cause=QuizgenError(key, **fields)).at(submission.place))

        if role == "label" and detail not in labels:
            last_label = None
            if value:
                report(errors, "class.unknown_label", label=detail)
        elif role == "label":
            last_label, has_fields = detail, True
            if not submission.enter(detail, value):
                report(errors, "class.answered_twice", label=detail)
        elif role in ("sheet", "name", "id", "email"):
            if value and getattr(submission, role) not in ("", value):
                raise QuizgenError("files.in_line", line=number, cause=QuizgenError("class.two_students", field=role))
            setattr(submission, role, value or getattr(submission, role))
            last_label = None
        elif last_label and not role and (_NUMERIC.match(value) or not submission.answers[last_label]):
            submission.answers[last_label] = f"{submission.answers[last_label]}\n{value}".strip()  # a matrix's next row
        elif has_fields:
            report(notices, "class.stray_line")
    if not has_fields:
        raise QuizgenError("class.no_answers")


def _field(line: str, labels: Collection[str]) -> tuple[str, str, str]:
    """The role, its detail and the value; a line that is no field has no role."""
    loose, strict = _LOOSE_FIELD.match(line), _FIELD.match(line)
    if strict and (found := meaning(strict[1])) and not (loose and "=" in strict[1]):
        is_name = found[0] == "name"
        return *found, (re.sub(r"(^|\s)[#＃].*", "", strict[2]) if is_name else _COMMENT.sub("", strict[2])).strip()
    if loose and (found := meaning(loose[1])) and (found[0] != "label" or found[1] in labels):
        return *found, _COMMENT.sub("", loose[2]).strip()
    return "", "", _COMMENT.sub("", line).strip()


def _is_label(heading: str) -> bool:
    found = meaning(heading)
    return found is not None and found[0] == "label" and not re.search("[,;]", heading)
