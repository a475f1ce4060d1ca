"""Reads the subset of TeX that wording and working use, and hands its pieces to a printer."""

from __future__ import annotations

import re
from collections import defaultdict
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple, Protocol

from quizgen.wording import QuizgenError

_DEEPEST = 40
_MOST_LEAVES_KEPT = 10_000


class Role(IntEnum):
    NUMBER = auto()
    LETTER = auto()
    NAME = auto()  # upright, as in ln and max
    LARGE = auto()
    BINARY = auto()
    PREFIX = auto()
    RELATION = auto()
    OPEN = auto()
    CLOSE = auto()
    COMMA = auto()
    SPACE = auto()
    OTHER = auto()
    FRACTION = auto()
    GROUP = auto()


class Piece(NamedTuple):
    role: Role
    text: str


class Printer(Protocol):
    def __hash__(self) -> int: ...
    def symbol(self, role: Role, character: str) -> str: ...
    def text(self, words: str) -> str: ...
    def row(self, pieces: list[Piece]) -> str: ...
    def fraction(self, top: str, bottom: str) -> str: ...
    def root(self, body: str) -> str: ...
    def large(self, body: str) -> str: ...
    def accent(self, name: str, body: str) -> str: ...
    def scripts(self, base: Piece, below: str | None, above: str | None) -> str: ...
    def fence(self, opening: str, body: str, closing: str) -> str: ...
    def matrix(self, rows: list[list[str]], augmented: bool) -> str: ...


def _symbols(role: Role, listing: str) -> dict[str, tuple[Role, str]]:
    """Entries are a bare character, or a command followed by its character."""
    return {("\\" + item[:-1] if len(item) > 1 else item): (role, item[-1]) for item in listing.split()}


SYMBOLS = {
    **_symbols(Role.LETTER, "alphaα betaβ gammaγ deltaδ epsilonϵ varepsilonε zetaζ etaη thetaθ kappaκ lambdaλ muμ"),
    **_symbols(Role.LETTER, "nuν xiξ piπ rhoρ sigmaσ tauτ phiϕ varphiφ chiχ psiψ omegaω ellℓ"),
    **_symbols(Role.LETTER, "GammaΓ DeltaΔ ThetaΘ LambdaΛ PiΠ SigmaΣ PhiΦ OmegaΩ"),
    **_symbols(Role.LARGE, "sum∑ prod∏"),
    **_symbols(Role.BINARY, "+ times× cdot⋅ div÷ pm± cup∪ cap∩ odot⊙ setminus∖"),
    **_symbols(
        Role.RELATION, "= < > lt< gt> le≤ ge≥ ne≠ leq≤ geq≥ neq≠ approx≈ in∈ notin∉ sim∼ propto∝ mid∣ subseteq⊆"
    ),
    **_symbols(Role.RELATION, "to→ rightarrow→ leftarrow← leftrightarrow↔ Rightarrow⇒ iff⟺"),
    **_symbols(Role.OPEN, "( [ lbrace{ {{ lfloor⌊"),
    **_symbols(Role.CLOSE, ") ] rbrace} }} rfloor⌋"),
    **_symbols(Role.COMMA, ", ; :"),
    **_symbols(Role.OTHER, "| |‖ / . ! ? %% infty∞ partial∂ nabla∇ top⊤ ldots… dots… cdots⋯ vdots⋮ ast∗ emptyset∅"),
    "-": (Role.BINARY, "−"),
    "*": (Role.OTHER, "∗"),
    "'": (Role.OTHER, "′"),
    r"\,": (Role.SPACE, "\N{THIN SPACE}"),
    r"\;": (Role.SPACE, "\N{EN SPACE}"),
    "\\ ": (Role.SPACE, "\N{EN SPACE}"),
    r"\quad": (Role.SPACE, "\N{EM SPACE}"),
    **{f"\\{name}": (Role.NAME, name) for name in ("ln", "log", "exp", "min", "max", "det", "arg", "tanh", "cos")},
}

_TOKEN = re.compile(
    r"\\(?:text|mathrm|operatorname)\{[^{}\\]*\}"
    r"|\\left\[\\begin\{array\}\{[rcl|]+\}|\\end\{array\}\\right\]|\\(?:begin|end)\{bmatrix\}"
    r"|\\[a-zA-Z]+|\\.|[0-9]+(?:\.[0-9]+)?|\S"
)
_ENDS = {"", "}", "&", r"\\", r"\right", r"\end{bmatrix}", r"\end{array}\right]"}
_BEFORE_A_SIGN = {Role.BINARY, Role.PREFIX, Role.RELATION, Role.OPEN, Role.COMMA, Role.SPACE}
_LEAVES: dict[Printer, dict[str, Piece]] = defaultdict(dict)  # tokens already printed


@lru_cache(maxsize=4096)
def translate(tex: str, printer: Printer) -> list[Piece]:
    """The top-level pieces of some TeX, each in the printer's notation."""
    parser = _Parser(tex, printer)
    pieces = parser.row()
    parser.expect("")
    return pieces


