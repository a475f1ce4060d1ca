"""Reads a QTI zip and marks responses as Canvas's Classic Quizzes do. Written from the format; shares no code with
quizgen.

Whatever would make Canvas refuse or misread the zip fails an assertion here.
"""

import re
import zipfile
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from fractions import Fraction
from xml.etree import ElementTree

LONGEST_STEM = 16_384
MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
SETTINGS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


@dataclass
class Item:
    ident: str
    title: str
    kind: str
    points: Fraction
    stem: str
    feedback: dict[str, str]
    ranges: list[tuple[Decimal, Decimal]] = field(default_factory=list)
    choices: dict[str, str] = field(default_factory=dict)
    right: set[str] = field(default_factory=set)
    blanks: dict[str, list[str]] = field(default_factory=dict)  # in the order of the stem

    def score(self, response):
        """The share of the points for typed text, a text for each blank, or the chosen options' positions."""
        if self.kind == "numerical_question":
            return int(bool(response.strip()) and any(low <= _in_box(response) <= high for low, high in self.ranges))
        if self.blanks:
            pairs = zip(response, self.blanks.values(), strict=True)
            return Fraction(sum(typed.strip().casefold() in accepted for typed, accepted in pairs), len(self.blanks))
        assert self.kind == "multiple_answers_question" or len(response) == 1
        chosen = {list(self.choices)[at] for at in response}
        return max(0, Fraction(len(chosen & self.right) - len(chosen - self.right), len(self.right)))


@dataclass
class Group:
    ident: str
    title: str
    pick: int
    points: Fraction
    items: list[Item]


@dataclass
class Quiz:
    ident: str
    title: str
    settings: dict[str, str]
    groups: list[Group]
    pictures: dict[str, bytes]

    @property
    def items(self):
        return [item for group in self.groups for item in group.items]


def read(path):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
        assert len(members) == len(archive.namelist())
    manifest = _xml(members["imsmanifest.xml"], MANIFEST, "manifest")
    assert manifest.get("identifier")
    assert manifest.findtext("metadata/schema") == "IMS Content"
    assert manifest.findtext("metadata/schemaversion") == "1.1.3"
    resources = manifest.findall("resources/resource")
    paths = {resource.get("identifier"): resource.find("file").get("href") for resource in resources}
    assert len(paths) == len(resources)
    assert sorted([*paths.values(), "imsmanifest.xml"]) == sorted(members)

    (main,) = (each for each in resources if each.get("type") == "imsqti_xmlv1p2")
    (meta,) = (each for each in resources if each.get("type") == SETTINGS_TYPE)
    images = [each for each in resources if each.get("type") == "webcontent"]
    assert all(each.get("href") == each.find("file").get("href") for each in [meta, *images])
    assert main.find("dependency").get("identifierref") == meta.get("identifier")

    name = main.get("identifier")
    assert (paths[name], meta.get("href")) == (f"{name}/{name}.xml", f"{name}/assessment_meta.xml")
    settings = _xml(members[meta.get("href")], SETTINGS, "quiz")
    (assessment,) = _xml(members[paths[name]], QTI, "questestinterop")
    assert assessment.get("ident") == settings.get("identifier") == name
    return Quiz(
        name,
        assessment.get("title"),
        {each.tag: each.text or "" for each in settings},
        [_group(section) for section in assessment.find("section[@ident='root_section']")],
        {each.get("href"): members[each.get("href")] for each in images},
    )


def _xml(data, namespace, root_tag):
    root = ElementTree.fromstring(data)
    for element in root.iter():
        assert element.tag.startswith(f"{{{namespace}}}")
        element.tag = element.tag.partition("}")[2]
    assert root.tag == root_tag
    return root


def _group(section):
    selection = section.find("selection_ordering/selection")
    pick, points = selection.findtext("selection_number"), selection.findtext("selection_extension/points_per_item")
    items = [_item(element) for element in section.findall("item")]
    return Group(section.get("ident"), section.get("title"), int(pick), Fraction(points), items)


def _item(element):
    fields = {each.findtext("fieldlabel"): each.findtext("fieldentry") for each in element.iter("qtimetadatafield")}
    feedback = {each.get("ident"): _html(each.find("flow_mat")) for each in element.findall("itemfeedback")}
    assert {each.get("linkrefid") for each in element.iter("displayfeedback")} == set(feedback)
    stem, points = _html(element.find("presentation")), Fraction(fields["points_possible"])
    assert len(stem) <= LONGEST_STEM
    item = Item(element.get("ident"), element.get("title"), fields["question_type"], points, stem, feedback)
    conditions = element.findall("resprocessing/respcondition")
    if item.kind == "numerical_question":
        assert element.find("presentation/response_str/render_fib").get("fibtype") == "Decimal"
        # Every listed value counts as right, whatever score it sets.
        listed = [each.find("conditionvar") for each in conditions if each.find("conditionvar/other") is None]
        item.ranges = [_range(condition) for condition in listed]
        assert item.ranges
        return item
    if item.kind in ("fill_in_multiple_blanks_question", "multiple_dropdowns_question"):
        blanks = {each.get("ident").removeprefix("response_"): each for each in element.iter("response_lid")}
        assert all(name[0].isalpha() and stem.count(f"[{name}]") == 1 for name in blanks)
        assert len(element.findall(".//setvar[@action='Add']")) == len(blanks)
        for name in sorted(blanks, key=lambda name: stem.index(f"[{name}]")):
            labels = list(blanks[name].iter("response_label"))
            if item.kind == "multiple_dropdowns_question":  # here only the scored label is right
                right = element.findtext(f".//varequal[@respident='response_{name}']")
                labels = [label for label in labels if label.get("ident") == right]
            item.blanks[name] = [label.findtext("material/mattext").strip().casefold() for label in labels]
        return item
    cardinality = {"multiple_choice_question": "Single", "multiple_answers_question": "Multiple"}[item.kind]
    labels = element.findall(f"presentation/response_lid[@rcardinality='{cardinality}']/render_choice/response_label")
    item.choices = {label.get("ident"): _html(label) for label in labels}
    assert len(item.choices) == len(labels) >= 2
    assert all(ident.isdecimal() for ident in item.choices)
    (scoring,) = (each.find("conditionvar") for each in conditions if each.findtext("setvar") == "100")
    item.right = {each.text for each in scoring.findall("varequal" if cardinality == "Single" else "and/varequal")}
    assert item.right and item.right <= set(item.choices)
    if cardinality == "Multiple":
        assert {each.text for each in scoring.findall("and/not/varequal")} == set(item.choices) - item.right
    return item


def _html(parent):
    text = parent.find("material/mattext")
    assert text.get("texttype") == "text/html"
    return text.text


def _range(condition):
    """Canvas keeps a value and a margin, or two bounds, as floats, and compares their shortest decimal forms."""

    def stored(number):
        return Decimal(repr(float(number)))

    high = Decimal(condition.findtext(".//varlte"))
    if condition.find("or") is None:
        return stored(condition.findtext(".//vargte")), stored(high)
    value = Decimal(condition.findtext("or/varequal"))
    return stored(value) - stored(high - value), stored(value) + stored(high - value)


def _in_box(typed):
    """The answer box keeps four decimals, and text that is no number counts as 0."""
    try:
        return Decimal(re.sub(r"[ ,]", "", typed)).quantize(Decimal("0.0001"), ROUND_HALF_UP)
    except InvalidOperation:
        return Decimal(0)
