"""Which input or part a typed name stands for: its own name, its label, its printed symbol, or its words.

The symbols and words come from the topic. ``names.NAME`` in its wording lists any others.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from quizgen.maths.expressions import split_symbol
from quizgen.maths.printers import UNICODE, printed
from quizgen.maths.prose import convert, plain_text
from quizgen.problems.inputs import Given, Numbers, Words, read_given
from quizgen.problems.topic import Topic
from quizgen.problems.working import Part
from quizgen.wording import ENGLISH, Language, QuizgenError, unknown

if TYPE_CHECKING:
    from quizgen.problems.exam import Item

T = TypeVar("T")

_LONGEST_NAME = 200
_GREEK = "αβγδεθλμπρσηω"
_GREEK_NAMES = "alpha beta gamma delta epsilon theta lambda mu pi rho sigma eta omega"
# What a keyboard has for the signs that are printed.
_TYPED = str.maketrans(
    {"\u0304": "bar", "\u0302": "hat", "′": "'", "’": "'", "‖": "||", "⊤": "T", "∂": "d", "∇": "d"}
    | dict(zip(_GREEK, _GREEK_NAMES.split(), strict=True))
)


@dataclass(frozen=True)
class _Names:
    """What one input or part answers to."""

    own: Sequence[str]
    symbols: Sequence[str] = ()
    words: Sequence[str] = ()


def read_inputs(topic: Topic, raw: Mapping[str, Any]) -> Given:
    """Data as users write them, under any of their names."""
    return read_given(topic.inputs, by_input(topic, raw))


def by_input(topic: Topic, raw: Mapping[str, T], lang: Language = ENGLISH) -> dict[str, T]:
    """The same values under the inputs' own names."""
    if all(name in topic.inputs for name in raw):
        return dict(raw)
    names = {}
    for name, declared in topic.inputs.items():
        symbols = _symbols(*split_symbol(declared.symbol)) if isinstance(declared, Numbers | Words) else []
        # An input that can also be worked out has that step's words.
        prompts = [topic.words(each).get(f"steps.{name}", "") for each in lang.every()]
        words = [words for prompt in prompts if "{%" not in prompt and "{{" not in prompt for words in _words(prompt)]
        names[name] = _Names([name], symbols, [*words, *_listed(topic, name, lang)])
    return _renamed(raw, names, "input")


def by_part(
    item: Item, answers: Mapping[str, T], prompt: Callable[[Part, Language], str], lang: Language
) -> dict[str, T]:
    """The same answers under the parts' own names. ``prompt`` says what one asks for."""
    topic, parts = item.problem.topic, {slot.label: slot.part for slot in item.slots}
    names = {name: _Names([name]) for name in (*(part.name for part in parts.values()), *item.problem.working.reported)}
    if all(name in names for name in answers):
        return dict(answers)
    for label, part in parts.items():
        prompts = [prompt(part, each) for each in lang.every()]
        words = [*(words for text in prompts for words in _words(text)), *_listed(topic, part.name, lang)]
        symbols = _symbols(part.var.base, part.var.axes)
        names[part.name] = _Names([part.name, label], symbols, [*words, *_closing_maths(prompts)])
    return _renamed(answers, names, "part")


def _renamed(values: Mapping[str, T], names: Mapping[str, _Names], kind: str) -> dict[str, T]:
    typed_for: dict[str, str] = {}
    for typed in values:
        found = [typed] if typed in names else _candidates(str(typed)[:_LONGEST_NAME], names, kind)
        if not found:
            raise unknown(kind, typed, list(names))
        if len(found) > 1:
            raise QuizgenError("input.ambiguous", name=typed, candidates=found)
        if found[0] in typed_for:
            raise QuizgenError("input.named_twice", name=found[0], first=typed_for[found[0]], second=typed)
        typed_for[found[0]] = typed
    return {name: values[typed] for name, typed in typed_for.items()}


def _candidates(typed: str, names: Mapping[str, _Names], kind: str) -> list[str]:
    """Those that match in the closest way in which any does."""
    spelt = _spelt(typed)

    def is_spelt(known: Iterable[str]) -> bool:
        return spelt in map(_spelt, known)

    def is_like(known: Iterable[str]) -> bool:
        return spelt.casefold() in (_spelt(each).casefold() for each in known)

    # Data are never guessed at: an SVM's C is not its kernel's c, and half a name is no name.
    is_part = kind == "part"
    ways: list[Callable[[_Names], bool]] = [
        lambda each: is_spelt(each.own),
        lambda each: is_spelt(each.symbols),
        lambda each: is_like(each.own) or ((is_part or len(spelt) > 1) and is_like(each.symbols)),
        lambda each: is_like(each.words),
        lambda each: is_part and any(_is_among(typed, words) for words in each.words),
    ]
    matches = ([name for name, each in names.items() if way(each)] for way in ways)
    return next(filter(None, matches), []) if spelt else []


def _spelt(name: str) -> str:
    """Alike for S_{xx}, Sₓₓ and Sxx, for x̄ and x_bar, and for λ and lambda."""
    return re.sub(r"[\s_^{}()$\\-]", "", unicodedata.normalize("NFKD", name).translate(_TYPED))


def _is_among(typed: str, words: str) -> bool:
    """As whole words: MSE in "Mean squared error MSE", and 质心 in 新的质心."""
    pattern = rf"(?<![a-z]){re.escape(typed.strip().casefold())}(?![a-z])"
    return len(typed.strip()) > 1 and bool(re.search(pattern, words.casefold()))


def _symbols(base: str, axes: str = "") -> list[str]:
    """As TeX and as printed, with and without the axes."""
    forms = (base, printed(base, UNICODE)) if base else ()
    return [*forms, *(form + axes for form in forms), base.replace("^", f"{axes}^")]  # the last for wⱼ⁽⁰⁾


def _words(prompt: str) -> list[str]:
    """A prompt as it is printed, and without its maths or a closing abbreviation."""
    return [plain_text(prompt), re.sub(r" [A-Z]{2,}$", "", convert(prompt, str, lambda tex: ""))]


def _closing_maths(prompts: Sequence[str]) -> list[str]:
    """The name in "Slope $w$". In "Variance of $x$" it is none, and then the languages put it in different places."""
    ends = {found[1] if (found := re.search(r"\$([^$]+)\$$", prompt)) else "" for prompt in prompts}
    return _symbols(ends.pop()) if len(ends) == 1 else []


def _listed(topic: Topic, name: str, lang: Language) -> list[str]:
    keys = {f"names.{name}", re.sub(r"_\d+$", "_n", f"names.{name}")}
    return [word for each in lang.every() for key in keys for word in topic.words(each).get(key, ())]
