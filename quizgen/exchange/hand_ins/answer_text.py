"""One student's answers as text: a label, a colon and an answer on each line."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from quizgen.classroom.submissions import Submission
from quizgen.exchange.hand_ins.answer_lines import AnswerLine, lines_of
from quizgen.wording import QuizgenError

_WHO = ("sheet", "name", "id", "email")
_ROW = re.compile(r"(?:[^a-zA-Z\u3400-\u9fff]|sqrt|frac|ln|exp|e|根号)*")
_WORD = re.compile(r"[^\W\d_]{3,}|[\u3400-\u9fff]")
_CHOICE = re.compile(r"(?i)[a-l]([\s,，、]*[a-l]){0,3}|true|false|t|yes|no|[对错是否]")

Blank = Callable[[str], str]
"""The answer file as it was given out, by the sheet id that a student typed."""

_Printed = Callable[[], Sequence[AnswerLine]]


@dataclass
class _Answer:
    """A label's line with the lines that carry it on, and the comments round it."""

    line: AnswerLine
    typed: str
    above: AnswerLine | None = None
    comments: list[AnswerLine] = field(default_factory=list)
    end: int = 0


def read_answer_text(
    text: str,
    submission: Submission,
    sizes: Mapping[str, int],
    blank: Blank,
    errors: list[QuizgenError],
    notices: list[QuizgenError],
) -> None:
    """Fills in the submission; an unusable line costs only itself. ``sizes`` has each part's count of numbers."""
    lines = lines_of(text, sizes)
    sheet = next((_uncommented(line.value, 1) for line in lines if line.role == "sheet" and not line.is_comment), "")
    printed = cache(lambda: lines_of(blank(sheet), sizes))  # only when needed, since it solves the sheet
    lines = _with_headings_read(lines, sizes, printed)
    if not any(line.label in sizes for line in lines):
        raise QuizgenError("class.no_answers")
    answers = list(_answers(lines, submission, sizes, notices))
    for answer in answers:
        if answer.line.label not in sizes:
            errors += [_remark(answer.line, "class.unknown_label").at(submission.place)] if answer.typed else []
        elif not submission.enter(answer.line.label, answer.typed):
            errors.append(_remark(answer.line, "class.answered_twice").at(submission.place))
    unanswered = [answer for answer in answers if submission.answers.get(answer.line.label) == ""]
    for answer in unanswered:
        if typed := _in_comments(answer, printed, sizes[answer.line.label]):
            submission.enter(answer.line.label, typed)
            notices.append(_remark(answer.line, "class.in_comment").at(submission.place))


def _remark(line: AnswerLine, key: str) -> QuizgenError:
    return QuizgenError("files.in_line", line=line.number, cause=QuizgenError(key, label=line.label, field=line.role))


def _with_headings_read(lines: Sequence[AnswerLine], sizes: Mapping[str, int], printed: _Printed) -> list[AnswerLine]:
    """A field on a heading or comment line counts, unless an ordinary line gives it or it was printed there."""
    given = {line.label or line.role for line in lines if not line.is_comment and line.value}
    present = {line.label or line.role for line in lines if not line.is_comment}

    def counts(line: AnswerLine) -> bool:
        is_field = line.label in sizes or (line.role in _WHO and line.has_colon)
        is_new = (line.label or line.role) not in (given if line.has_colon else present)
        return (
            line.is_comment
            and is_field
            and is_new
            and all(line.text != one.text for one in printed() if one.is_comment)
        )

    return [line._replace(is_comment=False) if counts(line) else line for line in lines]


def _answers(
    lines: Sequence[AnswerLine], submission: Submission, sizes: Mapping[str, int], notices: list[QuizgenError]
) -> Iterator[_Answer]:
    """The lines that say who it is from go straight into the submission."""
    last: _Answer | None = None
    seen: set[str] = set()
    for before, line in zip([None, *lines], lines, strict=False):
        size = sizes.get(last.line.label) if last else None
        if line.is_comment:
            if last:
                last.comments.append(line)
        elif last and size == 0 and _continues_words(last, line, sizes, seen):
            inside = [comment.text for comment in last.comments if comment.number > last.end and _is_prose(last.typed)]
            _extend(last, line, "\n".join([*inside, _uncommented(line.text, size)]))
        elif last and size and not line.role and _continues_numbers(last.typed, _uncommented(line.text, size), size):
            _extend(last, line, _uncommented(line.text, size))
        elif line.role == "label":
            is_for_last = last and not last.typed and before and _ROW.fullmatch(before.text)
            above = before if before and before.is_comment and not is_for_last else None
            last = _Answer(line, _uncommented(line.value, sizes.get(line.label, 1)), above, end=line.number)
            seen.add(line.label)
            yield last
        else:
            last = None
            if line.role in _WHO:
                _sign(submission, line)
                seen |= {line.role} if line.value else set()
            elif line.role != "heading":
                notices.append(_remark(line, "class.stray_line").at(submission.place))


