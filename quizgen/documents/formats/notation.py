"""How each format writes a piece of text or maths, so that text stays text."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from markupsafe import Markup, escape

from quizgen.maths.parser import Piece, Role, translate
from quizgen.maths.printers import LATEX, MATHML, TYPST, printed, typst_string
from quizgen.maths.prose import convert
from quizgen.wording import Prose

_NUMBERS = re.compile(r"\$(?:\\approx )?[-0-9.(), ]+\$")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LATEX_SIGNS = str.maketrans(
    {sign: rf"\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "[": "{[}", "]": "{]}"}
    | {"\N{EM SPACE}": r"\quad{}", "*": "{*}"}
)
# A brace could open a gap, and a backslash could open maths.
_PLATFORM_SIGNS = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\\": "&#92;"} | {"{": "&#123;", "}": "&#125;"}
)


def printable(text: str) -> str:
    """Without control characters, which could steer a terminal or break a file."""
    return _CONTROL.sub(" ", text)


@dataclass(frozen=True)
class Format:
    folder: str
    suffix: str
    text: Callable[[str], str]
    maths: Callable[[str], str]


@lru_cache(maxsize=4096)
def _mathml(tex: str) -> str:
    """Browsers do not break a formula, so each stretch between two operators is its own element."""
    opening, closing, relation, binary, comma = Role.OPEN, Role.CLOSE, Role.RELATION, Role.BINARY, Role.COMMA
    cut, texts, depth = "</math><wbr><math>" if len(tex) > 30 else "", [], 0
    for role, text in translate(tex, MATHML):
        depth += (role is opening) - (role is closing)
        if role is relation or (role is binary and not depth):
            text = cut + text
        texts.append(text + cut if role is comma else text)
    return f"<math>{''.join(texts)}</math>".replace("<math></math>", "")


@lru_cache(maxsize=4096)
def _typst(tex: str, pattern: str = "${}$") -> str:
    """Typst breaks a formula at operators but not at commas, so a long list is set as a row of formulas."""
    runs: list[list[Piece]] = [[]]
    is_list = tex.count(", ") > 2
    for piece in translate(tex, TYPST):
        runs[-1].append(piece)
        if is_list and piece.role == Role.COMMA and len(runs[-1]) > 1:
            runs.append([])
    return " ".join(pattern.format(TYPST.row(run)) for run in runs if run)


def _typst_inline(tex: str) -> str:
    return f"#box({_typst(tex)});" if " = " in tex and len(tex) < 30 and ", " not in tex else _typst(tex)


def typst_display(tex: str) -> str:
    return _typst(tex, "$display({})$")


def _latex(tex: str) -> str:
    return printed(tex, LATEX).replace(", ", r",\allowbreak ") if tex.count(",") > 6 else printed(tex, LATEX)


def _markdown(tex: str) -> str:
    # A bare bar would end a table cell; the one in an augmented matrix is never in a table.
    return re.sub(r"\|(?!r\})", r"\\vert ", printed(tex, LATEX).replace(r"\|", r"\Vert ")).strip()


@lru_cache(maxsize=4096)
def _platform(tex: str) -> str:
    return printed(tex, LATEX).replace("<", r"\lt ").replace(">", r"\gt ").replace("&", "&amp;")


FORMATS = {
    "pdf": Format("pdf", "typ", lambda text: f"#{typst_string(text)};", _typst_inline),
    "html": Format("html", "html", lambda text: str(escape(text)), _mathml),
    "md": Format(
        "md", "md", partial(re.compile(r"[\\`*_\[\]<>|$#&~]").sub, r"\\\g<0>"), lambda tex: f"${_markdown(tex)}$"
    ),
    "tex": Format("tex", "tex", lambda text: text.translate(_LATEX_SIGNS), lambda tex: rf"\({_latex(tex)}\)"),
    # HTML for Moodle and Canvas, which typeset TeX themselves.
    "platform": Format(
        "platform", "html", lambda text: text.translate(_PLATFORM_SIGNS), lambda tex: rf"\({_platform(tex)}\)"
    ),
}


@lru_cache(maxsize=4096, typed=True)
def inline(text: str, format_name: str) -> Markup:
    """Text made safe for a format, with the maths typeset if it is ``Prose``."""
    layout, clean = FORMATS[format_name], printable(text)
    return Markup(convert(clean, layout.text, layout.maths) if isinstance(text, Prose) else layout.text(clean))


def as_digits(text: str) -> str:
    """A number or a list of them as plain text, which is much quicker to set than maths."""
    if not isinstance(text, Prose) or not _NUMBERS.fullmatch(text):
        return text
    return text[1:-1].replace("-", "−").replace(r"\approx", "≈")
