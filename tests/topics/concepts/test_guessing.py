"""The concept bank cannot be passed by a student who knows the tricks of tests but not the subject.

A trick that loses reliably is as useful as one that wins, so each must stay near chance from both sides.
"""

import re
import tomllib
from collections import Counter
from difflib import SequenceMatcher
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import mean

import pytest

FOLDER = Path(__file__).parents[3] / "templates" / "concepts"
SUBJECTS = {path.stem: tomllib.loads(path.read_text(encoding="utf-8"))["question"] for path in FOLDER.glob("*.toml")}
NOTES_SUBJECTS = """
    biased-estimates choosing-lambda correlation-r-squared derivations descent-or-normal-equation descent-variants
    gradient-sign hard-soft-clustering k-means-plus-plus learning-rate learning-types log-odds overfitting-causes
    overfitting-remedies precision-recall regression-classification ridge-lasso scaling singular-matrix validation
"""
BANKS = {
    "whole": [question for questions in SUBJECTS.values() for question in questions],
    "notes": [question for subject in NOTES_SUBJECTS.split() for question in SUBJECTS[subject]],
}
LEVELS, KINDS = ("easy", "normal", "hard"), ("single", "multiple", "true-false")

HEDGED = (
    r"\b(can|may|might|could|often|usually|typically|generally|sometimes|tends?|likely|need not)\b"
    "|(?<!不)可能|可以|通常|往往|一般|有时|不一定|未必"
)
ABSOLUTE = (
    r"\b(always|never|only|all|every|any|must|cannot|exactly|guarantee[sd]?|whatever|whenever)\b"
    "|(?<!不)一定|总是|只|仅|必然|必须|必定|所有|全部|任何|任意|都|永远|始终|保证|不可能"
)
NEGATED = r"\b(no|not|never|cannot|without|neither)\b|不|没|无"
REASONED = r"\b(because|since|so|therefore)\b|因为|由于|所以|因此|故"
CUES = {"hedged": HEDGED, "absolute": ABSOLUTE, "negated": NEGATED, "reasoned": REASONED, "with maths": r"\$"}

pytestmark = pytest.mark.parametrize("bank", BANKS)
in_both_languages = pytest.mark.parametrize("lang", ["en", "zh"])


def of_kind(bank, kind):
    return [question for question in BANKS[bank] if question["kind"] == kind]


def as_seen(text):
    """Roughly what is printed: no TeX markup, and one character for a command such as a Greek letter."""
    text = re.sub(r"\\(text|mathrm|frac|left|right)\b|[${}^_]", "", text.lower())
    return re.sub(r"\\([a-z]+)", lambda command: chr(0x400 + sum(command[1].encode()) % 256), text)


def words(text):
    """Chinese has no spaces, so each pair of neighbouring characters stands for a word."""
    seen = as_seen(text)
    return {*re.findall(r"[a-z]+|[\d.]+|[Ѐ-ӿ]", seen), *re.findall("(?=([一-鿿]{2}))", seen)}


def has(cue, text):
    return bool(re.search(CUES[cue], text, re.IGNORECASE))


def alike_in_words(a, b):
    return len(words(a) & words(b)) / max(len(words(a) | words(b)), 1)


@cache
def alike_in_characters(a, b):
    return SequenceMatcher(None, *sorted([as_seen(a), as_seen(b)])).ratio()


def distance_from_the_middle(options):
    """How far each number is from the middle of the sorted options. Words are all alike."""
    if not all(re.fullmatch(r"\$-?[\d./]+\$", option) for option in options):
        return [0] * len(options)
    values = [Fraction(option.strip("$")) for option in options]
    return [sorted(values).index(value) - (len(values) - 1) / 2 for value in values]


def features(stem, options):
    """What a student sees in each option without understanding it."""
    places = distance_from_the_middle(options)
    return {
        "length": [len(as_seen(option)) for option in options],
        "like the others in words": [sum(alike_in_words(a, b) for b in options if b != a) for a in options],
        "like the others in characters": [sum(alike_in_characters(a, b) for b in options if b != a) for a in options],
        "has a near twin": [max(alike_in_characters(a, b) for b in options if b != a) for a in options],
        "words from the stem": [len(words(option) & words(stem)) for option in options],
        "same opening as others": [sum(as_seen(a)[:4] == as_seen(b)[:4] for b in options) for a in options],
        "commas": [len(re.findall("[,，]", option)) for option in options],
        "size of the number": places,
        "extreme number": [abs(place) for place in places],
    } | {cue: [has(cue, option) for option in options] for cue in CUES}