def _extend(answer: _Answer, line: AnswerLine, text: str) -> None:
    answer.typed, answer.end = f"{answer.typed}\n{text}".strip(), line.number


def _sign(submission: Submission, line: AnswerLine) -> None:
    value = re.sub(r"(^|\s)[#＃](?!\d+$).*", "", line.value).strip()
    value = value.removeprefix("#") if line.role == "id" else value
    if value and getattr(submission, line.role) not in ("", value):
        raise _remark(line, "class.two_students")
    setattr(submission, line.role, value or getattr(submission, line.role))


def _continues_numbers(so_far: str, line: str, size: int) -> bool:
    """An answer may start on the line below its label, and a list or matrix may run over several."""
    is_closed = so_far[-1:] in ("]", ")") and line[0] not in "[("
    is_working = not so_far and "=" in line and not _is_prose(line)  # w = 3/5
    return bool((is_working or _ROW.fullmatch(line)) and re.search(r"[\d\])]", line)) and (
        not so_far or (size > 1 and (not is_closed or line in "])"))
    )


def _continues_words(answer: _Answer, line: AnswerLine, sizes: Mapping[str, int], seen: set[str]) -> bool:
    """A paragraph runs to the next label. A short answer does not take in a farewell below it."""
    if line.label in sizes:
        return _is_prose(answer.typed) and line.label in seen and not line.has_colon  # "1a shows that ..."
    if line.role == "heading" or (line.role in _WHO and (line.role not in seen or not _is_prose(line.value))):
        return False
    if line.label[-2:-1].isdigit() and not _is_prose(line.text):  # a mistyped label, unlike "3 or more:"
        return False
    if not answer.typed or _is_prose(answer.typed):
        return True
    if not re.search(r"\w|[)\]}]", line.text):
        return False
    if _CHOICE.fullmatch(answer.typed) or line.number > answer.end + 1:
        return not _WORD.search(_CHOICE.sub("", line.text)) and not re.search(r"[A-Za-z]{6}", line.text)
    return True


def _is_prose(text: str) -> bool:
    return len(_WORD.findall(text[:1000])) >= 3 or len(text) > 60


def _uncommented(value: str, size: int) -> str:
    """In words, # may be part of what is said."""
    kept = re.sub(r"[#＃].*" if size else r"(^|\s)[#＃](?! ?of\b).*", "", value).strip()
    return value if not size and _is_prose(kept) else kept


def _in_comments(answer: _Answer, printed: _Printed, size: int) -> str:
    """For a part left empty, what the student wrote in the comments round it. If unclear it keeps its #, for review."""
    if inline := answer.line.value.lstrip("#＃").strip():
        return inline
    if not (answer.above or answer.comments):
        return ""
    label, as_printed = answer.line.label, {line.text for line in printed()}
    prompt = next((one.text for one, below in pairwise(printed()) if below.label == label), "")
    if answer.above and (text := answer.above.text) not in as_printed:
        if added := _inserted(prompt, text):
            return added
        if size and re.search(r"\d[)\]%]*$", text) and text.split()[-1:] != prompt.split()[-1:]:
            return f"# {text}"
    own = [line.text for line in answer.comments if line.text not in as_printed]
    return "\n".join(
        text for text in own if (_ROW.fullmatch(text) and re.search(r"\d", text)) or _CHOICE.fullmatch(text)
    )


def _inserted(printed: str, found: str) -> str:
    """What was typed into a printed line at one place, if nothing else was changed."""
    extra = len(found) - len(printed)
    for at in range(len(printed), -1, -1) if printed and extra > 0 else ():
        if found[:at] + found[at + extra :] == printed:
            return found[at : at + extra].strip(" :：=＝")
    return ""