def _leaf(token: str, printer: Printer) -> Piece | None:
    if token in SYMBOLS:
        role, character = SYMBOLS[token]
    elif token[:1].isdigit() and token.isascii():
        role, character = Role.NUMBER, token
    elif token.isalpha():
        role, character = Role.LETTER, token
    elif token.startswith(r"\operatorname{"):
        role, character = Role.NAME, token[14:-1]
    elif token.startswith((r"\text{", r"\mathrm{")):
        return Piece(Role.LETTER, printer.text(token[token.index("{") + 1 : -1]))
    else:
        return None
    return Piece(role, printer.symbol(role, character))


class _Parser:
    def __init__(self, tex: str, printer: Printer) -> None:
        self.tex, self.printer, self.depth = tex, printer, 0
        self.tokens = ["", *reversed(_TOKEN.findall(tex))]

    def error(self, token: str) -> QuizgenError:
        return QuizgenError("input.bad_maths", maths=self.tex[:60], token=token)

    def take(self) -> str:
        if len(self.tokens) == 1:
            raise self.error("")
        return self.tokens.pop()

    def expect(self, token: str) -> None:
        if self.tokens[-1] != token:
            raise self.error(self.tokens[-1])
        self.tokens.pop()

    def row(self) -> list[Piece]:
        pieces: list[Piece] = []
        tokens, leaves = self.tokens, _LEAVES[self.printer]
        while (token := tokens[-1]) not in _ENDS:
            piece = leaves[tokens.pop()] if token in leaves else self.atom()
            if token in "+-" and (not pieces or pieces[-1].role in _BEFORE_A_SIGN):
                piece = Piece(Role.PREFIX, self.printer.symbol(Role.PREFIX, SYMBOLS[token][1]))
            if tokens[-1] in ("_", "^", "'"):
                piece = self.scripts(piece)
            pieces.append(piece)
        return pieces

    def scripts(self, base: Piece) -> Piece:
        found: dict[str, str] = {}
        while self.tokens[-1] in ("_", "^", "'"):
            mark = self.take()
            if mark == "'":
                base = Piece(base.role, self.printer.accent("prime", base.text))
            elif mark in found:
                raise self.error(mark)
            else:
                found[mark] = self.argument()
        return Piece(base.role, self.printer.scripts(base, found.get("_"), found.get("^"))) if found else base

    def argument(self) -> str:
        if self.tokens[-1][:1].isdigit() and len(self.tokens[-1]) > 1:  # TeX takes one digit: \frac12
            digits = self.take()
            self.tokens += [*reversed(_TOKEN.findall(digits[1:])), digits[0]]
        return self.atom().text

    def atom(self) -> Piece:
        token = self.take()
        leaves = _LEAVES[self.printer]
        if leaf := leaves.get(token) or _leaf(token, self.printer):
            if len(leaves) < _MOST_LEAVES_KEPT:
                leaves[token] = leaf
            return leaf
        self.depth += 1
        if self.depth > _DEEPEST:
            raise self.error(token)
        piece = self.construct(token)
        self.depth -= 1
        return piece

    def construct(self, token: str) -> Piece:
        printer = self.printer
        if token == "{":
            body = printer.row(self.row())
            self.expect("}")
            return Piece(Role.GROUP, body)
        if token in (r"\frac", r"\dfrac", r"\tfrac"):
            return Piece(Role.FRACTION, printer.fraction(self.argument(), self.argument()))
        if token == r"\sqrt" and self.tokens[-1] != "[":
            return Piece(Role.GROUP, printer.root(self.argument()))
        if token in (r"\bar", r"\hat", r"\tilde", r"\mathbf"):
            return Piece(Role.LETTER, printer.accent(token[1:], self.argument()))
        if token == r"\displaystyle":
            return Piece(Role.GROUP, printer.large(printer.row(self.row())))
        if token == r"\left":
            opening, body = self.delimiter(), printer.row(self.row())
            self.expect(r"\right")
            return Piece(Role.GROUP, printer.fence(opening, body, self.delimiter()))
        if token == r"\begin{bmatrix}" or token.startswith(r"\left["):
            return Piece(Role.GROUP, printer.matrix(self.cells(), augmented="|" in token))
        raise self.error(token)

    def delimiter(self) -> str:
        token = self.take()
        if token not in SYMBOLS or SYMBOLS[token][1] not in "()[]{}|‖⌊⌋":
            raise self.error(token)
        return SYMBOLS[token][1]

    def cells(self) -> list[list[str]]:
        rows: list[list[str]] = [[]]
        while True:
            rows[-1].append(self.printer.row(self.row()))
            token = self.take()
            if token.startswith(r"\end") and len({len(row) for row in rows}) == 1:
                return rows
            if token == r"\\":
                rows.append([])
            elif token != "&":
                raise self.error(token)
