"""What a column heading or a line's label stands for, in English or Chinese, as platforms and people write it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from quizgen.reading.keyboards import visible

# For each role, its spellings from the surest to the loosest.
_ROLES = {
    "sheet": [
        r"sheet|(work)?sheet ?(id|code|no|number)|variant|paper( id| code)?|卷号|卷别|试卷(编号|号|代码)",
        r".*(\bsheet (id|code)\b|卷号|试卷编号).*",
        r"((exam|paper) )?version",
    ],
    "id": [
        r"sis (user )?id|org ?defined ?id|student ?(id|no|num|number|#)|id ?number|sid"
        r"|(matric\w*|reg|registration|roll|candidate) ?(no|number)|matric"
        r"|学号|学生(学号|编号|id)|学籍号|考号|准考证号",
        r".*(\bstudent (id|number|no)\b|学号).*",
        r"(your )?id ?\d?|user id",
        r"(registration|matriculation|enrol+ment|admission|university|exam|index|seat)( ?(id|no|number|code))?"
        r"|matrikel ?(nr|nummer)|matr[ií]cula|學號|学籍番号|학번|工号|[账帐]号|用户名"
        r"|login( id)?|sis login id|net ?id|uid",
    ],
    "name": [
        r"(student'?s?|full|your( full)?) ?name|姓名|学生姓名",
        r"name ?\d",
        r"names?",
        r"students?|学生",
        r"(?!.*(师|家长|辅导员)).*(\byour (full )?name\b|姓名).*|名字"
        r"|nom|nombre|nome|氏名|이름|성명|學生|学员|participants?|learners?|pupils?",
    ],
    "first": [r"(first|given) ?names?|forename|名|vorname|prénom"],
    "last": [r"(last|family) ?name|surname|姓|姓氏|nachname|apellidos?"],
    "email": [r"e ?mail( address)?|(电子)?邮(箱|件)(地址)?", r"username"],
    "role": [r"roles?|角色|身份"],
    "time": [
        r"timestamp|completion time|completed|submitted( at| on)?|date submitted|submission (time|date)"
        r"|提交(答卷)?时间|结束答题时间|完成时间|时间戳记?"
    ],
}
_PATTERNS = [
    (role, rank, re.compile(pattern)) for role, patterns in _ROLES.items() for rank, pattern in enumerate(patterns)
]
_FORM_NUMBER = r"(?:\d{1,3}[、.]\s*)"  # 问卷星 numbers its questions
_QUIZ_EXTRA = re.compile(r"^(points|feedback) - |\[(score|feedback)\]$")
_LABEL = re.compile(
    rf"(?:{_FORM_NUMBER}(?=[(\[]?[a-z第]*\s*\d))?[(\[]?(?:q|p|question|problem|part|第)?\.?\s*"
    r"0*(\d{1,3})\s*题?[\s.\-_(]*([a-z]{1,2})(?![a-z0-9])"
)
_HAND_MARK = re.compile(r"marks? (?:for )?(?:problem |q)?(\d{1,3})\b(?! ?[a-z]\b)|第?(\d{1,3})题?得分")

_RUN = re.compile(
    r"(?:(?:choices?|questions?|q|选择题|第) ?)?(\d{1,3})a? ?(?:[-–—~至到]|to) ?q?(\d{1,3})a? ?题?(?: ?\(.*\))?"
)


@lru_cache(maxsize=4096)
def meaning(heading: str) -> tuple[str, str] | None:
    """A role with its rank, ``("label", "1a")``, ``("mark", "1")``, ``("run", "1-10")``, or None."""
    text = " ".join(unicodedata.normalize("NFKC", visible(heading[:300])).casefold().split())
    text = re.sub(r"^\d{4,}: (?=\S)", "", text)  # Canvas leads with its own number for the question
    if _QUIZ_EXTRA.search(text):
        return None
    if hand_mark := _HAND_MARK.match(text.replace(" ", "") if "得分" in text else text):
        return "mark", hand_mark[1] or hand_mark[2]
    if run := _RUN.fullmatch(text):
        return "run", f"{int(run[1])}-{int(run[2])}"
    label = _LABEL.match(text)
    words = re.sub(r"[\s_\-]+", " ", re.sub(rf"^{_FORM_NUMBER}|\(.*\)|[*:?.]", "", text)).strip()
    words = words if words.isascii() else re.sub(r"(?<=[^ -~]) (?=[^ -~])", "", words)
    if not label or len(label[2]) > 1:
        for role, rank, pattern in _PATTERNS:
            if pattern.fullmatch(words):
                return role, str(rank)
    return ("label", label[1] + label[2]) if label else None


def unguarded(cell: str) -> str:
    """An id without what programs put round it: '0012, ="0012", Brightspace's #0012, or pandas's 12.0."""
    wrapped = re.fullmatch(r"""'(.*)|="(.*)"|#(\w+)|(\d+)\.0""", cell)
    return "".join(filter(None, wrapped.groups())) if wrapped else cell


class Columns:
    """Where each role is in a header. A role in several columns takes the surest that is filled in."""

    def __init__(self, header: Sequence[str]) -> None:
        found = [(at, *known) for at, heading in enumerate(header) if (known := meaning(heading))]
        headings = {heading.casefold() for heading in header}
        if headings & {"start time", "completion time", "开始时间"}:  # Microsoft Forms numbers responses under ID
            found = [entry for entry in found if header[entry[0]].casefold() != "id"]
        self.labels = [(at, detail) for at, role, detail in found if role == "label"]
        self.hand_marks = [(at, detail) for at, role, detail in found if role == "mark"]
        self.runs = [(at, detail) for at, role, detail in found if role == "run"]
        self._roles: dict[str, list[int]] = {}
        self._ranks: dict[str, int] = {}
        for at, role, rank in sorted(found, key=lambda entry: entry[2]):
            if role in _ROLES:
                self._roles.setdefault(role, []).append(at)
                self._ranks.setdefault(role, int(rank))

    def sureness(self, *roles: str) -> int:
        """Higher the more of these roles there are, and the more plainly they are named."""
        return sum(10 - self._ranks[role] for role in roles if role in self._ranks)

    def cell(self, role: str, cells: Sequence[str]) -> str:
        return next(filter(None, (unguarded(cells[at]) for at in self.places(role))), "")

    def places(self, *roles: str) -> list[int]:
        return [at for role in roles for at in self._roles.get(role, ())]

    def name(self, cells: Sequence[str]) -> str:
        name, first, last = (self.cell(role, cells) for role in ("name", "first", "last"))
        if last and "first" not in self._roles and last not in name:  # Surname, Name
            name, first = "", name
        elif first and "last" not in self._roles and first not in name:  # Name, Vorname
            name, last = "", name
        is_chinese = re.fullmatch(r"[\u3400-\u9fff]+", last + first)
        return " ".join((name or (last + first if is_chinese else f"{first} {last}")).split())