def option_tricks(questions, lang):
    """For each trick, its score and that of blind guessing on every question where it narrows the choice."""
    results = {}
    for question in questions:
        rights = [option.get("right", False) for option in question["option"]]
        seen = features(question["text"][lang], [option["text"][lang] for option in question["option"]])
        for (name, values), extreme in product(seen.items(), (max, min)):
            picked = [right for right, value in zip(rights, values, strict=True) if abs(value - extreme(values)) < 1e-9]
            if len(picked) < len(rights):
                results.setdefault(f"{extreme.__name__} {name}", []).append((mean(picked), mean(rights)))
    return results


def statement_tricks(questions, lang):
    """The same for answering "true" to each sort of statement."""
    lengths = sorted(len(as_seen(question["text"][lang])) for question in questions)
    results = {}
    for question in questions:
        text = question["text"][lang]
        length = "long" if len(as_seen(text)) > lengths[len(lengths) // 2] else "short"
        for sort in ("any", length, question["level"], *(cue if has(cue, text) else f"not {cue}" for cue in CUES)):
            results.setdefault(f"true if {sort}", []).append((question["answer"], 0.5))
        if has("hedged", text) != has("absolute", text):
            won = question["answer"] == has("hedged", text)
            results.setdefault("true if hedged, false if absolute", []).append((won, 0.5))
    return results


def far_from_chance(results):
    """The margin is about 1.5 standard deviations of blind guessing: 7 answers in 100 questions."""
    far = {}
    for trick, pairs in results.items():
        score, chance = map(sum, zip(*pairs, strict=True))
        if abs(score - chance) > max(0.7 * sqrt(len(pairs)), 1.5):
            far[trick] = f"{score:.1f} of {len(pairs)}, where chance gives {chance:.1f}"
    return far


@in_both_languages
@pytest.mark.parametrize("kind", ["single", "multiple"])
def test_the_look_of_an_option_does_not_tell_whether_it_is_right(bank, kind, lang):
    assert not far_from_chance(option_tricks(of_kind(bank, kind), lang))


@in_both_languages
def test_the_look_of_a_statement_does_not_tell_whether_it_is_true(bank, lang):
    assert not far_from_chance(statement_tricks(of_kind(bank, "true-false"), lang))


@in_both_languages
@pytest.mark.parametrize("cue", CUES)
@pytest.mark.parametrize("ticked", [True, False])
def test_ticking_the_options_with_a_cue_or_those_without_seldom_earns_the_marks(bank, ticked, cue, lang):
    """Blind guessing wins about 1 in 15."""
    wins = [
        all(option.get("right", False) == (has(cue, option["text"][lang]) == ticked) for option in question["option"])
        for question in of_kind(bank, "multiple")
    ]
    assert mean(wins) <= 0.15


def test_the_number_of_right_options_varies(bank):
    questions = of_kind(bank, "multiple")
    shapes = [(len(q["option"]), sum(option.get("right", False) for option in q["option"])) for q in questions]
    assert {right for _, right in shapes} == {1, 2, 3, 4}
    for size, total in Counter(size for size, _ in shapes).items():
        commonest = max(shapes.count((size, right)) for right in range(size + 1))
        assert commonest <= max(0.4 * total, 3), size
    assert mean(size == right for size, right in shapes) <= 0.125  # ticking everything


def test_options_are_shuffled_since_the_files_list_the_right_ones_first(bank):
    assert all(question.get("shuffle", True) for question in BANKS[bank])


def test_an_exam_can_draw_ten_of_any_kind_at_any_level(bank):
    counts = Counter((question["level"], question["kind"]) for question in BANKS[bank])
    assert min(counts[pair] for pair in product(LEVELS, KINDS)) >= 10
