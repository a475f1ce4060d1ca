"""What a platform's download says about a file: who sent it, and when."""

import re
from typing import NamedTuple

from quizgen.problems.exam import Student

_NAMES = [
    re.compile(pattern)
    for pattern in (
        r".*?_(?P<id>[^_]+)_(?:attempt|尝试)_(?P<time>\d{4}(?:-\d\d){5})",  # Blackboard
        r"\d+-\d+ - (?P<name>.+?) ?- "  # Brightspace
        r"(?P<time>(?:\w+\.? \d\d?|\d\d? \w+\.?),? \d{4} [\d_:.]+(?: ?[AP]M)?)",
        r"(?P<name>.+?)_\d+_assignsubmission_",  # Moodle
        r"(?P<name>[^\W\d_]+)_(?i:late_)?\d+_(?:\d+_|text)",  # Canvas
    )
]
_RECEIPT_NAME = re.compile(r"_(attempt|尝试)_\d{4}(-\d\d){5}\.txt$")
_RECEIPT_TIME = re.compile(r"(?im)^(?:date submitted|submitted(?: on| at)?|提交(?:日期|时间))[:：](.+)")
_RECEIPT_END = re.compile(r"(?m)^(?:Comments|Files|注释|备注|文件)[:：]")
_TYPED_IN = re.compile(r"(?m)^(?:Submission Field|提交字段)[:：]")


class Envelope(NamedTuple):
    sender: Student | None = None
    time: str = ""


class Receipt(NamedTuple):
    time: str
    typed: str
    """What the student typed into the platform's own box."""


def envelope(place: str) -> Envelope:
    """From the outermost name that a platform wrote. The names inside that are the student's own."""
    for name in re.split(r"[/\\]", place):
        for pattern in _NAMES:
            if found := pattern.match(name[:300]):
                fields = found.groupdict()
                return Envelope(Student(fields.get("name", ""), fields.get("id", "")), fields.get("time", ""))
    return Envelope()


def receipt(origin: str, text: str) -> Receipt | None:
    """The note that a platform puts beside each attempt, if this is one."""
    time = _RECEIPT_TIME.search(text[:1000])
    if not time and not _RECEIPT_NAME.search(origin):
        return None
    typed = _RECEIPT_END.split(box[1])[0] if (box := _TYPED_IN.split(text, 1))[1:] else ""
    return Receipt(time[1].strip() if time else "", typed)
