"""The text of a Word document, with its equations spelt as one would type them."""

import io
from typing import Any

from quizgen.exchange.plain.files import open_archive
from quizgen.exchange.plain.markup import PICTURE
from quizgen.wording import QuizgenError

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": "?"}
_PICTURES = ("drawing", "pict", "object")
_HIDDEN = ("del", "moveFrom", "Fallback")
# Office maths, ECMA-376 part 1, section 22.1.
_FORMULAS = {"f": "({num})/({den})", "sSup": "{e}^({sup})", "sSub": "{e}_{sub}", "sSubSup": "{e}_{sub}^({sup})"}


def word_text(content: bytes) -> str:
    """A line for each paragraph or table row, with tabs between cells."""
    import docx

    open_archive(content)
    try:
        return _text(docx.Document(io.BytesIO(content)).element.body)
    except Exception as error:  # the zip, its XML and its parts each fail in their own way
        raise QuizgenError("files.damaged", cause=error) from None


def _text(element: Any) -> str:
    name = _name(element)
    if name == "t":
        return element.text or ""
    if name in _SIGNS:
        return _SIGNS[name]
    if name in _HIDDEN or name.endswith("Pr") or (name == "r" and _is_struck(element)):
        return ""
    parts = [(_name(child), _text(child)) for child in element]
    text = "".join(text for _, text in parts)
    if name in _PICTURES:
        return f"\n{text}" if text else PICTURE  # a text box has text
    if name == "r" and _setting(element, "vertAlign") == "superscript":
        return f"^({text})"
    if name == "tc":
        return text.strip() + "\t"
    return text + "\n" if name in ("p", "tr") else _formula(element, parts) or text


def _formula(element: Any, parts: list[tuple[str, str]]) -> str:
    name, named = _name(element), dict(parts)
    if name in _FORMULAS:
        return _FORMULAS[name].format_map(named)
    if name == "rad":
        return f"({named['e']})^(1/({named['deg']}))" if named.get("deg") else f"sqrt({named['e']})"
    if name == "d":
        inner = ", ".join(text for part, text in parts if part == "e")
        return _setting(element, "begChr", "(") + inner + _setting(element, "endChr", ")")
    if name == "m":
        return "; ".join(text for part, text in parts if part == "mr")
    if name in ("mr", "func"):
        return (", " if name == "mr" else " ").join(text for _, text in parts if text)
    return ""


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _setting(element: Any, name: str, default: str = "") -> str:
    """A property of a run or formula. One that is just switched on has no value."""
    found = element.find(f"./*/{{*}}{name}")
    return default if found is None else next(iter(found.attrib.values()), "true")


def _is_struck(run: Any) -> bool:
    return _setting(run, "strike") in ("true", "1", "on")
