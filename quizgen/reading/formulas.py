"""Reads a formula in a question's symbols, as people type it: with implicit products, Greek letters or TeX."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

from quizgen.maths.formulas import Formula
from quizgen.maths.parser import SYMBOLS, Role
from quizgen.reading.keyboards import visible
from quizgen.wording import QuizgenError

LONGEST, DEEPEST, _MOST_TOKENS, _LONGEST_NUMBER = 400, 20, 150, 20

_FUNCTIONS = {name: name for name in ("exp", "ln", "sqrt", "abs", "sin", "cos", "tanh", "log2", "log10")}
_FUNCTIONS |= {"log": "ln", "lg": "log10"}
_GREEK = {sign: name[1:].removeprefix("var") for name, (role, sign) in SYMBOLS.items() if role == Role.LETTER}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿᵏˣᶻ", "0123456789+-()nkxz")
_SIGNS = str.maketrans(
    _GREEK
    | dict.fromkeys("−‐‑‒–—―", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("[{【", "(")
    | dict.fromkeys("]}】", ")")
    | {"\u0302": "hat", "\u0304": "bar", "\u0305": "bar", "√": "sqrt", "∥": "‖", "$": "", "`": "", "_": ""}
)
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"\\(left|right|[bB]igg?[lr]?|displaystyle|[()\[\]!])|\\(?=[{}])", ""),
        (r"\\[,; ]|\\q?quad", " "),
        (r"\\(?:text|mathrm|mathbf|mathit|boldsymbol|operatorname)\s*\{([^{}]*)\}", r" \1"),
        (r"\\(?:wide)?(hat|bar|overline)\s*(?:\{\s*(\\?\w+)\s*\}|(\\?[^\W_]+))", r" \2\3\1"),
        (r"\b(hat|bar)\((\w+)\)", r"\2\1"),
        (r"overline", "bar"),
        (r"\\sqrt\[(\w+)\]\{([^{}]*)\}", r"((\2)^(1/\1))"),
        (r"\\[dt]?frac\s*(\d)\s*(\d)", r"\\frac{\1}{\2}"),
        (r"\\[dt]frac", r"\\frac"),
        (r"\\(times|cdot)", "*"),
        (r"\\div", "/"),
        (r"\\[lr]?Vert|\\\||\|\|", "‖"),
        (r"\\[lr]?vert", "|"),
        (r"\\(var)?", " "),
        (r"_[{(]\s*(\w+)\s*[})]", r"\1"),
        (r"‖\s*(\w+)\s*‖(_?2)?", r"‖\1‖"),
        (r"norm\((\w+)\)", r"‖\1‖"),
        (r"\*\*", "^"),
        (r"(^|[-+=(]) *(?<!\^[-+])(\d+/\d+) (?! *\^)", r"\1(\2) "),  # 1/2 x is half of x
    ]
]
_NUMBER = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
_WITH_EXPONENT = re.compile(r"[0-9.]+e[-+][0-9]+")
_WORD = re.compile(r"[^\W\d]\w*|.")
_OPERATORS = "+-*/^()|"


def read_formula(typed: str, symbols: Mapping[str, str]) -> Formula:
    """``symbols`` has the TeX of each name, and either may be typed. Of an equation, the last side counts."""
    if len(typed) > LONGEST:
        raise QuizgenError("reading.too_long")
    *earlier, last = plain_formula(typed).rstrip(".。,; ").split("=")
    if earlier and last.strip() == "0":  # a derivative that is set to zero in the same breath
        with suppress(QuizgenError):
            if (formula := _Parser(_tokens(earlier[-1], symbols)).whole()).operands:
                return formula
    return _Parser(_tokens(last, symbols)).whole()


def plain_formula(text: str) -> str:
    """One spelling for each symbol: ŷ, y_hat and \\hat{y} all become yhat."""
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿᵏˣᶻ]+", lambda raised: f"^({raised[0].translate(_RAISED)})", visible(text))
    text = unicodedata.normalize("NFKD", re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text))
    for spelling, plain in _SPELLINGS:
        text = spelling.sub(plain, text)
    return text.translate(_SIGNS).strip()


def usual_tex(name: str) -> str:
    """How a symbol prints if its question does not say: theta, y_hat and w_1 as θ, ŷ and w₁."""
    base, _, below = re.sub(r"^([A-Za-z]+)(\d+)$", r"\1_\2", name).partition("_")
    base = f"\\{base}" if f"\\{base}" in SYMBOLS else base if len(base) == 1 else rf"\text{{{base}}}"
    if below in ("hat", "bar"):
        return rf"\{below}{{{base}}}"
    return f"{base}_{{{below}}}" if below else base


def _tokens(text: str, symbols: Mapping[str, str]) -> list[Formula]:
    words, tokens, at = _words(symbols), [], 0
    while at < len(text):
        rest = text[at:]
        if word := next((word for word in words if rest.startswith(word)), ""):
            # A digit stuck to a symbol is a subscript or a power, and never a factor.
            if words[word].operation == "symbol" and rest[len(word) :][:1].isdigit():
                raise _unknown(text, at, symbols)
            tokens.append(words[word])
        elif number := _NUMBER.match(rest):
            if len(word := number[0]) > _LONGEST_NUMBER:
                raise QuizgenError("reading.too_large")
            if "e" not in symbols and (doubtful := _WITH_EXPONENT.match(rest)):  # 2e-3 is 0.002, or 2e − 3
                raise QuizgenError("reading.unknown_symbol", symbol=doubtful[0][:20], symbols=list(symbols))
            tokens.append(Formula("number", text=word))
        elif rest[0] in _OPERATORS:
            tokens.append(Formula("sign", text=rest[0]))
        elif not rest[0].isspace():
            raise _unknown(text, at, symbols)
        at += len(word) or 1
    if len(tokens) > _MOST_TOKENS:
        raise QuizgenError("reading.too_long")
    return tokens


def _words(symbols: Mapping[str, str]) -> dict[str, Formula]:
    """Each spelling with its meaning, the longest first. Case is ignored in a longer name, where that is safe."""
    spellings = {plain_formula(text): name for name, tex in symbols.items() for text in (tex, name)}
    spellings |= {text.replace("‖", "|"): name for text, name in spellings.items() if "‖" in text}
    recased: dict[str, set[str]] = {}
    for text, name in spellings.items():
        for other in (text.lower(), text.upper(), text.capitalize()) if len(text) > 1 else ():
            recased.setdefault(other, set()).add(name)
    is_product = re.compile(f"(?:{'|'.join(map(re.escape, spellings))})+").fullmatch
    loose = {text: names.pop() for text, names in recased.items() if len(names) == 1 and not is_product(text)}
    words = {name: Formula("constant", text=name) for name in ("e", "pi")}
    words |= {text: Formula("function", text=name) for text, name in (_FUNCTIONS | {"frac": "frac"}).items()}
    words |= {text: Formula("symbol", text=name) for text, name in (loose | spellings).items() if text}
    return dict(sorted(words.items(), key=lambda entry: -len(entry[0])))


def _unknown(text: str, at: int, symbols: Mapping[str, str]) -> QuizgenError:
    word = next((match[0] for match in _WORD.finditer(text) if match.end() > at), text[at])
    return QuizgenError("reading.unknown_symbol", symbol=word[:20], symbols=list(symbols))


class _Parser:
    def __init__(self, tokens: list[Formula]) -> None:
        self._tokens = [Formula("end"), *reversed(tokens)]
        self._open: list[str] = []

    def whole(self) -> Formula:
        formula = self._sum()
        if self._next.operation != "end":
            raise QuizgenError("reading.not_a_formula")
        return formula

    @property
    def _next(self) -> Formula:
        return self._tokens[-1]

    def _take(self, *signs: str) -> str:
        return self._tokens.pop().text if self._next.operation == "sign" and self._next.text in signs else ""

    @property
    def _factor_follows(self) -> bool:
        if self._next.operation == "sign":
            return self._next.text == "(" or (self._next.text == "|" and self._open[-1:] != ["|"])
        return self._next.operation != "end"

    def _sum(self) -> Formula:
        formula = self._term()
        while sign := self._take("+", "-"):
            formula = Formula(sign, (formula, self._term()))
        return formula

    def _term(self) -> Formula:
        if sign := self._take("+", "-"):
            return self._term() if sign == "+" else Formula("negate", (self._term(),))
        formula = self._power()
        while (sign := self._take("*", "/")) or self._factor_follows:
            if not sign and formula.operation == self._next.operation == "number":
                raise QuizgenError("reading.not_a_formula")
            formula = Formula(sign or "*", (formula, self._signed()))
            # n/2 ln x is a half, but Q/2v may be meant either way.
            if sign == "/" and self._factor_follows and self._next.operation != "function":
                raise QuizgenError("reading.loose_formula")
        return formula

    def _signed(self) -> Formula:
        sign = self._take("+", "-")
        return Formula("negate", (self._power(),)) if sign == "-" else self._power()

    def _power(self) -> Formula:
        base = self._atom()
        if not self._take("^"):
            return base
        self._enter("^")
        exponent = self._signed()
        self._open.pop()
        return Formula("exp", (exponent,)) if base == Formula("constant", text="e") else Formula("^", (base, exponent))

    def _atom(self) -> Formula:
        if opening := self._take("(", "|"):
            self._enter(opening)
            inside = self._sum()
            if not self._take(")" if self._open.pop() == "(" else "|"):
                raise QuizgenError("reading.not_a_formula")
            return inside if opening == "(" else Formula("abs", (inside,))
        if self._next.operation in ("sign", "end"):
            raise QuizgenError("reading.not_a_formula")
        token = self._tokens.pop()
        return self._call(token.text) if token.operation == "function" else token

    def _call(self, name: str) -> Formula:
        self._enter(name)
        if name == "frac":
            call = Formula("/", (self._atom(), self._atom()))
        elif self._next == Formula("sign", text="("):
            call = Formula(name, (self._atom(),))
        else:
            call = Formula(name, (self._power(),))
            if self._factor_follows and self._next.operation != "function":
                raise QuizgenError("reading.loose_formula")
        self._open.pop()
        return call

    def _enter(self, opening: str) -> None:
        self._open.append(opening)
        if len(self._open) > DEEPEST:
            raise QuizgenError("reading.too_long")
