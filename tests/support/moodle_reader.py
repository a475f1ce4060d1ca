"""Reads a Moodle XML bank and marks responses as Moodle does. Written from the format; shares no code with quizgen.

Whatever would make Moodle refuse the file fails an assertion here.
"""

import base64
import html
import re
from dataclasses import dataclass
from fractions import Fraction
from xml.etree import ElementTree

RADIO = {"MULTICHOICE_V", "MULTICHOICE_H", "MULTICHOICE_VS", "MULTICHOICE_HS", "MCV", "MCH", "MCVS", "MCHS"}
TICKS = {"MULTIRESPONSE", "MULTIRESPONSE_H", "MULTIRESPONSE_S", "MULTIRESPONSE_HS", "MR", "MRH", "MRS", "MRHS"}
KINDS = {
    **dict.fromkeys(["NUMERICAL", "NM"], "number"),
    **dict.fromkeys(["MULTICHOICE", "MULTICHOICE_S", "MC", "MCS"], "drop-down"),
    **dict.fromkeys(["SHORTANSWER", "SHORTANSWER_C", "SA", "SAC", "MW", "MWC"], "text"),
    **dict.fromkeys(RADIO, "radio"),
    **dict.fromkeys(TICKS, "ticks"),
}
GAP = re.compile(rf"\{{(\d*):({'|'.join(KINDS)}):(.+?)(?<!\\)\}}", re.DOTALL)
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


@dataclass
class Alternative:
    credit: Fraction
    answer: str
    feedback: str

    def accepts(self, number):
        """In floating point, with a slack of 14 significant digits so that both ends count."""
        if self.answer == "*":
            return True
        value, _, tolerance = self.answer.partition(":")
        value, tolerance = float(value), float(tolerance or 0)
        tolerance += 1e-14 * max(abs(value), tolerance, 1e-14)
        return value - tolerance <= number <= value + tolerance


@dataclass
class Gap:
    weight: int
    kind: str
    alternatives: list[Alternative]

    def mark(self, response):
        """The credit and the feedback for typed text, or for the positions of the chosen options."""
        if self.kind == "number":
            # Whatever follows the number counts as a unit, so 3/5 is 3.
            typed = re.match(rf"[-+]?{NUMBER}", response.replace(" ", "").replace(",", ""))
            chosen = [each for each in self.alternatives if typed and each.accepts(float(typed[0]))][:1]
        else:
            assert self.kind == "ticks" or len(response) == 1
            chosen = [self.alternatives[at] for at in response]
        return max(0, sum(each.credit for each in chosen)), " ".join(each.feedback for each in chosen)


@dataclass
class Page:
    html: str
    files: dict[str, bytes]


@dataclass
class Question:
    category: list[str]
    name: str
    idnumber: str | None
    stem: Page  # with {#1}, {#2}, ... where the gaps were
    feedback: Page
    gaps: list[Gap]

    def score(self, responses):
        """The share of the question's mark that one response for each gap earns."""
        earned = sum(gap.weight * gap.mark(response)[0] for gap, response in zip(self.gaps, responses, strict=True))
        return Fraction(earned, sum(gap.weight for gap in self.gaps))


def read(path):
    root = ElementTree.parse(path).getroot()
    assert root.tag == "quiz"
    questions, category = [], []
    for element in root:
        if element.get("type") == "category":
            category = element.findtext("category/text").strip().split("/")
        else:
            assert element.get("type") == "cloze"
            questions.append(_question(element, category))
    return questions


def _question(element, category):
    stem, gaps = _page(element.find("questiontext")), []
    assert not re.search(r"\{#\d+\}", stem.html), "Moodle's own placeholder"

    def take(found):
        gaps.append(_gap(*found.groups()))
        return f"{{#{len(gaps)}}}"

    stem.html = GAP.sub(take, stem.html)
    assert gaps
    name, feedback = element.findtext("name/text"), _page(element.find("generalfeedback"))
    return Question(category, name, element.findtext("idnumber"), stem, feedback, gaps)


def _page(element):
    assert element.get("format") == "html"
    assert all((file.get("path"), file.get("encoding")) == ("/", "base64") for file in element.iter("file"))
    files = {file.get("name"): base64.b64decode(file.text) for file in element.iter("file")}
    return Page(element.findtext("text"), files)


def _gap(weight, kind, body):
    kind, alternatives, has_percentages = KINDS[kind], [], False
    for text in re.split(r"(?<!\\)~", body):
        sign, percent, rest = re.fullmatch(r"(=|%(-?\d+)%)?(.+)", text, re.DOTALL).groups()
        answer, feedback = [*re.split(r"(?<!\\)#", rest, maxsplit=1), ""][:2]
        credit = Fraction(1) if sign == "=" else Fraction(int(percent or 0), 100)
        has_percentages |= bool(int(percent or 0))
        assert answer.strip()
        assert kind != "number" or re.fullmatch(rf"\*|-?{NUMBER}(:{NUMBER})?", answer), answer
        alternatives.append(Alternative(credit, _decoded(answer), _decoded(feedback)))
    if kind == "ticks":
        total = sum(each.credit for each in alternatives if each.credit > 0)
        assert total
        for each in alternatives:
            if each.credit > 0 or not has_percentages:
                each.credit = (each.credit or -1) / total
    else:
        assert any(each.credit == 1 for each in alternatives)
    assert kind in ("number", "text") or len(alternatives) >= 2
    return Gap(int(weight or 1), kind, alternatives)


def _decoded(text):
    """The HTML that Moodle stores. Entities are decoded first, and the backslashes dropped afterwards."""
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text).replace(r"\}", "}").replace(r"\#", "#")
